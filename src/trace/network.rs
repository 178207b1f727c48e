//! All captured nodes, and who holds which address.

use std::collections::BTreeMap;
use std::net::IpAddr;

use foldhash::HashMap;
use ipnet::IpNet;

use super::host::{Cited, Host, OwnAddress};
use super::routing::Lookup;
use super::rulesets::distinct_tables;
use crate::facts::kinds::cluster::NodeAddress;
use crate::facts::kinds::firewall::{FirewallIpSet, FirewallTable, FirewallTool, IpvsTable};
use crate::facts::kinds::host::Sysctl;
use crate::facts::kinds::network::{
    ForwardingEntry, InterfaceAddress, Link, Neighbour, PolicyRule, Route, SERVICE_DEVICE,
    ServiceAddresses,
};
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Completeness, Fact, Kind, Products, Store};

pub struct Network<'a> {
    pub products: &'a Products,
    /// By name. Some are not captured.
    pub hosts: Vec<Host<'a>>,
    /// The captured hosts that have an address on an interface.
    owners: HashMap<IpAddr, Vec<usize>>,
    /// What any source says about nodes' addresses.
    node_addresses: HashMap<IpAddr, &'a str>,
    pods: HashMap<IpAddr, Cited<'a, Pod>>,
    /// How many captured hosts have an address in each subnet.
    subnets: HashMap<IpNet, usize>,
    /// The ranges that hosts route to their own pods.
    pod_routes: HashMap<IpNet, Vec<usize>>,
}

type Hosts<'a> = BTreeMap<&'a str, Host<'a>>;

fn node_of(fact: &Fact) -> &str {
    fact.scope.node.as_deref().unwrap_or_default()
}

/// The facts of a kind that describe a node as it was last seen.
fn state<K: Kind>(store: &Store) -> impl Iterator<Item = Cited<'_, K>> {
    store.each::<K>().filter(|(_, fact)| fact.scope.pod.is_none() && !fact.standing.is_replaced())
}

fn collect<'a, K: Kind>(
    store: &'a Store,
    hosts: &mut Hosts<'a>,
    mut add: impl FnMut(&mut Host<'a>, &'a K, &'a Fact),
) {
    for (body, fact) in state::<K>(store) {
        let name = node_of(fact);
        add(hosts.entry(name).or_insert_with(|| Host { name, ..Host::default() }), body, fact);
    }
}

fn collect_interfaces<'a>(store: &'a Store, hosts: &mut Hosts<'a>) {
    collect(store, hosts, |host, link: &Link, fact| {
        host.links.entry(&link.name).or_insert((link, fact));
    });
    collect(store, hosts, |host, address: &InterfaceAddress, fact| {
        let Some(net) = address.ip.ip().and_then(|ip| IpNet::new(ip, address.cidr.prefix).ok())
        else {
            return;
        };
        let is_link_local = matches!(net.addr(), IpAddr::V6(ip) if ip.is_unicast_link_local());
        let global = !(net.addr().is_loopback() || is_link_local)
            && address.address_scope.as_deref().is_none_or(|scope| scope == "global");
        host.addresses.push(OwnAddress { net, device: &address.device, global, span: &fact.span });
    });
    collect(store, hosts, |host, list: &ServiceAddresses, fact| {
        host.service_addresses.push((list, fact))
    });
    collect(store, hosts, |host, neighbour: &Neighbour, fact| {
        let key = neighbour.ip.ip().map(|ip| (ip, neighbour.device.as_str()));
        host.neighbours.extend(key.map(|key| (key, (neighbour, fact))));
    });
    collect(store, hosts, |host, entry: &ForwardingEntry, fact| {
        host.forwarding.extend(entry.destination.map(|_| (entry, fact)));
    });
}

fn collect_routing<'a>(store: &'a Store, hosts: &mut Hosts<'a>) {
    collect(store, hosts, |host, route: &Route, fact| {
        match route.destination.net().filter(|_| route.via.is_none_or(|via| via.ip().is_some())) {
            Some(net) => host.routes.entry(&route.table).or_default().push((net, (route, fact))),
            None => host.has_masked_routes = true,
        }
    });
    collect(store, hosts, |host, rule: &PolicyRule, fact| host.policy_rules.push((rule, fact)));
    collect(store, hosts, |host, sysctl: &Sysctl, fact| {
        if let Some(value) = sysctl.number.filter(|_| sysctl.name.starts_with("net.")) {
            host.sysctls.insert(&sysctl.name, (value, &fact.span));
        }
    });
    hosts.values_mut().for_each(|host| host.policy_rules.sort_by_key(|(rule, _)| rule.priority));
}

fn collect_firewalls<'a>(store: &'a Store, hosts: &mut Hosts<'a>) {
    let mut listings: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    collect(store, hosts, |host, table: &FirewallTable, fact| {
        listings.entry(host.name).or_default().push((table, fact));
    });
    collect(store, hosts, |host, tool: &FirewallTool, _| {
        host.firewall.warns_of_legacy_tables |= tool.legacy_tables_present;
    });
    collect(store, hosts, |host, set: &FirewallIpSet, _| {
        host.ipsets.extend(set.contents.0.as_deref().map(|members| (set.name.as_str(), members)));
    });
    collect(store, hosts, |host, table: &IpvsTable, fact| host.ipvs = Some((table, fact)));
    for host in hosts.values_mut() {
        let tools = host.complete.iter().filter(|(kind, _)| *kind == FirewallTable::SCHEMA.name);
        host.firewall.complete_tools = tools.filter_map(|(_, tool)| *tool).collect();
        let own = listings.get(host.name).map_or(&[][..], Vec::as_slice);
        host.firewall.rulesets = distinct_tables(own, host.firewall.lists_all("nft"));
    }
}

impl<'a> Network<'a> {
    pub fn new(store: &'a Store) -> Self {
        let mut hosts = Hosts::new();
        collect_interfaces(store, &mut hosts);
        collect_routing(store, &mut hosts);
        for record in
            store.coverage.iter().filter(|record| record.completeness == Completeness::Complete)
        {
            let name = record.node.as_deref().unwrap_or_default();
            let host = hosts.entry(name).or_insert_with(|| Host { name, ..Host::default() });
            host.complete.push((record.kind, record.within.as_ref().map(|(_, value)| &**value)));
        }
        collect_firewalls(store, &mut hosts);
        // Output that names no node may be a copy of a named one's, or a mixture of several.
        if hosts.values().any(|host| !host.name.is_empty() && host.is_captured()) {
            hosts.entry("").and_modify(|host| host.routes.clear());
        }
        let node_addresses = store
            .each::<NodeAddress>()
            .filter_map(|(address, fact)| Some((address.ip.ip()?, fact.scope.node.as_deref()?)));
        let mut network = Self {
            products: &store.products,
            hosts: hosts.into_values().collect(),
            owners: HashMap::default(),
            node_addresses: node_addresses.collect(),
            pods: HashMap::default(),
            subnets: HashMap::default(),
            pod_routes: HashMap::default(),
        };
        network.index_addresses();
        network.index_pods(store);
        network
    }

    fn index_addresses(&mut self) {
        for (index, host) in self.hosts.iter().enumerate().filter(|(_, host)| host.is_captured()) {
            let mut subnets = Vec::new();
            // Every node has every Service's address on IPVS's dummy device.
            for own in
                host.addresses.iter().filter(|own| own.global && own.device != SERVICE_DEVICE)
            {
                self.owners.entry(own.net.addr()).or_default().push(index);
                subnets.push(own.net.trunc());
            }
            subnets.sort_unstable();
            subnets.dedup();
            subnets.into_iter().for_each(|subnet| *self.subnets.entry(subnet).or_default() += 1);
        }
    }

    fn index_pods(&mut self, store: &'a Store) {
        let has_ended =
            |pod: &Pod| matches!(pod.status.as_deref(), Some("Completed" | "Error" | "Evicted"));
        for (pod, fact) in
            store.each::<Pod>().filter(|(pod, fact)| fact.is_current() && !has_ended(pod))
        {
            let address = pod.ip.and_then(|ip| ip.ip()).filter(|ip| {
                pod.host_network != Some(true)
                    && !self.owners.contains_key(ip)
                    && !self.node_addresses.contains_key(ip)
            });
            self.pods.extend(address.map(|address| (address, (pod, fact))));
        }
        for (index, host) in self.hosts.iter().enumerate() {
            for (net, route) in host.all_routes() {
                let is_direct = route.via.is_none() && route.route_type == "unicast";
                if is_direct && net.prefix_len() > 0 && self.leads_to_pods(host, &route.device) {
                    self.pod_routes.entry(net).or_default().push(index);
                }
            }
        }
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.hosts.binary_search_by_key(&name, |host| host.name).ok()
    }

    pub fn owners(&self, address: IpAddr) -> &[usize] {
        self.owners.get(&address).map_or(&[], Vec::as_slice)
    }

    /// The node that holds an address or runs its pod, whether it was captured or not.
    pub fn node_at(&self, address: IpAddr) -> Option<&'a str> {
        let captured = match self.owners(address) {
            [only] => Some(*only),
            _ => self.pod_host(address),
        };
        captured
            .map(|host| self.hosts[host].name)
            .or_else(|| self.node_addresses.get(&address).copied())
            .or_else(|| self.pod(address)?.1.scope.node.as_deref())
    }

    pub fn pod(&self, address: IpAddr) -> Option<Cited<'a, Pod>> {
        self.pods.get(&address).copied()
    }

    /// The one captured host that has this address among its pods.
    pub fn pod_host(&self, address: IpAddr) -> Option<usize> {
        if let Some(node) = self.pod(address).and_then(|(_, fact)| fact.scope.node.as_deref()) {
            return self.named(node).filter(|host| self.hosts[*host].is_captured());
        }
        let widest = IpNet::from(address).prefix_len();
        let mut nets = (1..=widest).rev().filter_map(|prefix| IpNet::new(address, prefix).ok());
        match nets.find_map(|net| self.pod_routes.get(&net.trunc()))?[..] {
            [first, ref others @ ..] if others.iter().all(|other| *other == first) => Some(first),
            _ => None,
        }
    }

    /// The device behind which a host has the pod with this address.
    pub fn pod_device(&self, host: &Host<'a>, address: IpAddr) -> Option<&'a str> {
        let (route, _) = host.best_routes("main", &Lookup::to(address)).into_iter().next()?;
        let is_direct = route.via.is_none() && route.route_type == "unicast";
        (is_direct && self.leads_to_pods(host, &route.device)).then_some(&route.device)
    }

    /// Whether only containers sit behind a device. A node that is itself a container has a veth for
    /// its uplink, so the type alone does not tell.
    pub fn leads_to_pods(&self, host: &Host, device: &str) -> bool {
        let is_veth =
            |name: &str| host.link_type(name).map_or(name.starts_with("veth"), |own| own == "veth");
        let is_shared = |own: &OwnAddress| {
            own.global
                && own.net.prefix_len() < own.net.max_prefix_len()
                && self.subnets.get(&own.net.trunc()) > Some(&1)
        };
        Host::is_named_for_containers(device)
            || ((is_veth(device)
                || (host.is_bridge(device)
                    && host.ports_of(device).all(|port| is_veth(&port.name))))
                && !host.addresses_on(device).any(is_shared)
                && !host.has_gateway_on(device))
    }
}
