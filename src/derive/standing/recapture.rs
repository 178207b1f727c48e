//! Finds what a later capture of the same node or namespace has replaced.

use arcstr::ArcStr;
use foldhash::{HashMap, HashSet};

use super::MINUTE;
use super::capture::cluster_times;
use crate::derive::bundles::Bundles;
use crate::facts::kinds::host::Clock;
use crate::facts::kinds::input::Bundle;
use crate::facts::kinds::kubernetes::Node;
use crate::facts::kinds::log::LogStream;
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Fact, Home, Kind, Problem, Standing, Store};

/// Different collectors, or those of different nodes, that ran within this made one capture.
const ONE_ROUND: i64 = 30 * MINUTE;

/// Something that a capture shows anew if it shows any of it.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    OfNode(ArcStr, &'static str),
    /// The objects and logs of a namespace. `None` is for the Nodes and all else outside namespaces.
    OfCluster(Option<ArcStr>),
}

struct Capture {
    collector: String,
    node: Option<ArcStr>,
    time: Option<i64>,
}

impl Capture {
    fn replaces(&self, earlier: &Self) -> bool {
        let is_rerun = self.collector == earlier.collector && self.node == earlier.node;
        let gap = self.time.zip(earlier.time).map(|(later, earlier)| later - earlier);
        gap > Some(if is_rerun { 0 } else { ONE_ROUND })
    }
}

pub fn retire_earlier_captures(store: &mut Store) {
    let bundles = Bundles::new(store);
    if bundles.len() < 2 {
        return;
    }
    let captures = captures(store, &bundles);
    if are_of_one_round(&captures) {
        return;
    }
    let mut latest: HashMap<Part, usize> = HashMap::default();
    for fact in store.all() {
        if let Some(place) = bundles.holding(&fact.span.path)
            && let Some(part) = part_of(fact).filter(|part| shows_anew(fact, part))
        {
            let known = latest.entry(part).or_insert(place);
            if captures[place].time > captures[*known].time {
                *known = place;
            }
        }
    }
    let mut successors = vec![None; captures.len()];
    for fact in store.all_mut() {
        if let Some(place) = bundles.holding(&fact.span.path)
            && let Some(&later) = part_of(fact).and_then(|part| latest.get(&part))
            && captures[later].replaces(&captures[place])
        {
            fact.standing = Standing::Recaptured;
            successors[place] = Some(later);
        }
    }
    for (place, later) in successors.into_iter().enumerate() {
        store.problems.extend(later.map(|later| {
            let message = format!(
                "{} is a later capture; what it shows again is past here",
                bundles.root(later)
            );
            Problem::remark(bundles.root(place).into(), message)
        }));
    }
}

/// Whether none replaces another, which spares a look at every fact.
fn are_of_one_round(captures: &[Capture]) -> bool {
    let times = || captures.iter().filter_map(|own| own.time);
    let mut runs = HashSet::default();
    times().max().zip(times().min()).is_none_or(|(last, first)| last - first <= ONE_ROUND)
        && captures.iter().all(|own| runs.insert((&own.collector, &own.node)))
}

fn captures(store: &Store, bundles: &Bundles) -> Vec<Capture> {
    let described = store.each::<Bundle>().map(|(bundle, fact)| Capture {
        collector: bundle.collector.clone(),
        node: fact.scope.node.clone(),
        time: None,
    });
    let mut captures: Vec<Capture> = described.collect();
    let newest = |times: &mut dyn Iterator<Item = (i64, &Fact)>| {
        let mut newest = vec![None; bundles.len()];
        for (time, fact) in times {
            if let Some(place) = bundles.holding(&fact.span.path) {
                newest[place] = newest[place].max(Some(time));
            }
        }
        newest
    };
    let zoned = store.each::<Clock>().filter(|(clock, _)| clock.utc_offset.is_some());
    let zoned = newest(&mut zoned.map(|(clock, fact)| (clock.time.as_second(), fact)));
    let objects = newest(&mut cluster_times(store).map(|(time, _, fact)| (time.as_second(), fact)));
    let local = newest(&mut store.each::<Clock>().map(|(own, fact)| (own.time.as_second(), fact)));
    for (place, capture) in captures.iter_mut().enumerate() {
        capture.time = zoned[place].or(objects[place]).or(local[place]);
    }
    captures
}

fn part_of(fact: &Fact) -> Option<Part> {
    let (scope, schema) = (&fact.scope, fact.body.schema());
    let is_logged = schema.is_none_or(|schema| schema.name.starts_with("log."));
    match (schema, &scope.node) {
        (Some(schema), _) if schema.name.starts_with("input.") => None,
        _ if is_logged && scope.namespace.is_some() && scope.node.is_none() => {
            Some(Part::OfCluster(scope.namespace.clone()))
        }
        (_, Some(node)) if is_logged => Some(Part::OfNode(node.clone(), LogStream::SCHEMA.name)),
        (Some(schema), Some(node)) if schema.home == Home::Node => {
            Some(Part::OfNode(node.clone(), schema.name))
        }
        (Some(schema), _) if schema.name.starts_with("k8s.") => {
            Some(Part::OfCluster(scope.namespace.clone()))
        }
        _ => None,
    }
}

/// A stray event or message does not make a new look at its namespace or its node's logs.
fn shows_anew(fact: &Fact, part: &Part) -> bool {
    match part {
        Part::OfNode(_, kind) => *kind == fact.body.kind(),
        Part::OfCluster(None) => fact.get::<Node>().is_some(),
        Part::OfCluster(Some(_)) => fact.get::<Pod>().is_some(),
    }
}
