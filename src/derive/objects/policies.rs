//! The NetworkPolicies that select each pod, and what they leave open.

use std::collections::{BTreeMap, BTreeSet};

use super::selection::LabelIndex;
use super::{Named, current};
use crate::facts::kinds::relations::Isolation;
use crate::facts::kinds::resources::{Policy, PolicyRule};
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Fact, Labels, Store};

const DNS_PORT: u16 = 53;

pub fn isolate(store: &Store) -> Vec<Fact> {
    if current::<Policy>(store).next().is_none() {
        return Vec::new();
    }
    let pods = LabelIndex::of_pods(store);
    let rules = Named::<PolicyRule>::new(store, |rule| &rule.policy);
    let mut selected: BTreeMap<_, (&Fact, Vec<(&Policy, &Fact)>)> = BTreeMap::new();
    for (policy, fact) in current::<Policy>(store) {
        let Some(selector) = &policy.pod_selector else { continue };
        let terms = terms(selector);
        let equalities: Labels = terms
            .iter()
            .filter_map(|term| term.split_once('='))
            .map(|(key, value)| (key.to_owned(), value.to_owned()))
            .collect();
        for pod in pods.matching(&equalities, &fact.scope.namespace) {
            let is_on_host =
                pod.fact.get::<Pod>().is_some_and(|pod| pod.host_network == Some(true));
            if !is_on_host && terms.iter().all(|term| holds(term, pod.labels)) {
                let key = (&pod.fact.scope.namespace, &pod.fact.scope.pod);
                selected.entry(key).or_insert((pod.fact, Vec::new())).1.push((policy, fact));
            }
        }
    }
    let isolations = selected.values().flat_map(|(pod, policies)| {
        ["ingress", "egress"].map(|direction| isolation(pod, policies, direction, &rules))
    });
    isolations.flatten().collect()
}

/// `None` too if a policy was seen only in a table, as it might allow anything.
fn isolation(
    pod: &Fact,
    policies: &[(&Policy, &Fact)],
    direction: &'static str,
    rules: &Named<PolicyRule>,
) -> Option<Fact> {
    let mut restricting = Vec::new();
    for &(policy, fact) in policies {
        if policy.directions.as_ref()?.iter().any(|own| own == direction) {
            restricting.push((policy, fact));
        }
    }
    let all_rules = restricting
        .iter()
        .flat_map(|(policy, fact)| rules.get(&policy.name, &fact.scope.namespace));
    let allowed: Vec<_> =
        all_rules.map(|(rule, _)| rule).filter(|rule| rule.direction == direction).collect();
    let all_ports = allowed.iter().any(|rule| rule.ports.is_empty());
    let ports: BTreeSet<&String> = allowed.iter().flat_map(|rule| &rule.ports).collect();
    let mut fact = restricting.first()?.1.derive(Isolation {
        direction,
        workload: pod.get::<Pod>()?.workload.clone(),
        policies: restricting.iter().map(|(policy, _)| policy.name.clone()).collect(),
        denies_all: allowed.is_empty(),
        all_ports,
        allows_dns: all_ports || ports.iter().any(|port| could_be_dns(port)),
        ports: ports.into_iter().cloned().collect(),
    });
    fact.scope = pod.scope.share();
    Some(fact)
}

fn could_be_dns(port: &str) -> bool {
    port.strip_suffix("/UDP").is_some_and(|range| {
        let (low, high) = range.split_once('-').unwrap_or((range, range));
        low.parse()
            .ok()
            .zip(high.parse().ok())
            .is_none_or(|(low, high): (u16, u16)| (low..=high).contains(&DNS_PORT))
    })
}

/// Splits a selector at the commas that are not in brackets.
fn terms(selector: &str) -> Vec<&str> {
    let mut in_brackets = false;
    let terms = selector.split(|c| {
        in_brackets = c == '(' || (in_brackets && c != ')');
        c == ',' && !in_brackets
    });
    terms.map(str::trim).filter(|term| !term.is_empty()).collect()
}

fn holds(term: &str, labels: &Labels) -> bool {
    let is_among = |key: &str, values: &str| {
        labels
            .get(key)
            .is_some_and(|own| values.trim_matches(['(', ')']).split(',').any(|value| value == own))
    };
    if let Some((key, values)) = term.split_once('=').or(term.split_once(" in ")) {
        is_among(key, values)
    } else if let Some((key, values)) = term.split_once(" notin ") {
        !is_among(key, values)
    } else {
        labels.contains_key(term.trim_start_matches('!')) != term.starts_with('!')
    }
}
