//! kubeadm's configuration, from v1alpha to v1beta4.

use super::text::{cite_alone, url_address};
use super::tree::{Reader, arguments, read_objects, strings, yaml_extent};
use crate::facts::kinds::config::{KubeadmCluster, KubeadmNode};
use crate::facts::{Address, Completeness, Labels, Version};
use crate::parse::document::Node;
use crate::parse::{Format, Sink};

pub const FORMAT: Format = Format {
    name: "kubeadm config",
    printed_by: |command| {
        matches!(command.file(), Some("ClusterConfiguration" | "MasterConfiguration"))
            || (command.program == "kubeadm" && command.has("config") && command.has("view"))
    },
    claims: |lines| {
        yaml_extent(
            lines,
            &[
                "apiVersion",
                "kind",
                "networking",
                "apiServer",
                "controlPlaneEndpoint",
                "kubernetesVersion",
            ],
            &[
                "apiVersion: kubeadm.k8s.io",
                "kind: ClusterConfiguration",
                "kind: InitConfiguration",
                "kind: JoinConfiguration",
            ],
        )
        .max(yaml_extent(
            lines,
            &["networking", "apiServer"],
            &["podSubnet:", "serviceSubnet:", "certSANs:"],
        ))
    },
    parse: |lines, sink| read_objects(lines, sink, cluster),
};

/// Keys that people put in the wrong place, each with the places where some version reads it.
const HOMES: &[(&str, &[&str])] = &[
    ("podSubnet", &["networking.podSubnet"]),
    ("serviceSubnet", &["networking.serviceSubnet"]),
    ("dnsDomain", &["networking.dnsDomain"]),
    ("certSANs", &["apiServer.certSANs"]),
    ("apiServerCertSANs", &["apiServerCertSANs"]),
    ("controlPlaneEndpoint", &["controlPlaneEndpoint", "api.controlPlaneEndpoint"]),
];

fn api_version(node: &Node) -> Option<String> {
    node.text_at("apiVersion")?.rsplit('/').next().map(str::to_owned)
}

pub fn cluster(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    // A pasted document that has `networking` shows all of that section.
    let was_whole = reader.whole;
    reader.whole |= node.get("kind").is_some()
        && node.at("networking.serviceSubnet").is_some()
        && sink.completeness() == Completeness::Complete;
    let pod_subnets = reader.ranges("pod_subnets", "networking.podSubnet");
    if let Some(networking) = node.get("networking") {
        reader.cite("pod_subnets", networking.line);
    }
    reader.whole = was_whole;
    let endpoint = reader.text("endpoint", "controlPlaneEndpoint");
    let mut args = |field, paths: [&str; 2]| -> Labels {
        let Some(found) = paths.iter().find_map(|path| node.at(path)) else { return Labels::new() };
        reader.cite(field, found.line);
        arguments(found)
    };
    let api_server_args = args("api_server_args", ["apiServer.extraArgs", "apiServerExtraArgs"]);
    let controller_manager_args = args(
        "controller_manager_args",
        ["controllerManager.extraArgs", "controllerManagerExtraArgs"],
    );
    let etcd_args = args("etcd_args", ["etcd.local.extraArgs", "etcd.extraArgs"]);
    let mut misplaced = Vec::new();
    for (key, homes) in HOMES {
        let is_home = homes.iter().any(|path| node.at(path).is_some());
        if let Some(found) =
            node.find(key).filter(|_| !is_home && !reader.flat && node.get("kind").is_some())
        {
            reader.cite("misplaced", found.line);
            misplaced.push(key.to_string());
        }
    }
    let body = KubeadmCluster {
        api_version: api_version(node),
        kubernetes_version: reader
            .text("kubernetes_version", "kubernetesVersion")
            .and_then(|text| Version::parse(&text)),
        pod_subnets,
        service_subnets: reader.ranges("service_subnets", "networking.serviceSubnet"),
        dns_domain: reader.text("dns_domain", "networking.dnsDomain"),
        endpoint_ip: endpoint.as_deref().and_then(url_address),
        endpoint: endpoint.or(reader.unset(String::new())),
        cert_sans: reader
            .list("cert_sans", "apiServer.certSANs")
            .or_else(|| node.get("apiServerCertSANs").map(strings))
            .or(reader.unset(Vec::new())),
        image_repository: reader.text("image_repository", "imageRepository"),
        external_etcd: reader
            .list("external_etcd", "etcd.external.endpoints")
            .or(reader.unset(Vec::new())),
        api_server_args,
        controller_manager_args,
        etcd_args,
        misplaced,
    };
    cite_alone(reader.add("", body, sink));
}

pub fn node(action: &'static str, node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let advertised = node.find("advertiseAddress");
    if let Some(advertised) = advertised {
        reader.cite("advertise_address", advertised.line);
    }
    let body = KubeadmNode {
        action,
        api_version: api_version(node),
        advertise_address: advertised.and_then(|node| Address::parse(node.text()?)),
        name: reader.text("name", "nodeRegistration.name"),
        cri_socket: reader.text("cri_socket", "nodeRegistration.criSocket"),
        endpoint: reader.text("endpoint", "discovery.bootstrapToken.apiServerEndpoint"),
        kubelet_args: reader
            .node("kubelet_args", "nodeRegistration.kubeletExtraArgs")
            .map(arguments)
            .unwrap_or_default(),
    };
    cite_alone(reader.add("", body, sink));
}

#[cfg(test)]
mod tests {
    use super::super::testing::{cidr, claimed, ip, read};
    use super::*;

    const HEAD: &str = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n";

    fn cluster(text: &str) -> KubeadmCluster {
        read::<KubeadmCluster>("cat ClusterConfiguration", text).remove(0)
    }

    #[test]
    fn a_pod_subnet_is_absent_only_from_a_whole_document() {
        let networking = "networking:\n  serviceSubnet: 10.60.0.0/16\n";
        assert_eq!(cluster(&format!("{HEAD}{networking}")).pod_subnets, Some(Vec::new()));
        assert_eq!(cluster(networking).pod_subnets, None);
        assert_eq!(cluster(&format!("{HEAD}{networking}  ...\n")).pod_subnets, None);
        assert_eq!(cluster(&format!("{HEAD}{networking}  podSubnet: $PODS\n")).pod_subnets, None);
        assert_eq!(claimed(&FORMAT, &format!("{networking}Logs:")), 2);
    }

    #[test]
    fn lost_indentation_is_not_a_misplaced_key() {
        let flat = cluster(&format!("{HEAD}networking:\npodSubnet: 10.52.0.0/16,fd52::/48\n"));
        assert_eq!(flat.pod_subnets, Some(vec![cidr("10.52.0.0/16"), cidr("fd52::/48")]));
        assert!(flat.misplaced.is_empty());
        let wrong = cluster(&format!("{HEAD}apiServer:\n  podSubnet: 10.52.0.0/16\n"));
        assert_eq!(
            (wrong.pod_subnets, wrong.misplaced),
            (Some(Vec::new()), vec!["podSubnet".to_owned()])
        );
    }

    #[test]
    fn extra_arguments_are_maps_or_lists_in_any_document() {
        let text = format!(
            "{HEAD}controllerManager:\n  extraArgs:\n  - name: node-cidr-mask-size\n    value: \"25\"\n---\n\
             apiVersion: kubeadm.k8s.io/v1beta2\nkind: InitConfiguration\nlocalAPIEndpoint:\n  advertiseAddress: 10.6.1.3\n\
             nodeRegistration:\n  kubeletExtraArgs:\n    node-ip: 10.6.1.3\n"
        );
        assert_eq!(cluster(&text).controller_manager_args[&"node-cidr-mask-size".to_owned()], "25");
        let node = &read::<KubeadmNode>("cat ClusterConfiguration", &text)[0];
        assert_eq!(
            (node.advertise_address, &*node.kubelet_args[&"node-ip".to_owned()]),
            (Some(ip("10.6.1.3")), "10.6.1.3")
        );
    }
}
