//! Replays a packet through captured routes, firewalls and tunnels.
