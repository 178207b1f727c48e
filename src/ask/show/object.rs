//! One object: its row, what is wrong with it, what it is tied to, and its own text.

use std::collections::HashSet;

use super::catalog::{Catalog, Item};
use super::{Shown, kinds, manifest, related};
use crate::ask::about::{About, Name};
use crate::ask::sheet::{Row, Table};
use crate::ask::{Case, Remarks};
use crate::facts::kinds::kubernetes::{Event, Object};
use crate::facts::kinds::log::LogStream;
use crate::facts::kinds::relations::{Backend, Isolation};
use crate::facts::kinds::resources::IngressBackend;
use crate::facts::kinds::workloads::{Condition, Container, Pod, Reference, Workload};
use crate::facts::{Fact, Kind, object_parts};
use crate::report::{Finding, redact, words};
use crate::rules::{pod_subject, shell_word};

const MOST_NAMESAKES: usize = 20;

/// `None` if nothing has that name.
pub fn show(case: &Case, catalog: &Catalog, name: &Name) -> Option<Shown> {
    let items: Vec<&Item> = catalog.items.iter().filter(|item| name.is(&item.object)).collect();
    let first = *items.first()?;
    if items.iter().any(|item| item.object != first.object) {
        let mut remarks = Remarks::saying(format!("{} objects have that name.", items.len()));
        remarks.suggest(items.iter().take(MOST_NAMESAKES).map(|own| own.object.clone()).collect());
        return Some(Shown::nothing(remarks));
    }
    let (object, store) = (&*first.object, catalog.store);
    let (kind, namespace, own_name) = object_parts(object);
    let name = Name {
        kind: Some(kind.to_owned()),
        namespace: namespace.map(str::to_owned),
        name: own_name.to_owned(),
    };
    let about = About::of(vec![name.clone()], store);
    let is_meant = |own: &str| name.is(own) || about.pods.contains(own);
    let takes_it_down = |finding: &Finding| {
        let mut affected = finding
            .impact
            .iter()
            .filter(|own| kind == "pod" && object_parts(&own.object).1 == namespace);
        related::names(finding, is_meant)
            || affected.any(|own| own.pods.iter().any(|pod| pod == own_name))
    };
    let own_facts = |kind| catalog.by_object(kind).remove(object).unwrap_or_default();
    let mut tables = vec![
        kinds::objects("", kind, catalog, case, |item| item.object == object),
        related::findings(case, takes_it_down),
        conditions(&own_facts(Condition::SCHEMA.name)),
        containers(&own_facts(Container::SCHEMA.name)),
        kinds::objects("Pods", "pod", catalog, case, |item| {
            item.object != object && about.pods.contains(&item.object)
        }),
        ties(catalog, &name, &about),
    ];
    tables.push(related::events(case, |event, fact| {
        let is_owned = event.workload.as_deref() == Some(object) && event.warning;
        is_owned || case.store.object_of(fact).is_some_and(|own| name.is(&own))
    }));
    let mut shown = Shown::new(object, tables);
    if first.fact.get::<Object>().is_some() || kind == "pod" {
        shown.quote = manifest::quote(case, catalog, first, &mut shown.remarks);
    }
    note_logs(case, &about, object, &mut shown.remarks);
    Some(shown)
}

/// An object that was not collected, and that its pods or events tell of.
pub fn by_hearsay(case: &Case, catalog: &Catalog, name: &Name) -> Option<Shown> {
    let store = &case.store;
    let owners =
        store.each::<Pod>().filter_map(|(pod, _)| Some(pod.workload.as_ref()?.to_string()));
    let told = store.of_kind(Event::SCHEMA.name).iter().filter_map(|fact| store.object_of(fact));
    let logging = store.each::<LogStream>().filter_map(|(_, fact)| pod_subject(&fact.scope));
    let object = owners.chain(told).chain(logging).find(|own| name.is(own))?;
    let about = About::of(vec![Name::parse(&object, store)], store);
    let tables = [
        kinds::objects("Pods", "pod", catalog, case, |item| about.pods.contains(&item.object)),
        related::findings(case, |own| related::names(own, |own| own == object)),
        related::events(case, |_, fact| store.object_of(fact).as_ref() == Some(&object)),
    ];
    let mut shown = Shown::new(&object, tables);
    shown.remarks.note("The input does not hold the object itself.");
    note_logs(case, &about, &object, &mut shown.remarks);
    let (kind, namespace, _) = object_parts(&object);
    kinds::note_if_unlisted(store, kind, namespace, &mut shown.remarks);
    Some(shown)
}

fn note_logs(case: &Case, about: &About, object: &str, remarks: &mut Remarks) {
    let logs = case.store.each::<LogStream>().filter(|(_, fact)| about.covers(&fact.scope, None));
    let lines: u64 = logs.map(|(_, fact)| fact.seen.count).sum();
    if lines > 0 {
        let lines = words::count(usize::try_from(lines).unwrap_or(usize::MAX), "line");
        remarks.note(format!(
            "`netopsy logs --about {} PATH` prints its logs: {lines}.",
            shell_word(object)
        ));
    }
}

fn conditions(facts: &[&Fact]) -> Table {
    fields(
        "Conditions that tell of trouble",
        &["condition", "status", "reason", "since", "message"],
        facts.iter().copied(),
    )
}

fn containers(facts: &[&Fact]) -> Table {
    let shown =
        ["name", "state", "reason", "restarts", "exit_code", "exit_reason", "exited", "image"];
    fields("Containers", &shown, facts.iter().copied())
}

/// A column for each field, and a row for each fact.
pub fn fields<'a>(heading: &str, names: &[&str], facts: impl Iterator<Item = &'a Fact>) -> Table {
    let columns: Vec<_> = names.iter().map(|name| name.to_uppercase().replace('_', "-")).collect();
    let rows = facts.map(|fact| Row::new(names.iter().map(|name| cell(fact, name)), &fact.span));
    Table::new(heading, &columns.iter().map(String::as_str).collect::<Vec<_>>(), rows)
}

/// Empty if it is unknown.
pub fn cell(fact: &Fact, field: &str) -> String {
    let value = redact::value(field, &fact.field(field)).unwrap_or_default();
    redact::Cited::new(fact.span_of(field)).part(&value)
}

/// Other objects that it owns, needs or serves, or that do so to it.
fn ties(catalog: &Catalog, name: &Name, about: &About) -> Table {
    let store = catalog.store;
    let (mut rows, mut seen) = (Vec::new(), HashSet::new());
    let mut tie = |relation: &'static str, other: String, fact: &Fact| {
        if !name.is(&other) && seen.insert((relation, other.clone())) {
            rows.push(Row::new([relation, &other], &fact.span));
        }
    };
    let is_it = |fact: &Fact| store.object_of(fact).is_some_and(|own| name.is(&own));
    let is_its_pod = |fact: &Fact| {
        pod_subject(&fact.scope).is_some_and(|own| name.is(&own) || about.pods.contains(&own))
    };
    for (pod, fact) in store.each::<Pod>().filter(|(_, fact)| is_its_pod(fact)) {
        pod.workload
            .iter()
            .filter(|own| !own.starts_with("pod/"))
            .for_each(|own| tie("workload", own.to_string(), fact));
        fact.scope
            .node
            .iter()
            .filter(|_| is_it(fact))
            .for_each(|node| tie("runs on", format!("node/{node}"), fact));
    }
    for (workload, fact) in store.each::<Workload>() {
        let (own, top) = (
            store.object_of(fact).unwrap_or_default(),
            workload.workload.clone().unwrap_or_default(),
        );
        if name.is(&top) {
            tie("owns", own, fact);
        } else if name.is(&own) {
            tie("workload", top.to_string(), fact);
        }
    }
    for (backend, fact) in store.each::<Backend>().filter(|(_, fact)| is_its_pod(fact)) {
        tie("selected by", fact.scope.object_name("service", &backend.service), fact);
    }
    for (isolation, fact) in store.each::<Isolation>().filter(|(_, fact)| is_its_pod(fact)) {
        isolation.policies.iter().for_each(|own| {
            tie("restricted by", fact.scope.object_name("networkpolicy", own), fact)
        });
    }
    let references = store
        .each::<Reference>()
        .map(|(own, fact)| (fact.scope.object_name(own.kind, &own.name), fact));
    let routes = store
        .each::<IngressBackend>()
        .map(|(own, fact)| (fact.scope.object_name("service", &own.service), fact));
    for (needed, fact) in references.chain(routes) {
        if name.is(&needed) {
            store.object_of(fact).into_iter().for_each(|own| tie("needed by", own, fact));
        } else if is_it(fact) {
            tie("needs", needed, fact);
        }
    }
    Table::new("Related", &[], rows)
}
