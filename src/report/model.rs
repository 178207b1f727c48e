//! The report as its JSON shows it. These types are a contract; the diagnosis's own may change.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::diagnose::{self, Diagnosis, Status, Verdict};
use crate::facts::Store;
use crate::rules::spec::{Confidence, Kind};

const SCHEMA: u32 = 1;

/// What netopsy concludes about one incident.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format. Fields may be added within a version.
    pub schema: u32,
    pub verdict: Verdict,
    /// In rank order.
    pub findings: Vec<Finding>,
    /// Input that could not be read, or not all of it.
    pub problems: Vec<Problem>,
}

/// A cause, a symptom, a risk, or output that only looks alarming.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's id.
    pub id: String,
    pub kind: Kind,
    pub confidence: Confidence,
    pub status: Status,
    /// The fault in general.
    pub title: String,
    /// The fault in this cluster's own names and values.
    pub summary: String,
    /// Further occurrences, or a candidate's further clues.
    pub also: Vec<String>,
    /// The nodes at fault.
    pub nodes: Vec<String>,
    /// The objects at fault, as `kind/namespace/name`, or `kind/name` without a known namespace.
    pub subjects: Vec<String>,
    /// At least one line of the input.
    pub evidence: Vec<Evidence>,
    /// The ids of all findings below this one, nearest first.
    pub explains: Vec<String>,
    /// What to collect next.
    pub next: Vec<NextStep>,
    pub fix: Vec<String>,
    /// Upstream documentation or bugs.
    pub links: Vec<String>,
}

/// A line of the input.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Evidence {
    /// As given on the command line, with `!` before a path inside an archive.
    pub path: String,
    /// From 1, in the original file.
    pub line: u32,
    /// The line or a part of it, with secrets as `[redacted]`.
    pub text: String,
}

/// A read-only command whose output would take the diagnosis further.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NextStep {
    /// A value that the input does not give stands as `<name>`.
    pub command: String,
    /// Where to run it, if that matters and is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
    pub why: String,
}

/// Something that kept part of the input from being read.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Problem {
    pub path: String,
    pub message: String,
}

impl Report {
    pub(crate) fn new(diagnosis: Diagnosis, store: &Store) -> Self {
        let unread = store.problems.iter().map(|problem| Problem {
            path: problem.path.to_string(),
            message: problem.message.clone(),
        });
        let cut_short = diagnosis.exhausted.into_iter().map(|id| Problem {
            path: id,
            message:
                "This rule had too many combinations of facts to try, and may have missed something"
                    .to_owned(),
        });
        Self {
            schema: SCHEMA,
            verdict: diagnosis.verdict,
            findings: diagnosis.findings.into_iter().map(Finding::new).collect(),
            problems: unread.chain(cut_short).collect(),
        }
    }
}

impl Finding {
    fn new(finding: diagnose::Finding) -> Self {
        let evidence = finding.evidence.iter().map(|own| Evidence {
            path: own.span.path.to_string(),
            line: own.span.line,
            text: own.span.text.to_string(),
        });
        let next = finding.next.into_iter().map(|step| NextStep {
            command: step.command,
            node: step.node,
            why: step.why,
        });
        Self {
            id: finding.id,
            kind: finding.kind,
            confidence: finding.confidence,
            status: finding.status,
            title: finding.title,
            summary: finding.summary,
            also: finding.also,
            nodes: finding.nodes,
            subjects: finding.subjects,
            evidence: evidence.collect(),
            explains: finding.explains,
            next: next.collect(),
            fix: finding.fix,
            links: finding.links,
        }
    }
}
