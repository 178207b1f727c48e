//! The records that network add-ons keep in the annotations of Nodes.

use std::collections::HashSet;

use super::drawn_from;
use crate::facts::kinds::addons::{CalicoNode, FlannelNode};
use crate::facts::kinds::kubernetes::Node;
use crate::facts::{Address, Cidr, Fact, Labels, Store};

fn calico(name: &str, annotations: &Labels) -> Option<CalicoNode> {
    let annotation = |key: &str| annotations.get(&format!("projectcalico.org/{key}"));
    let cidr = Cidr::parse(annotation("IPv4Address")?)?;
    Some(CalicoNode {
        name: name.to_owned(),
        ip: Some(cidr.address),
        cidr: Some(cidr),
        ipv6: annotation("IPv6Address").and_then(|text| Some(Cidr::parse(text)?.address)),
        asn: annotation("ASNumber").and_then(|text| text.parse().ok()),
    })
}

fn flannel(name: &str, annotations: &Labels) -> Option<FlannelNode> {
    let annotation = |key: &str| annotations.get(&format!("flannel.alpha.coreos.com/{key}"));
    let data = annotation("backend-data")
        .and_then(|text| serde_json::from_str::<serde_json::Value>(text).ok());
    let record = FlannelNode {
        name: name.to_owned(),
        public_ip: annotation("public-ip").and_then(|text| Address::parse(text)),
        overwritten: annotation("public-ip-overwrite").is_some(),
        backend: annotation("backend-type").cloned(),
        vtep_mac: data.and_then(|data| Some(data.get("VtepMAC")?.as_str()?.to_ascii_lowercase())),
    };
    (record.public_ip.is_some() || record.vtep_mac.is_some()).then_some(record)
}

pub fn add_on_records(store: &Store) -> Vec<Fact> {
    let listed: HashSet<_> = store.each::<CalicoNode>().map(|(node, _)| &node.name).collect();
    let mut facts = Vec::new();
    for (node, fact) in store.each::<Node>() {
        let Some(annotations) = &node.annotations else { continue };
        let on_node = || fact.scope.node.clone();
        let calico = calico(&node.name, annotations).filter(|_| !listed.contains(&node.name));
        facts.extend(calico.map(|body| drawn_from(fact, "annotations", on_node(), body)));
        let flannel = flannel(&node.name, annotations);
        facts.extend(flannel.map(|body| drawn_from(fact, "annotations", on_node(), body)));
    }
    facts
}

#[cfg(test)]
mod tests {
    use super::super::testing::{cidr, derived, ip};
    use super::*;

    const NODE: &str = r#"apiVersion: v1
kind: Node
metadata:
  name: fir-1
  annotations:
    flannel.alpha.coreos.com/backend-data: '{"VNI":1,"VtepMAC":"0A:00:00:00:00:07"}'
    flannel.alpha.coreos.com/public-ip: 10.6.1.3
    projectcalico.org/IPv4Address: 10.6.1.3/24
"#;

    #[test]
    fn annotations_become_records() {
        let outputs = [("", "kubectl get node fir-1 -o yaml", NODE)];
        let flannel = &derived::<FlannelNode>(&outputs)[0];
        assert_eq!(
            (flannel.public_ip, flannel.vtep_mac.as_deref()),
            (Some(ip("10.6.1.3")), Some("0a:00:00:00:00:07"))
        );
        assert_eq!(derived::<CalicoNode>(&outputs)[0].cidr, Some(cidr("10.6.1.3/24")));
    }
}
