//! The pod and Service ranges, as each part of the cluster has them.

use arcstr::ArcStr;
use foldhash::HashSet;

use super::settings::{self, Setting};
use super::{drawn_from, fields};
use crate::facts::kinds::addons::CniConfig;
use crate::facts::kinds::cluster::Range;
use crate::facts::kinds::config::KubeProxyConfig;
use crate::facts::kinds::kubernetes::Node;
use crate::facts::products::spec::{FieldMeaning, SettingMeaning};
use crate::facts::products::{Field, KUBERNETES};
use crate::facts::{Cidr, Fact, Store, Value};

/// Kubernetes's own programs that take a range, each of which is a source by itself.
const PROGRAMS: [&str; 3] = ["kube-apiserver", "kube-controller-manager", "kube-proxy"];

/// A range's role, itself, its source, its node, and whether it is weak.
type Identity = (&'static str, Cidr, &'static str, Option<ArcStr>, bool);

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

    fn add_fields(&mut self, store: &Store, is_wanted: impl Fn(&Field) -> bool) {
        let role_of = |field: &Field| match field.meaning {
            FieldMeaning::PodRange => Some("pod"),
            FieldMeaning::ServiceRange => Some("service"),
            FieldMeaning::NodePodRange => Some("node-pod"),
            _ => None,
        };
        for (field, fact, value) in
            fields::values(store, |field| is_wanted(field) && role_of(field).is_some())
        {
            if let (Some(role), Value::Cidr(cidr)) = (role_of(&field), value) {
                self.add(fact, field.name, range(role, &field.product.id), [&cidr]);
            }
        }
    }

    fn add_setting(&mut self, store: &Store, setting: &Setting) {
        let Some((role, source)) = role_and_source(store, setting) else { return };
        let mut cidrs = Cidr::parse_list(&setting.value);
        cidrs.retain(|cidr| *cidr != Cidr::host(cidr.address));
        self.add(
            setting.fact,
            setting.field,
            Range { weak: setting.is_weak(), ..range(role, source) },
            &cidrs,
        );
    }
}

fn role_and_source(store: &Store, setting: &Setting) -> Option<(&'static str, &'static str)> {
    // Many programs take Kubernetes's own flags, so the name alone does not tell whose they are.
    let holder = || {
        let own = PROGRAMS.into_iter().find(|program| setting.holder.starts_with(program));
        let product = store.products.of_program(setting.holder).map(|(own, _)| own.id.as_str());
        own.or(product.filter(|id| *id != KUBERNETES)).or(setting.is_weak().then_some("prose"))
    };
    match (&*setting.key, store.products.setting(&setting.key)) {
        ("cluster-cidr", _) => Some(("pod", holder()?)),
        ("service-cidr" | "service-cluster-ip-range", _) => Some(("service", holder()?)),
        ("clusterCIDR", _) => Some(("pod", "kube-proxy")),
        (_, Some((product, SettingMeaning::PodRange))) => Some(("pod", &product.id)),
        (_, Some((product, SettingMeaning::ServiceRange))) => Some(("service", &product.id)),
        (_, Some((product, SettingMeaning::FirstPodRange))) => {
            let is_own = |field: &Field| {
                field.product.id == product.id && field.meaning == FieldMeaning::PodRange
            };
            fields::values(store, is_own).is_empty().then_some(("pod", &product.id))
        }
        _ => None,
    }
}

fn range(role: &'static str, source: &'static str) -> Range {
    Range { role, source, ..Range::default() }
}

pub fn configured(store: &Store) -> Vec<Fact> {
    let mut found = Ranges::default();
    found.add_fields(store, |field| field.product.role != "cni");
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
    found.add_fields(store, |field| field.product.role == "cni");
    for (config, fact) in store.each::<CniConfig>() {
        found.add(fact, "ranges", range("node-pod", "cni"), &config.ranges);
    }
    settings::all(store).iter().for_each(|setting| found.add_setting(store, setting));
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
