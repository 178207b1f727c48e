//! Everything known about one incident.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::{
    ArtifactRecord, Coverage, Excerpt, Fact, FileRecord, Kind, Problem, Products, Schemas, Scope,
};

#[derive(Debug, Default)]
pub struct Store {
    facts: BTreeMap<Box<str>, Vec<Fact>>,
    pub coverage: Vec<Coverage>,
    pub artifacts: Vec<ArtifactRecord>,
    pub problems: Vec<Problem>,
    pub files: Vec<FileRecord>,
    /// What the rule files know, for the stages after reading.
    pub products: Products,
    pub schemas: Schemas,
}

impl FromIterator<Self> for Store {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        let mut parts = parts.into_iter();
        let mut whole = parts.next().unwrap_or_default();
        parts.for_each(|part| whole.absorb(part));
        whole
    }
}

impl Store {
    pub fn add(&mut self, fact: Fact) -> &mut Fact {
        let kind = fact.body.kind();
        if !self.facts.contains_key(kind) {
            self.facts.insert(kind.into(), Vec::new());
        }
        self.facts.get_mut(kind).expect("the kind was just inserted").push_mut(fact)
    }

    pub fn extend(&mut self, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            self.add(fact);
        }
    }

    /// Like `extend`, but without a copy where these are the first facts of their one kind.
    pub fn append(&mut self, facts: Vec<Fact>) {
        match facts.first().map(|fact| fact.body.kind()) {
            Some(kind) if facts.iter().all(|fact| fact.body.kind() == kind) => {
                self.append_kind(kind.into(), facts)
            }
            _ => self.extend(facts),
        }
    }

    fn append_kind(&mut self, kind: Box<str>, facts: Vec<Fact>) {
        match self.facts.entry(kind).or_default() {
            own if own.is_empty() => *own = facts,
            own => own.extend(facts),
        }
    }

    /// Appends what another part of the input gave.
    pub fn absorb(&mut self, other: Self) {
        for (kind, facts) in other.facts {
            self.append_kind(kind, facts);
        }
        self.coverage.extend(other.coverage);
        self.artifacts.extend(other.artifacts);
        self.problems.extend(other.problems);
        self.files.extend(other.files);
    }

    pub fn fact_count(&self) -> usize {
        self.facts.values().map(Vec::len).sum()
    }

    /// Takes less memory afterwards, and holds the same.
    pub fn compact(&mut self) {
        let spans = self.all_mut().flat_map(Fact::spans_mut);
        Excerpt::pack(spans.filter_map(|span| span.around.as_mut()));
        let mut texts = HashSet::<Arc<str>>::default();
        let mut share = |text: &mut Arc<str>| match texts.get(text) {
            Some(same) => *text = same.clone(),
            None => drop(texts.insert(text.clone())),
        };
        for fact in self.all_mut() {
            fact.spans_mut().for_each(|span| share(&mut span.text));
            let Scope { node, namespace, pod, container, component, .. } = &mut fact.scope;
            [node, namespace, pod, container, component].into_iter().flatten().for_each(&mut share);
            fact.field_spans.shrink_to_fit();
        }
        self.facts.values_mut().for_each(Vec::shrink_to_fit);
        self.coverage.shrink_to_fit();
        self.artifacts.shrink_to_fit();
    }

    /// Deals everything out to `count` stores, by the path that it came from.
    pub fn partition(self, count: usize, place: impl Fn(&str) -> usize) -> Vec<Self> {
        let (products, schemas) = (&self.products, &self.schemas);
        let empty =
            || Self { products: products.clone(), schemas: schemas.clone(), ..Self::default() };
        let mut stores: Vec<Self> = std::iter::repeat_with(empty).take(count).collect();
        for fact in self.facts.into_values().flatten() {
            stores[place(&fact.span.path)].add(fact);
        }
        for record in self.coverage {
            stores[place(record.path.as_deref().unwrap_or_default())].coverage.push(record);
        }
        for artifact in self.artifacts {
            stores[place(&artifact.path)].artifacts.push(artifact);
        }
        for problem in self.problems {
            stores[place(&problem.path)].problems.push(problem);
        }
        stores[0].files = self.files;
        stores
    }

    /// Gives a node another name wherever `rename` has one for it.
    pub fn rename_nodes(&mut self, rename: impl Fn(&str) -> Option<Arc<str>>) {
        let facts = self.facts.values_mut().flatten().map(|fact| &mut fact.scope.node);
        let coverage = self.coverage.iter_mut().map(|record| &mut record.node);
        let artifacts = self.artifacts.iter_mut().map(|record| &mut record.node);
        for node in facts.chain(coverage).chain(artifacts).flatten() {
            if let Some(name) = rename(node) {
                *node = name;
            }
        }
    }

    pub fn of_kind(&self, kind: &str) -> &[Fact] {
        self.facts.get(kind).map_or(&[], Vec::as_slice)
    }

    /// Removes and returns the facts of a kind.
    pub fn take_kind(&mut self, kind: &str) -> Vec<Fact> {
        self.facts.remove(kind).unwrap_or_default()
    }

    pub fn each<K: Kind>(&self) -> impl Iterator<Item = (&K, &Fact)> {
        self.of_kind(K::SCHEMA.name).iter().filter_map(|fact| Some((fact.get()?, fact)))
    }

    /// Every fact, by kind name and then in the order added.
    pub fn all(&self) -> impl Iterator<Item = &Fact> {
        self.facts.values().flatten()
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Fact> {
        self.facts.values_mut().flatten()
    }

    pub fn of_kind_mut(&mut self, kind: &str) -> &mut [Fact] {
        self.facts.get_mut(kind).map_or(&mut [], Vec::as_mut_slice)
    }
}
