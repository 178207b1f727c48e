//! One node's network state, indexed for a replay.

use std::collections::BTreeMap;
use std::net::IpAddr;

use foldhash::HashMap;
use ipnet::IpNet;

use super::rulesets::Firewall;
use crate::facts::kinds::firewall::IpvsTable;
use crate::facts::kinds::network::{
    ForwardingEntry, Link, Neighbour, PolicyRule, Route, SERVICE_DEVICE, ServiceAddresses,
};
use crate::facts::ruleset::IpSet;
use crate::facts::{Fact, Span};

/// How the usual network plugins and runtimes name the devices behind which containers sit.
const CONTAINER_DEVICES: [&str; 8] =
    ["cali", "cni", "cbr", "kube-bridge", "docker", "eni", "azv", "lxc"];
/// Bridges of containers and guests that are no part of the cluster.
const BYSTANDERS: [&str; 7] = ["docker", "br-", "virbr", "lxdbr", "lxcbr", "podman", "cni-podman"];
/// Devices of datapaths that move pods' packets outside routes and netfilter.
const FOREIGN_DATAPATHS: [&str; 4] = ["cilium_host", "bpfin.cali", "ovs-system", "datapath"];

pub type Cited<'a, T> = (&'a T, &'a Fact);

#[derive(Debug, Clone, Copy)]
pub struct OwnAddress<'a> {
    /// With its host bits.
    pub net: IpNet,
    pub device: &'a str,
    pub global: bool,
    pub span: &'a Span,
}

#[derive(Debug, Default)]
pub struct Host<'a> {
    /// Empty for output that names no node.
    pub name: &'a str,
    pub links: BTreeMap<&'a str, Cited<'a, Link>>,
    pub addresses: Vec<OwnAddress<'a>>,
    pub service_addresses: Vec<Cited<'a, ServiceAddresses>>,
    /// By table.
    pub routes: BTreeMap<&'a str, Vec<(IpNet, Cited<'a, Route>)>>,
    /// Whether a route was left out because its addresses are masked.
    pub has_masked_routes: bool,
    pub policy_rules: Vec<Cited<'a, PolicyRule>>,
    pub neighbours: HashMap<(IpAddr, &'a str), Cited<'a, Neighbour>>,
    pub forwarding: Vec<Cited<'a, ForwardingEntry>>,
    pub sysctls: HashMap<&'a str, (i64, &'a Span)>,
    pub firewall: Firewall<'a>,
    pub ipsets: HashMap<&'a str, &'a IpSet>,
    pub ipvs: Option<Cited<'a, IpvsTable>>,
    /// The kinds of fact that were listed in full, each with the value that the listing is confined to.
    pub complete: Vec<(&'a str, Option<&'a str>)>,
}

impl<'a> Host<'a> {
    pub fn label(&self) -> &'a str {
        if self.name.is_empty() { "the node" } else { self.name }
    }

    pub fn is_captured(&self) -> bool {
        !self.routes.is_empty() && !self.addresses.is_empty()
    }

    pub fn lists(&self, kind: &str, within: Option<&str>) -> bool {
        self.complete.contains(&(kind, within))
    }

    pub fn link(&self, name: &str) -> Option<&'a Link> {
        self.links.get(name).map(|(link, _)| *link)
    }

    pub fn link_type(&self, name: &str) -> Option<&'a str> {
        self.link(name)?.link_type.as_deref()
    }

    pub fn own(&self, address: IpAddr) -> Option<OwnAddress<'a>> {
        let listed = self.addresses.iter().find(|own| own.net.addr() == address);
        listed.copied().or_else(|| {
            let holds = |(list, _): &&Cited<ServiceAddresses>| {
                list.addresses.0.binary_search(&address).is_ok()
            };
            let (_, list) = self.service_addresses.iter().find(holds)?;
            // The address's own line was not kept.
            let cited = self.links.get(SERVICE_DEVICE).map_or(*list, |(_, link)| link);
            Some(OwnAddress {
                net: address.into(),
                device: SERVICE_DEVICE,
                global: true,
                span: &cited.span,
            })
        })
    }

    pub fn addresses_on(&self, device: &str) -> impl Iterator<Item = &OwnAddress<'a>> {
        self.addresses.iter().filter(move |own| own.device == device)
    }

    pub fn all_routes(&self) -> impl Iterator<Item = (IpNet, &'a Route)> {
        self.routes.values().flatten().map(|(net, (route, _))| (*net, *route))
    }

    pub fn has_gateway_on(&self, device: &str) -> bool {
        self.all_routes().any(|(_, route)| {
            (route.device == device && route.via.is_some())
                || route.next_hops.0.iter().any(|(_, own)| own == device)
        })
    }

    pub fn sysctl(&self, name: &str) -> Option<(i64, &'a Span)> {
        self.sysctls.get(name).copied()
    }

    /// An IPv4 setting of one device, or of `all` or `default`.
    pub fn device_sysctl(&self, device: &str, setting: &str) -> Option<(i64, &'a Span)> {
        self.sysctl(&format!("net.ipv4.conf.{}.{setting}", device.replace('.', "/")))
    }

    pub fn has_flag(&self, device: &str, setting: &str) -> bool {
        [device, "all"]
            .iter()
            .any(|of| self.device_sysctl(of, setting).is_some_and(|(on, _)| on != 0))
    }

    pub fn is_bridge(&self, device: &str) -> bool {
        self.link_type(device) == Some("bridge")
            || self.ports_of(device).any(|port| port.name.starts_with("veth"))
    }

    pub fn ports_of(&self, bridge: &str) -> impl Iterator<Item = &'a Link> {
        let links = self.links.values().map(|(link, _)| *link);
        links.filter(move |link| link.master.as_deref() == Some(bridge))
    }

    pub fn is_named_for_containers(device: &str) -> bool {
        CONTAINER_DEVICES.iter().any(|prefix| device.starts_with(prefix))
    }

    pub fn is_bystander(device: &str) -> bool {
        BYSTANDERS.iter().any(|prefix| device.starts_with(prefix))
    }

    pub fn foreign_datapath(&self) -> Option<Cited<'a, Link>> {
        FOREIGN_DATAPATHS.iter().find_map(|name| self.links.get(name).copied())
    }

    /// The address on the device of the default route.
    pub fn default_address(&self) -> Option<IpAddr> {
        let defaults =
            self.all_routes().filter(|(net, route)| net.prefix_len() == 0 && route.table == "main");
        let (net, route) =
            defaults.min_by_key(|(net, route)| (net.addr().is_ipv6(), route.metric))?;
        let gateway = route.via.and_then(|via| via.ip()).unwrap_or(net.addr());
        route.source.and_then(|own| own.ip()).or_else(|| self.source_for(&route.device, gateway))
    }

    /// The address that the kernel gives a packet which leaves a device for a next hop.
    pub fn source_for(&self, device: &str, next_hop: IpAddr) -> Option<IpAddr> {
        let usable =
            |own: &&OwnAddress| own.global && own.net.addr().is_ipv6() == next_hop.is_ipv6();
        let on_device = || self.addresses_on(device).filter(usable);
        let own = match next_hop {
            IpAddr::V4(_) => on_device()
                .find(|own| own.net.contains(&next_hop))
                .or_else(|| on_device().next())
                .or_else(|| self.addresses.iter().find(usable)),
            IpAddr::V6(wanted) => {
                let distance = |own: &&OwnAddress| match own.net.addr() {
                    IpAddr::V6(own) => 128 - (own.to_bits() ^ wanted.to_bits()).leading_zeros(),
                    IpAddr::V4(_) => u32::MAX,
                };
                let anywhere = || self.addresses.iter().filter(usable).min_by_key(distance);
                on_device().min_by_key(distance).or_else(anywhere)
            }
        };
        own.map(|own| own.net.addr())
    }
}
