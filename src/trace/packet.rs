//! A packet, and what a host remembers of its connection.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use crate::facts::ruleset::{Side, protocol, state};

/// Stands for the port that the sender's kernel picks.
pub const EPHEMERAL: u16 = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct End {
    pub address: IpAddr,
    pub port: u16,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.port {
            EPHEMERAL => self.address.fmt(f),
            port => SocketAddr::new(self.address, port).fmt(f),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tuple {
    pub protocol: u8,
    pub source: End,
    pub destination: End,
}

impl Tuple {
    pub fn reversed(self) -> Self {
        Self { source: self.destination, destination: self.source, ..self }
    }

    pub fn end(&self, side: Side) -> End {
        if side == Side::Source { self.source } else { self.destination }
    }

    pub fn has_ports(&self) -> bool {
        matches!(self.protocol, protocol::TCP | protocol::UDP | protocol::SCTP)
    }

    pub fn is_v6(&self) -> bool {
        self.destination.address.is_ipv6()
    }
}

/// A conntrack entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Connection {
    pub original: Tuple,
    /// The original as it leaves the host.
    pub translated: Tuple,
    pub mark: u32,
    /// Whether the nat chains have had their say on the destination, and on the source.
    pub settled: [bool; 2],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tracking {
    /// Conntrack has not seen the packet yet.
    #[default]
    Pending,
    Invalid,
    Untracked,
    Original(Connection),
    Reply(Connection),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Packet {
    pub tuple: Tuple,
    /// A SYN-ACK or an echo reply, as opposed to a SYN or an echo request.
    pub answers: bool,
    pub size: Option<u32>,
    pub mark: u32,
    pub tracking: Tracking,
    /// Whether IPVS has given it a backend.
    pub balanced: bool,
}

impl Packet {
    pub fn new(tuple: Tuple, answers: bool, size: Option<u32>) -> Self {
        Self { tuple, answers, size, mark: 0, tracking: Tracking::Pending, balanced: false }
    }

    /// The packet as it goes on a wire, without what its host had attached to it.
    pub fn bare(self) -> Self {
        Self::new(self.tuple, self.answers, self.size)
    }

    pub fn source(&self) -> IpAddr {
        self.tuple.source.address
    }

    pub fn destination(&self) -> IpAddr {
        self.tuple.destination.address
    }

    pub fn connection(&self) -> Option<&Connection> {
        match &self.tracking {
            Tracking::Original(connection) | Tracking::Reply(connection) => Some(connection),
            _ => None,
        }
    }

    pub fn connection_mut(&mut self) -> Option<&mut Connection> {
        match &mut self.tracking {
            Tracking::Original(connection) | Tracking::Reply(connection) => Some(connection),
            _ => None,
        }
    }

    pub fn state(&self) -> u32 {
        let (phase, connection) = match &self.tracking {
            Tracking::Pending | Tracking::Invalid => return state::INVALID,
            Tracking::Untracked => return state::UNTRACKED,
            Tracking::Original(connection) => (state::NEW, connection),
            Tracking::Reply(connection) => (state::ESTABLISHED, connection),
        };
        let changed = |side| connection.original.end(side) != connection.translated.end(side);
        phase
            | if changed(Side::Source) { state::SNAT } else { 0 }
            | if changed(Side::Destination) { state::DNAT } else { 0 }
    }

    /// Rewrites one end of the first packet of a connection.
    pub fn translate(&mut self, side: Side, to: End) {
        match side {
            Side::Source => self.tuple.source = to,
            Side::Destination => self.tuple.destination = to,
        }
        let tuple = self.tuple;
        if let Some(connection) = self.connection_mut() {
            connection.translated = tuple;
        }
    }
}
