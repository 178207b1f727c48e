//! BGP sessions as a graph between nodes.

use std::collections::BTreeSet;

use arcstr::ArcStr;
use foldhash::{HashMap, HashSet};

use crate::derive::cluster::fields;
use crate::facts::kinds::bgp::{BgpPeer, BgpSpeaker};
use crate::facts::kinds::cluster::NodeAddress;
use crate::facts::products::spec::FieldMeaning;
use crate::facts::{Address, Fact, Store, Value};

/// One end of sessions: an address that tables list, a node whose table was read, or both.
#[derive(Default)]
pub struct Vertex {
    pub ip: Option<Address>,
    pub node: Option<ArcStr>,
}

impl Vertex {
    pub fn name(&self) -> Option<String> {
        self.node.as_deref().map(str::to_owned).or(self.ip.map(|ip| ip.to_string()))
    }
}

pub struct Session<'s> {
    pub from: usize,
    pub to: usize,
    pub peer: &'s BgpPeer,
    pub fact: &'s Fact,
}

#[derive(Default)]
pub struct Graph<'s> {
    pub vertices: Vec<Vertex>,
    pub sessions: Vec<Session<'s>>,
    pub observers: usize,
}

/// Whose table a row stands in.
#[derive(PartialEq, Eq, Hash)]
enum Observer<'s> {
    Node(&'s str),
    Unnamed { path: &'s str, line: u32 },
}

type Row<'s> = (&'s BgpPeer, &'s Fact);

/// Which node has which address.
pub struct Owners {
    /// `None` where several nodes have the address, as with a container engine's bridge.
    by_address: HashMap<Address, Option<ArcStr>>,
    /// The addresses that a node may peer from, the likeliest first.
    by_node: HashMap<ArcStr, Vec<Address>>,
}

impl Owners {
    pub fn new(store: &Store) -> Self {
        let mut owners = Self { by_address: HashMap::default(), by_node: HashMap::default() };
        let registered = fields::values(store, |field| {
            field.meaning == FieldMeaning::NodeAddress && field.product.role == "cni"
        });
        let registered = registered.into_iter().filter_map(|(_, fact, value)| match value {
            Value::Address(ip) => Some((ip, fact)),
            _ => None,
        });
        let speaking =
            store.each::<BgpSpeaker>().filter_map(|(speaker, fact)| Some((speaker.source?, fact)));
        let held = |primary| {
            store
                .each::<NodeAddress>()
                .filter(move |(address, _)| address.primary == primary && !address.container_bridge)
                .map(|(address, fact)| (address.ip, fact))
        };
        let declared: Vec<_> = speaking.chain(registered).collect();
        let bridges = store
            .each::<NodeAddress>()
            .filter(|(address, _)| address.container_bridge)
            .map(|(address, fact)| (address.ip, fact));
        // What a node says that it peers from settles an address that others have too.
        for tier in [declared, held(true).chain(held(false)).chain(bridges).collect()] {
            let mut by_address = HashMap::default();
            for (ip, fact) in tier.into_iter().filter(|(ip, _)| ip.ip().is_some()) {
                if let Some(node) = &fact.scope.node {
                    by_address
                        .entry(ip)
                        .or_insert(Some(node.clone()))
                        .take_if(|first| first != node);
                    owners.by_node.entry(node.clone()).or_default().push(ip);
                }
            }
            by_address.extend(std::mem::take(&mut owners.by_address));
            owners.by_address = by_address;
        }
        owners
    }

    pub fn is_owned(&self, ip: Address) -> bool {
        self.by_address.contains_key(&ip)
    }
}

impl<'s> Graph<'s> {
    pub fn new(rows: impl Iterator<Item = Row<'s>>, owners: &Owners) -> Self {
        let mut tables: Vec<Vec<Row>> = Vec::new();
        let mut places = HashMap::default();
        let mut listed = BTreeSet::new();
        for (peer, fact) in rows {
            let unnamed = Observer::Unnamed { path: &fact.span.path, line: peer.listing.0 };
            let observer = fact.scope.node.as_deref().map_or(unnamed, Observer::Node);
            let place = *places.entry(observer).or_insert(tables.len());
            if place == tables.len() {
                tables.push(Vec::new());
            }
            tables[place].push((peer, fact));
            if peer.peer_type == "mesh" && peer.ip.ip().is_some_and(|ip| ip.is_ipv4()) {
                listed.insert(peer.ip);
            }
        }
        let mut graph = Self { observers: tables.len(), ..Self::default() };
        let mut by_address = HashMap::default();
        for table in &tables {
            let peers: HashSet<_> = table.iter().map(|(peer, _)| peer.ip).collect();
            let from =
                graph.vertex(own_address(table, &peers, &listed, owners), &mut by_address, owners);
            if let Some(node) = &table[0].1.scope.node {
                graph.vertices[from].node = Some(node.clone());
            }
            let mut unseen = peers;
            for &(peer, fact) in table {
                // Two commands may list one session. Masked addresses are never known to be one.
                if unseen.remove(&peer.ip) || peer.ip.ip().is_none() {
                    let to = graph.vertex(Some(peer.ip), &mut by_address, owners);
                    graph.sessions.push(Session { from, to, peer, fact });
                }
            }
        }
        graph
    }

    fn vertex(
        &mut self,
        ip: Option<Address>,
        known: &mut HashMap<Address, usize>,
        owners: &Owners,
    ) -> usize {
        let next = self.vertices.len();
        let place =
            ip.filter(|ip| ip.ip().is_some()).map_or(next, |ip| *known.entry(ip).or_insert(next));
        if place == next {
            let node = ip.and_then(|ip| owners.by_address.get(&ip)?.clone());
            self.vertices.push(Vertex { ip, node });
        }
        place
    }
}

/// The address by which the others know the node that printed a table.
fn own_address(
    table: &[Row],
    peers: &HashSet<Address>,
    listed: &BTreeSet<Address>,
    owners: &Owners,
) -> Option<Address> {
    let node = table[0].1.scope.node.as_ref();
    let held = node.and_then(|node| owners.by_node.get(node)).map_or(&[][..], Vec::as_slice);
    let held = || held.iter().copied().filter(|ip| !peers.contains(ip));
    let is_in_mesh = table.iter().any(|(peer, _)| peer.peer_type == "mesh");
    // In a full mesh, a table lists every address but its own.
    let left_out = || {
        let mut others = listed.iter().filter(|ip| !peers.contains(ip));
        let is_anothers = |ip: &Address| {
            node.is_some()
                && owners
                    .by_address
                    .get(ip)
                    .is_some_and(|owner| owner.is_some() && owner.as_ref() != node)
        };
        others
            .next()
            .copied()
            .filter(|ip| is_in_mesh && others.next().is_none() && !is_anothers(ip))
    };
    held()
        .find(|ip| listed.contains(ip))
        .or_else(left_out)
        .or_else(|| table.iter().find_map(|(peer, _)| peer.source))
        .or_else(|| held().next())
}
