//! The verdict. A fault needs a finding, and an all-clear needs evidence that would have shown one.

use foldhash::HashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::observed::Observations;
use super::{Finding, Status};
use crate::facts::declared::Schemas;
use crate::facts::kinds::input::Bundle;
use crate::facts::kinds::kubernetes::Node;
use crate::facts::kinds::log::LogStream;
use crate::facts::kinds::paste::Authored;
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Completeness, Coverage, Kind as _, Store};
use crate::rules::spec::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
/// The outcome of an analysis.
pub enum Verdict {
    /// Enough was read to show a fault, and it shows none that is active.
    NoFaultFound,
    /// An active cause is likely or confirmed.
    Diagnosed,
    /// Something is wrong, and there are only candidates, or none.
    Undetermined,
    /// No fault shows, but too little was seen to clear the cluster.
    NoEvidence,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl Verdict {
    /// Of several clusters' verdicts, the gravest is that of the input.
    pub(super) fn gravity(self) -> u8 {
        match self {
            Self::NoFaultFound => 0,
            Self::NoEvidence => 1,
            Self::Undetermined => 2,
            Self::Diagnosed => 3,
        }
    }
}

/// Why input in which no fault shows does not clear the cluster.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Shortfall {
    /// Nothing in it was recognised.
    NothingRecognised,
    /// It holds no node's bundle, no listing of nodes or pods and no whole log.
    TooLittle,
    /// It is an excerpt or a bug report, which somebody chose.
    Excerpt,
    /// A part that could hold a fault was not read or not checked; `problems` names it.
    Unread,
}

/// What a node must show in full to count as well seen without a collector.
const STATE_OF_NODE: [&str; 3] = ["host.address", "host.route", "firewall.chain"];
/// A collector that gave only these saw nothing.
const BOOKKEEPING: [&str; 3] = ["date", "log", "uname"];

/// `is_cut_short` if some rule gave up its search.
pub fn judge(
    store: &Store,
    schemas: &Schemas,
    seen: &Observations,
    findings: &[Finding],
    is_cut_short: bool,
) -> (Verdict, Option<Shortfall>) {
    let active = || findings.iter().filter(|finding| finding.status == Status::Active);
    if active().any(|finding| finding.kind == Kind::Cause && finding.confidence.is_firm()) {
        return (Verdict::Diagnosed, None);
    }
    let has_read = has_machine_output(store);
    let is_sign = |finding: &Finding| {
        matches!(finding.kind, Kind::Cause | Kind::Symptom) && (has_read || !finding.reported)
    };
    if active().any(is_sign) {
        return (Verdict::Undetermined, None);
    }
    let chosen = chosen_files(store);
    let shortfall = if !has_read && findings.iter().all(|finding| finding.reported) {
        Shortfall::NothingRecognised
    } else if is_cut_short || store.problems.iter().any(|problem| problem.hides_evidence) {
        Shortfall::Unread
    } else if seen.shows_recovery() || could_show_a_fault(store, schemas, &chosen) {
        return (Verdict::NoFaultFound, None);
    } else if chosen.is_empty() {
        Shortfall::TooLittle
    } else {
        Shortfall::Excerpt
    };
    (Verdict::NoEvidence, Some(shortfall))
}

pub fn has_machine_output(store: &Store) -> bool {
    store.artifacts.iter().any(|own| own.completeness != Completeness::Failed)
}

/// The files that hold a person's words, or lines that were picked from a log.
fn chosen_files(store: &Store) -> HashSet<&str> {
    let reports = store.each::<Authored>().map(|(_, fact)| fact);
    let logs = store.each::<LogStream>().map(|(_, fact)| fact);
    let excerpts = logs.filter(|fact| fact.scope.order.is_some());
    reports.chain(excerpts).map(|fact| &*fact.span.path).collect()
}

fn could_show_a_fault(store: &Store, schemas: &Schemas, chosen: &HashSet<&str>) -> bool {
    let has_whole_log = store.each::<LogStream>().any(|(_, fact)| fact.scope.order.is_none());
    has_whole_log || has_listing(store, chosen) || has_node(store, schemas, chosen)
}

fn complete<'a>(store: &'a Store, chosen: &HashSet<&str>) -> impl Iterator<Item = &'a Coverage> {
    store.coverage.iter().filter(move |record| {
        record.completeness == Completeness::Complete
            && record.path.as_deref().is_none_or(|path| !chosen.contains(path))
    })
}

fn has_listing(store: &Store, chosen: &HashSet<&str>) -> bool {
    let whole = store.artifacts.iter().filter(|own| own.completeness == Completeness::Complete);
    let whole: HashSet<&str> = whole.map(|artifact| &*artifact.path).collect();
    [Node::SCHEMA.name, Pod::SCHEMA.name].into_iter().any(|kind| {
        let is_covered = complete(store, chosen).any(|record| record.kind == kind);
        let mut listed = store.of_kind(kind).iter().filter(|fact| {
            let path = &*fact.span.path;
            fact.scope.order.is_none() || (whole.contains(path) && !chosen.contains(path))
        });
        // A table without its command is a listing, but one object is somebody's choice.
        listed.next().is_some_and(|first| {
            is_covered || first.scope.order.is_none() || listed.next().is_some()
        })
    })
}

fn has_node(store: &Store, schemas: &Schemas, chosen: &HashSet<&str>) -> bool {
    let collected: HashSet<_> =
        store.each::<Bundle>().filter_map(|(_, fact)| fact.scope.node.as_ref()).collect();
    let is_bundled = store.artifacts.iter().any(|artifact| {
        artifact.completeness != Completeness::Failed
            && !BOOKKEEPING.contains(&artifact.format)
            && !schemas.is_added(artifact.format)
            && artifact.node.as_ref().is_some_and(|node| collected.contains(node))
    });
    let shown: HashSet<_> =
        complete(store, chosen).map(|record| (record.kind, &record.node)).collect();
    let is_shown = |node| STATE_OF_NODE.iter().all(|kind| shown.contains(&(*kind, node)));
    is_bundled || shown.iter().any(|(_, node)| is_shown(node))
}
