//! Packet filters, and the fate of packets replayed through them.

use crate::facts::facts;

facts! {}
