//! What a finding takes down: nodes, the workloads of the pods that fail with it, and their Services.
//!
//! Only what the state shows to be unwell is named. A fault that leaves every pod ready, as most
//! faults of the network do, affects no more than the nodes on which replayed packets die.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::observed::{Found, Observations};
use crate::facts::kinds::firewall::Flow;
use crate::facts::kinds::juju::Unit;
use crate::facts::kinds::kubernetes::{Endpoints, Node, NodeCondition};
use crate::facts::kinds::relations::{Backend, Selection};
use crate::facts::kinds::workloads::{Pod, Workload};
use crate::facts::{Fact, Store};
use crate::rules::{Match, pod_subject};

/// A node, workload, Service or unit that suffers from a finding.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Affected {
    /// As `kind/namespace/name`.
    pub object: String,
    /// Whether none of it works, as opposed to only some replicas or connections.
    pub down: bool,
    /// As in `0 of 2 ready`.
    pub condition: String,
    /// Its pods that fail with the finding.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pods: Vec<String>,
}

type Held<'a, K> = (&'a K, &'a Fact);

/// The state of the cluster, indexed for all findings.
pub struct Estate<'a> {
    store: &'a Store,
    /// The pods that do not work, by their own names, their workloads' and their nodes'.
    failing: HashMap<String, Vec<Held<'a, Pod>>>,
    /// How many pods of each workload work, and how many there are.
    tallies: HashMap<&'a str, (u32, u32)>,
    workloads: HashMap<&'a str, &'a Workload>,
    /// By pod.
    services: HashMap<String, Vec<String>>,
    /// Each Service's ready backends.
    backends: HashMap<String, usize>,
}

impl<'a> Estate<'a> {
    pub fn new(store: &'a Store) -> Self {
        let (failing, tallies, workloads, services, backends) = Default::default();
        let mut estate = Self { store, failing, tallies, workloads, services, backends };
        let silent =
            store.each::<Node>().filter(|(node, _)| node.ready.as_deref() == Some("Unknown"));
        let silent: BTreeSet<_> = silent.map(|(node, _)| &*node.name).collect();
        for (pod, fact) in current::<Pod>(store).filter(|(pod, _)| !pod.is_done()) {
            let node = fact.scope.node.as_deref();
            // A lost node's pods keep the last status that it reported.
            let fails = pod.ready == Some(false) || node.is_some_and(|own| silent.contains(own));
            if let Some(workload) = &pod.workload {
                let (ready, all) = estate.tallies.entry(workload).or_default();
                (*ready, *all) = (*ready + u32::from(!fails), *all + 1);
            }
            if fails {
                let names = [
                    pod_subject(&fact.scope),
                    pod.workload.as_deref().map(str::to_owned),
                    node.map(|own| format!("node/{own}")),
                ];
                for name in names.into_iter().flatten() {
                    estate.failing.entry(name).or_default().push((pod, fact));
                }
            }
        }
        let tops = current::<Workload>(store).filter(|(own, _)| own.kind != "ReplicaSet");
        estate.workloads.extend(tops.filter_map(|(own, _)| Some((own.workload.as_deref()?, own))));
        let service = |name: &str, fact: &Fact| fact.scope.object_name("service", name);
        for (backend, fact) in current::<Backend>(store) {
            if let Some(pod) =
                pod_subject(&fact.scope).filter(|own| estate.failing.contains_key(own))
            {
                estate.services.entry(pod).or_default().push(service(&backend.service, fact));
            }
        }
        let listed = current::<Endpoints>(store)
            .map(|(own, fact)| (service(&own.service, fact), own.ready.len()));
        let selected = current::<Selection>(store)
            .filter_map(|(own, fact)| Some((service(&own.service, fact), own.ready? as usize)));
        estate.backends.extend(listed.chain(selected));
        estate
    }

    /// Those that are down first.
    pub fn impact(&self, found: &Found, seen: &Observations) -> Vec<Affected> {
        let below = found.below.iter().flat_map(|(place, matches)| {
            matches.iter().map(|own| &seen.found[*place].matches[*own])
        });
        let matches: Vec<&Match> = found.best().chain(below).collect();
        let mut all: BTreeMap<String, Affected> = BTreeMap::new();
        let mut names: BTreeSet<String> = BTreeSet::new();
        for found in &matches {
            // To be named is not to be down, so a node counts by its own state alone.
            names.extend(found.subjects.iter().filter(|own| !own.starts_with("node/")).cloned());
            names.extend(pod_subject(found.scope()));
            for own in found.facts().filter_map(|fact| self.shown_by(fact)) {
                names.extend(own.down.then(|| own.object.clone()));
                if own.down || !all.contains_key(&own.object) {
                    all.insert(own.object.clone(), own);
                }
            }
        }
        for &(pod, fact) in names.iter().filter_map(|name| self.failing.get(name)).flatten() {
            let own = fact.scope.object_name("pod", &pod.name);
            let services = self.services.get(&own).into_iter().flatten();
            let mut hit: Vec<_> = services.filter_map(|name| self.service(name)).collect();
            // What is being deleted is no longer missed once its place is filled.
            let is_leaving = pod.deleting == Some(true);
            hit.retain(|own| own.down || !is_leaving);
            hit.extend(self.workload(pod, fact, &own));
            for hit in hit {
                let is_pod = hit.object == own;
                let pods = &mut all.entry(hit.object.clone()).or_insert(hit).pods;
                pods.extend((!is_pod).then(|| pod.name.to_string()));
            }
        }
        for empty in names.iter().filter_map(|name| self.service(name)).filter(|own| own.down) {
            all.entry(empty.object.clone()).or_insert(empty);
        }
        let mut all: Vec<_> = all.into_values().collect();
        for own in &mut all {
            own.pods.sort_unstable();
            own.pods.dedup();
        }
        all.sort_by_key(|own| {
            (!own.down, !own.object.starts_with("node/"), own.object.starts_with("service/"))
        });
        all
    }

    /// A node or unit that the fact itself shows to be unwell.
    fn shown_by(&self, fact: &Fact) -> Option<Affected> {
        let node = || Some(format!("node/{}", fact.scope.node.as_ref()?));
        if let Some(flow) = fact.get::<Flow>().filter(|own| own.verdict != "delivered") {
            return Some(affected(node()?, false, format!("{} traffic dies here", flow.purpose)));
        }
        if let Some(status) = fact.get::<Unit>().and_then(|own| own.workload.clone()) {
            return (status != "active")
                .then(|| Some(affected(self.store.object_of(fact)?, true, status)))?;
        }
        let condition = fact.get::<NodeCondition>().filter(|own| own.condition == "Ready");
        let ready =
            condition.map(|own| &own.status).or_else(|| fact.get::<Node>()?.ready.as_ref())?;
        (ready != "True").then(|| Some(affected(node()?, true, "not ready".to_owned())))?
    }

    fn workload(&self, pod: &Pod, fact: &Fact, own: &str) -> Option<Affected> {
        let is_leaving = pod.deleting == Some(true);
        // Its owner may have been deleted with it.
        let may_be_gone = |name: &str| is_leaving && !self.workloads.contains_key(name);
        let Some(name) = pod.workload.as_deref().filter(|name| *name != own && !may_be_gone(name))
        else {
            let status = pod.status.as_deref().filter(|status| *status != "Running");
            return Some(affected(own.to_owned(), true, status.unwrap_or("not ready").to_owned()));
        };
        let stated = self.workloads.get(name).and_then(|own| own.ready.zip(own.desired));
        let is_listed = || self.store.coverage.iter().any(|record| record.would_hold(fact));
        let (ready, all) = self.tallies.get(name).copied().unwrap_or_default();
        let (down, condition) = match stated {
            Some((ready, wanted)) if ready >= wanted && is_leaving => return None,
            Some((ready, wanted)) if ready >= wanted => {
                (false, format!("{ready} of {wanted} ready, and more that fail"))
            }
            Some((ready, wanted)) => (ready == 0, format!("{ready} of {wanted} ready")),
            None if ready > 0 || is_listed() => (ready == 0, format!("{ready} of {all} ready")),
            None => (false, "none of the pods shown is ready".to_owned()),
        };
        Some(affected(name.to_owned(), down, condition))
    }

    fn service(&self, name: &str) -> Option<Affected> {
        let condition = match self.backends.get(name)? {
            0 => "no ready backend".to_owned(),
            1 => "1 ready backend".to_owned(),
            count => format!("{count} ready backends"),
        };
        Some(affected(name.to_owned(), self.backends[name] == 0, condition))
    }
}

fn affected(object: String, down: bool, condition: String) -> Affected {
    Affected { object, down, condition, pods: Vec::new() }
}

fn current<K: crate::facts::Kind>(store: &Store) -> impl Iterator<Item = Held<'_, K>> {
    store.each().filter(|(_, fact)| fact.is_current())
}
