//! BGP sessions and replayed flows between nodes.
//!
//! Nodes are listed by address, so that those of one subnet are neighbours. A node's sessions then
//! fall into a few runs of one state, and 500 nodes need about a thousand runs for 250,000 sessions.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::facts::kinds::bgp::{BgpMesh, BgpPeer};
use crate::facts::kinds::cluster::NodeAddress;
use crate::facts::kinds::firewall::Flow;
use crate::facts::{Address, Cidr, Fact, Store};

const MOST_FLOWS: usize = 200;
const ESTABLISHED: &str = "established";
const DELIVERED: &str = "delivered";

/// Who reaches whom.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Network {
    /// The ends of the sessions and flows, ordered by address.
    pub members: Vec<Member>,
    /// The state of each BGP session.
    pub sessions: Vec<Run>,
    /// For each pair of nodes, the worst outcome of the flows replayed between them.
    pub outcomes: Vec<Run>,
    /// One of each group of flows that end alike. Those that fail come first.
    pub flows: Vec<ReplayedFlow>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Member {
    /// The node's name, or else its address.
    pub name: String,
    pub address: Option<String>,
    pub subnet: Option<String>,
}

/// How one member fares with a run of others, all in one state. Numbers are places in `members`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    pub from: usize,
    /// The first and the last peer. `from` may lie between them, and has no session with itself.
    pub to: [usize; 2],
    /// `established`, `reset`, `refused`, `unreachable`, `silent`, `notification`, `local` or `waiting`
    /// for a session; a flow's `outcome` for flows.
    pub state: String,
}

/// A connection that the cluster needs, replayed through the captured routes and firewalls.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ReplayedFlow {
    pub purpose: String,
    pub from: String,
    /// The node at the far end, or else the address dialled.
    pub to: String,
    /// As in `tcp/179`.
    pub port: String,
    /// `delivered`, `dropped`, `rejected` or `no-route`.
    pub outcome: String,
    /// The node on which it ends.
    pub node: Option<String>,
    /// What stops it.
    pub detail: String,
    /// How many flows end alike; this is one of them.
    pub count: u32,
}

impl Network {
    pub fn new(store: &Store) -> Self {
        let directory = Directory::new(store);
        let peers = store.each::<BgpPeer>().filter(|(_, fact)| fact.is_current());
        let mut roll = Roll::default();
        let mut states = Vec::new();
        for (peer, fact) in peers {
            let observer = match &fact.scope.node {
                Some(node) => roll.enter(node),
                None => roll.enter(&format!("unnamed node (line {})", peer.listing.0)),
            };
            let far_end = match directory.owners.get(&peer.ip) {
                Some(node) => roll.enter(node),
                None => roll.enter(&peer.ip.to_string()),
            };
            states.push((
                observer,
                far_end,
                if peer.established { ESTABLISHED } else { peer.outcome },
            ));
        }
        let mut outcomes = Vec::new();
        for (flow, _) in store.each::<Flow>().filter(|(_, fact)| fact.is_current()) {
            let ends = flow.ends.0.iter().filter(|(from, to)| !to.is_empty() && from != to);
            outcomes
                .extend(ends.map(|(from, to)| (roll.enter(from), roll.enter(to), flow.verdict)));
        }

        let mut members: Vec<_> = roll.0.into_iter().collect();
        members.sort_by_cached_key(|(name, _)| {
            (directory.address(name).unwrap_or_default(), name.clone())
        });
        let mut places = vec![0; members.len()];
        for (place, (_, number)) in members.iter().enumerate() {
            places[*number] = place;
        }
        let in_order = |states: Vec<(usize, usize, &str)>| {
            runs(
                states.into_iter().map(|(from, to, own)| (places[from], places[to], own)).collect(),
            )
        };
        Self {
            members: members.into_iter().map(|(name, _)| directory.member(name)).collect(),
            sessions: in_order(states),
            outcomes: in_order(outcomes),
            flows: flows(store),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty() && self.flows.is_empty()
    }
}

impl Run {
    pub fn count(&self) -> usize {
        let [first, last] = self.to;
        last.saturating_sub(first) + 1 - usize::from(first < self.from && self.from < last)
    }
}

/// Numbers names in the order met.
#[derive(Default)]
struct Roll(HashMap<String, usize>);

impl Roll {
    fn enter(&mut self, name: &str) -> usize {
        let next = self.0.len();
        self.0.get(name).copied().unwrap_or_else(|| *self.0.entry(name.to_owned()).or_insert(next))
    }
}

struct Directory<'a> {
    owners: HashMap<Address, &'a str>,
    /// The address that each node is best known by.
    addresses: BTreeMap<&'a str, &'a NodeAddress>,
    subnets: BTreeSet<Cidr>,
}

impl<'a> Directory<'a> {
    fn new(store: &'a Store) -> Self {
        let mut owned: Vec<(&str, &NodeAddress)> = store
            .each::<NodeAddress>()
            .filter(|(own, _)| own.ip.ip().is_some() && !own.container_bridge)
            .filter_map(|(own, fact)| Some((fact.scope.node.as_deref()?, own)))
            .collect();
        let peered: HashSet<Address> = store.each::<BgpPeer>().map(|(peer, _)| peer.ip).collect();
        // Of a node's addresses, the last one is kept.
        owned.sort_by_key(|(_, own)| (peered.contains(&own.ip), own.primary, own.subnet.is_some()));
        let shown = owned
            .iter()
            .filter_map(|(_, own)| own.subnet.filter(|_| own.primary || peered.contains(&own.ip)));
        let meshes = store.each::<BgpMesh>().map(|(mesh, _)| mesh);
        let inferred = meshes.flat_map(|mesh| mesh.near_subnets.iter().chain(&mesh.far_subnets));
        Self {
            subnets: shown.chain(inferred.copied()).collect(),
            owners: owned.iter().map(|(node, own)| (own.ip, *node)).collect(),
            addresses: owned.into_iter().collect(),
        }
    }

    fn address(&self, name: &str) -> Option<Address> {
        self.addresses.get(name).map(|own| own.ip).or_else(|| Address::parse(name))
    }

    fn member(&self, name: String) -> Member {
        let address = self.address(&name);
        let holds = |subnet: &Cidr| address.and_then(|own| subnet.contains(own)) == Some(true);
        let shown = self.addresses.get(name.as_str()).and_then(|own| own.subnet);
        let subnet = shown.or_else(|| self.subnets.iter().copied().find(holds));
        Member {
            address: address.map(|address| address.to_string()),
            subnet: subnet.map(|subnet| subnet.to_string()),
            name,
        }
    }
}

/// Takes the state between each two places in `members`.
pub fn runs(mut states: Vec<(usize, usize, &str)>) -> Vec<Run> {
    // Of two sessions between one pair, as with two address families, one that is down is shown.
    states.par_sort_unstable_by_key(|&(from, to, state)| {
        (from, to, matches!(state, ESTABLISHED | DELIVERED), state)
    });
    states.dedup_by_key(|(from, to, _)| (*from, *to));
    let mut runs: Vec<Run> = Vec::new();
    for (from, to, state) in states {
        let follows = |last: usize| to == last + 1 || (from == last + 1 && to == from + 1);
        match runs.last_mut() {
            Some(run) if run.from == from && run.state == state && follows(run.to[1]) => {
                run.to[1] = to;
            }
            _ => runs.push(Run { from, to: [to, to], state: state.to_owned() }),
        }
    }
    runs
}

fn flows(store: &Store) -> Vec<ReplayedFlow> {
    let mut flows: Vec<(&Flow, &Fact)> =
        store.each::<Flow>().filter(|(_, fact)| fact.is_current()).collect();
    flows.sort_by_key(|(flow, _)| flow.verdict == DELIVERED);
    let shown = flows.into_iter().take(MOST_FLOWS).map(|(flow, fact)| ReplayedFlow {
        purpose: flow.purpose.to_owned(),
        from: flow.from_node.clone(),
        to: if flow.to_node.is_empty() { flow.target.to_string() } else { flow.to_node.clone() },
        port: match flow.port {
            0 => flow.protocol.clone(),
            port => format!("{}/{port}", flow.protocol),
        },
        outcome: flow.verdict.to_owned(),
        node: fact.scope.node.as_deref().map(str::to_owned),
        detail: flow.detail.clone(),
        count: flow.flows,
    });
    shown.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mesh_split_in_two_takes_two_runs_for_each_node() {
        let state =
            |from: usize, to: usize| if from / 250 == to / 250 { ESTABLISHED } else { "reset" };
        let pairs = (0..500).flat_map(|from| (0..500).map(move |to| (from, to)));
        let runs = runs(pairs.filter(|(a, b)| a != b).map(|(a, b)| (a, b, state(a, b))).collect());
        assert_eq!(runs.len(), 1000);
        assert_eq!(runs.iter().map(Run::count).sum::<usize>(), 500 * 499);
        assert_eq!((runs[6].from, runs[6].to, runs[7].to), (3, [0, 249], [250, 499]));
    }
}
