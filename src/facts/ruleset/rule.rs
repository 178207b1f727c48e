//! A rule as nftables has it: tests and actions, taken left to right until a test fails.

use std::net::IpAddr;
use std::sync::Arc;

use arcstr::ArcStr;

#[derive(Debug, Default, PartialEq)]
pub struct Rule {
    /// Its line, or the part of it that is the same on every node.
    pub text: ArcStr,
    pub steps: Vec<Step>,
    pub comment: Option<Box<str>>,
    /// Kept only for rules that drop or reject, so that the others can be shared between nodes.
    pub packets: Option<u64>,
}

impl Rule {
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.steps.iter().filter_map(|step| match step {
            Step::Test(test) => Some(test),
            _ => None,
        })
    }

    /// The last action, which is the verdict if there is one.
    pub fn action(&self) -> Option<&Action> {
        match self.steps.last()? {
            Step::Act(action) => Some(action),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Step {
    Test(Test),
    Act(Action),
    /// Does what a map holds for the packet's key. The rule ends if it holds nothing.
    Map {
        key: Vec<Selector>,
        map: SetRef,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Test {
    /// Any of the patterns fits.
    Is {
        selector: Selector,
        patterns: Vec<Pattern>,
        negated: bool,
    },
    /// The source or the destination port fits.
    EitherPort {
        patterns: Vec<Pattern>,
        negated: bool,
    },
    InSet {
        key: Vec<Selector>,
        set: SetRef,
        negated: bool,
    },
    InIpSet {
        name: Box<str>,
        sides: Vec<Side>,
        negated: bool,
    },
    /// Holds for a share of packets.
    Chance,
    /// The listing does not show which interfaces the rule is confined to, if any.
    HiddenInterfaces,
    Unmodelled(Box<str>),
}

impl Test {
    pub fn is(selector: Selector, pattern: Pattern, negated: bool) -> Self {
        Self::Is { selector, patterns: vec![pattern], negated }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Source,
    Destination,
}

/// Something about a packet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Selector {
    /// 4 or 6.
    Version,
    Address(Side),
    Protocol,
    Port(Side),
    IcmpType,
    TcpFlags,
    InDevice,
    OutDevice,
    Mark,
    ConnectionMark,
    /// The bits in [`state`].
    State,
    /// 1 for a reply.
    Direction,
    OriginalAddress(Side),
    OriginalPort(Side),
    /// `local`, `unicast`, `broadcast` and so on, by the routing tables.
    AddressType(Side),
    /// `host`, `broadcast` or `multicast`, by the link layer.
    PacketType,
    /// 1 if a route leads back to the source, through the arrival interface unless `loose`.
    ReversePath {
        loose: bool,
        with_mark: bool,
    },
    /// 1 if the packet is being bridged and not routed.
    Bridged,
    /// 1 if the packet is for IPVS.
    Ipvs,
    /// A number below this one, different from connection to connection.
    Random(u32),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Both ends included. Addresses are numbered by [`address_number`].
    Range(u128, u128),
    Bits {
        mask: u32,
        value: u32,
    },
    AnyBit(u32),
    Name(Box<str>),
    Prefix(Box<str>),
    /// A host name, a masked address or a word that is not known.
    Unreadable(Box<str>),
}

impl Pattern {
    pub fn exactly(number: impl Into<u128>) -> Self {
        let number = number.into();
        Self::Range(number, number)
    }
}

/// One scale for both families: IPv4 has its IPv4-mapped number.
pub fn address_number(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
        IpAddr::V6(address) => address.to_bits(),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum SetRef {
    Named(Box<str>),
    Inline(Arc<Set>),
}

/// A set or a map.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Set {
    pub elements: Vec<Element>,
    /// Whether elements may be missing: the listing was cut, or packets add to it.
    pub open: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Element {
    pub key: Vec<Pattern>,
    pub action: Option<Action>,
    /// An ipset's `nomatch`: an exception to a wider element.
    pub excluded: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Action {
    Accept,
    Drop,
    /// With the answer, spelt as iptables does: `icmp-host-prohibited`, `tcp-reset`.
    Reject(Box<str>),
    Return,
    Jump(Box<str>),
    Goto(Box<str>),
    Dnat(Target),
    Snat(Target),
    Masquerade,
    Redirect(Option<u16>),
    Mark(MarkChange),
    NoTrack,
    /// Could do anything to the packet.
    Unmodelled(Box<str>),
}

/// What a translation writes; a part that is `None` stays as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub address: Option<IpAddr>,
    pub port: Option<u16>,
}

/// Sets one mark to `(itself & keep) ^ (the other & copy) ^ flip`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MarkChange {
    /// Whether the connection's mark changes, and not the packet's.
    pub of_connection: bool,
    pub keep: u32,
    pub copy: u32,
    pub flip: u32,
}

/// Connection states, with the kernel's numbers, and two more bits for translated connections.
pub mod state {
    pub const INVALID: u32 = 0x01;
    pub const ESTABLISHED: u32 = 0x02;
    pub const RELATED: u32 = 0x04;
    pub const NEW: u32 = 0x08;
    pub const UNTRACKED: u32 = 0x40;
    pub const SNAT: u32 = 0x1000;
    pub const DNAT: u32 = 0x2000;
}

/// IP protocol numbers.
pub mod protocol {
    pub const ICMP: u8 = 1;
    pub const IPIP: u8 = 4;
    pub const TCP: u8 = 6;
    pub const UDP: u8 = 17;
    pub const ICMPV6: u8 = 58;
    pub const SCTP: u8 = 132;

    pub fn name(number: u8) -> String {
        match number {
            ICMP | ICMPV6 => "icmp".to_owned(),
            IPIP => "ipip".to_owned(),
            TCP => "tcp".to_owned(),
            UDP => "udp".to_owned(),
            SCTP => "sctp".to_owned(),
            other => other.to_string(),
        }
    }
}
