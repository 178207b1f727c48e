//! What each address in the evidence is.

use std::collections::BTreeMap;
use std::net::IpAddr;

use foldhash::HashMap;
use ipnet::IpNet;

use super::drawn_from;
use super::subnets::Subnets;
use crate::facts::kinds::cluster::{AddressRole, NodeAddress, Range};
use crate::facts::kinds::kubernetes::{Endpoints, Service};
use crate::facts::kinds::network::InterfaceAddress;
use crate::facts::kinds::workloads::Pod;
use crate::facts::products::spec::Holds;
use crate::facts::{Address, Cidr, Fact, Products, SignalFact, Standing, Store, Type, Value};

/// The place of the DNS Service's address in the Service range, unless a product has its own.
const DNS_OFFSET: u32 = 10;

/// Each address with the first fact and field that mention it.
fn mentioned(store: &Store) -> BTreeMap<IpAddr, (&Fact, &str)> {
    let is_address = |of: Type| of == Type::Address || of == Type::List(Box::new(Type::Address));
    let mut found = BTreeMap::new();
    let mut note = |value: &Value, fact, field| {
        let values = match value {
            Value::List(values) => values,
            single => std::slice::from_ref(single),
        };
        for value in values {
            if let Value::Address(Address::Ip(ip)) = value {
                found.entry(*ip).or_insert((fact, field));
            }
        }
    };
    for fact in store.all() {
        for value in fact.get::<SignalFact>().iter().flat_map(|signal| &signal.values) {
            note(value, fact, "");
        }
    }
    for schema in store.schemas.iter() {
        for field in schema.fields.iter().filter(|field| is_address((field.field_type)())) {
            for fact in store.of_kind(schema.name) {
                note(&fact.field(field.name), fact, field.name);
            }
        }
    }
    found
}

#[derive(Clone, Copy)]
struct Role<'s> {
    role: &'static str,
    basis: &'static str,
    owner: Option<&'s str>,
    /// The fact and field that show the role.
    shown_by: Option<(&'s Fact, &'static str)>,
}

impl Role<'_> {
    fn plain(role: &'static str, basis: &'static str) -> Self {
        Self { role, basis, owner: None, shown_by: None }
    }
}

/// Addresses that stand on an object or an interface. Of several, the first below counts.
fn seen(store: &Store) -> HashMap<IpAddr, Role<'_>> {
    let mut roles = HashMap::default();
    let mut note = |address: Option<Address>, role, owner, fact, field| {
        if let Some(ip) = address.and_then(Address::ip) {
            roles.entry(ip).or_insert(Role {
                role,
                basis: "seen",
                owner,
                shown_by: Some((fact, field)),
            });
        }
    };
    for (service, fact) in store.each::<Service>() {
        let is_in = |name: &str| fact.scope.namespace.as_deref().is_none_or(|own| own == name);
        let role = match service.name.as_str() {
            "kubernetes" if is_in("default") => "api-service",
            name if store.products.dns_namespaces(name).any(is_in) => "dns-service",
            _ => "service",
        };
        note(service.cluster_ip, role, Some(&*service.name), fact, "cluster_ip");
    }
    for (address, fact) in store.each::<NodeAddress>() {
        note(Some(address.ip), "node", fact.scope.node.as_deref(), fact, "ip");
    }
    for (endpoints, fact) in
        store.each::<Endpoints>().filter(|(endpoints, _)| endpoints.service == "kubernetes")
    {
        for ip in &endpoints.ready {
            note(Some(*ip), "node", None, fact, "ready");
        }
    }
    // A pod that has ended keeps showing an address that another may have by now.
    for running in [true, false] {
        for (pod, fact) in store
            .each::<Pod>()
            .filter(|(pod, _)| (pod.status.as_deref() == Some("Running")) == running)
        {
            match pod.host_network {
                Some(true) => note(pod.ip, "node", fact.scope.node.as_deref(), fact, "ip"),
                _ => note(pod.ip, "pod", Some(&*pod.name), fact, "ip"),
            }
        }
    }
    for (address, fact) in store.each::<InterfaceAddress>() {
        let is_link_local = matches!(address.ip, Address::Ip(IpAddr::V4(ip)) if ip.is_link_local());
        if is_link_local
            && let Some((product, device)) = store.products.of_device(&address.device)
            && device.holds == Holds::Own
        {
            note(Some(address.ip), &product.id, None, fact, "ip");
        }
    }
    roles
}

/// The place of an address in its range, from 0.
fn offset(ip: IpAddr, net: IpNet) -> u128 {
    let number = |ip| match ip {
        IpAddr::V4(ip) => u128::from(ip.to_bits()),
        IpAddr::V6(ip) => ip.to_bits(),
    };
    number(ip) - number(net.network())
}

struct Guide<'s> {
    products: &'s Products,
    seen: HashMap<IpAddr, Role<'s>>,
    configured: Subnets<Role<'s>>,
    usual: Subnets<&'static str>,
    doubtful: Subnets<&'static str>,
    /// The networks of nodes' own interfaces.
    hosts: Subnets<()>,
    has_api_service: bool,
    has_dns_service: bool,
}

impl<'s> Guide<'s> {
    fn new(store: &'s Store) -> Self {
        let seen = seen(store);
        let ranges = || store.each::<Range>().filter(|(_, fact)| fact.is_current());
        let configured = ranges().map(|(range, fact)| {
            let role = if range.role == "service" { "service" } else { "pod" };
            (range.cidr, Role { shown_by: Some((fact, "cidr")), ..Role::plain(role, "range") })
        });
        let api_service =
            seen.iter().filter(|(_, found)| found.role == "api-service").map(|(ip, _)| *ip).min();
        // What the cluster shows about a role overrules convention.
        let is_open = |cidr: Cidr, role: &str| {
            let has_other_api = role == "service"
                && api_service.is_some_and(|ip| cidr.contains(ip.into()) != Some(true));
            !has_other_api && !ranges().any(|(range, _)| range.role == role && !range.weak)
        };
        let defaults = |doubtful| {
            let all = store.products.each(|own| &own.ranges).map(|(_, range)| range);
            let own = all.filter(move |range| range.doubtful == doubtful);
            own.map(|range| (range.cidr.into(), range.role.name()))
                .filter(|(cidr, role)| is_open(*cidr, role))
        };
        Self {
            products: &store.products,
            configured: configured.collect(),
            usual: defaults(false).collect(),
            doubtful: defaults(true).collect(),
            hosts: store
                .each::<NodeAddress>()
                .filter(|(address, _)| !address.container_bridge)
                .filter_map(|(address, _)| Some((address.subnet?, ())))
                .collect(),
            has_api_service: api_service.is_some(),
            has_dns_service: seen.values().any(|found| found.role == "dns-service"),
            seen,
        }
    }

    /// The API Service has the first address of the range.
    fn well_known(&self, ip: IpAddr, net: IpNet) -> Option<&'static str> {
        let mut defaults = self.products.each(|own| &own.ranges).map(|(_, range)| range);
        let dns =
            defaults.find_map(|own| own.dns_offset.filter(|_| own.cidr.network() == net.network()));
        match offset(ip, net) {
            1 if !self.has_api_service => Some("api-service"),
            own if !self.has_dns_service && own == dns.unwrap_or(DNS_OFFSET).into() => {
                Some("dns-service")
            }
            _ => None,
        }
    }

    fn role(&self, ip: IpAddr) -> Role<'s> {
        if ip.is_loopback() {
            return Role::plain("loopback", "seen");
        }
        if let Some(role) = self.seen.get(&ip) {
            return *role;
        }
        if let Some(product) = self.products.iter().find(|own| own.addresses.contains(&ip)) {
            return Role::plain(&product.id, "convention");
        }
        let host_net = self.hosts.holding(ip).map(|(net, ())| net);
        // Where a cluster range overlaps the hosts' network, the narrower of them is routed.
        let configured = self
            .configured
            .holding(ip)
            .filter(|(net, _)| host_net.is_none_or(|own| own.prefix_len() < net.prefix_len()));
        if let Some((net, found)) = configured {
            return match self.well_known(ip, net).filter(|_| found.role == "service") {
                Some("dns-service") => Role { role: "dns-service", basis: "convention", ..*found },
                role => Role { role: role.unwrap_or(found.role), ..*found },
            };
        }
        let doubtful = self.doubtful.holding(ip).and_then(|(net, _)| self.well_known(ip, net));
        let usual = self.usual.holding(ip).map(|(net, role)| {
            self.well_known(ip, net).filter(|_| *role == "service").unwrap_or(role)
        });
        match doubtful.or(usual).filter(|_| host_net.is_none()) {
            Some(role) => Role::plain(role, "convention"),
            None => Role::plain("other", ""),
        }
    }
}

pub fn of_addresses(store: &Store) -> Vec<Fact> {
    let guide = Guide::new(store);
    let describe = |(ip, mention): (IpAddr, (&Fact, &str))| {
        let Role { role, basis, owner, shown_by } = guide.role(ip);
        let body = AddressRole {
            ip: ip.into(),
            role,
            is_service: matches!(role, "service" | "api-service" | "dns-service"),
            owner: owner.map(str::to_owned),
            basis,
        };
        let (source, field) = shown_by.unwrap_or(mention);
        let is_share = source.get::<Range>().is_some_and(|range| range.role == "node-pod");
        let is_held = shown_by.is_some() && (basis == "seen" || is_share) && !body.is_service;
        let mut fact =
            drawn_from(source, field, source.scope.node.clone().filter(|_| is_held), body);
        if owner.is_some() {
            fact.scope.namespace = source.scope.namespace.clone().filter(|_| role != "node");
        }
        // An address is what it is, however old the line that mentions it.
        Fact { standing: Standing::Current, ..fact }
    };
    mentioned(store).into_iter().map(describe).collect()
}

#[cfg(test)]
mod tests {
    use super::super::testing::{derived, ip};
    use super::*;

    /// The role and basis of an address that a Corefile mentions.
    fn role(address: &str, context: &[(&str, &str, &str)]) -> (&'static str, &'static str) {
        let corefile = format!(".:53 {{\nforward . {address}\n}}");
        let roles =
            derived::<AddressRole>(&[&[("", "cat Corefile", &*corefile)], context].concat());
        roles
            .iter()
            .find(|found| found.ip == ip(address))
            .map(|found| (found.role, found.basis))
            .unwrap()
    }

    #[test]
    fn convention_holds_until_something_says_otherwise() {
        assert_eq!(role("10.43.0.1", &[]), ("api-service", "convention"));
        assert_eq!(role("10.96.0.10", &[]), ("dns-service", "convention"));
        assert_eq!(role("169.254.20.10", &[]), ("node-local-dns", "convention"));
        let configured =
            [("", "cat ClusterConfiguration", "networking:\n  serviceSubnet: 10.60.0.0/16")];
        assert_eq!(role("10.96.0.10", &configured), ("other", ""));
        assert_eq!(role("10.60.0.1", &configured), ("api-service", "range"));
        assert_eq!(role("10.60.7.7", &configured), ("service", "range"));
    }

    #[test]
    fn the_hosts_own_network_is_not_taken_for_services() {
        let host = [("fir-1", "ip -o addr", "2: eth0    inet 10.96.0.7/24 scope global eth0")];
        assert_eq!(role("10.96.0.7", &host), ("node", "seen"));
        assert_eq!(role("10.96.0.1", &host), ("other", ""));
    }
}
