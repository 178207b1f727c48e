//! What a finding was seen in and what an input holds, in terms that outlast paths and line
//! numbers. With both, a later report can tell a fault that is gone from one that nobody looked for.

mod holdings;
mod layout;
mod needs;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::diagnose;
use crate::facts::Store;
use layout::Layout;

const LOG: &str = "log";
const POD_LOG: &str = "pod log";
const LOG_FILE: &str = "log file";
const COMMAND: &str = "command";
const FORMAT: &str = "format";

/// A piece of evidence.
#[derive(
    Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Source {
    /// A kind of fact; or `log`, `pod log`, `log file`, `command` or `format`, which `name` names.
    pub kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// What else it is confined to, such as a table, a folder, a container or a kind of object.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Whether it is a table of kubectl's, which leaves most fields out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub summary: bool,
    pub coverage: Extent,
}

/// How much a source shows.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Extent {
    /// Everything of its kind, so that what it lacks does not exist.
    Listing,
    /// The one thing that it names, whole.
    #[default]
    Item,
    /// Lines that somebody chose.
    Excerpt,
}

/// Sources of which any one would show a part of a finding again.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Need {
    pub any_of: Vec<Source>,
}

/// Sources that the input holds for each of some nodes.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Holding {
    /// Empty for the cluster, and for a machine without a name.
    pub nodes: Vec<String>,
    pub sources: Vec<Source>,
}

/// The sources of an input, by kind and node.
#[derive(Default)]
pub struct Held(BTreeMap<(String, Option<String>), BTreeSet<Source>>);

/// What the input holds, and what each finding rests on.
pub fn survey(store: &Store, findings: &[diagnose::Finding]) -> (Vec<Holding>, Vec<Vec<Need>>) {
    let layout = Layout::new(store);
    let listings = holdings::listings(store, &layout);
    let needs = needs::of_each(findings, store, &layout, &listings);
    (holdings::all(store, layout, listings).grouped(), needs)
}

impl Source {
    fn named(kind: &str, name: &str, node: Option<&str>) -> Self {
        let (name, node) = (Some(name.to_owned()), node.map(str::to_owned));
        Self { kind: kind.to_owned(), name, node, ..Self::default() }
    }

    /// Of two sources of one kind and node.
    fn includes(&self, wanted: &Self) -> bool {
        let is_listing = self.coverage == Extent::Listing;
        let is_any_container = self.kind == POD_LOG && wanted.part.is_none();
        let spans = |own: &Option<String>, other| own == other || (is_listing && own.is_none());
        spans(&self.namespace, &wanted.namespace)
            && (spans(&self.part, &wanted.part) || is_any_container)
            && spans(&self.name, &wanted.name)
            && self.summary <= wanted.summary
            && self.coverage <= wanted.coverage
    }

    /// What to collect, without its node.
    pub fn label(&self) -> String {
        let name = self.name.as_deref().unwrap_or_default();
        let whole = if self.coverage == Extent::Excerpt { "the" } else { "the whole" };
        match (&*self.kind, &self.namespace) {
            (POD_LOG, Some(namespace)) => format!("{whole} log of {namespace}/{name}"),
            (LOG, _) if self.name.is_none() => {
                "the same output again, both times with its command".to_owned()
            }
            (LOG | POD_LOG, _) => format!("{whole} log of {name}"),
            (LOG_FILE, _) => format!("the log {name}"),
            (COMMAND, _) => format!("`{name}`"),
            (FORMAT, _) => format!("the output of {name}"),
            _ => self.command().map_or_else(
                || format!("{} for {}", self.kind, self.name.as_deref().unwrap_or("the same")),
                |command| format!("`{command}`"),
            ),
        }
    }

    fn command(&self) -> Option<String> {
        let command = crate::facts::Schemas::default().get(&self.kind)?.collect;
        let command = match (&self.part, command) {
            (Some(objects), _) if self.kind.starts_with("k8s.") => {
                format!("kubectl get {} -A -o yaml", objects.to_ascii_lowercase())
            }
            (_, command) => command?.to_owned(),
        };
        let wants_fields = !self.summary && command.starts_with("kubectl get");
        Some(if wants_fields { command.replace("-o wide", "-o yaml") } else { command })
    }
}

impl Holding {
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_sources = self.sources.iter_mut().flat_map(|own| {
            let Source { kind, node, namespace, part, name, summary: _, coverage: _ } = own;
            [node, namespace, part, name].into_iter().flatten().chain([kind])
        });
        self.nodes.iter_mut().chain(of_sources)
    }
}

impl Held {
    pub fn new(holdings: &[Holding]) -> Self {
        let mut held = Self::default();
        for Holding { nodes, sources } in holdings {
            for node in nodes.iter().map(Some).chain(nodes.is_empty().then_some(None)) {
                held.extend(
                    sources.iter().map(|own| Source { node: node.cloned(), ..own.clone() }),
                );
            }
        }
        held
    }

    pub fn meets(&self, need: &Need) -> bool {
        need.any_of.iter().any(|source| self.includes(source))
    }

    /// Whether anything was collected on the node itself.
    pub fn has_node(&self, node: &str) -> bool {
        self.0.keys().any(|(kind, own)| kind == FORMAT && own.as_deref() == Some(node))
    }

    /// Whether the other lists a kind on a node of which this has nothing.
    pub fn is_less_than(&self, other: &Self) -> bool {
        let listed =
            other.0.iter().filter(|(_, own)| own.iter().any(|own| own.coverage == Extent::Listing));
        listed.map(|(key, _)| key).any(|key| !self.0.contains_key(key))
    }

    pub fn has_kind(&self, kind: &str) -> bool {
        self.0.keys().any(|(own, _)| own == kind)
    }

    fn includes(&self, wanted: &Source) -> bool {
        // The logs of all of a workload's pods speak for any node that one of them has left.
        let is_everywhere = |own: &Source| own.coverage == Extent::Listing && own.includes(wanted);
        self.has_near(wanted, &wanted.node, |own| own.includes(wanted))
            || (wanted.kind == POD_LOG && self.has_near(wanted, &None, is_everywhere))
    }

    fn on(&self, kind: &str, node: Option<&str>) -> impl Iterator<Item = &Source> {
        self.0.get(&(kind.to_owned(), node.map(str::to_owned))).into_iter().flatten()
    }

    /// Tests a node's sources of the wanted kind that are of its namespace, or of none.
    fn has_near(
        &self,
        wanted: &Source,
        node: &Option<String>,
        test: impl Fn(&Source) -> bool,
    ) -> bool {
        let key = (wanted.kind.clone(), node.clone());
        let Some(sources) = self.0.get(&key) else { return false };
        let ((kind, node), namespace) = (key, wanted.namespace.clone());
        let first =
            Source { kind, node, namespace, coverage: Extent::Listing, ..Source::default() };
        let of_none = sources.iter().take_while(|own| own.namespace.is_none());
        let of_same = sources.range(first..).take_while(|own| own.namespace == wanted.namespace);
        of_same.chain(of_none).any(test)
    }

    fn extend(&mut self, sources: impl IntoIterator<Item = Source>) {
        for source in sources {
            self.0.entry((source.kind.clone(), source.node.clone())).or_default().insert(source);
        }
    }

    /// Names each source once, however many nodes have it.
    fn grouped(self) -> Vec<Holding> {
        let mut all: Vec<_> = (self.0.into_values().flatten())
            .map(|mut source| (source.node.take(), source))
            .collect();
        all.par_sort_unstable_by(|(node, source), (other_node, other)| {
            (node.is_some(), source, node).cmp(&(other_node.is_some(), other, other_node))
        });
        let mut groups: BTreeMap<Vec<String>, Vec<Source>> = BTreeMap::new();
        for alike in all.chunk_by_mut(|a, b| (a.0.is_some(), &a.1) == (b.0.is_some(), &b.1)) {
            let nodes = alike.iter_mut().filter_map(|(node, _)| node.take()).collect();
            groups.entry(nodes).or_default().push(std::mem::take(&mut alike[0].1));
        }
        groups.into_iter().map(|(nodes, sources)| Holding { nodes, sources }).collect()
    }
}
