//! Which connections this cluster needs between its captured nodes.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use ipnet::IpNet;

use crate::facts::kinds::addons::FlannelSubnet;
use crate::facts::kinds::bgp::{BgpNeighbour, BgpPeer};
use crate::facts::kinds::cluster::{AddressRole, NodeAddress};
use crate::facts::kinds::host::Listener;
use crate::facts::kinds::kubernetes::{Node, Service};
use crate::facts::kinds::workloads::Pod;
use crate::facts::ruleset::protocol::{TCP, UDP};
use crate::facts::{Fact, SignalFact, Store, Value};
use crate::trace::{Host, Network, Query, Sender};

/// Up to this many nodes, every pair is tried. In a larger cluster each node meets the next few, so
/// that the work grows with the nodes and not with their pairs.
const EVERY_PAIR_UP_TO: usize = 12;
const PARTNERS: usize = 2;
const MOST_REPORTED_TIMEOUTS: usize = 200;
/// Pods need any port between them, so this one stands for all.
const POD_PORT: u16 = 8080;

/// A purpose, its port, and how the pods that serve it are named.
const SERVERS: [(&str, u16, &str); 4] = [
    ("typha", 5473, "calico-typha-"),
    ("api-server", 6443, "kube-apiserver-"),
    ("etcd-peer", 2380, "etcd-"),
    ("kubelet", 10250, ""),
];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub purpose: &'static str,
    pub query: Query,
    /// The largest packet that the sender may send, where that must pass too.
    pub full_size: Option<u32>,
}

/// A captured node of the cluster.
#[derive(Default)]
struct Member {
    host: usize,
    address: Option<IpAddr>,
    /// One pod's address, or an address that one could have, and the MTU of its device.
    pod: Option<(IpAddr, Option<u32>)>,
    /// The purposes that it serves, each with the address that it is bound to, if any.
    serves: BTreeMap<&'static str, Option<IpAddr>>,
}

type Members<'a> = BTreeMap<&'a str, Member>;

fn need(purpose: &'static str, sender: Sender, to: IpAddr, protocol: u8, port: u16) -> Need {
    Need { purpose, query: Query { sender, to, protocol, port, size: None }, full_size: None }
}

pub fn list(store: &Store, network: &Network, pod_ranges: &[IpNet]) -> Vec<Need> {
    let members = members(store, network, pod_ranges);
    if members.is_empty() {
        return Vec::new();
    }
    let mut needs = between_pods(&members);
    needs.extend(to_services(store, &members));
    needs.extend(to_servers(&members));
    needs.extend(bgp_sessions(store, network, &members));
    needs.extend(reported_timeouts(store, network, &members));
    needs.retain(|need| match need.query.sender {
        Sender::Node(_, Some(from)) | Sender::Pod(_, from) => {
            from.is_ipv6() == need.query.to.is_ipv6()
        }
        Sender::Node(_, None) => true,
    });
    needs.sort_unstable();
    needs.dedup();
    needs
}

fn member_of<'m>(members: &'m mut Members, fact: &Fact) -> Option<&'m mut Member> {
    members.get_mut(fact.scope.node.as_deref().filter(|_| fact.is_current())?)
}

fn members<'a>(store: &Store, network: &Network<'a>, pod_ranges: &[IpNet]) -> Members<'a> {
    let captured = network
        .hosts
        .iter()
        .enumerate()
        .filter(|(_, host)| host.is_captured() && !host.name.is_empty());
    let mut members: Members = captured
        .map(|(index, host)| {
            let pod = spare_pod(network, host, pod_ranges);
            (
                host.name,
                Member { host: index, address: host.default_address(), pod, ..Member::default() },
            )
        })
        .collect();
    for (address, fact) in store.each::<NodeAddress>().filter(|(address, _)| address.primary) {
        if let Some((member, ip)) = member_of(&mut members, fact).zip(address.ip.ip())
            && network.owners(ip).contains(&member.host)
        {
            member.address = Some(ip);
        }
    }
    for (_, fact) in store.each::<Node>() {
        if let Some(member) = member_of(&mut members, fact) {
            member.serves.insert("kubelet", None);
        }
    }
    for (pod, fact) in
        store.each::<Pod>().filter(|(pod, _)| pod.status.as_deref() == Some("Running"))
    {
        let Some(member) = member_of(&mut members, fact) else { continue };
        let host = &network.hosts[member.host];
        let on_host = pod.host_network == Some(true)
            || pod.ip.and_then(|ip| ip.ip()).is_some_and(|ip| host.own(ip).is_some());
        let served = SERVERS
            .iter()
            .filter(|(.., prefix)| on_host && !prefix.is_empty() && pod.name.starts_with(prefix));
        member.serves.extend(served.map(|(purpose, ..)| (*purpose, None)));
        let known = pod.ip.and_then(|ip| ip.ip()).filter(|_| !on_host);
        member.pod = known.and_then(|ip| with_mtu(network, host, ip)).or(member.pod);
    }
    for (listener, fact) in store
        .each::<Listener>()
        .filter(|(own, fact)| own.protocol == "tcp" && fact.scope.pod.is_none())
    {
        let server = SERVERS.iter().find(|(_, port, _)| *port == listener.port);
        if let (Some((purpose, ..)), Some(ip), Some(member)) =
            (server, listener.ip.ip(), member_of(&mut members, fact))
            && !ip.is_loopback()
        {
            member.serves.insert(purpose, Some(ip).filter(|ip| !ip.is_unspecified()));
        }
    }
    // Pods outside their node's lease are left over from an older one, and nothing is meant to reach them.
    for (lease, fact) in store.each::<FlannelSubnet>() {
        if let Some((member, subnet)) = member_of(&mut members, fact).zip(lease.subnet) {
            member
                .pod
                .take_if(|(ip, _)| ip.is_ipv4() && subnet.contains((*ip).into()) == Some(false));
        }
    }
    members
}

fn with_mtu(network: &Network, host: &Host, pod: IpAddr) -> Option<(IpAddr, Option<u32>)> {
    let link = host.link(network.pod_device(host, pod)?)?;
    (link.up != Some(false) && link.carrier != Some(false)).then_some((pod, link.mtu))
}

/// A pod's address going by the routes alone: a host route, or a neighbour on the pods' bridge.
fn spare_pod(
    network: &Network,
    host: &Host,
    pod_ranges: &[IpNet],
) -> Option<(IpAddr, Option<u32>)> {
    let is_clusters = |net: &IpNet, device: &str| {
        matches!(device, "cni0" | "cbr0" | "kube-bridge")
            || device.starts_with("cali")
            || (pod_ranges.iter().any(|range| range.contains(net)) && !Host::is_bystander(device))
    };
    let routes = host.all_routes().filter(|(net, route)| {
        route.table == "main" && route.via.is_none() && is_clusters(net, &route.device)
    });
    routes
        .filter(|(net, _)| !matches!(net.addr(), IpAddr::V6(ip) if ip.is_unicast_link_local()))
        .find_map(|(net, route)| {
            let state = |ip: &IpAddr| {
                host.neighbours
                    .get(&(*ip, route.device.as_str()))
                    .map(|(own, _)| own.state.as_str())
            };
            let is_free = |ip: &IpAddr| {
                host.own(*ip).is_none()
                    && network.owners(*ip).is_empty()
                    && state(ip) != Some("FAILED")
            };
            let is_network =
                |ip: &IpAddr| net.prefix_len() < net.max_prefix_len() && *ip == net.network();
            let address = net.hosts().take(256).filter(|ip| !is_network(ip)).find(is_free)?;
            with_mtu(network, host, address)
        })
}

/// The others that the one at `index` is tried with.
fn partners<T>(index: usize, others: &[T]) -> impl Iterator<Item = &T> {
    let count = if others.len() <= EVERY_PAIR_UP_TO { others.len() } else { PARTNERS };
    (1..=count).map(move |step| &others[(index + step) % others.len()])
}

fn between_pods(members: &Members) -> Vec<Need> {
    let pods: Vec<_> =
        members.values().filter_map(|member| Some((member.host, member.pod?))).collect();
    let mut needs = Vec::new();
    for (index, &(host, (from, mtu))) in pods.iter().enumerate() {
        for (_, (to, far_mtu)) in partners(index, &pods).filter(|(other, _)| *other != host) {
            let flow = need("pod-to-pod", Sender::Pod(host, from), *to, TCP, POD_PORT);
            // TCP settles on the smaller of the two ends' sizes.
            needs.push(Need { full_size: mtu.min(*far_mtu), ..flow });
        }
    }
    needs
}

fn to_services(store: &Store, members: &Members) -> Vec<Need> {
    let mut needs = Vec::new();
    let wanted = [
        ("pod-to-dns", "dns-service", ["kube-dns", "coredns"], UDP, 53),
        ("pod-to-api", "api-service", ["kubernetes"; 2], TCP, 443),
    ];
    for (purpose, role, names, protocol, port) in wanted {
        let by_name = store
            .each::<Service>()
            .filter(|(own, _)| names.contains(&own.name.as_str()))
            .filter_map(|(own, _)| own.cluster_ip);
        let by_role =
            store.each::<AddressRole>().filter(|(own, _)| own.role == role).map(|(own, _)| own.ip);
        let Some(to) = by_name.chain(by_role).find_map(|address| address.ip()) else { continue };
        let senders =
            members.values().filter_map(|member| Some(Sender::Pod(member.host, member.pod?.0)));
        needs.extend(senders.map(|sender| need(purpose, sender, to, protocol, port)));
    }
    needs
}

fn to_servers(members: &Members) -> Vec<Need> {
    let serving =
        |purpose| members.values().filter(move |member| member.serves.contains_key(purpose));
    let mut needs = Vec::new();
    for (purpose, port, _) in SERVERS {
        let servers: Vec<_> = serving(purpose)
            .filter_map(|own| Some((own.host, own.serves[purpose].or(own.address)?)))
            .collect();
        let clients: Vec<&Member> = match purpose {
            "etcd-peer" => serving(purpose).collect(),
            "kubelet" => serving("api-server").collect(),
            _ => members
                .values()
                .filter(|member| member.pod.is_some() || member.serves.contains_key("kubelet"))
                .collect(),
        };
        let mut add = |client: &Member, &(host, to): &(usize, IpAddr)| {
            needs.extend(
                (host != client.host)
                    .then(|| need(purpose, Sender::Node(client.host, None), to, TCP, port)),
            );
        };
        for (index, client) in clients.iter().enumerate() {
            partners(index, &servers).for_each(|server| add(client, server));
        }
        for (index, server) in servers.iter().enumerate() {
            partners(index, &clients).for_each(|client| add(client, server));
        }
    }
    needs
}

fn bgp_sessions(store: &Store, network: &Network, members: &Members) -> Vec<Need> {
    let seen = store.each::<BgpPeer>().map(|(peer, fact)| (fact, Some(peer.ip), peer.source));
    let configured = store.each::<BgpNeighbour>().map(|(peer, fact)| (fact, peer.ip, peer.source));
    let mut peers: BTreeMap<usize, BTreeMap<IpAddr, Option<IpAddr>>> = BTreeMap::new();
    for (fact, peer, source) in seen.chain(configured).filter(|(fact, ..)| fact.is_current()) {
        let member = fact.scope.node.as_deref().and_then(|node| members.get(node));
        if let Some((member, peer)) = member.zip(peer.and_then(|peer| peer.ip())) {
            let source = source
                .and_then(|own| own.ip())
                .filter(|own| network.owners(*own).contains(&member.host));
            let known = peers.entry(member.host).or_default().entry(peer).or_default();
            *known = known.or(source);
        }
    }
    let mut needs = Vec::new();
    for (host, own) in peers {
        let own: Vec<_> = own.into_iter().collect();
        // Starting from its own place among its peers spreads the tries over the whole mesh.
        let address = members.get(network.hosts[host].name).and_then(|member| member.address);
        let place = own.partition_point(|(peer, _)| Some(*peer) < address) + own.len() - 1;
        needs.extend(
            partners(place, &own)
                .map(|(peer, source)| need("bgp", Sender::Node(host, *source), *peer, TCP, 179)),
        );
    }
    needs
}

/// Connections that a message says failed: any current signal with a `target` and a `port`.
fn reported_timeouts(store: &Store, network: &Network, members: &Members) -> Vec<Need> {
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
    needs.collect::<BTreeSet<_>>().into_iter().take(MOST_REPORTED_TIMEOUTS).collect()
}
