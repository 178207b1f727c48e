//! Which addresses belong to nodes.

use std::net::IpAddr;

use arcstr::ArcStr;
use foldhash::{HashMap, HashSet};

use super::devices::Devices;
use super::{drawn_from, fields};
use crate::facts::kinds::addons::InventoryHost;
use crate::facts::kinds::bgp::BgpSpeaker;
use crate::facts::kinds::cluster::NodeAddress;
use crate::facts::kinds::kubernetes::Node;
use crate::facts::kinds::network::InterfaceAddress;
use crate::facts::kinds::workloads::Pod;
use crate::facts::products::spec::FieldMeaning;
use crate::facts::{Address, Cidr, Coverage, Fact, Kind, Store, Value};

fn is_routable(address: Address) -> bool {
    match address.ip() {
        Some(IpAddr::V4(ip)) => !(ip.is_loopback() || ip.is_link_local() || ip.is_unspecified()),
        Some(IpAddr::V6(ip)) => {
            !(ip.is_loopback() || ip.is_unicast_link_local() || ip.is_unspecified())
        }
        None => true,
    }
}

/// A node's addresses are as fully known as those of its interfaces.
pub fn cover(store: &mut Store) {
    let listings = store
        .coverage
        .iter()
        .filter(|record| record.kind == InterfaceAddress::SCHEMA.name && record.within.is_none());
    let records: Vec<_> = listings
        .map(|record| Coverage { kind: NodeAddress::SCHEMA.name, ..record.clone() })
        .collect();
    store.coverage.extend(records);
}

#[derive(Default)]
struct Addresses {
    facts: Vec<Fact>,
    places: HashMap<(Option<ArcStr>, Address, bool), usize>,
}

impl Addresses {
    /// The first source of an address is the one cited.
    fn add(&mut self, fact: &Fact, field: &str, node: Option<ArcStr>, address: NodeAddress) {
        if !is_routable(address.ip) {
            return;
        }
        let key = (node.clone(), address.ip, fact.is_current());
        match self.places.get(&key).and_then(|place| self.facts[*place].get_mut::<NodeAddress>()) {
            Some(known) => {
                known.primary |= address.primary;
                known.subnet = known.subnet.or(address.subnet);
            }
            None => {
                self.places.insert(key, self.facts.len());
                self.facts.push(drawn_from(fact, field, node, address));
            }
        }
    }

    fn add_plain(
        &mut self,
        fact: &Fact,
        field: &str,
        ip: Option<Address>,
        source: &'static str,
        primary: bool,
    ) {
        if let Some(ip) = ip {
            self.add(
                fact,
                field,
                fact.scope.node.clone(),
                NodeAddress { ip, source, primary, ..NodeAddress::default() },
            );
        }
    }
}

fn subnet(cidr: Cidr) -> Cidr {
    cidr.net().map_or(cidr, Cidr::from)
}

pub fn of_nodes(store: &Store) -> Vec<Fact> {
    let mut found = Addresses::default();
    let internal: HashSet<_> =
        store.each::<Node>().filter_map(|(node, _)| node.internal_ip?.ip()).collect();
    let devices = Devices::new(store);
    for (address, fact) in
        store.each::<InterfaceAddress>().filter(|(_, fact)| fact.scope.pod.is_none())
    {
        let container_bridge = devices.holds_guests(&address.device);
        let is_internal = address.ip.ip().is_some_and(|ip| internal.contains(&ip));
        if container_bridge || devices.carries_host(address, fact, is_internal) {
            let body = NodeAddress {
                ip: address.ip,
                subnet: Some(subnet(address.cidr)),
                device: Some(address.device.clone()),
                primary: fact.scope.node.is_none() && is_internal,
                container_bridge,
                source: "interface",
            };
            found.add(fact, "ip", fact.scope.node.clone(), body);
        }
    }
    for (node, fact) in store.each::<Node>() {
        found.add_plain(fact, "internal_ip", node.internal_ip, "node", true);
        found.add_plain(fact, "external_ip", node.external_ip, "node", false);
        for ip in node.addresses.iter().flatten() {
            found.add_plain(fact, "addresses", Some(*ip), "node", false);
        }
    }
    for (pod, fact) in store.each::<Pod>().filter(|(_, fact)| fact.scope.node.is_some()) {
        found.add_plain(fact, "host_ip", pod.host_ip, "pod", true);
        if pod.host_network.unwrap_or_else(|| always_uses_host_network(store, &pod.name, fact)) {
            found.add_plain(fact, "ip", pod.ip, "pod", true);
        }
    }
    for (host, fact) in store.each::<InventoryHost>() {
        found.add_plain(fact, "ip", host.ip, "inventory", true);
        found.add_plain(fact, "access_ip", host.access_ip, "inventory", false);
        found.add_plain(fact, "ansible_host", host.ansible_host, "inventory", false);
    }
    for (field, fact, value) in
        fields::values(store, |own| own.meaning == FieldMeaning::NodeAddress)
    {
        let (ip, subnet) = match value {
            Value::Address(ip) => (ip, None),
            Value::Cidr(cidr) => (cidr.address, Some(subnet(cidr))),
            _ => continue,
        };
        let node =
            fact.scope.node.clone().or_else(|| fact.field("hostname").as_text().map(ArcStr::from));
        let body = NodeAddress { ip, subnet, source: &field.product.id, ..NodeAddress::default() };
        found.add(fact, field.name, node, body);
    }
    for (speaker, fact) in store.each::<BgpSpeaker>() {
        found.add_plain(fact, "source", speaker.source, "bird", false);
    }
    found.facts
}

/// For tables, which do not show `hostNetwork`.
fn always_uses_host_network(store: &Store, pod: &str, fact: &Fact) -> bool {
    store.products.host_pods().any(|own| {
        let rest = pod.strip_prefix(&own.name).and_then(|rest| rest.strip_prefix('-'));
        rest.is_some_and(|rest| match own.is_static {
            true => Some(rest) == fact.scope.node.as_deref(),
            // A `node-termination-handler` is no part of the daemon that it is named after.
            false => !rest.contains("handler"),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::super::testing::{cidr, derived, ip, parsed};
    use super::*;

    const ADDRESSES: &str = "\
1: lo    inet 127.0.0.1/8 scope host lo
2: eth0    inet 10.6.1.3/24 scope global eth0
3: br-0a1b2c3d4e5f    inet 172.19.0.1/16 scope global br-0a1b2c3d4e5f
4: kube-ipvs0    inet 10.60.0.1/32 scope global kube-ipvs0
5: cni0    inet 10.52.3.1/24 scope global cni0
";

    #[test]
    fn sources_are_merged_and_cluster_devices_left_out() {
        let found = derived::<NodeAddress>(&[
            ("fir-1", "ip -o addr", ADDRESSES),
            ("", "cat hosts.ini", "fir-1 ansible_host=203.0.113.7 ip=10.6.1.3"),
        ]);
        let summary: Vec<_> =
            found.iter().map(|found| (found.ip, found.primary, found.container_bridge)).collect();
        assert_eq!(
            summary,
            [
                (ip("10.6.1.3"), true, false),
                (ip("172.19.0.1"), false, true),
                (ip("203.0.113.7"), false, false)
            ]
        );
        assert_eq!(found[0].subnet, Some(cidr("10.6.1.0/24")));
    }

    #[test]
    fn only_a_listing_of_all_interfaces_covers_a_node() {
        let is_covered = |command| {
            let mut store = parsed(&[("fir-1", command, ADDRESSES)]);
            cover(&mut store);
            store.coverage.iter().any(|record| {
                record.kind == "node.address"
                    && record.completeness == crate::facts::Completeness::Complete
            })
        };
        assert!(is_covered("ip -o addr"));
        assert!(!is_covered("ip -o addr show dev eth0"));
    }
}
