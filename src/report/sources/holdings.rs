//! The sources that an input holds.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::layout::{self, File, Layout};
use super::{Extent, Held, LOG, POD_LOG, Source};
use crate::derive::workload_stem;
use crate::facts::kinds::firewall::Flow;
use crate::facts::kinds::kubernetes::Event;
use crate::facts::kinds::log::LogStream;
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Completeness, Coverage, Fact, Kind, Schema, Schemas, Store};

/// More things of one kind than this, in artifacts that are whole, are nobody's selection.
const MOST_ITEMS: usize = 64;
/// A blank line and a fence may stand between a command and what it printed.
const MOST_LINES_TO_OUTPUT: u32 = 3;

/// What the input lists in full.
pub fn listings(store: &Store, layout: &Layout) -> Held {
    let complete = store.coverage.iter().filter(|own| own.completeness == Completeness::Complete);
    let mut held = Held::default();
    held.extend(complete.map(|record| listing(record, layout)));
    held
}

pub fn all(store: &Store, layout: Layout, mut held: Held) -> Held {
    for schema in store.schemas.iter().filter(|schema| layout::is_state(schema)) {
        let unlisted = items(store, &layout, schema, &held);
        held.extend(unlisted);
    }
    for file in layout.files.values() {
        let readable = file.artifacts.iter().filter(|own| !layout::is_damaged(own));
        held.extend(readable.map(|own| file.format(own)).chain(commands(file)));
    }
    let purposes: BTreeSet<_> = store.each::<Flow>().map(|(flow, _)| flow.purpose).collect();
    held.extend(purposes.into_iter().map(|own| Source::named(Flow::SCHEMA.name, own, None)));
    let logs = logs(store, &layout);
    drop(layout);
    held.extend(logs);
    let of_workloads = logs_of_all_pods(store, &held);
    held.extend(of_workloads);
    held
}

fn listing(record: &Coverage, layout: &Layout) -> Source {
    let file = record.path.as_deref().and_then(|path| layout.files.get(path));
    let has_table = file.is_some_and(|file| file.artifacts.iter().any(|own| layout::is_table(own)));
    let of_pods = Schemas::default().get(record.kind).and_then(layout::object_kind_field);
    let mut source = Source {
        kind: record.kind.to_owned(),
        node: record.node.as_deref().map(str::to_owned),
        // Only a listing of pods vouches for containers and the like.
        part: of_pods.map(|_| "Pod".to_owned()),
        summary: has_table && record.kind.starts_with("k8s.") && record.kind != Event::SCHEMA.name,
        coverage: Extent::Listing,
        ..Source::default()
    };
    match &record.within {
        Some(("namespace", namespace)) => source.namespace = Some(namespace.to_string()),
        Some((_, part)) => source.part = Some(part.to_string()),
        None => {}
    }
    source
}

/// The facts of a kind that no listing vouches for.
fn items(store: &Store, layout: &Layout, schema: &Schema, listings: &Held) -> Vec<Source> {
    let mut groups: BTreeMap<Source, (BTreeSet<Source>, bool)> = BTreeMap::new();
    let alike = store.of_kind(schema.name).chunk_by(|one, next| one.scope == next.scope);
    let is_listed =
        |fact| layout::whole_of_node(schema, fact).is_some_and(|own| listings.includes(&own));
    let others = alike.filter(|facts| !is_listed(&facts[0])).flatten();
    for fact in others.filter(|fact| !fact.standing.is_replaced()) {
        let Some(file) = layout.files.get(&*fact.span.path) else { continue };
        let Some(artifact) = file.artifact_at(fact.span.line) else { continue };
        let item = layout.item(schema, fact);
        if listings.includes(&item) || (layout::is_damaged(artifact) && schema.key.is_empty()) {
            continue;
        }
        let whole = Source { name: None, coverage: Extent::Listing, ..item.clone() };
        let is_of_cluster = item.node.is_none();
        let is_collected =
            fact.scope.order.is_none() && artifact.completeness == Completeness::Complete;
        let (items, is_listed) = groups.entry(whole).or_default();
        if !*is_listed {
            items.insert(item);
            let is_of_listed_objects =
                file.is_unchosen && is_of_cluster && layout::holds_objects(artifact);
            *is_listed = is_collected && (is_of_listed_objects || items.len() > MOST_ITEMS);
        }
    }
    let groups = groups.into_iter();
    groups
        .flat_map(|(whole, (items, is_listed))| if is_listed { [whole].into() } else { items })
        .collect()
}

/// The typed commands that were seen to work.
fn commands<'a>(file: &'a File) -> impl Iterator<Item = Source> + 'a {
    file.commands.iter().enumerate().filter_map(|(place, (typed, fact))| {
        let start = fact.span.line;
        let next = file.commands.get(place + 1).map_or(u32::MAX, |(_, next)| next.span.line);
        let from = file.artifacts.partition_point(|own| own.line < start);
        let mut output =
            file.artifacts[from..].iter().take_while(|own| own.line <= next).peekable();
        // That grep finds nothing is an answer. Other output may have been left out.
        let has_answer = if typed.silent {
            typed.filter.contains("grep")
        } else {
            output.peek().is_some_and(|own| own.line - start <= MOST_LINES_TO_OUTPUT)
        };
        let has_log = || {
            let mut streams = file.streams.iter().filter(|own| !file.is_refusal(own));
            streams.any(|own| (start..=next).contains(&own.span.line))
        };
        let has_failed = output.any(|own| {
            layout::is_damaged(own) || own.format == "message" || (own.format == LOG && !has_log())
        });
        (has_answer && !has_failed).then(|| layout::command(typed, fact))
    })
}

/// A log of which one file was cut off does not count: the fault may stand in what was lost.
fn logs(store: &Store, layout: &Layout) -> BTreeSet<Source> {
    let (mut read, mut damaged) = (BTreeSet::new(), BTreeSet::new());
    let is_present =
        |(own, fact): &(&LogStream, &Fact)| !own.previous && !fact.standing.is_replaced();
    for (_, stream) in store.each::<LogStream>().filter(is_present) {
        let Some(file) = layout.files.get(&*stream.span.path) else { continue };
        match file.artifact_at(stream.span.line) {
            Some(artifact) if layout::is_damaged(artifact) => damaged.extend(file.log(stream)),
            _ if file.is_refusal(stream) => {}
            _ => read.extend(file.log(stream)),
        }
    }
    read.retain(|own| !damaged.contains(own));
    read
}

/// For each listed workload of which no pod's log is missing, one source for all nodes.
fn logs_of_all_pods(store: &Store, held: &Held) -> Vec<Source> {
    let mut homes: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (pod, fact) in store.each::<Pod>().filter(|(_, fact)| fact.is_current()) {
        let workload = (fact.scope.namespace.as_deref(), workload_stem(&pod.name));
        homes.entry(workload).or_default().insert(fact.scope.node.as_deref());
    }
    let logs = held.0.values().flatten().filter(|own| own.kind == POD_LOG);
    let mut alike = HashSet::default();
    let logs = logs.filter(|own| alike.insert((&own.namespace, &own.part, &own.name)));
    let logs = logs.map(|own| Source { node: None, coverage: Extent::Item, ..own.clone() });
    let is_of_all = |log: &Source| {
        let pods = Source {
            kind: Pod::SCHEMA.name.to_owned(),
            namespace: log.namespace.clone(),
            summary: true,
            coverage: Extent::Listing,
            ..Source::default()
        };
        let has_log = |node: &Option<&str>| {
            node.is_some()
                && held.includes(&Source { node: node.map(str::to_owned), ..log.clone() })
        };
        let nodes = homes.get(&(log.namespace.as_deref(), log.name.as_deref().unwrap_or_default()));
        held.includes(&pods) && nodes.is_some_and(|nodes| nodes.iter().all(has_log))
    };
    logs.filter(is_of_all).map(|own| Source { coverage: Extent::Listing, ..own }).collect()
}
