//! Everything known about one incident.

use std::sync::Arc;

use arcstr::ArcStr;
use foldhash::HashMap;

use super::shared::Changed;
use super::{
    ArtifactRecord, Commons, Coverage, Excerpt, Fact, FileRecord, Kind, Problem, Products, Schemas,
    Scope,
};

#[derive(Debug, Default)]
pub struct Store {
    /// Sorted by kind. Each file has a store, and a tree would outweigh the few facts of most.
    facts: Vec<(Box<str>, Vec<Fact>)>,
    pub coverage: Vec<Coverage>,
    pub artifacts: Vec<ArtifactRecord>,
    pub problems: Vec<Problem>,
    pub files: Vec<FileRecord>,
    /// What the rule files know, for the stages after reading.
    pub products: Products,
    pub schemas: Schemas,
    /// The signals that end others.
    pub recoveries: Arc<[String]>,
}

impl FromIterator<Self> for Store {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        let mut parts = parts.into_iter();
        let (mut whole, others) = (parts.next().unwrap_or_default(), parts.collect::<Vec<_>>());
        whole.reserve_for(others.iter());
        others.into_iter().for_each(|part| whole.absorb(part));
        whole
    }
}

impl Store {
    fn place_of(&self, kind: &str) -> Result<usize, usize> {
        self.facts.binary_search_by(|(own, _)| (**own).cmp(kind))
    }

    fn list_for(&mut self, kind: &str) -> &mut Vec<Fact> {
        match self.place_of(kind) {
            Ok(place) => &mut self.facts[place].1,
            Err(place) => &mut self.facts.insert_mut(place, (kind.into(), Vec::new())).1,
        }
    }

    pub fn add(&mut self, fact: Fact) -> &mut Fact {
        self.list_for(fact.body.kind()).push_mut(fact)
    }

    pub fn extend(&mut self, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            self.add(fact);
        }
    }

    /// Like `extend`, but without a copy where these are the first facts of their one kind.
    pub fn append(&mut self, facts: Vec<Fact>) {
        let Some(kind) = facts.first().map(|fact| fact.body.kind()) else { return };
        if facts.iter().any(|fact| fact.body.kind() != kind) {
            return self.extend(facts);
        }
        match self.list_for(kind) {
            own if own.is_empty() => *own = facts,
            own => own.extend(facts),
        }
    }

    /// Makes room to absorb these, since a list that grows is in memory twice while it moves.
    pub fn reserve_for<'a>(&mut self, parts: impl Iterator<Item = &'a Self>) {
        let mut counts: HashMap<&str, usize> = HashMap::default();
        for (kind, facts) in parts.flat_map(|part| &part.facts) {
            *counts.entry(kind).or_default() += facts.len();
        }
        counts.into_iter().for_each(|(kind, count)| self.list_for(kind).reserve_exact(count));
    }

    /// Appends what another part of the input gave.
    pub fn absorb(&mut self, other: Self) {
        for (kind, facts) in other.facts {
            match self.place_of(&kind) {
                Ok(place) => self.facts[place].1.extend(facts),
                Err(place) => self.facts.insert(place, (kind, facts)),
            }
        }
        self.coverage.extend(other.coverage);
        self.artifacts.extend(other.artifacts);
        self.problems.extend(other.problems);
        self.files.extend(other.files);
    }

    pub fn fact_count(&self) -> usize {
        self.facts.iter().map(|(_, own)| own.len()).sum()
    }

    /// Takes less memory afterwards, and holds the same.
    pub fn compact(&mut self, commons: &mut Commons) {
        let spans = self.all_mut().flat_map(Fact::spans_mut);
        Excerpt::pack(spans.filter_map(|span| span.around.as_mut()));
        self.all_mut().for_each(|fact| fact.compact(commons));
        // Equal words of different objects on one line are told apart by their addresses.
        let mut cited = HashMap::default();
        for span in self.all_mut().flat_map(Fact::spans_mut) {
            let mut text = span.text.clone();
            commons.texts.share(&mut text);
            let first =
                cited.entry((span.line, text.as_ptr())).or_insert_with(|| span.text.clone());
            if ArcStr::ptr_eq(first, &span.text) {
                span.text = text;
            }
        }
        self.facts.iter_mut().for_each(|(_, own)| own.shrink_to_fit());
        self.facts.shrink_to_fit();
        self.coverage.shrink_to_fit();
        self.artifacts.shrink_to_fit();
    }

    /// Deals everything out to `count` stores, by the path that it came from.
    pub fn partition(self, count: usize, place: impl Fn(&str) -> usize) -> Vec<Self> {
        let empty = || Self {
            products: self.products.clone(),
            schemas: self.schemas.clone(),
            recoveries: self.recoveries.clone(),
            ..Self::default()
        };
        let mut stores: Vec<Self> = std::iter::repeat_with(empty).take(count).collect();
        for fact in self.facts.into_iter().flat_map(|(_, own)| own) {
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

    /// Gives each fact the scope that `change` has for its own, if any. Those that shared the old one
    /// share the new.
    pub fn change_scopes(&mut self, change: impl Fn(&Scope) -> Option<Scope>) {
        let mut changed = Changed::default();
        self.all_mut().for_each(|fact| fact.scope.change(&mut changed, &change));
    }

    /// Gives a node another name wherever `rename` has one for it.
    pub fn rename_nodes(&mut self, rename: impl Fn(&str) -> Option<ArcStr>) {
        self.change_scopes(|own| {
            Some(Scope { node: Some(rename(own.node.as_ref()?)?), ..own.clone() })
        });
        let coverage = self.coverage.iter_mut().map(|record| &mut record.node);
        let artifacts = self.artifacts.iter_mut().map(|record| &mut record.node);
        for node in coverage.chain(artifacts).flatten() {
            if let Some(name) = rename(node) {
                *node = name;
            }
        }
    }

    pub fn of_kind(&self, kind: &str) -> &[Fact] {
        self.place_of(kind).map_or(&[], |place| &self.facts[place].1)
    }

    /// Removes and returns the facts of a kind.
    pub fn take_kind(&mut self, kind: &str) -> Vec<Fact> {
        self.place_of(kind).map_or(Vec::new(), |place| self.facts.remove(place).1)
    }

    pub fn each<K: Kind>(&self) -> impl Iterator<Item = (&K, &Fact)> {
        self.of_kind(K::SCHEMA.name).iter().filter_map(|fact| Some((fact.get()?, fact)))
    }

    /// Every fact, by kind name and then in the order added.
    pub fn all(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().flat_map(|(_, own)| own)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Fact> {
        self.facts.iter_mut().flat_map(|(_, own)| own)
    }

    pub fn of_kind_mut(&mut self, kind: &str) -> &mut [Fact] {
        self.place_of(kind).map_or(&mut [], |place| &mut self.facts[place].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::kinds::workloads::Pod;
    use crate::parse::parse_output;

    #[test]
    fn compacting_shares_texts_but_not_between_objects_on_one_line() {
        let pod = |name| {
            format!(
                r#"{{"kind":"Pod","metadata":{{"name":"{name}"}},"status":{{"phase":"Failed"}}}}"#
            )
        };
        let list = format!(r#"{{"kind":"List","items":[{},{}]}}"#, pod("ash"), pod("elm"));
        let mut store = parse_output("kubectl get pods -o json", &list);
        let before =
            format!("{:?}", store.all().map(|own| (&own.body, &own.scope)).collect::<Vec<_>>());
        store.compact(&mut Commons::default());
        assert_eq!(
            format!("{:?}", store.all().map(|own| (&own.body, &own.scope)).collect::<Vec<_>>()),
            before
        );

        let [(ash, of_ash), (elm, of_elm)] = store.each::<Pod>().collect::<Vec<_>>()[..] else {
            panic!()
        };
        assert!(ArcStr::ptr_eq(ash.phase.as_ref().unwrap(), elm.phase.as_ref().unwrap()));
        let [one, other] = [of_ash, of_elm].map(|own| &own.span_of("status").text);
        assert!(one == other && !ArcStr::ptr_eq(one, other), "{one} {other}");
    }
}
