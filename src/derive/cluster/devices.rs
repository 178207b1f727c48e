//! Which devices carry the host's own network, and which the cluster's.

use arcstr::ArcStr;
use foldhash::{HashMap, HashSet};

use crate::facts::kinds::network::{InterfaceAddress, Link, Route};
use crate::facts::products::spec::Holds;
use crate::facts::{Fact, Products, Store};

/// Devices whose addresses are those of pods or Services, whichever product made them.
const CLUSTER_DEVICES: &[&str] = &["cni", "cbr", "tunl", "kube-", "veth"];

/// How network cards, and what is built on them, are named.
const HOST_DEVICES: &[&str] = &[
    "eth", "en", "em", "wl", "ww", "ib", "bond", "team", "vlan", "br-e", "br0", "vmbr", "ppp",
    "venet",
];
/// The kinds of link that wrap the cluster's packets, whatever they are named.
const TUNNELS: &[&str] = &["vxlan", "geneve", "ipip", "ip6tnl"];

type Device<'a> = (&'a Option<ArcStr>, &'a str);

pub struct Devices<'a> {
    products: &'a Products,
    kinds: HashMap<Device<'a>, &'a str>,
    with_default_route: HashSet<Device<'a>>,
}

impl<'a> Devices<'a> {
    pub fn new(store: &'a Store) -> Self {
        let kinds = (store.each::<Link>()).filter_map(|(link, fact)| {
            Some(((&fact.scope.node, &*link.name), link.link_type.as_deref()?))
        });
        let defaults = store.each::<Route>().filter(|(route, fact)| {
            fact.scope.pod.is_none()
                && route.destination.net().is_some_and(|net| net.prefix_len() == 0)
        });
        let defaults = defaults.map(|(route, fact)| (&fact.scope.node, &*route.device));
        Self {
            products: &store.products,
            kinds: kinds.collect(),
            with_default_route: defaults.collect(),
        }
    }

    /// Whether it is a bridge for local containers or machines that are no part of the cluster.
    pub fn holds_guests(&self, device: &str) -> bool {
        // Container engines name a bridge after its network's id. `br-ex` carries the host itself.
        let is_numbered = device
            .strip_prefix("br-")
            .is_some_and(|id| id.len() == 12 && id.bytes().all(|b| b.is_ascii_hexdigit()));
        let is_known = self.products.of_device(device).map(|(_, own)| own.holds == Holds::Guests);
        is_known.unwrap_or(is_numbered || device.starts_with("fan-"))
    }

    /// A device of unknown name is the host's unless its kind or its address speaks against that.
    /// `is_nodes` if a Node object has the address.
    pub fn carries_host(&self, address: &InterfaceAddress, fact: &Fact, is_nodes: bool) -> bool {
        let is_named = |names: &[&str]| names.iter().any(|name| address.device.starts_with(name));
        let device = (&fact.scope.node, &*address.device);
        if is_named(CLUSTER_DEVICES) || self.products.of_device(&address.device).is_some() {
            return false;
        }
        if is_nodes || is_named(HOST_DEVICES) || self.with_default_route.contains(&device) {
            return true;
        }
        // An overlay's end takes the first address of its node's pod range, which no host has.
        let is_range_start = address.cidr.net().is_some_and(|net| {
            matches!(net.addr(), std::net::IpAddr::V4(ip) if ip.octets()[3] == 0)
                && net.prefix_len() >= 24
        });
        let kind = self.kinds.get(&device).copied();
        let is_tunnel = kind.map_or(is_named(TUNNELS), |kind| TUNNELS.contains(&kind));
        !is_tunnel && !is_range_start
    }
}
