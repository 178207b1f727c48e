//! The versions of products.

use std::collections::HashSet;

use super::drawn_from;
use crate::facts::kinds::cluster::ProductVersion;
use crate::facts::kinds::config::KubeadmCluster;
use crate::facts::kinds::etcd::EtcdStatus;
use crate::facts::kinds::juju::{Application, Model};
use crate::facts::kinds::kubernetes::{ApiVersion, Node};
use crate::facts::kinds::paste::Mention;
use crate::facts::kinds::system::Kernel;
use crate::facts::kinds::workloads::Container;
use crate::facts::{Fact, Store, Version};

/// The product whose release an image's tag or a charm's workload version gives.
fn product_of(name: &str) -> Option<&'static str> {
    let name = name.trim_end_matches("-amd64").trim_end_matches("-arm64");
    let last = name.rsplit('/').next()?;
    Some(match last.trim_start_matches("mirrored-").trim_start_matches("hardened-") {
        "kube-apiserver"
        | "kube-proxy"
        | "hyperkube"
        | "kubernetes"
        | "kubernetes-master"
        | "kubernetes-control-plane"
        | "kubernetes-worker"
        | "k8s" => "kubernetes",
        "node" if name.ends_with("calico/node") => "calico",
        "calico" | "calico-node" => "calico",
        "flannel" | "flannelcni-flannel" | "coreos-flannel" => "flannel",
        "coredns" | "coredns-coredns" => "coredns",
        "speaker" | "controller" if name.contains("metallb") => "metallb",
        "cilium" => "cilium",
        "weave-kube" => "weave",
        "etcd" => "etcd",
        "containerd" => "containerd",
        _ => return None,
    })
}

fn of_image(image: &str) -> Option<(&'static str, Option<Version>)> {
    let (name, tag) = image.split('@').next()?.rsplit_once(':')?;
    Some((product_of(name)?, Version::parse(tag)))
}

#[derive(Default)]
struct Versions<'s> {
    facts: Vec<Fact>,
    seen: HashSet<(&'s str, Version)>,
}

impl<'s> Versions<'s> {
    fn add(&mut self, product: &'s str, version: Option<Version>, fact: &Fact, field: &str) {
        let Some(version) = version.filter(|version| self.seen.insert((product, *version))) else {
            return;
        };
        let mentioned_only = fact.get::<Mention>().is_some();
        let body = ProductVersion { product: product.to_owned(), version, mentioned_only };
        self.facts.push(drawn_from(fact, field, None, body));
    }
}

pub fn of_products(store: &Store) -> Vec<Fact> {
    let mut found = Versions::default();
    for (api, fact) in store.each::<ApiVersion>().filter(|(api, _)| api.side == "server") {
        found.add("kubernetes", Some(api.version), fact, "version");
    }
    for (node, fact) in store.each::<Node>() {
        found.add("kubernetes", node.kubelet_version, fact, "kubelet_version");
        found.add("kernel", node.kernel.as_deref().and_then(Version::parse), fact, "kernel");
        if let Some((runtime, version)) =
            node.runtime.as_ref().and_then(|text| text.split_once("://"))
        {
            found.add(runtime, Version::parse(version), fact, "runtime");
        }
    }
    for (container, fact) in store.each::<Container>() {
        if let Some((product, version)) = container.image.as_deref().and_then(of_image) {
            found.add(product, version, fact, "image");
        }
    }
    for (config, fact) in store.each::<KubeadmCluster>() {
        found.add("kubernetes", config.kubernetes_version, fact, "kubernetes_version");
    }
    for (model, fact) in store.each::<Model>() {
        found.add("juju", model.version, fact, "version");
    }
    for (application, fact) in store.each::<Application>() {
        if let Some(product) = application.charm.as_deref().and_then(product_of) {
            found.add(
                product,
                application.version.as_deref().and_then(Version::parse),
                fact,
                "version",
            );
        }
    }
    for (status, fact) in store.each::<EtcdStatus>() {
        found.add("etcd", status.version, fact, "version");
    }
    for (kernel, fact) in store.each::<Kernel>() {
        found.add("kernel", Some(kernel.version), fact, "version");
    }
    // Prose also names the versions that were tried or that worked, so it yields to output.
    let shown: HashSet<_> = found.seen.iter().map(|(product, _)| *product).collect();
    for (mention, fact) in store.each::<Mention>() {
        let follows_kubernetes = matches!(
            mention.product,
            "kubeadm" | "k3s" | "rke2" | "microk8s" | "eks" | "gke" | "aks"
        );
        let product = if follows_kubernetes { "kubernetes" } else { mention.product };
        if !shown.contains(product) {
            found.add(product, mention.version, fact, "version");
        }
    }
    found.facts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_gives_its_product_under_any_registry() {
        let read = |image| {
            of_image(image).map(|(product, version)| format!("{product} {}", version.unwrap()))
        };
        assert_eq!(
            read("hub.example:5000/calico/node:v3.27.2@sha256:00").as_deref(),
            Some("calico 3.27.2")
        );
        assert_eq!(
            read("rancher/mirrored-coredns-coredns:1.10.1").as_deref(),
            Some("coredns 1.10.1")
        );
        assert_eq!(read("library/node:20.1"), None);
        assert_eq!(read("flannel/flannel-cni-plugin:v1.4.0"), None);
    }
}
