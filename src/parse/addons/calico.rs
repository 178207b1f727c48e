//! Calico's API objects, and `calicoctl ipam show`.

use super::settings;
use super::text::{boolean, cells, extent, first, is_border, is_calicoctl, range};
use super::tree::Reader;
use crate::facts::kinds::addons::{CalicoNode, CalicoPool, CalicoUsage};
use crate::facts::kinds::bgp::{BgpNeighbour, BgpSpeaker};
use crate::facts::{Address, Cidr};
use crate::parse::document::Node;
use crate::parse::{Format, Line, Sink, Unparsable};

pub const IPAM: Format = Format {
    name: "calicoctl ipam show",
    printed_by: |command| is_calicoctl(command) && command.has("ipam") && command.has("show"),
    claims: |lines| {
        let header = &lines[usize::from(is_border(first(lines)))..];
        let opens = cells(first(header)).is_some_and(|row| row.starts_with(&["GROUPING", "CIDR"]));
        if opens { extent(lines, |text| is_border(text) || cells(text).is_some()) } else { 0 }
    },
    parse: parse_ipam,
};

fn parse_ipam(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    for line in lines {
        if let Some(usage) = cells(line.text).and_then(|row| usage(&row)) {
            sink.add(*line, usage);
        }
    }
    Ok(())
}

fn usage(row: &[&str]) -> Option<CalicoUsage> {
    // Large counts are printed as `1.8447e+19`.
    let count = |cell: &str| Some(cell.split(' ').next()?.parse::<f64>().ok()? as u64);
    let [grouping, cidr, total, in_use, free] = row else { return None };
    Some(CalicoUsage {
        grouping: if *grouping == "Block" { "block" } else { "pool" },
        cidr: range(cidr)?,
        total: count(total)?,
        in_use: count(in_use)?,
        free: count(free)?,
    })
}

pub fn node(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let Some(name) = reader.text("name", "metadata.name") else { return };
    let ipv4 = reader.text("ip", "spec.bgp.ipv4Address").unwrap_or_default();
    let ipv6 = reader.text("ipv6", "spec.bgp.ipv6Address").unwrap_or_default();
    let body = CalicoNode {
        name: name.clone(),
        ip: Cidr::parse(&ipv4).map(|cidr| cidr.address),
        cidr: range(&ipv4),
        ipv6: Cidr::parse(&ipv6).map(|cidr| cidr.address),
        asn: reader.number("asn", "spec.bgp.asNumber"),
    };
    reader.add("ip", body, sink).scope.node = Some(name.into());
}

pub fn pool(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let Some(cidr) = reader.text("cidr", "spec.cidr").and_then(|text| range(&text)) else { return };
    let never = reader.unset("Never".to_owned());
    let body = CalicoPool {
        name: reader.text("name", "metadata.name"),
        cidr,
        requested: false,
        ipip_mode: reader.text("ipip_mode", "spec.ipipMode").or(never.clone()),
        vxlan_mode: reader.text("vxlan_mode", "spec.vxlanMode").or(never),
        nat_outgoing: reader.boolean("nat_outgoing", "spec.natOutgoing").or(reader.unset(false)),
        disabled: reader.boolean("disabled", "spec.disabled").or(reader.unset(false)),
        node_selector: reader
            .text("node_selector", "spec.nodeSelector")
            .or(reader.unset("all()".into())),
        block_size: reader.number("block_size", "spec.blockSize"),
    };
    reader.add("cidr", body, sink);
}

pub fn peer(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let on_node = reader.text("node", "spec.node");
    let body = BgpNeighbour {
        origin: "calico",
        name: reader.text("name", "metadata.name").unwrap_or_default(),
        ip: reader
            .text("ip", "spec.peerIP")
            .and_then(|text| Some(Address::parse_with_port(&text)?.0)),
        peer_as: reader.number("peer_as", "spec.asNumber"),
        password: node.at("spec.password").map(|_| true).or(reader.unset(false)),
        ..BgpNeighbour::default()
    };
    reader.add("ip", body, sink).scope.node = on_node.map(Into::into);
}

pub fn bgp_configuration(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let name = reader.text("name", "metadata.name").unwrap_or_default();
    let body = BgpSpeaker {
        origin: "calico",
        local_as: reader.number("local_as", "spec.asNumber"),
        listen_port: reader.number("listen_port", "spec.listenPort"),
        mesh: reader.boolean("mesh", "spec.nodeToNodeMeshEnabled"),
        ..BgpSpeaker::default()
    };
    reader.add("local_as", body, sink).scope.node = name.strip_prefix("node.").map(Into::into);
}

pub fn installation(node: &Node, sink: &mut Sink) {
    settings::of_spec("calico", node, sink);
    for pool in node.at("spec.calicoNetwork.ipPools").map_or(&[][..], Node::items) {
        let mut reader = Reader::new(pool, sink);
        let Some(cidr) = reader.text("cidr", "cidr").and_then(|text| range(&text)) else {
            continue;
        };
        let encapsulation = reader.text("ipip_mode", "encapsulation");
        let mode = |tunnel: &str| {
            let mode = match encapsulation.as_ref()?.strip_prefix(tunnel) {
                Some("") => "Always",
                Some(mode) => mode,
                None => "Never",
            };
            Some(mode.to_owned())
        };
        let body = CalicoPool {
            name: reader.text("name", "name"),
            cidr,
            requested: true,
            ipip_mode: mode("IPIP"),
            vxlan_mode: mode("VXLAN"),
            nat_outgoing: reader
                .text("nat_outgoing", "natOutgoing")
                .and_then(|text| boolean(&text)),
            disabled: None,
            node_selector: reader.text("node_selector", "nodeSelector"),
            block_size: reader.number("block_size", "blockSize"),
        };
        reader.add("cidr", body, sink);
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{cidr, claimed, read};
    use super::*;

    #[test]
    fn a_whole_pool_has_its_defaults() {
        let text = "apiVersion: projectcalico.org/v3\nkind: IPPool\nmetadata:\n  name: blue\nspec:\n  cidr: 10.52.0.0/16\n  vxlanMode: Always\n";
        let pool = &read::<CalicoPool>("calicoctl get ippool blue -o yaml", text)[0];
        assert_eq!((pool.nat_outgoing, pool.ipip_mode.as_deref()), (Some(false), Some("Never")));
    }

    #[test]
    fn an_installation_requests_pools() {
        let text = "apiVersion: operator.tigera.io/v1\nkind: Installation\nspec:\n  calicoNetwork:\n    ipPools:\n    - cidr: 10.52.0.0/16\n      encapsulation: VXLANCrossSubnet\n      natOutgoing: Enabled\n";
        let pool = &read::<CalicoPool>("kubectl get installation default -o yaml", text)[0];
        assert!(pool.requested);
        assert_eq!(
            (pool.vxlan_mode.as_deref(), pool.nat_outgoing),
            (Some("CrossSubnet"), Some(true))
        );
    }

    #[test]
    fn ipam_counts_drop_their_percentages() {
        let text = "+----------+\n| GROUPING | CIDR | IPS TOTAL | IPS IN USE | IPS FREE |\n| IP Pool | 10.52.0.0/24 | 256 | 256 (100%) | 0 (0%) |\n";
        let usage = &read::<CalicoUsage>("calicoctl ipam show", text)[0];
        assert_eq!((usage.cidr, usage.in_use, usage.free), (cidr("10.52.0.0/24"), 256, 0));
        assert_eq!(claimed(&IPAM, text), 3);
    }
}
