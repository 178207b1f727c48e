//! What the input turned out to hold.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{build, words};
use crate::facts::Store;
use crate::facts::kinds::input::Bundle;
use crate::facts::kinds::log::{Capture, LogStream};

/// What was read.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Reading {
    /// The tools that made the bundles, with how many each made.
    pub collectors: BTreeMap<String, usize>,
    /// Every node that the input names.
    pub nodes: Vec<String>,
    /// When the evidence was gathered, or else the newest time in it.
    pub captured: Option<String>,
    /// How many outputs and files were recognised, by format.
    pub artifacts: BTreeMap<String, usize>,
    /// How many lines of logs were searched.
    pub log_lines: u64,
}

impl Reading {
    pub fn new(store: &Store) -> Self {
        let named = store.all().filter_map(|fact| fact.scope.node.as_deref());
        let sources = store.artifacts.iter().filter_map(|artifact| artifact.node.as_deref());
        let nodes: BTreeSet<&str> = named.chain(sources).collect();
        Self {
            collectors: tally(store.each::<Bundle>().map(|(own, _)| own.collector.to_owned())),
            nodes: nodes.into_iter().map(str::to_owned).collect(),
            captured: store.each::<Capture>().map(|(own, _)| own.time).max().map(build::time),
            artifacts: tally(store.artifacts.iter().map(|artifact| artifact.format.to_owned())),
            log_lines: store.each::<LogStream>().map(|(_, fact)| fact.seen.count).sum(),
        }
    }

    /// As in "Read 41 artifacts and 900 log lines from sos report, about 2 nodes (m1, w1)."
    pub fn sentence(&self) -> String {
        let mut sentence =
            format!("Read {}", words::count(self.artifacts.values().sum(), "artifact"));
        if self.log_lines > 0 {
            let lines = usize::try_from(self.log_lines).unwrap_or(usize::MAX);
            sentence += &format!(" and {}", words::count(lines, "log line"));
        }
        if !self.collectors.is_empty() {
            let named = self.collectors.iter().map(|(name, count)| words::times(name, *count));
            sentence += &format!(" from {}", words::list(&named.collect::<Vec<_>>()));
        }
        if !self.nodes.is_empty() {
            let count = words::count(self.nodes.len(), "node");
            sentence += &format!(", naming {count} ({})", words::list(&self.nodes));
        }
        if let Some(time) = &self.captured {
            sentence += &format!(", as of {time}");
        }
        sentence + "."
    }
}

fn tally(names: impl Iterator<Item = String>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    counts
}
