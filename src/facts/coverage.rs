//! What was collected, so that "not collected" is never taken for "absent".

use std::sync::Arc;

/// How much of its subject an artifact shows, worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Completeness {
    /// Error text stands where the output should be.
    Failed,
    Truncated,
    /// Narrowed by a pipe or an argument, or pasted without the command that would vouch for it.
    Filtered,
    Complete,
}

impl Completeness {
    pub fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Truncated => "truncated",
            Self::Filtered => "filtered",
            Self::Complete => "complete",
        }
    }
}

/// A listing of one kind of fact. A kind without a record is missing.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coverage {
    pub kind: &'static str,
    /// For a kind that lives on a node: which one, if known.
    pub node: Option<Arc<str>>,
    /// The one field value that the listing is confined to, such as `("namespace", "default")`.
    pub within: Option<(&'static str, Arc<str>)>,
    pub completeness: Completeness,
}

/// A piece of input that was recognised.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ArtifactRecord {
    pub path: Arc<str>,
    pub line: u32,
    pub format: &'static str,
    pub node: Option<Arc<str>>,
    pub completeness: Completeness,
}

/// Input that could not be read, or not all of it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub path: Arc<str>,
    pub message: String,
}
