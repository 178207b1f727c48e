//! Whether the sessions that are down follow the borders between subnets.
//!
//! Nodes are put on one side if a session between them is up or if they share a subnet. The mesh is
//! split if every session that is down then runs between two sides. A subnet that no interface
//! shows is taken to be the /24, or for IPv6 the /64, around its address.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use foldhash::HashMap;
use ipnet::IpNet;

use super::super::subnets::Subnets;
use super::graph::{Graph, Session};
use crate::derive::groups::Groups;

pub struct Split {
    /// For each vertex: `near`, `far` or empty.
    pub sides: Vec<&'static str>,
    /// For each vertex that has an address.
    pub subnets: Vec<Option<IpNet>>,
    /// Whether each side has a subnet that an interface shows.
    pub is_seen: bool,
}

#[derive(Default)]
struct Side {
    addresses: BTreeSet<IpAddr>,
    size: usize,
    resets: usize,
    has_failure: bool,
    is_seen: bool,
}

impl Side {
    fn surrounds(&self, other: &Self) -> bool {
        self.addresses.first() < other.addresses.first()
            && other.addresses.last() < self.addresses.last()
    }
}

pub fn find(graph: &Graph, known: &Subnets<()>) -> Option<Split> {
    // The two families are two meshes; IPv4 speaks for both.
    let is_v4 = |session: &Session| session.peer.ip.ip().is_none_or(|ip| ip.is_ipv4());
    let family = graph.sessions.iter().any(is_v4);
    let sessions = || graph.sessions.iter().filter(move |session| is_v4(session) == family);
    let addresses =
        || graph.vertices.iter().map(|vertex| vertex.ip?.ip().filter(|ip| ip.is_ipv4() == family));
    let subnet = |ip: IpAddr| {
        let assumed =
            || IpNet::new(ip, if ip.is_ipv4() { 24 } else { 64 }).ok().map(|net| net.trunc());
        known.holding(ip).map(|(net, ())| net).or_else(assumed)
    };
    let subnets: Vec<_> = addresses().map(|ip| subnet(ip?)).collect();

    let mut groups = Groups::apart(graph.vertices.len());
    sessions().find(|session| session.peer.established)?;
    for session in sessions().filter(|session| session.peer.established) {
        groups.join(session.from, session.to);
    }
    let mut first_in = HashMap::default();
    for (vertex, subnet) in
        subnets.iter().enumerate().filter_map(|(vertex, subnet)| Some((vertex, (*subnet)?)))
    {
        groups.join(vertex, *first_in.entry(subnet).or_insert(vertex));
    }

    let mut sides: BTreeMap<usize, Side> = BTreeMap::new();
    for (vertex, ip) in addresses().enumerate() {
        let side = sides.entry(groups.leader(vertex)).or_default();
        side.size += 1;
        side.addresses.extend(ip);
        side.is_seen |= ip.is_some_and(|ip| known.holding(ip).is_some());
    }
    for session in sessions().filter(|session| !session.peer.established) {
        let (from, to) = (groups.leader(session.from), groups.leader(session.to));
        if from == to {
            return None;
        }
        sides.get_mut(&to)?.has_failure = true;
        let side = sides.get_mut(&from)?;
        side.has_failure = true;
        side.resets += usize::from(session.peer.outcome == "reset");
    }
    sides.retain(|_, side| side.has_failure);
    let rank =
        |side: &Side| (std::cmp::Reverse(side.size), side.resets, side.addresses.first().copied());
    let (&near_root, near) = sides.iter().min_by_key(|(_, side)| rank(side))?;
    // One address amid the others is more likely a node of one wide subnet than a subnet of its own.
    let is_doubtful = |side: &Side| {
        side.addresses.is_empty()
            || (side.size == 1 && !side.is_seen && !near.is_seen && near.surrounds(side))
    };
    if sides.values().any(is_doubtful) {
        return None;
    }
    let label = |root| {
        if root == near_root {
            "near"
        } else if sides.contains_key(&root) {
            "far"
        } else {
            ""
        }
    };
    Some(Split {
        sides: (0..graph.vertices.len()).map(|vertex| label(groups.leader(vertex))).collect(),
        subnets,
        is_seen: sides.values().all(|side| side.is_seen),
    })
}
