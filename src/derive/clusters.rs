//! Tells apart the captures of different clusters, so that nothing is joined across them.
//!
//! Parting one cluster would hide the faults between its halves, so only rosters count: a list of
//! Nodes, or the peers of a full mesh. Differing settings never do, since those are faults.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use arcstr::ArcStr;
use foldhash::HashMap;
use jiff::Timestamp;

use super::bundles::Bundles;
use super::groups::Groups;
use crate::facts::kinds::bgp::BgpPeer;
use crate::facts::kinds::input::Bundle;
use crate::facts::kinds::kubernetes::Node;
use crate::facts::kinds::network::{ForwardingEntry, InterfaceAddress};
use crate::facts::{Completeness, Kind, Problem, Store};

const MOST_NAMED: usize = 3;

/// A bundle, or a file outside any.
#[derive(Default)]
struct Capture<'a> {
    /// The machines that it was taken on, and their addresses.
    hosts: BTreeSet<&'a str>,
    addresses: BTreeSet<IpAddr>,
    /// All Nodes of its cluster, each with its creation time if that is shown.
    nodes: BTreeMap<&'a str, Option<Timestamp>>,
    /// The addresses of its cluster's members, in order.
    members: Vec<IpAddr>,
}

/// One store for each cluster, and a last one for what belongs to none of them.
pub fn split(store: Store) -> Vec<Store> {
    let bundles = Bundles::new(&store);
    let owner =
        |path: &'_ str| bundles.holding(path).map_or(path, |place| bundles.root(place)).to_owned();
    let (paths, captures): (Vec<String>, Vec<Capture>) =
        captures(&store, &owner).into_iter().unzip();
    let clusters = clusters(&captures);
    if clusters.len() < 2 {
        return vec![store];
    }
    let remarks: Vec<Problem> = (1..)
        .zip(&clusters)
        .map(|(number, own)| {
            let names = own.iter().flat_map(|place| {
                let capture = &captures[*place];
                capture.hosts.iter().chain(capture.nodes.keys()).copied()
            });
            remark(&paths[own[0]], number, clusters.len(), &names.collect())
        })
        .collect();
    let numbered = clusters.iter().enumerate();
    let homes: HashMap<&str, usize> = numbered
        .flat_map(|(number, own)| own.iter().map(move |place| (*place, number)))
        .map(|(place, number)| (&*paths[place], number))
        .collect();
    let rest = clusters.len();
    let mut stores =
        store.partition(rest + 1, |path| homes.get(&*owner(path)).copied().unwrap_or(rest));
    for (store, remark) in stores.iter_mut().zip(remarks) {
        store.problems.insert(0, remark);
    }
    stores.pop_if(|rest| rest.artifacts.is_empty() && rest.problems.is_empty());
    stores
}

fn remark(path: &str, number: usize, count: usize, nodes: &BTreeSet<&str>) -> Problem {
    let named = nodes.iter().take(MOST_NAMED).copied().collect::<Vec<_>>().join(", ");
    let more = match nodes.len().saturating_sub(MOST_NAMED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let message = format!(
        "The input holds {count} different clusters, each analyzed by itself. This is of cluster {number}, with {named}{more}"
    );
    Problem::remark(path.into(), message)
}

fn captures<'a>(store: &'a Store, owner: &dyn Fn(&str) -> String) -> BTreeMap<String, Capture<'a>> {
    let mut paths: HashMap<&ArcStr, Capture> = HashMap::default();
    for artifact in &store.artifacts {
        paths.entry(&artifact.path).or_default().hosts.extend(artifact.node.as_deref());
    }
    let listings = store.coverage.iter().filter(|record| {
        record.kind == Node::SCHEMA.name && record.completeness == Completeness::Complete
    });
    // A collector that works through the API may save each Node in a file of its own.
    let of_cluster = store.each::<Bundle>().filter(|(_, fact)| fact.scope.node.is_none());
    let rosters: BTreeSet<String> =
        (listings.filter_map(|record| record.path.as_deref()).map(owner))
            .chain(of_cluster.map(|(bundle, _)| bundle.root.clone()))
            .collect();
    for (node, fact) in store.each::<Node>() {
        if rosters.contains(&owner(&fact.span.path)) {
            let capture = paths.entry(&fact.span.path).or_default();
            capture.nodes.insert(&node.name, node.created);
            capture.members.extend(node.internal_ip.and_then(|ip| ip.ip()));
        }
    }
    for (address, fact) in store.each::<InterfaceAddress>() {
        paths.entry(&fact.span.path).or_default().addresses.extend(address.ip.ip());
    }
    let tunnels = store.each::<ForwardingEntry>().map(|(entry, fact)| (entry.destination, fact));
    let mesh = store.each::<BgpPeer>().filter(|(peer, _)| peer.peer_type == "mesh");
    for (peer, fact) in tunnels.chain(mesh.map(|(peer, fact)| (Some(peer.ip), fact))) {
        paths.entry(&fact.span.path).or_default().members.extend(peer.and_then(|ip| ip.ip()));
    }
    let mut captures: BTreeMap<String, Capture> = BTreeMap::new();
    for (path, part) in paths {
        let capture = captures.entry(owner(path)).or_default();
        capture.hosts.extend(part.hosts);
        capture.addresses.extend(part.addresses);
        capture.members.extend(part.members);
        for (name, created) in part.nodes {
            let known = capture.nodes.entry(name).or_default();
            *known = created.max(*known);
        }
    }
    for capture in captures.values_mut() {
        capture.members.sort_unstable();
        capture.members.dedup();
    }
    captures
}

/// The places of each cluster's captures.
fn clusters(captures: &[Capture]) -> Vec<Vec<usize>> {
    let mut groups = Groups::apart(captures.len());
    // Two clusters may use the same names, as those made by one tool do, but not the same Node objects.
    let mut listed: HashMap<&str, Vec<(Option<Timestamp>, usize)>> = HashMap::default();
    for (place, capture) in captures.iter().enumerate() {
        for (name, &created) in &capture.nodes {
            let namesakes = listed.entry(name).or_default();
            let is_same =
                |other: Option<_>| other.is_none() || created.is_none() || other == created;
            match namesakes.iter().find(|(other, _)| is_same(*other)) {
                Some((_, other)) => groups.join(place, *other),
                None => namesakes.push((created, place)),
            }
        }
    }
    // They may use the same addresses too, so those place only what no list of Nodes does.
    let mut hosts: HashMap<&str, usize> = HashMap::default();
    let mut members: HashMap<IpAddr, usize> = HashMap::default();
    for (place, capture) in captures.iter().enumerate().filter(|(_, own)| !own.nodes.is_empty()) {
        members.extend(capture.members.iter().map(|ip| (*ip, place)));
    }
    let mut unlisted = Vec::new();
    for (place, capture) in captures.iter().enumerate().filter(|(_, own)| own.nodes.is_empty()) {
        match capture.hosts.iter().find_map(|host| listed.get(host)) {
            Some(namesakes) => groups.join(place, namesakes[0].1),
            None => unlisted.push((place, capture)),
        }
    }
    for (place, capture) in &unlisted {
        for host in &capture.hosts {
            groups.join(*place, *hosts.entry(host).or_insert(*place));
        }
        for ip in &capture.members {
            groups.join(*place, *members.entry(*ip).or_insert(*place));
        }
    }
    // A roster of peers makes a cluster only once one of them turns up: they may stand behind NAT.
    let mut attested: Vec<usize> = listed.values().flatten().map(|(_, place)| *place).collect();
    for (place, capture) in &unlisted {
        for other in capture.addresses.iter().filter_map(|ip| members.get(ip)) {
            groups.join(*place, *other);
            attested.extend((captures[*other].hosts != capture.hosts).then_some(*place));
        }
    }
    let mut clusters: BTreeMap<usize, Vec<usize>> =
        attested.into_iter().map(|place| (groups.leader(place), Vec::new())).collect();
    for place in 0..captures.len() {
        clusters.entry(groups.leader(place)).and_modify(|own| own.push(place));
    }
    clusters.into_values().collect()
}
