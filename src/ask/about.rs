//! Which facts and lines are about the thing that somebody names.

use std::collections::{BTreeSet, HashSet};

use arcstr::ArcStr;

use super::nearest::nearest;
use super::{Case, Remarks};
use crate::derive::workload_stem;
use crate::facts::kinds::juju::Unit;
use crate::facts::kinds::kubernetes::Object;
use crate::facts::kinds::relations::Backend;
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Fact, Scope, Store, object_parts};
use crate::parse::kind_named;
use crate::timeline::source_of;

/// Things with a name that are no objects of the Kubernetes API.
const OTHER_KINDS: [&str; 5] = ["unit", "application", "container", "package", "certificate"];

/// `kind/namespace/name` with any of its first parts left out.
#[derive(Debug, Clone, PartialEq)]
pub struct Name {
    /// In the singular and in lower case.
    pub kind: Option<String>,
    pub namespace: Option<String>,
    pub name: String,
}

/// The kind that `po`, `Pods` or `deployment.apps` stands for.
pub fn kind_of(word: &str, store: &Store) -> Option<String> {
    let word = word.to_ascii_lowercase();
    let declared =
        || store.schemas.declarations().iter().find_map(|own| own.spec.from.kind_named(&word));
    let seen = store.each::<Object>().map(|(own, _)| &*own.kind).chain(OTHER_KINDS);
    let kind = kind_named(&word)
        .or_else(declared)
        .or_else(|| { seen }.find(|own| is_word_for(&word, own)));
    kind.map(str::to_ascii_lowercase)
}

/// Whether a word in lower case is a kind's singular or plural, perhaps with its API group.
pub fn is_word_for(word: &str, kind: &str) -> bool {
    let word = word.split('.').next().unwrap_or(word);
    let singulars = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    singulars.into_iter().flatten().any(|own| kind.eq_ignore_ascii_case(own))
        || (word.strip_suffix("ies").zip(kind.strip_suffix('y')))
            .is_some_and(|(own, stem)| stem.eq_ignore_ascii_case(own))
}

impl Name {
    pub fn parse(text: &str, store: &Store) -> Self {
        let text = text.trim().trim_end_matches('/');
        let (first, rest) = text.split_once('/').unwrap_or(("", text));
        let kind = kind_of(first, store)
            .or_else(|| rest.contains('/').then(|| first.to_ascii_lowercase()));
        let (namespace, name) = match (kind.as_deref(), rest.split_once('/')) {
            (Some("unit"), _) => (None, rest),
            (Some(_), Some((namespace, name))) => (Some(namespace), name),
            // A charm's unit.
            (None, _) if rest.parse::<u32>().is_ok() => (None, text),
            (None, _) => (Some(first).filter(|own| !own.is_empty()), rest),
            (Some(_), None) => (None, rest),
        };
        let name = name.strip_suffix(".service").unwrap_or(name).to_owned();
        Self { kind, namespace: namespace.map(str::to_owned), name }
    }

    /// An unknown namespace may be any.
    pub fn is(&self, object: &str) -> bool {
        let (kind, namespace, name) = object_parts(object);
        name == self.name && self.may_be(kind) && self.may_be_in(namespace)
    }

    fn may_be(&self, kind: &str) -> bool {
        self.kind.as_deref().is_none_or(|own| own == kind)
    }

    pub fn may_be_in(&self, namespace: Option<&str>) -> bool {
        self.namespace.as_deref().zip(namespace).is_none_or(|(own, other)| own == other)
    }

    fn covers(&self, scope: &Scope, object: Option<&str>) -> bool {
        let is_named = |part: &Option<ArcStr>| part.as_deref() == Some(&self.name);
        let is_program = is_named(&scope.component) || is_named(&scope.unit);
        let application = scope.unit.as_deref().and_then(|unit| Some(unit.split_once('/')?.0));
        // Pods that are gone, and ReplicaSets, are known by their names alone.
        let is_offspring = || {
            let revision = object.map(object_parts).filter(|(kind, ..)| *kind == "replicaset");
            let revision = revision.and_then(|(.., name)| Some(name.rsplit_once('-')?.0));
            revision == Some(&self.name)
                || scope.pod.as_deref().map(workload_stem) == Some(&self.name)
        };
        let is_part = match self.kind.as_deref() {
            None => {
                is_program
                    || application == Some(&self.name)
                    || [&scope.pod, &scope.container, &scope.node].into_iter().any(is_named)
                    || is_offspring()
            }
            Some("pod") => is_named(&scope.pod),
            Some("container") => is_named(&scope.container),
            Some("node") => is_named(&scope.node),
            Some("namespace") => is_named(&scope.namespace),
            Some("unit") => is_program,
            Some("application") => application == Some(&self.name),
            Some("deployment" | "daemonset" | "job") => is_offspring(),
            Some(_) => false,
        };
        (is_part && self.may_be_in(scope.namespace.as_deref()))
            || object.is_some_and(|own| self.is(own))
    }
}

/// Things that were named, with the pods that belong to them.
pub struct About {
    pub names: Vec<Name>,
    /// As `pod/namespace/name`.
    pub pods: HashSet<String>,
}

impl About {
    /// A finding's id stands for the objects at fault, or else its nodes.
    pub fn new(text: &str, case: &Case) -> Self {
        let store = &case.store;
        let named = match case.findings().find(|own| own.id == text) {
            Some(own) if own.subjects.is_empty() => {
                own.nodes.iter().map(|node| format!("node/{node}")).collect()
            }
            Some(own) => own.subjects.clone(),
            None => vec![text.to_owned()],
        };
        Self::of(named.iter().map(|own| Name::parse(own, store)).collect(), store)
    }

    pub fn of(names: Vec<Name>, store: &Store) -> Self {
        let is_named = |object: &str| names.iter().any(|own| own.is(object));
        let units = store.each::<Unit>().filter(|(unit, _)| {
            is_named(&format!("unit/{}", unit.name))
                || is_named(&format!("application/{}", unit.application))
        });
        let addresses: Vec<_> = units.filter_map(|(unit, _)| unit.address?.ip()).collect();
        let owned = store.each::<Pod>().filter(|(pod, _)| {
            let ip = pod.ip.and_then(|own| own.ip()).filter(|_| pod.host_network != Some(true));
            pod.workload.as_deref().is_some_and(is_named)
                || ip.is_some_and(|own| addresses.contains(&own))
        });
        let behind = store
            .each::<Backend>()
            .filter(|(own, fact)| is_named(&fact.scope.object_name("service", &own.service)));
        let facts = owned.map(|(_, fact)| fact).chain(behind.map(|(_, fact)| fact));
        let pods = facts.filter_map(|fact| crate::rules::pod_subject(&fact.scope)).collect();
        Self { names, pods }
    }

    pub fn covers(&self, scope: &Scope, object: Option<&str>) -> bool {
        self.names.iter().any(|own| own.covers(scope, object))
            || (!self.pods.is_empty()
                && crate::rules::pod_subject(scope).is_some_and(|own| self.pods.contains(&own)))
    }

    /// `None` if the input tells of it.
    pub fn unknown(&self, text: &str, store: &Store) -> Option<Remarks> {
        let is_covered = |fact: &Fact| self.covers(&fact.scope, store.object_of(fact).as_deref());
        if store.all().any(is_covered) {
            return None;
        }
        let mut remarks = Remarks::saying(format!("The input tells of nothing called `{text}`."));
        remarks.suggest(nearest(text, all_names(store).iter().map(String::as_str)));
        Some(remarks)
    }
}

/// Of objects, units and programs.
pub fn all_names(store: &Store) -> BTreeSet<String> {
    let objects = store.of_kind("k8s.object").iter().chain(store.of_kind("host.service"));
    let objects = objects.filter_map(|fact| store.object_of(fact));
    let speakers = ["k8s.pod", "log.stream", <Unit as crate::facts::Kind>::SCHEMA.name]
        .map(|kind| store.of_kind(kind));
    objects
        .chain(speakers.into_iter().flatten().filter_map(|fact| source_of(&fact.scope)))
        .collect()
}
