//! One name for each node, however many it was seen under.
//!
//! Merging two machines would mix their routes and firewalls, which is worse than leaving one
//! machine under two names. So names are joined only where there is a single way to join them, and
//! two Node objects never are.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr};

use arcstr::ArcStr;
use foldhash::HashMap;
use smallvec::SmallVec;

use crate::facts::kinds::host::{Process, Service};
use crate::facts::kinds::input::Bundle;
use crate::facts::kinds::kubernetes::Node;
use crate::facts::kinds::log::LogStream;
use crate::facts::kinds::network::InterfaceAddress;
use crate::facts::kinds::workloads::Pod;
use crate::facts::products::spec::Holds;
use crate::facts::{Address, Kind, Products, Scope, Store};

/// Domains that installers add to a name without meaning anything by it.
const IDLE_DOMAINS: &[&str] = &["localdomain", "local"];
/// Addresses that hypervisors and container engines give to every guest.
const STOCK_ADDRESSES: &[Ipv4Addr] = &[
    Ipv4Addr::new(10, 0, 2, 15),
    Ipv4Addr::new(10, 0, 2, 100),
    Ipv4Addr::new(10, 0, 3, 15),
    Ipv4Addr::new(172, 17, 0, 1),
    Ipv4Addr::new(192, 168, 5, 15),
    Ipv4Addr::new(192, 168, 122, 1),
];
/// Devices whose addresses say nothing about which machine they are on.
const SHARED_DEVICES: &[&str] = &["lo", "br-", "cni", "kube-", "dummy"];

/// A unit's status lists its processes between its state and its journal.
const LONGEST_STATUS: u32 = 60;

pub fn unify_nodes(store: &mut Store) {
    place_units(store);
    let mut machines = Machines::seen_in(store);
    machines.join_spellings(&store.products);
    machines.join_declared(store);
    machines.join_by_address(store);
    machines.join_nicknames();
    let renamed = machines.renamings();
    if !renamed.is_empty() {
        store.rename_nodes(|name| renamed.get(name).cloned());
    }
    place_pods(store);
}

/// Gives a pasted unit that has no node the host of the journal lines under its status.
fn place_units(store: &mut Store) {
    let logs = store
        .each::<LogStream>()
        .map(|(log, fact)| ((fact.span.path.clone(), log.first_line), fact.scope.node.clone()));
    let units =
        store.each::<Service>().map(|(_, fact)| ((fact.span.path.clone(), fact.span.line), None));
    let starts: BTreeMap<_, _> = logs.chain(units).collect();
    for unit in store.of_kind_mut(Service::SCHEMA.name) {
        if unit.scope.node.is_none() && unit.scope.order.is_some() {
            let after = |lines| (unit.span.path.clone(), unit.span.line.saturating_add(lines));
            let next = starts.range(after(1)..=after(LONGEST_STATUS)).next();
            unit.scope.node = next.and_then(|(_, node)| node.clone());
        }
    }
}

/// Which name a machine keeps, the strongest claim first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    NodeObject,
    Collector,
    Mention,
    Address,
}

/// Disjoint sets of names. The leader of each is the name with the strongest claim.
struct Machines {
    names: Vec<(Claim, ArcStr)>,
    places: HashMap<ArcStr, usize>,
    leaders: Vec<usize>,
}

impl Machines {
    fn seen_in(store: &Store) -> Self {
        let seen = store.all().map(|fact| &fact.scope.node);
        let seen = seen.chain(store.coverage.iter().map(|record| &record.node));
        let seen: BTreeSet<&ArcStr> =
            seen.chain(store.artifacts.iter().map(|record| &record.node)).flatten().collect();
        let claim = |name: &str| match name.parse::<IpAddr>() {
            Ok(_) => Claim::Address,
            Err(_) => Claim::Mention,
        };
        let mut claims: BTreeMap<ArcStr, Claim> =
            seen.into_iter().map(|name| (name.clone(), claim(name))).collect();
        let collected = store.each::<Bundle>().filter_map(|(_, fact)| fact.scope.node.clone());
        claims.extend(collected.map(|name| (name, Claim::Collector)));
        let objects = store.each::<Node>().map(|(node, _)| node.name.as_str().into());
        claims.extend(objects.map(|name| (name, Claim::NodeObject)));
        let mut names: Vec<_> = claims.into_iter().map(|(name, claim)| (claim, name)).collect();
        names.sort_by_key(|(claim, name)| (*claim, name.len()));
        let places = names.iter().enumerate().map(|(at, (_, name))| (name.clone(), at)).collect();
        Self { leaders: (0..names.len()).collect(), names, places }
    }

    fn leader(&self, mut place: usize) -> usize {
        while self.leaders[place] != place {
            place = self.leaders[place];
        }
        place
    }

    fn is_node_object(&self, leader: usize) -> bool {
        self.names[leader].0 == Claim::NodeObject
    }

    fn leaders_of(&self, places: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        places.into_iter().map(|place| self.leader(place)).collect()
    }

    /// Makes one machine of these, unless that would take in two Node objects.
    fn join(&mut self, places: impl IntoIterator<Item = usize>) {
        let leaders = self.leaders_of(places);
        let objects = leaders.iter().filter(|&&leader| self.is_node_object(leader)).count();
        if let (Some(&first), ..=1) = (leaders.first(), objects) {
            leaders.iter().for_each(|&leader| self.leaders[leader] = first);
        }
    }

    /// Case, idle domains, and a short name with the one domain that it was seen in.
    fn join_spellings(&mut self, products: &Products) {
        let mut hosts: BTreeMap<String, BTreeMap<String, Vec<usize>>> = BTreeMap::new();
        for (place, (_, name)) in self.names.iter().enumerate() {
            let (host, mut domain) = host_and_domain(name);
            let is_idle = IDLE_DOMAINS.contains(&&*domain)
                || products.iter().any(|own| own.host_domains.contains(&domain));
            if is_idle {
                domain.clear();
            }
            hosts.entry(host).or_default().entry(domain).or_default().push(place);
        }
        for domains in hosts.into_values() {
            if domains.keys().filter(|domain| !domain.is_empty()).count() <= 1 {
                self.join(domains.values().flatten().copied());
            }
            domains.into_values().for_each(|places| self.join(places));
        }
    }

    /// A Node's host name label, and the name under which a kubelet was told to register.
    fn join_declared(&mut self, store: &Store) {
        let labelled = store.each::<Node>().filter_map(|(node, _)| {
            Some((
                node.labels.as_ref()?.get("kubernetes.io/hostname")?.as_str(),
                node.name.as_str(),
            ))
        });
        let overridden = store.each::<Process>().filter_map(|(process, fact)| {
            let name =
                process.flags.get("hostname-override").filter(|_| process.program == "kubelet");
            Some((name?.as_str(), fact.scope.node.as_deref()?))
        });
        let mut claimants: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for (name, claimant) in labelled.chain(overridden) {
            if let (Some(&name), Some(&claimant)) =
                (self.places.get(name), self.places.get(claimant))
            {
                claimants.entry(name).or_default().insert(claimant);
            }
        }
        for (name, claimants) in claimants {
            // A Node's label repeats its own name. Clones may all claim one.
            let mut others = self.leaders_of(claimants);
            others.remove(&self.leader(name));
            let is_captured = |place: usize| self.names[place].0 == Claim::Collector;
            if others.len() == 1 && !(is_captured(name) && others.iter().copied().any(is_captured))
            {
                self.join(others.into_iter().chain([name]));
            }
        }
    }

    /// Joins the one host that holds an address with the Node and the names that state it.
    fn join_by_address(&mut self, store: &Store) {
        let mut holders: BTreeMap<IpAddr, Vec<usize>> = BTreeMap::new();
        for (address, fact) in store.each::<InterfaceAddress>() {
            let device = store.products.of_device(&address.device);
            let is_own = fact.scope.pod.is_none()
                && device.is_none_or(|(_, own)| own.holds == Holds::Cluster)
                && !SHARED_DEVICES.iter().any(|device| address.device.starts_with(device));
            let place = fact.scope.node.as_ref().and_then(|node| self.places.get(node));
            if let (true, Some(ip), Some(&place)) = (is_own, address.ip.ip(), place) {
                holders.entry(ip).or_default().push(place);
            }
        }
        let objects = store.each::<Node>().filter_map(|(node, _)| {
            Some((node.internal_ip.and_then(Address::ip)?, self.places[node.name.as_str()]))
        });
        let spelled = self.names.iter().enumerate();
        let spelled = spelled.filter_map(|(place, (_, name))| Some((address_in(name)?, place)));
        let mut stated: BTreeMap<IpAddr, Vec<usize>> = BTreeMap::new();
        for (ip, place) in objects.chain(spelled).filter(|(ip, _)| tells_machines_apart(*ip)) {
            stated.entry(ip).or_default().push(place);
        }
        let captured = self.leaders_of(holders.values().flatten().copied());
        // A host that holds the addresses of two Nodes is a router, or holds a virtual address.
        let mut joins: BTreeMap<Option<usize>, Vec<Vec<usize>>> = BTreeMap::new();
        for (ip, places) in stated {
            let holders = self.leaders_of(holders.remove(&ip).unwrap_or_default());
            let is_elsewhere =
                |leader: &usize| captured.contains(leader) && !holders.contains(leader);
            if holders.len() <= 1 && !self.leaders_of(places.clone()).iter().any(is_elsewhere) {
                joins.entry(holders.first().copied()).or_default().push(places);
            }
        }
        for (holder, groups) in joins {
            match holder {
                Some(holder) => self.join(groups.into_iter().flatten().chain([holder])),
                None => groups.into_iter().for_each(|places| self.join(places)),
            }
        }
    }

    /// People call a folder `worker1` after the Node `shop-prod-worker1`.
    fn join_nicknames(&mut self) {
        let mut endings: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (place, (_, name)) in
            self.names.iter().enumerate().filter(|(_, (claim, _))| *claim == Claim::NodeObject)
        {
            let (host, _) = host_and_domain(name);
            for (dash, _) in host.match_indices('-') {
                endings.entry(host[dash + 1..].to_owned()).or_default().push(place);
            }
        }
        for place in 0..self.names.len() {
            let (claim, name) = &self.names[place];
            let is_unplaced = *claim == Claim::Mention && self.leader(place) == place;
            let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic());
            if let (true, Some(&[node])) =
                (is_unplaced && is_word, endings.get(&name.to_ascii_lowercase()).map(Vec::as_slice))
            {
                self.join([place, node]);
            }
        }
    }

    fn renamings(&self) -> HashMap<ArcStr, ArcStr> {
        let led = (0..self.names.len()).filter(|&place| self.leader(place) != place);
        led.map(|place| (self.names[place].1.clone(), self.names[self.leader(place)].1.clone()))
            .collect()
    }
}

/// In lower case. An address, and a path that stands for a nameless host, stay whole.
fn host_and_domain(name: &str) -> (String, String) {
    let name = name.trim_end_matches('.').to_ascii_lowercase();
    let is_whole = name.contains(['/', '!'])
        || name.split('.').next().is_some_and(|host| host.parse::<u8>().is_ok());
    let (host, domain) = name.split_at(name.find('.').filter(|_| !is_whole).unwrap_or(name.len()));
    (host.to_owned(), domain.trim_start_matches('.').to_owned())
}

/// The address in `10.0.0.1`, `ip-10-0-0-1` or `ip-10-0-0-1.compute.internal`.
fn address_in(name: &str) -> Option<IpAddr> {
    let dashed = || name.strip_prefix("ip-")?.split('.').next()?.replace('-', ".").parse().ok();
    name.parse().ok().or_else(dashed)
}

fn tells_machines_apart(ip: IpAddr) -> bool {
    let is_stock = match ip {
        IpAddr::V4(ip) => ip.is_link_local() || STOCK_ADDRESSES.contains(&ip),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    };
    !(is_stock || ip.is_loopback() || ip.is_unspecified())
}

/// Gives what is said by or about a pod the node that the pod runs on.
fn place_pods(store: &mut Store) {
    type Placement = (Option<ArcStr>, ArcStr);
    let mut placements: HashMap<ArcStr, SmallVec<[Placement; 1]>> = HashMap::default();
    for (pod, fact) in store.each::<Pod>() {
        if let Some(node) = fact.scope.node.clone() {
            placements
                .entry(pod.name.clone())
                .or_default()
                .push((fact.scope.namespace.clone(), node));
        }
    }
    for (node, _) in store.each::<Node>() {
        // The kubelet names a static pod after its node.
        for pod in store.products.host_pods().filter(|own| own.is_static) {
            let placement = || [(None, node.name.as_str().into())].into();
            placements
                .entry(format!("{}-{}", pod.name, node.name).into())
                .or_insert_with(placement);
        }
    }
    for known in placements.values_mut() {
        known.sort_unstable();
        known.dedup();
    }
    store.change_scopes(|scope| {
        let known = placements.get(scope.pod.as_deref().filter(|_| scope.node.is_none())?)?;
        let fits = |(namespace, _): &&Placement| {
            namespace.is_none() || scope.namespace.is_none() || *namespace == scope.namespace
        };
        let mut nodes = known.iter().filter(fits).map(|(_, node)| node);
        let first = nodes.next();
        let node = first.filter(|first| nodes.all(|node| node == *first))?;
        Some(Scope { node: Some(node.clone()), ..scope.clone() })
    });
}
