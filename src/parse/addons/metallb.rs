//! MetalLB's pools, advertisements and peers, as API objects or in its old ConfigMap.

use std::net::IpAddr;

use ipnet::{IpNet, Ipv4Subnets, Ipv6Subnets};

use super::tree::{Reader, read_objects, yaml_extent};
use crate::facts::kinds::addons::{MetallbAdvertisement, MetallbPool};
use crate::facts::kinds::bgp::BgpNeighbour;
use crate::facts::{Address, Cidr};
use crate::parse::document::Node;
use crate::parse::{Format, Sink};

pub const LEGACY_CONFIG: Format = Format {
    name: "MetalLB config",
    printed_by: |command| command.file() == Some("config"),
    claims: |lines| {
        yaml_extent(lines, &["address-pools", "peers"], &["address-pools:", "peer-asn:"])
    },
    parse: |lines, sink| {
        // Other ConfigMaps have a key called `config` too, in any syntax.
        let is_ours = lines.iter().any(|line| {
            ["address-pools:", "peer-asn:", "kind: Config"]
                .iter()
                .any(|key| line.text.contains(key))
        });
        if is_ours { read_objects(lines, sink, legacy_config) } else { Ok(()) }
    },
};

/// A pool of addresses written as CIDRs or as `first-last`.
pub fn pool_of(name: String, addresses: Vec<String>) -> MetallbPool {
    let ranges: Vec<Cidr> = addresses.iter().flat_map(|text| ranges(text)).collect();
    let size = ranges
        .iter()
        .filter_map(|range| range.net())
        .map(|net| {
            1_u64.checked_shl((net.max_prefix_len() - net.prefix_len()).into()).unwrap_or(u64::MAX)
        })
        .fold(0, u64::saturating_add);
    MetallbPool { name, addresses, ranges, size, ..MetallbPool::default() }
}

fn ranges(text: &str) -> Vec<Cidr> {
    let Some((first, last)) = text.split_once('-') else {
        return Cidr::parse(text).into_iter().collect();
    };
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(IpAddr::V4(first)), Ok(IpAddr::V4(last))) => {
            Ipv4Subnets::new(first, last, 0).map(|net| IpNet::V4(net).into()).collect()
        }
        (Ok(IpAddr::V6(first)), Ok(IpAddr::V6(last))) => {
            Ipv6Subnets::new(first, last, 0).map(|net| IpNet::V6(net).into()).collect()
        }
        _ => Vec::new(),
    }
}

fn namespace(node: &Node) -> Option<std::sync::Arc<str>> {
    node.text_at("metadata.namespace").map(Into::into)
}

pub fn pool(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let name = reader.text("name", "metadata.name").unwrap_or_default();
    let Some(addresses) = reader.list("addresses", "spec.addresses") else { return };
    let body = MetallbPool {
        auto_assign: reader.boolean("auto_assign", "spec.autoAssign").or(reader.unset(true)),
        protocol: reader.text("protocol", "spec.protocol").unwrap_or_default(),
        ..pool_of(name, addresses)
    };
    reader.add("name", body, sink).scope.namespace = namespace(node);
}

pub fn advertisement(mode: &'static str, node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let pools = reader.list("pools", "spec.ipAddressPools").unwrap_or_default();
    let selects = reader.node("all_pools", "spec.ipAddressPoolSelectors").is_some();
    let body = MetallbAdvertisement {
        name: reader.text("name", "metadata.name").unwrap_or_default(),
        mode,
        all_pools: Some(pools.is_empty() && !selects),
        pools,
        interfaces: reader.list("interfaces", "spec.interfaces").or(reader.unset(Vec::new())),
    };
    reader.add("name", body, sink).scope.namespace = namespace(node);
}

pub fn peer(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let has_password = ["spec.password", "spec.passwordSecret.name"]
        .iter()
        .any(|path| node.text_at(path).is_some_and(|text| !text.is_empty()));
    let body = BgpNeighbour {
        origin: "metallb",
        name: reader.text("name", "metadata.name").unwrap_or_default(),
        ip: reader.text("ip", "spec.peerAddress").and_then(|text| Address::parse(&text)),
        peer_as: reader.number("peer_as", "spec.peerASN"),
        local_as: reader.number("local_as", "spec.myASN"),
        source: reader.text("source", "spec.sourceAddress").and_then(|text| Address::parse(&text)),
        password: has_password.then_some(true).or(reader.unset(false)),
        multihop: reader.boolean("multihop", "spec.ebgpMultiHop").or(reader.unset(false)),
        passive: None,
    };
    add_peer(reader, body, sink);
}

fn add_peer(reader: Reader, body: BgpNeighbour, sink: &mut Sink) {
    let fact = reader.add("ip", body, sink);
    fact.scope.node = None;
    super::text::cite_alone(fact);
}

fn legacy_config(node: &Node, sink: &mut Sink) {
    let items = |key| node.get(key).map_or(&[][..], Node::items);
    for pool in items("address-pools") {
        let mut reader = Reader::new(pool, sink);
        let name = reader.text("name", "name").unwrap_or_default();
        let Some(addresses) = reader.list("addresses", "addresses") else { continue };
        let body = MetallbPool {
            auto_assign: reader.boolean("auto_assign", "auto-assign").or(Some(true)),
            legacy: true,
            protocol: reader.text("protocol", "protocol").unwrap_or_default(),
            ..pool_of(name, addresses)
        };
        reader.add("name", body, sink);
    }
    for peer in items("peers") {
        let mut reader = Reader::new(peer, sink);
        let address = reader.text("ip", "peer-address").unwrap_or_default();
        let body = BgpNeighbour {
            origin: "metallb",
            ip: Address::parse(&address),
            name: address,
            peer_as: reader.number("peer_as", "peer-asn"),
            local_as: reader.number("local_as", "my-asn"),
            password: Some(peer.get("password").is_some()),
            multihop: reader.boolean("multihop", "ebgp-multihop"),
            ..BgpNeighbour::default()
        };
        add_peer(reader, body, sink);
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{cidr, read};
    use super::*;

    #[test]
    fn the_old_config_gives_pools_and_peers() {
        let text = "peers:\n- peer-address: 10.6.0.1\n  peer-asn: 65010\n  my-asn: 65001\naddress-pools:\n- name: edge\n  protocol: bgp\n  addresses:\n  - 10.6.9.8 - 10.6.9.16\n";
        let pool = &read::<MetallbPool>("cat config", text)[0];
        assert_eq!(pool.ranges, [cidr("10.6.9.8/29"), cidr("10.6.9.16/32")]);
        assert_eq!((pool.size, pool.legacy), (9, true));
        assert_eq!(read::<BgpNeighbour>("cat config", text)[0].local_as, Some(65001));
    }

    #[test]
    fn an_advertisement_without_pools_applies_to_all() {
        let text =
            "apiVersion: metallb.io/v1beta1\nkind: L2Advertisement\nmetadata:\n  name: lan\n";
        let found = read::<MetallbAdvertisement>("kubectl get l2advertisement lan -o yaml", text);
        assert_eq!((found[0].mode, found[0].all_pools), ("layer2", Some(true)));
    }
}
