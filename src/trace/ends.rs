//! Turns the names that a user gives for a packet's two ends into a query.

use std::net::IpAddr;

use super::{Network, Query, Sender};
use crate::facts::kinds::cluster::NodeAddress;
use crate::facts::kinds::kubernetes::{Service, ServicePort};
use crate::facts::kinds::workloads::Pod;
use crate::facts::ruleset::protocol;
use crate::facts::{Address, Fact, Store};

#[derive(Debug, Clone)]
pub struct Request {
    /// A node's name, an address or `pod/NAMESPACE/NAME`.
    pub from: String,
    /// An address, a node's name, `pod/NAMESPACE/NAME` or `svc/NAMESPACE/NAME`, and maybe a port.
    pub to: String,
    /// If not given: the Service's, or TCP with a port and ICMP without.
    pub protocol: Option<u8>,
    pub size: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum QueryError {
    /// The request makes no sense, whatever was collected.
    #[error("{0}")]
    Invalid(String),
    /// The sender is known or plausible, but its node's state is not in the input.
    #[error("{0}")]
    NotCaptured(String),
}

impl Request {
    pub fn resolve(&self, store: &Store, network: &Network) -> Result<Query, QueryError> {
        let (name, port) = split_port(&self.to)?;
        let (to, offered) = destination(name, store, network)?;
        let fits = |(own, number): &&(u8, u16)| {
            self.protocol.is_none_or(|asked| asked == *own)
                && port.is_none_or(|asked| asked == *number)
        };
        let offer = offered.iter().find(fits);
        let port = port.or(offer.map(|(_, port)| *port));
        let usual = if port.is_some() { protocol::TCP } else { protocol::ICMP };
        let (protocol, port) =
            match (self.protocol.or(offer.map(|(own, _)| *own)).unwrap_or(usual), port) {
                (protocol::ICMP, _) if to.is_ipv6() => (protocol::ICMPV6, 0),
                (protocol::ICMP, _) => (protocol::ICMP, 0),
                (protocol, Some(port)) => (protocol, port),
                (protocol, None) => {
                    let name = protocol::name(protocol);
                    return Err(QueryError::Invalid(format!(
                        "--to {} needs a port for {name}, as in ADDRESS:PORT",
                        self.to
                    )));
                }
            };
        let sender = sender(&self.from, store, network)?;
        if let Sender::Node(_, Some(from)) | Sender::Pod(_, from) = sender
            && from.is_ipv6() != to.is_ipv6()
        {
            return Err(QueryError::Invalid(format!(
                "{from} and {to} are of different address families"
            )));
        }
        Ok(Query { sender, to, protocol, port, size: self.size })
    }
}

fn split_port(text: &str) -> Result<(&str, Option<u16>), QueryError> {
    match text.rsplit_once(':') {
        Some((name, port)) if !name.contains(':') || name.ends_with(']') => match port.parse() {
            Ok(port @ 1..) => Ok((name, Some(port))),
            _ => Err(QueryError::Invalid(format!(
                "`{port}` in --to {text} is not a port from 1 to 65535"
            ))),
        },
        _ => Ok((text, None)),
    }
}

fn literal(text: &str) -> Option<IpAddr> {
    Address::parse(text)?.ip()
}

/// The namespace and name in `KIND/NAMESPACE/NAME`.
fn object<'t>(text: &'t str, kinds: &[&str]) -> Option<(&'t str, &'t str)> {
    let (kind, rest) = text.split_once('/')?;
    kinds.contains(&kind).then(|| rest.split_once('/').unwrap_or(("default", rest)))
}

fn is_in(fact: &Fact, namespace: &str) -> bool {
    fact.is_current() && fact.scope.namespace.as_deref().is_none_or(|own| own == namespace)
}

fn pod_address(store: &Store, (namespace, name): (&str, &str)) -> Result<IpAddr, QueryError> {
    let mut pods =
        store.each::<Pod>().filter(|(pod, fact)| pod.name == name && is_in(fact, namespace));
    pods.find_map(|(pod, _)| pod.ip?.ip()).ok_or_else(|| {
        QueryError::Invalid(format!("the input shows no address for pod {namespace}/{name}"))
    })
}

/// The address, and the protocols and ports that are offered there.
fn destination(
    text: &str,
    store: &Store,
    network: &Network,
) -> Result<(IpAddr, Vec<(u8, u16)>), QueryError> {
    if let Some(pod) = object(text, &["pod"]) {
        return Ok((pod_address(store, pod)?, Vec::new()));
    }
    let Some((namespace, name)) = object(text, &["svc", "service"]) else {
        let address = literal(text).or_else(|| network.primary_address(store, text));
        let unknown = || {
            QueryError::Invalid(format!(
                "--to {text} is no address, node, pod/NAMESPACE/NAME or svc/NAMESPACE/NAME"
            ))
        };
        return Ok((address.ok_or_else(unknown)?, Vec::new()));
    };
    let mut services =
        store.each::<Service>().filter(|(own, fact)| own.name == name && is_in(fact, namespace));
    let address = services.find_map(|(service, _)| service.cluster_ip?.ip()).ok_or_else(|| {
        QueryError::Invalid(format!(
            "the input shows no cluster address for Service {namespace}/{name}"
        ))
    })?;
    let ports = store
        .each::<ServicePort>()
        .filter(|(own, fact)| own.service == name && is_in(fact, namespace));
    let number = |name: &str| match name {
        "UDP" => protocol::UDP,
        "SCTP" => protocol::SCTP,
        _ => protocol::TCP,
    };
    Ok((address, ports.map(|(own, _)| (number(&own.protocol), own.port)).collect()))
}

fn sender(text: &str, store: &Store, network: &Network) -> Result<Sender, QueryError> {
    let not_captured = |node: &str| {
        QueryError::NotCaptured(format!("the addresses and routes of {node} were not captured"))
    };
    let address = match object(text, &["pod"]) {
        Some(pod) => Some(pod_address(store, pod)?),
        None => literal(text),
    };
    if let Some(address) = address {
        return match (network.owners(address), network.pod_host(address)) {
            ([host], _) => Ok(Sender::Node(*host, Some(address))),
            ([_, _, ..], _) => {
                Err(QueryError::Invalid(format!("several nodes have {address}; name one")))
            }
            ([], Some(host)) => Ok(Sender::Pod(host, address)),
            ([], None) => Err(network.node_at(address).map_or_else(
                || {
                    QueryError::NotCaptured(format!(
                        "no captured node has {address} or routes it to a pod"
                    ))
                },
                not_captured,
            )),
        };
    }
    let short = |name: &str| name.split('.').next().unwrap_or_default().to_lowercase();
    let captured = || network.hosts.iter().enumerate().filter(|(_, host)| host.is_captured());
    let exact = captured().find(|(_, host)| host.name == text);
    if let Some((host, _)) =
        exact.or_else(|| captured().find(|(_, host)| short(host.name) == short(text)))
    {
        return Ok(Sender::Node(host, None));
    }
    let names: Vec<&str> =
        captured().map(|(_, host)| host.name).filter(|name| !name.is_empty()).take(20).collect();
    if names.is_empty() || store.all().any(|fact| fact.scope.node.as_deref() == Some(text)) {
        return Err(not_captured(text));
    }
    Err(QueryError::Invalid(format!(
        "--from {text} is no address, pod or node; the captured nodes are {}",
        names.join(", ")
    )))
}

impl Network<'_> {
    /// The address by which the cluster knows a node, or else the one that it uses by default.
    pub fn primary_address(&self, store: &Store, node: &str) -> Option<IpAddr> {
        let own = store
            .each::<NodeAddress>()
            .filter(|(_, fact)| fact.scope.node.as_deref() == Some(node));
        let known =
            own.filter(|(address, _)| address.primary).find_map(|(address, _)| address.ip.ip());
        known.or_else(|| self.hosts[self.named(node)?].default_address())
    }
}
