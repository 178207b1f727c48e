//! Which connections this cluster needs between its captured nodes.

use std::collections::BTreeMap;
use std::iter::once_with;
use std::net::IpAddr;

use rayon::prelude::*;

use super::members::{Member, Members};
use crate::facts::kinds::bgp::{BgpNeighbour, BgpPeer};
use crate::facts::kinds::cluster::AddressRole;
use crate::facts::kinds::kubernetes::Service;
use crate::facts::kinds::workloads::Pod;
use crate::facts::products::spec::{Clients, Port};
use crate::facts::ruleset::protocol::{TCP, UDP};
use crate::facts::{SignalFact, Store, Value};
use crate::trace::{Network, Query, Sender};

/// Pods need any port between them, so this one stands for all.
const POD_PORT: u16 = 8080;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub purpose: &'static str,
    /// Its size is the largest that the sender may send, where that must pass too.
    pub query: Query,
    /// The captured host that it is meant for, where that is known beforehand.
    pub receiver: Option<usize>,
}

fn need(purpose: &'static str, sender: Sender, to: IpAddr, protocol: u8, port: u16) -> Need {
    Need { purpose, query: Query { sender, to, protocol, port, size: None }, receiver: None }
}

fn tidy(mut needs: Vec<Need>) -> Vec<Need> {
    needs.retain(|need| match need.query.sender {
        Sender::Node(_, Some(from)) | Sender::Pod(_, from) => {
            from.is_ipv6() == need.query.to.is_ipv6()
        }
        Sender::Node(_, None) => true,
    });
    needs.par_sort_unstable();
    needs.dedup();
    needs
}

/// Every pair's connections, one purpose at a time because they are many.
pub fn between_pairs(
    store: &Store,
    network: &Network,
    members: &Members,
) -> impl Iterator<Item = Vec<Need>> {
    let servers = store.products.ports().filter(|port| port.clients.is_some());
    let servers = servers.map(|port| to_servers(members, port));
    once_with(|| between_pods(members))
        .chain(servers)
        .chain(once_with(|| bgp_sessions(store, network, members)))
        .map(tidy)
}

fn between_pods(members: &Members) -> Vec<Need> {
    let mut needs = Vec::new();
    for sender in members.values() {
        let Some((from, mtu)) = sender.pod else { continue };
        for receiver in members.values().filter(|other| other.host != sender.host) {
            for (to, far_mtu) in receiver.pod.iter().chain(&receiver.further_pods) {
                let mut flow =
                    need("pod-to-pod", Sender::Pod(sender.host, from), *to, TCP, POD_PORT);
                // TCP settles on the smaller of the two ends' sizes.
                flow.query.size = mtu.min(*far_mtu);
                needs.push(Need { receiver: Some(receiver.host), ..flow });
            }
        }
    }
    needs
}

pub fn to_services(store: &Store, members: &Members) -> Vec<Need> {
    let mut needs = Vec::new();
    let wanted = [("pod-to-dns", "dns-service", UDP, 53), ("pod-to-api", "api-service", TCP, 443)];
    for (purpose, role, protocol, port) in wanted {
        let is_named = |name: &str| match role {
            "dns-service" => store.products.dns_namespaces(name).next().is_some(),
            _ => name == "kubernetes",
        };
        let by_name = store
            .each::<Service>()
            .filter(|(own, _)| is_named(&own.name))
            .filter_map(|(own, _)| own.cluster_ip);
        let by_role =
            store.each::<AddressRole>().filter(|(own, _)| own.role == role).map(|(own, _)| own.ip);
        let Some(to) = by_name.chain(by_role).find_map(|address| address.ip()) else { continue };
        let senders =
            members.values().filter_map(|member| Some(Sender::Pod(member.host, member.pod?.0)));
        needs.extend(senders.map(|sender| need(purpose, sender, to, protocol, port)));
    }
    tidy(needs)
}

fn to_servers(members: &Members, port: &'static Port) -> Vec<Need> {
    let purpose = port.purpose.as_str();
    let is_client = |member: &&Member| match port.clients {
        Some(Clients::Peers) => member.serves.contains_key(purpose),
        Some(Clients::ApiServers) => member.serves.contains_key("api-server"),
        Some(Clients::Nodes) => member.pod.is_some() || member.serves.contains_key("kubelet"),
        None => false,
    };
    let servers: Vec<_> = members
        .values()
        .filter_map(|own| Some((own.host, own.serves.get(purpose)?.or(own.address)?)))
        .collect();
    let mut needs = Vec::new();
    for client in members.values().filter(is_client) {
        for (host, to) in servers.iter().filter(|(host, _)| *host != client.host) {
            let flow = need(
                purpose,
                Sender::Node(client.host, None),
                *to,
                port.protocol.number(),
                port.port,
            );
            needs.push(Need { receiver: Some(*host), ..flow });
        }
    }
    needs
}

fn bgp_sessions(store: &Store, network: &Network, members: &Members) -> Vec<Need> {
    let seen = store.each::<BgpPeer>().map(|(peer, fact)| (fact, Some(peer.ip), peer.source));
    let configured = store.each::<BgpNeighbour>().map(|(peer, fact)| (fact, peer.ip, peer.source));
    let shown = seen.chain(configured).filter(|(fact, ..)| fact.is_current());
    let sessions = shown.filter_map(|(fact, peer, source)| {
        let host = members.get(fact.scope.node.as_deref()?)?.host;
        let source =
            source.and_then(|own| own.ip()).filter(|own| network.owners(*own).contains(&host));
        Some((host, peer?.ip()?, source))
    });
    let mut sessions: Vec<_> = sessions.collect();
    // Of the rows about one session, the first that shows its source counts.
    sessions.par_sort_by_key(|(host, peer, source)| (*host, *peer, source.is_none()));
    sessions.dedup_by_key(|(host, peer, _)| (*host, *peer));
    let session = |(host, peer, source)| {
        let receiver = match *network.owners(peer) {
            [first, ref others @ ..] => others.iter().all(|own| *own == first).then_some(first),
            [] => network.pod_host(peer),
        };
        Need { receiver, ..need("bgp", Sender::Node(host, source), peer, TCP, 179) }
    };
    sessions.into_par_iter().map(session).collect()
}

/// Connections that a message says failed: any current signal with a `target` and a `port`.
pub fn reported_timeouts(store: &Store, network: &Network, members: &Members) -> Vec<Need> {
    let mut pods = BTreeMap::new();
    for (pod, fact) in store.each::<Pod>() {
        pods.insert(
            (fact.scope.namespace.as_deref(), pod.name.as_str()),
            pod.ip.and_then(|ip| ip.ip()),
        );
    }
    let signals =
        store.all().filter(|fact| fact.get::<SignalFact>().is_some() && fact.is_current());
    let needs = signals.filter_map(|fact| {
        let (Value::Address(target), Value::Int(port)) = (fact.field("target"), fact.field("port"))
        else {
            return None;
        };
        let member = members.get(fact.scope.node.as_deref()?)?;
        let pod = fact
            .scope
            .pod
            .as_deref()
            .and_then(|name| *pods.get(&(fact.scope.namespace.as_deref(), name))?);
        let sender = match pod.filter(|ip| network.owners(*ip).is_empty()) {
            Some(address) => Sender::Pod(member.host, address),
            None => Sender::Node(member.host, None),
        };
        let protocol = if fact.span.text.contains(" udp ") { UDP } else { TCP };
        let to = target.ip().filter(|to| !to.is_loopback())?;
        Some(need(
            "timed-out",
            sender,
            to,
            protocol,
            u16::try_from(port).ok().filter(|port| *port > 0)?,
        ))
    });
    tidy(needs.collect())
}
