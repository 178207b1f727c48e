//! Finds the facts that could fit a clause, and says whether finding none means anything.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::proof::{Clause, Join, Role};
use crate::facts::kinds::kubernetes::Node;
use crate::facts::kinds::symptom::Symptom;
use crate::facts::{Completeness, Coverage, Fact, Home, Kind, Store, Value};

/// Below this many facts a scan is quicker than an index.
const INDEX_FROM: usize = 16;

/// The places of one kind's facts by the value of one field.
#[derive(Default)]
struct Index {
    exact: HashMap<Value, Vec<usize>>,
    /// Facts whose value is unknown or masked, and so could be any.
    vague: Vec<usize>,
}

impl Index {
    fn new(facts: &[Fact], field: &str) -> Self {
        let mut index = Self::default();
        for (place, fact) in facts.iter().enumerate() {
            match fact.field(field) {
                value if is_exact(&value) => index.exact.entry(value).or_default().push(place),
                _ => index.vague.push(place),
            }
        }
        index
    }
}

type SharedIndex = Arc<OnceLock<Index>>;

/// The indexes that one search has asked for, which spares it the lock that all searches share.
#[derive(Default)]
pub struct AtHand<'p>(Vec<(&'p Join, SharedIndex)>);

pub struct Lookup<'a> {
    store: &'a Store,
    symptoms: &'a [Fact],
    indexes: Mutex<HashMap<(String, String), SharedIndex>>,
    complete: HashMap<(&'static str, Option<&'a str>), Vec<&'a Coverage>>,
    nodes: BTreeSet<&'a str>,
}

fn is_exact(value: &Value) -> bool {
    match value {
        Value::Unknown | Value::Version(_) => false,
        Value::Address(address) => address.ip().is_some(),
        Value::Cidr(cidr) => cidr.address.ip().is_some(),
        _ => true,
    }
}

impl<'a> Lookup<'a> {
    pub fn new(store: &'a Store, symptoms: &'a [Fact]) -> Self {
        let mut complete: HashMap<_, Vec<_>> = HashMap::default();
        for record in
            store.coverage.iter().filter(|record| record.completeness == Completeness::Complete)
        {
            complete.entry((record.kind, record.node.as_deref())).or_default().push(record);
        }
        let listed = store.each::<Node>().map(|(node, _)| node.name.as_str());
        let nodes = store
            .coverage
            .iter()
            .filter_map(|record| record.node.as_deref())
            .chain(listed)
            .collect();
        Self { store, symptoms, indexes: Mutex::default(), complete, nodes }
    }

    pub fn of_kind(&self, kind: &str) -> &'a [Fact] {
        if kind == Symptom::SCHEMA.name { self.symptoms } else { self.store.of_kind(kind) }
    }

    /// Facts of the clause's kind, narrowed by its most selective join. `keys` are the joins' values.
    pub fn candidates<'p>(
        &self,
        clause: &'p Clause,
        keys: &[Value],
        at_hand: &mut AtHand<'p>,
    ) -> Box<dyn Iterator<Item = &'a Fact> + 'a> {
        let facts = self.of_kind(clause.kind.name());
        if clause.role != Role::Match && clause.kind.name() == Symptom::SCHEMA.name {
            // What a person says rules nothing out, and weakens no proof that holds without it.
            return Box::new(facts.iter().filter(|fact| !Symptom::is_reported(fact)));
        }
        let usable = clause
            .joins
            .iter()
            .zip(keys)
            .filter(|(_, key)| facts.len() >= INDEX_FROM && is_exact(key));
        let indexes: SmallVec<[_; 4]> =
            usable.map(|(join, key)| (self.index(clause, join, at_hand), join, key)).collect();
        let fitting = indexes.iter().map(|(index, join, key)| {
            let index = index.get_or_init(|| Index::new(facts, &join.field));
            (index.exact.get(*key).map_or(&[][..], Vec::as_slice), &index.vague)
        });
        let Some((exact, vague)) = fitting.min_by_key(|(exact, vague)| exact.len() + vague.len())
        else {
            return Box::new(facts.iter());
        };
        Box::new([exact, vague].concat().into_iter().map(|place| &facts[place]))
    }

    fn index<'p>(&self, clause: &Clause, join: &'p Join, at_hand: &mut AtHand<'p>) -> SharedIndex {
        if let Some((_, index)) = at_hand.0.iter().find(|(own, _)| std::ptr::eq(*own, join)) {
            return index.clone();
        }
        let mut all = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        let index = all.entry((clause.kind.name().to_owned(), join.field.clone())).or_default();
        at_hand.0.push((join, index.clone()));
        index.clone()
    }

    /// Whether a fact that fits the clause would have been collected if it existed.
    pub fn is_covered(&self, clause: &Clause, keys: &[Value]) -> bool {
        let Some(schema) = clause.kind.listable() else { return false };
        let key = |field: &str| joined(clause, keys, field);
        let covers = |node: Option<&'a str>| {
            let mut records = self.complete.get(&(schema.name, node)).into_iter().flatten();
            records.any(|record| {
                record.within.as_ref().is_none_or(|(field, value)| key(field) == Some(value))
            })
        };
        // A listing from an unnamed machine speaks for a node only if there is no other.
        let unnamed = covers(None);
        match (schema.home, key("node")) {
            (Home::Cluster, _) => unnamed,
            (Home::Node, Some(node)) => {
                self.nodes.get(node).is_some_and(|own| covers(Some(own)))
                    || (unnamed && self.nodes.iter().all(|own| *own == node))
            }
            (Home::Node, None) if self.nodes.len() <= 1 && unnamed => true,
            (Home::Node, None) => {
                !self.nodes.is_empty() && self.nodes.iter().all(|node| covers(Some(node)))
            }
        }
    }
}

/// The text that a clause joins a field to.
pub fn joined<'k>(clause: &Clause, keys: &'k [Value], field: &str) -> Option<&'k str> {
    clause.joins.iter().zip(keys).find(|(join, _)| join.field == field)?.1.as_text()
}
