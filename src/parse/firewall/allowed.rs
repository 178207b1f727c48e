//! What a firewall's front end says it lets in.

use super::values;
use crate::facts::Cidr;
use crate::facts::kinds::firewall::FirewallFrontend;
use crate::facts::ruleset::{CLUSTER_PORTS, ClusterPort, Pattern};

/// Services whose names are known to open no port of `CLUSTER_PORTS`.
const UNRELATED_SERVICES: [&str; 12] = [
    "cockpit",
    "dhcp",
    "dhcpv6",
    "dhcpv6-client",
    "dns",
    "http",
    "https",
    "mdns",
    "ntp",
    "openssh",
    "samba-client",
    "ssh",
];

#[derive(Default)]
pub struct Allowed {
    pub sources: Vec<Cidr>,
    pub interfaces: Vec<String>,
    /// `6443/tcp`, `80,443/tcp`, `2379:2380/tcp`, `53`, or a service's name.
    pub ports: Vec<String>,
    /// Whether rules that are not read here could allow more.
    pub incomplete: bool,
}

impl Allowed {
    pub fn describe(self, frontend: &mut FirewallFrontend) {
        let is_opaque = |entry: &String| {
            !entry.starts_with(|first: char| first.is_ascii_digit())
                && !UNRELATED_SERVICES.contains(&entry.to_lowercase().as_str())
        };
        if !self.incomplete && !self.ports.iter().any(is_opaque) {
            let closed = CLUSTER_PORTS
                .iter()
                .filter(|port| !self.ports.iter().any(|entry| opens(entry, port)));
            let name = |port: &ClusterPort| match port.purpose {
                "vxlan" => format!("vxlan-{}", port.port),
                purpose => purpose.to_owned(),
            };
            frontend.closed = Some(closed.map(name).collect());
        }
        frontend.trusted_sources = Some(self.sources);
        frontend.trusted_interfaces = Some(self.interfaces);
        frontend.open_ports = Some(self.ports);
    }
}

fn opens(entry: &str, wanted: &ClusterPort) -> bool {
    let (ports, protocol) = entry.split_once('/').map_or((entry, None), |(a, b)| (a, Some(b)));
    let port = u128::from(wanted.port);
    let holds = |pattern: &Pattern| matches!(*pattern, Pattern::Range(low, high) if (low..=high).contains(&port));
    protocol.is_none_or(|name| values::protocol(name) == Some(wanted.protocol))
        && values::port_list(ports).iter().any(holds)
}
