//! Which products the cluster uses.

mod signs;

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{drawn_from, fields, settings};
use crate::facts::kinds::addons::CniConfig;
use crate::facts::kinds::cluster::Uses;
use crate::facts::kinds::config::Setting;
use crate::facts::kinds::host::{Process, Service};
use crate::facts::kinds::network::{InterfaceAddress, Link, Route};
use crate::facts::kinds::paste::{Mention, Typed};
use crate::facts::kinds::workloads::Workload;
use crate::facts::products::KUBERNETES;
use crate::facts::products::spec::{FieldMeaning, SettingMeaning};
use crate::facts::{Fact, Standing, Store};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// A word or token in prose.
    Mentioned,
    /// A log, a command or a file, which may have outlived the product.
    Trace,
    /// Something that exists or runs.
    Live,
}

#[derive(Clone, Copy)]
struct Sign<'s> {
    strength: Strength,
    fact: &'s Fact,
    field: &'static str,
}

impl<'s> Sign<'s> {
    fn new(strength: Strength, fact: &'s Fact, field: &'static str) -> Self {
        Self { strength, fact, field }
    }

    fn rank(self) -> (Strength, bool) {
        (self.strength, self.fact.is_current())
    }
}

struct Signs<'s> {
    store: &'s Store,
    /// The strongest sign of each product; of equals, the first.
    best: BTreeMap<&'static str, Sign<'s>>,
}

impl<'s> Signs<'s> {
    fn note(&mut self, id: &str, further: &[String], sign: Sign<'s>) {
        further.iter().for_each(|id| self.note(id, &[], sign));
        let Some(product) = self.store.products.get(id) else { return };
        if self.best.get(id).is_none_or(|best| sign.rank() > best.rank()) {
            self.best.insert(&product.id, sign);
            product.implies.iter().for_each(|id| self.note(id, &[], sign));
        }
    }

    fn program(&mut self, name: &str, sign: Sign<'s>) {
        if let Some((product, program)) = self.store.products.of_program(name) {
            self.note(&product.id, &program.implies, sign);
        }
    }

    fn choice(&mut self, value: &str, sign: Sign<'s>) {
        if let Some((product, value)) = self.store.products.of_value(value) {
            self.note(&product.id, &value.implies, sign);
        }
    }

    fn of_hosts(&mut self) {
        let store = self.store;
        let links = store.each::<Link>().map(|(own, fact)| (&own.name, fact, "name"));
        let held =
            store.each::<InterfaceAddress>().map(|(own, fact)| (&own.device, fact, "device"));
        let routed = store.each::<Route>().map(|(own, fact)| (&own.device, fact, "device"));
        let mut seen = HashSet::default();
        for (name, fact, field) in links.chain(held).chain(routed) {
            if seen.insert((name, fact.is_current()))
                && let Some((product, device)) = store.products.of_device(name)
                && !device.shows_nothing
            {
                self.note(&product.id, &device.implies, Sign::new(Strength::Live, fact, field));
            }
        }
        for (process, fact) in store.each::<Process>() {
            let strength = if process.running { Strength::Live } else { Strength::Trace };
            self.program(&process.program, Sign::new(strength, fact, "program"));
        }
        for (unit, fact) in store.each::<Service>().filter(|(unit, _)| unit.state != "inactive") {
            self.program(&unit.name, Sign::new(Strength::Live, fact, "name"));
        }
    }

    fn of_objects(&mut self) {
        let store = self.store;
        for signs::Seen { product, sign, fact, field } in signs::seen(store) {
            let strength = if sign.leftover { Strength::Trace } else { Strength::Live };
            self.note(&product.id, &sign.implies, Sign::new(strength, fact, field));
        }
        for (workload, fact) in store.each::<Workload>() {
            self.program(&workload.name, Sign::new(Strength::Live, fact, "name"));
        }
        let is_name = |meaning| matches!(meaning, FieldMeaning::Package | FieldMeaning::Choice);
        for (field, fact, value) in fields::values(store, |field| is_name(field.meaning)) {
            let (name, sign) = (value.to_string(), Sign::new(Strength::Live, fact, field.name));
            match field.meaning {
                FieldMeaning::Package => self.program(&name, sign),
                _ => self.choice(&name, sign),
            }
        }
    }

    /// The pods and programs that any fact concerns.
    fn of_scopes(&mut self) {
        let mut seen = HashSet::default();
        for fact in self.store.all() {
            let strength =
                if fact.body.kind().starts_with("k8s.") { Strength::Live } else { Strength::Trace };
            for name in [&fact.scope.pod, &fact.scope.component].into_iter().flatten() {
                if seen.insert((name, strength == Strength::Live)) {
                    self.program(name, Sign::new(strength, fact, ""));
                }
            }
        }
    }

    fn of_configs(&mut self) {
        let store = self.store;
        for schema in store.schemas.iter() {
            let owner = match schema.name.split('.').next().unwrap_or_default() {
                "k8s" | "kubelet" | "kube_proxy" => KUBERNETES,
                owner => owner,
            };
            if let Some(fact) = store.of_kind(schema.name).first() {
                self.note(&owner.replace('_', "-"), &[], Sign::new(Strength::Trace, fact, ""));
            }
        }
        for (config, fact) in store.each::<CniConfig>() {
            for plugin in &config.plugins {
                self.choice(plugin, Sign::new(Strength::Trace, fact, "plugins"));
            }
        }
        for (setting, fact) in store.each::<Setting>() {
            self.choice(setting.product, Sign::new(Strength::Trace, fact, ""));
        }
        for setting in settings::all(store) {
            if let Some((_, SettingMeaning::Choice)) = store.products.setting(&setting.key) {
                let strength =
                    if setting.is_weak() { Strength::Mentioned } else { Strength::Trace };
                self.choice(&setting.value, Sign::new(strength, setting.fact, setting.field));
            }
        }
    }

    fn of_pastes(&mut self) {
        for (typed, fact) in self.store.each::<Typed>() {
            let strength = if typed.quoted { Strength::Mentioned } else { Strength::Trace };
            for program in [&typed.program].into_iter().chain(&typed.launcher.0) {
                self.program(program, Sign::new(strength, fact, "program"));
            }
        }
        for (mention, fact) in self.store.each::<Mention>() {
            self.note(mention.product, &[], Sign::new(Strength::Mentioned, fact, "product"));
        }
    }
}

pub fn in_use(store: &Store) -> Vec<Fact> {
    let mut signs = Signs { store, best: BTreeMap::new() };
    signs.of_hosts();
    signs.of_objects();
    signs.of_scopes();
    signs.of_configs();
    signs.of_pastes();
    let role_of = |name| store.products.get(name).map_or("", |product| &product.role);
    for (name, sign) in signs.best.clone() {
        if matches!(role_of(name), "distribution" | "proxy") {
            signs.note(KUBERNETES, &[], sign);
        }
    }
    let fact = |(name, sign): (&'static str, Sign)| {
        let uses = Uses {
            name,
            role: role_of(name),
            mentioned_only: sign.strength == Strength::Mentioned,
            live: sign.strength == Strength::Live,
        };
        // An old log line still shows what is installed.
        Fact { standing: Standing::Current, ..drawn_from(sign.fact, sign.field, None, uses) }
    };
    signs.best.into_iter().map(fact).collect()
}

#[cfg(test)]
mod tests {
    use super::super::testing::derived;
    use super::*;

    fn used(command: &str, text: &str) -> Vec<&'static str> {
        derived::<Uses>(&[("fir-1", command, text)]).iter().map(|uses| uses.name).collect()
    }

    #[test]
    fn flannel_is_vxlan_only_where_something_says_so() {
        assert_eq!(used("cat subnet.env", "FLANNEL_MTU=1450"), ["flannel"]);
        assert_eq!(
            used("ip route", "10.52.2.0/24 via 10.52.2.0 dev flannel.1 onlink"),
            ["flannel", "vxlan"]
        );
    }

    #[test]
    fn an_idle_tunnel_device_shows_nothing() {
        assert!(
            used("ip link", "3: tunl0@NONE: <NOARP> mtu 1480 qdisc noop state DOWN").is_empty()
        );
        assert_eq!(
            used("ip route", "10.52.2.0/26 via 10.6.1.4 dev tunl0 proto bird onlink"),
            ["calico", "ipip"]
        );
    }

    #[test]
    fn a_nodes_version_names_its_distribution() {
        let nodes = "NAME STATUS ROLES AGE VERSION\nfir-1 Ready <none> 2d v1.27.3+k3s1";
        assert_eq!(used("kubectl get nodes", nodes), ["k3s", "kubernetes"]);
    }

    #[test]
    fn a_distribution_implies_kubernetes() {
        assert_eq!(
            used("cat /etc/rancher/k3s/config.yaml", "flannel-backend: host-gw"),
            ["k3s", "kubernetes", "unencapsulated"]
        );
    }
}
