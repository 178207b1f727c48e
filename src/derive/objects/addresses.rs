//! Whether the Services that containers and Ingresses refer to exist.

use foldhash::HashSet;

use super::{Listed, Named, Namespace, current, update};
use crate::facts::kinds::kubernetes::{Node, Service, ServicePort};
use crate::facts::kinds::relations::ServiceAddress;
use crate::facts::kinds::resources::IngressBackend;
use crate::facts::{Fact, Kind, Store};

/// How alike two names must be, from 0 to 1, for one to pass for a misspelling of the other.
const LEAST_LIKENESS: f64 = 0.85;
const MOST_COMPARED: usize = 500;

struct Services<'a> {
    all: Vec<(&'a Service, &'a Fact)>,
    by_name: Named<'a, Service>,
    ports: Named<'a, ServicePort>,
    listed: Listed,
    namespaces: HashSet<&'a str>,
    nodes: HashSet<&'a str>,
}

pub fn resolve(store: &mut Store) {
    let mentions = store.take_kind(ServiceAddress::SCHEMA.name);
    let services = Services::new(store);
    let mut seen = HashSet::default();
    // The last copy in a paste is the one that counts.
    let latest = mentions.iter().rev().filter(|fact| {
        fact.get::<ServiceAddress>().is_some_and(|own| {
            seen.insert((&own.workload, &fact.scope.container, &own.setting, &own.host))
        })
    });
    let resolved: Vec<Fact> = latest.filter_map(|fact| services.resolve(fact)).collect();
    store.extend(resolved.into_iter().rev());

    let check = |store: &Store| {
        let services = Services::new(store);
        store
            .each::<IngressBackend>()
            .map(|(backend, fact)| {
                services.check(&backend.service, &fact.scope.namespace, Some(&backend.port))
            })
            .collect()
    };
    update(store, check, |backend: &mut IngressBackend, found| {
        (backend.service_exists, backend.port_exists) = found
    });
}

impl<'a> Services<'a> {
    fn new(store: &'a Store) -> Self {
        let all: Vec<_> = current::<Service>(store).collect();
        Self {
            namespaces: all
                .iter()
                .filter_map(|(_, fact)| fact.scope.namespace.as_deref())
                .collect(),
            all,
            by_name: Named::new(store, |service| &service.name),
            ports: Named::new(store, |port| &port.service),
            listed: Listed::of::<Service>(store),
            nodes: store.each::<Node>().map(|(node, _)| node.name.as_str()).collect(),
        }
    }

    /// Whether a Service exists, and whether it has a port of this number or name.
    fn check(
        &self,
        name: &str,
        namespace: &Namespace,
        port: Option<&str>,
    ) -> (Option<bool>, Option<bool>) {
        if self.by_name.get(name, namespace).next().is_none() {
            return (self.listed.has(namespace).then_some(false), None);
        }
        let ports: Vec<_> = self.ports.get(name, namespace).map(|(port, _)| port).collect();
        let has_port =
            port.filter(|_| !ports.is_empty()).and_then(|port| match port.parse::<u16>() {
                Ok(number) => Some(ports.iter().any(|own| own.port == number)),
                Err(_) => ports
                    .iter()
                    .try_fold(false, |found, own| Some(found || own.name.as_ref()? == port)),
            });
        (Some(true), has_port)
    }

    /// The Service and namespace that cluster DNS would take a host name for.
    fn meant_by<'h>(&self, host: &'h str, own: &Namespace) -> Option<(&'h str, Namespace)> {
        let labels: Vec<&str> = host.split('.').collect();
        let in_cluster = labels
            .iter()
            .position(|label| *label == "svc")
            .filter(|end| matches!(labels[end + 1..], [] | ["cluster", ..]));
        match labels[..in_cluster.unwrap_or(labels.len())] {
            [name] if in_cluster.is_none() && !self.nodes.contains(name) => {
                Some((name, own.clone()))
            }
            [.., name, namespace] if in_cluster.is_some() => Some((name, Some(namespace.into()))),
            [name, namespace] if self.namespaces.contains(namespace) => {
                Some((name, Some(namespace.into())))
            }
            _ => None,
        }
    }

    fn resolve(&self, fact: &Fact) -> Option<Fact> {
        let mention = fact.get::<ServiceAddress>()?;
        let (name, namespace) = self.meant_by(&mention.host, &fact.scope.namespace)?;
        let found = self.by_name.get(name, &namespace).next();
        // A headless or external Service's name leads to addresses that take any port.
        let is_direct = found.is_some_and(|(service, _)| {
            service.headless == Some(true)
                || service.service_type.as_deref() == Some("ExternalName")
        });
        let port = mention.port.filter(|_| !is_direct).map(|port| port.to_string());
        let (service_exists, port_exists) = self.check(name, &namespace, port.as_deref());
        let near_miss = found.is_none().then(|| self.similar(name)).flatten();
        let mut resolved = fact.derive(ServiceAddress {
            service: name.into(),
            service_namespace: namespace.as_deref().map(Into::into),
            service_exists,
            port_exists,
            service_ports: self.ports.get(name, &namespace).map(|(port, _)| port.port).collect(),
            near_miss: near_miss
                .map_or_else(String::new, |(service, other)| match &other.scope.namespace {
                    Some(own) if other.scope.namespace != namespace => {
                        format!("{}.{own}", service.name)
                    }
                    _ => service.name.clone(),
                })
                .into(),
            ..mention.clone()
        });
        let port = self.ports.get(name, &namespace).next();
        resolved.field_spans.extend(port.into_iter().flat_map(|(_, port)| {
            ["port_exists", "service_ports"].map(|field| (field, port.span.clone()))
        }));
        resolved.field_spans.extend(near_miss.map(|(_, other)| ("near_miss", other.span.clone())));
        Some(resolved)
    }

    fn similar(&self, name: &str) -> Option<(&'a Service, &'a Fact)> {
        let scored = self
            .all
            .iter()
            .take(MOST_COMPARED)
            .map(|one| (strsim::jaro_winkler(name, &one.0.name), *one));
        let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.filter(|(score, _)| *score >= LEAST_LIKENESS).map(|(_, one)| one)
    }
}
