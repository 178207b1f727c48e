//! The pod and Service ranges, as each part of the cluster has them.

use std::collections::HashSet;
use std::sync::Arc;

use super::drawn_from;
use super::settings::{self, Setting};
use crate::facts::kinds::addons::{CalicoPool, CniConfig, FlannelConfig, FlannelSubnet};
use crate::facts::kinds::cluster::Range;
use crate::facts::kinds::config::{KubeProxyConfig, KubeadmCluster};
use crate::facts::kinds::kubernetes::Node;
use crate::facts::{Cidr, Fact, Store};

/// A setting's name, the role of its range, and its source where the name alone tells.
const KEYS: &[(&str, &str, Option<&str>)] = &[
    ("pod-network-cidr", "pod", Some("kubeadm")),
    ("podSubnet", "pod", Some("kubeadm")),
    ("serviceSubnet", "service", Some("kubeadm")),
    ("cluster-cidr", "pod", None),
    ("clusterCIDR", "pod", Some("kube-proxy")),
    ("service-cidr", "service", None),
    ("service-cluster-ip-range", "service", None),
    ("kube_pods_subnet", "pod", Some("kubespray")),
    ("kube_service_addresses", "service", Some("kubespray")),
    ("cluster-pool-ipv4-cidr", "pod", Some("cilium")),
    ("cluster-pool-ipv6-cidr", "pod", Some("cilium")),
    ("clusterNetwork.cidr", "pod", Some("openshift")),
    ("serviceNetwork", "service", Some("openshift")),
    ("CALICO_IPV4POOL_CIDR", "pod", Some("calico")),
    ("IPALLOC_RANGE", "pod", Some("weave")),
];

const PROGRAMS: &[&str] = &[
    "kubeadm",
    "kube-apiserver",
    "kube-controller-manager",
    "kube-proxy",
    "kube-router",
    "k3s",
    "rke2",
    "minikube",
];

/// A range's role, itself, its source, its node, and whether it is weak.
type Identity = (&'static str, Cidr, &'static str, Option<Arc<str>>, bool);

#[derive(Default)]
struct Ranges {
    facts: Vec<Fact>,
    seen: HashSet<Identity>,
}

impl Ranges {
    fn add<'c>(
        &mut self,
        fact: &Fact,
        field: &str,
        like: Range,
        cidrs: impl IntoIterator<Item = &'c Cidr>,
    ) {
        for cidr in cidrs.into_iter().map(|cidr| cidr.net().map_or(*cidr, Cidr::from)) {
            let node = fact.scope.node.clone();
            let share_of = node.clone().filter(|_| like.role == "node-pod");
            if self.seen.insert((like.role, cidr, like.source, share_of, fact.is_current())) {
                self.facts.push(drawn_from(fact, field, node, Range { cidr, ..like.clone() }));
            }
        }
    }

    fn add_setting(&mut self, setting: &Setting) {
        let Some((_, role, source)) = KEYS.iter().find(|(key, ..)| *key == setting.key) else {
            return;
        };
        let program = PROGRAMS.iter().copied().find(|program| setting.holder.starts_with(program));
        let Some(source) = source.or(program).or(setting.is_weak().then_some("prose")) else {
            return;
        };
        let mut cidrs = Cidr::parse_list(setting.value);
        cidrs.retain(|cidr| *cidr != Cidr::host(cidr.address));
        self.add(
            setting.fact,
            setting.field,
            Range { weak: setting.is_weak(), ..range(role, source) },
            &cidrs,
        );
    }
}

fn range(role: &'static str, source: &'static str) -> Range {
    Range { role, source, ..Range::default() }
}

pub fn configured(store: &Store) -> Vec<Fact> {
    let mut found = Ranges::default();
    for (config, fact) in store.each::<KubeadmCluster>() {
        found.add(
            fact,
            "pod_subnets",
            range("pod", "kubeadm"),
            config.pod_subnets.iter().flatten(),
        );
        found.add(
            fact,
            "service_subnets",
            range("service", "kubeadm"),
            config.service_subnets.iter().flatten(),
        );
    }
    for (config, fact) in store.each::<KubeProxyConfig>() {
        found.add(
            fact,
            "cluster_cidrs",
            range("pod", "kube-proxy"),
            config.cluster_cidrs.iter().flatten(),
        );
    }
    for (node, fact) in store.each::<Node>() {
        found.add(fact, "pod_cidrs", range("node-pod", "node"), node.pod_cidrs.iter().flatten());
    }
    for (config, fact) in store.each::<FlannelConfig>() {
        found.add(fact, "network", range("pod", "flannel"), &config.network);
        found.add(fact, "ipv6_network", range("pod", "flannel"), &config.ipv6_network);
    }
    for (env, fact) in store.each::<FlannelSubnet>() {
        found.add(fact, "network", range("pod", "flannel"), &env.network);
        found.add(fact, "ipv6_network", range("pod", "flannel"), &env.ipv6_network);
        found.add(fact, "subnet", range("node-pod", "flannel"), &env.subnet);
        found.add(fact, "ipv6_subnet", range("node-pod", "flannel"), &env.ipv6_subnet);
    }
    for (pool, fact) in store.each::<CalicoPool>() {
        found.add(fact, "cidr", range("pod", "calico"), [&pool.cidr]);
    }
    for (config, fact) in store.each::<CniConfig>() {
        found.add(fact, "ranges", range("node-pod", "cni"), &config.ranges);
    }
    // Calico reads its variable once, to make the first pool.
    let has_pools = store.each::<CalicoPool>().next().is_some();
    for setting in settings::all(store)
        .iter()
        .filter(|setting| !(has_pools && setting.key == "CALICO_IPV4POOL_CIDR"))
    {
        found.add_setting(setting);
    }
    found.facts
}

#[cfg(test)]
mod tests {
    use super::super::testing::derived;
    use super::*;

    #[test]
    fn each_role_range_and_source_is_given_once() {
        let env =
            |third| format!("FLANNEL_NETWORK=10.52.0.0/16\nFLANNEL_SUBNET=10.52.{third}.1/24");
        let found = derived::<Range>(&[
            ("fir-1", "cat subnet.env", &env(1)),
            ("fir-2", "cat subnet.env", &env(2)),
            (
                "fir-1",
                "cat /etc/rancher/k3s/config.yaml",
                "cluster-cidr: 10.53.0.0/16\nservice-cidr: 10.60.0.0/16,fd60::/112",
            ),
        ]);
        let found: Vec<_> = found
            .iter()
            .map(|range| format!("{} {} {}", range.source, range.role, range.cidr))
            .collect();
        assert_eq!(
            found,
            [
                "flannel pod 10.52.0.0/16",
                "flannel node-pod 10.52.1.0/24",
                "flannel node-pod 10.52.2.0/24",
                "k3s pod 10.53.0.0/16",
                "k3s service 10.60.0.0/16",
                "k3s service fd60::/112"
            ]
        );
    }
}
