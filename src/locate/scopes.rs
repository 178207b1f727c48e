//! Corrects what one file gave, with what became known only after it was read.

use std::collections::BTreeMap;

use arcstr::ArcStr;

use crate::facts::kinds::workloads::Pod;
use crate::facts::{Completeness, Home, Schema, Schemas, Scope, Store};

pub fn limit(store: &mut Store, completeness: Completeness) {
    let coverage = store.coverage.iter_mut().map(|record| &mut record.completeness);
    let artifacts = store.artifacts.iter_mut().map(|record| &mut record.completeness);
    coverage.chain(artifacts).for_each(|own| *own = completeness.min(*own));
}

/// Gives a node to everything that lives on one and has none.
pub fn fill_node(store: &mut Store, node: &ArcStr, schemas: &Schemas) {
    let is_on_node =
        |schema: Option<&Schema>| schema.is_none_or(|schema| schema.home == Home::Node);
    let fill = |own: &mut Option<ArcStr>| *own = own.take().or_else(|| Some(node.clone()));
    for fact in
        store.all_mut().filter(|own| own.scope.node.is_none() && is_on_node(own.body.schema()))
    {
        fact.scope.node = Some(node.clone());
    }
    for record in store.coverage.iter_mut().filter(|record| is_on_node(schemas.get(record.kind))) {
        fill(&mut record.node);
    }
    store.artifacts.iter_mut().for_each(|record| fill(&mut record.node));
}

/// Fills in whose log it was.
pub fn fill_writer(store: &mut Store, writer: &Scope) {
    store.change_scopes(|own| {
        let mut scope = own.clone();
        // A message about another pod keeps that pod, and is not about this container.
        if scope.pod.is_none() || scope.pod == writer.pod {
            scope.pod.clone_from(&writer.pod);
            scope.namespace = scope.namespace.or_else(|| writer.namespace.clone());
            scope.container = scope.container.or_else(|| writer.container.clone());
        }
        scope.unit = scope.unit.or_else(|| writer.unit.clone());
        scope.component = scope.component.or_else(|| writer.component.clone());
        Some(scope)
    });
}

/// The pods of a bundle, for undoing names that join a pod's name to others with `-`.
#[derive(Default)]
pub struct Pods(BTreeMap<String, Scope>);

impl Pods {
    pub fn learn(&mut self, store: &Store) {
        for (pod, fact) in store.each::<Pod>() {
            let namespace = fact.scope.namespace.clone();
            let scope = Scope { namespace, pod: Some(pod.name.clone()), ..Scope::default() };
            if let Some(namespace) = &scope.namespace {
                self.0.insert(format!("{namespace}-{}", pod.name), scope.clone());
            }
            self.0.insert(pod.name.to_string(), scope);
        }
    }

    /// Reads `CONTAINER-ID` where the pod is known; else `NAMESPACE-POD` or `POD-CONTAINER-TIME`.
    pub fn writer(&self, label: &str, known: &Scope) -> Scope {
        let in_container = |scope: Scope, container: &str| {
            let container = Some(container).filter(|name| !name.is_empty()).map(ArcStr::from);
            Scope { component: container.clone(), container, ..scope }
        };
        if known.pod.is_some() {
            return in_container(
                known.clone(),
                label.rsplit_once('-').map_or(label, |(name, _)| name),
            );
        }
        let label = without_time(label);
        let ends =
            std::iter::once(label.len()).chain(label.rmatch_indices('-').map(|(dash, _)| dash));
        let listed =
            ends.into_iter().find_map(|end| Some((self.0.get(&label[..end])?, &label[end..])));
        if let Some((scope, rest)) = listed {
            return in_container(scope.clone(), rest.trim_start_matches('-'));
        }
        match label.split_once("-system-") {
            Some((stem, pod)) => Scope {
                namespace: Some(format!("{stem}-system").into()),
                pod: Some(pod.into()),
                ..Scope::default()
            },
            None => Scope::default(),
        }
    }
}

/// Takes off `-YYYYMMDD-HHMMSS` and what follows.
fn without_time(label: &str) -> &str {
    let is_date = |text: &str| text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit());
    let mut dashes = label.rmatch_indices("-20").map(|(dash, _)| dash);
    let date = dashes.find(|&dash| label[dash + 1..].split('-').next().is_some_and(is_date));
    &label[..date.unwrap_or(label.len())]
}
