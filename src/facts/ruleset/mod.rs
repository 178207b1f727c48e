//! One model for every packet filter listing, whether iptables or nft printed it.
//!
//! Nodes of a cluster hold mostly the same rules, so rules, chains and sets know nothing of the file
//! that they came from and are shared between nodes. A [`Table`] adds the path and the line numbers.

mod rule;
mod share;

use std::collections::BTreeMap;
use std::sync::Arc;

use arcstr::ArcStr;

pub use rule::{
    Action, Element, MarkChange, Pattern, Rule, Selector, Set, SetRef, Side, Step, Target, Test,
    address_number, protocol, state,
};
pub use share::{Pool, hash_of};

use super::Span;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Family {
    #[default]
    Ip,
    Ip6,
    Inet,
    Bridge,
    Netdev,
    Arp,
}

impl Family {
    const ALL: [Self; 6] = [Self::Ip, Self::Ip6, Self::Inet, Self::Bridge, Self::Netdev, Self::Arp];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|family| family.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ip => "ip",
            Self::Ip6 => "ip6",
            Self::Inet => "inet",
            Self::Bridge => "bridge",
            Self::Netdev => "netdev",
            Self::Arp => "arp",
        }
    }

    /// The iptables program that lists tables of this family.
    pub fn iptables(self) -> &'static str {
        if self == Self::Ip6 { "ip6tables" } else { "iptables" }
    }
}

/// The part of the kernel that holds a table. Both can be in use on one host.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Backend {
    Legacy,
    Nft,
}

impl Backend {
    pub fn name(self) -> &'static str {
        match self {
            Self::Legacy => "legacy",
            Self::Nft => "nft",
        }
    }
}

/// How a table was printed, the most exact last.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Syntax {
    /// `iptables -L`, which hides interfaces.
    #[default]
    Brief,
    /// `nft list`, which translates iptables extensions loosely or not at all.
    Nft,
    /// `iptables -vL`.
    Verbose,
    /// `iptables-save` and `iptables -S`.
    Save,
}

/// In the order in which a packet meets them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Hook {
    Ingress,
    Prerouting,
    Input,
    Forward,
    Output,
    Postrouting,
    Egress,
}

impl Hook {
    const ALL: [Self; 7] = [
        Self::Ingress,
        Self::Prerouting,
        Self::Input,
        Self::Forward,
        Self::Output,
        Self::Postrouting,
        Self::Egress,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|hook| hook.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ingress => "ingress",
            Self::Prerouting => "prerouting",
            Self::Input => "input",
            Self::Forward => "forward",
            Self::Output => "output",
            Self::Postrouting => "postrouting",
            Self::Egress => "egress",
        }
    }

    /// The hooks of one of iptables' fixed tables.
    pub fn of_iptables(table: &str) -> &'static [Self] {
        match table {
            "raw" => &[Self::Prerouting, Self::Output],
            "mangle" => &Self::ALL[1..6],
            "nat" => &[Self::Prerouting, Self::Input, Self::Output, Self::Postrouting],
            _ => &[Self::Input, Self::Forward, Self::Output],
        }
    }

    /// Where one of iptables' fixed tables stands at this hook; lower runs first.
    pub fn iptables_priority(self, table: &str) -> i32 {
        match table {
            "raw" => -300,
            "mangle" => -150,
            "nat" if matches!(self, Self::Prerouting | Self::Output) => -100,
            "nat" => 100,
            "security" => 50,
            _ => 0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChainType {
    Filter,
    /// Sees only the first packet of a connection.
    Nat,
    /// A changed mark makes the kernel route the packet again.
    Route,
}

/// A chain that the kernel calls, as opposed to one that rules jump to.
#[derive(Debug, Clone, PartialEq)]
pub struct BaseChain {
    pub name: String,
    pub hook: Hook,
    pub priority: i32,
    pub chain_type: ChainType,
    /// Whether the policy is to drop. Unknown where only some rules were shown.
    pub drops: Option<bool>,
    pub policy_packets: Option<u64>,
    pub span: Span,
}

/// A chain's rules, each with its distance in lines from the first.
#[derive(Debug, PartialEq)]
pub struct ChainBody {
    /// Empty for rules shown without their chain.
    pub name: Box<str>,
    pub rules: Box<[(u32, Arc<Rule>)]>,
}

/// Chains that are neighbours by name. Nodes share them a run at a time, because counting the holders
/// of each of a large cluster's millions would take longer than reading them.
#[derive(Debug, PartialEq)]
pub struct Run(pub Box<[ChainBody]>);

#[derive(Debug, Clone)]
pub struct Chain {
    pub run: Arc<Run>,
    /// Its place in the run.
    pub place: u8,
    pub first_line: u32,
    /// False if rules may have been left out.
    pub whole: bool,
}

impl PartialEq for Chain {
    fn eq(&self, other: &Self) -> bool {
        (self.body(), self.first_line, self.whole) == (other.body(), other.first_line, other.whole)
    }
}

impl Chain {
    pub fn body(&self) -> &ChainBody {
        &self.run.0[usize::from(self.place)]
    }

    pub fn renumber(&mut self, number: impl Fn(u32) -> u32) {
        let first_line = number(self.first_line);
        let moved = |(offset, rule): &(u32, Arc<Rule>)| {
            (number(self.first_line + offset).saturating_sub(first_line), rule.clone())
        };
        let rules: Box<[_]> = self.body().rules.iter().map(moved).collect();
        if rules.iter().zip(&self.body().rules).any(|(new, old)| new.0 != old.0) {
            let body = ChainBody { name: self.body().name.clone(), rules };
            (self.run, self.place) = (Run([body].into()).into(), 0);
        }
        self.first_line = first_line;
    }

    /// Each rule with its line number.
    pub fn rules(&self) -> impl Iterator<Item = (u32, &Rule)> {
        self.body().rules.iter().map(|(offset, rule)| (self.first_line + offset, rule.as_ref()))
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Table {
    pub path: ArcStr,
    pub family: Family,
    pub name: String,
    pub backend: Option<Backend>,
    pub syntax: Syntax,
    /// Whether every chain is shown.
    pub whole: bool,
    pub base_chains: Vec<BaseChain>,
    /// Sorted by name, base chains included.
    pub chains: Vec<Chain>,
    pub sets: BTreeMap<String, Arc<Set>>,
}

impl Table {
    pub fn chain(&self, name: &str) -> Option<&Chain> {
        let index = self.chains.binary_search_by(|chain| (*chain.body().name).cmp(name)).ok()?;
        self.chains.get(index)
    }

    pub fn base_chain(&self, name: &str) -> Option<&BaseChain> {
        self.base_chains.iter().find(|base| base.name == name)
    }

    pub fn span(&self, line: u32, rule: &Rule) -> Span {
        Span { path: self.path.clone(), line, text: rule.text.clone(), around: None }
    }

    pub fn rule_count(&self) -> usize {
        self.chains.iter().map(|chain| chain.body().rules.len()).sum()
    }

    /// Whether the table can do nothing to any packet.
    pub fn is_idle(&self) -> bool {
        self.rule_count() == 0 && self.base_chains.iter().all(|base| base.drops != Some(true))
    }
}

/// An ipset, whose elements have one pattern for each dimension of its type.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct IpSet {
    /// `ip`, `net`, `port`, `iface`, `mac` or `set`, as in `hash:ip,port`. A port has two patterns,
    /// the protocol and the number.
    pub dimensions: Vec<String>,
    pub members: Set,
}

/// A virtual server of IPVS.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct VirtualServer {
    pub protocol: u8,
    pub address: std::net::SocketAddr,
    pub text: ArcStr,
    /// Those with a weight above zero.
    pub backends: Vec<RealServer>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RealServer {
    pub address: std::net::SocketAddr,
    /// False for direct routing and tunnelling.
    pub masquerades: bool,
    /// Lines below its virtual server.
    pub offset: u32,
    pub text: ArcStr,
}
