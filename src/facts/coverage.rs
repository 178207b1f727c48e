//! What was collected, so that "not collected" is never taken for "absent".

use arcstr::ArcStr;

use super::Fact;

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
    pub node: Option<ArcStr>,
    /// The one field value that the listing is confined to, such as `("namespace", "default")`.
    pub within: Option<(&'static str, ArcStr)>,
    pub completeness: Completeness,
    /// The file that holds the listing. `None` where it was worked out from others.
    pub path: Option<ArcStr>,
}

impl Coverage {
    /// Whether the listing would hold this fact, if it were of the listing's node.
    pub fn would_hold(&self, fact: &Fact) -> bool {
        self.completeness == Completeness::Complete
            && self.kind == fact.body.kind()
            && (self.within.as_ref())
                .is_none_or(|(field, value)| fact.field(field).as_text() == Some(value))
    }
}

/// A piece of input that was recognised.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ArtifactRecord {
    pub path: ArcStr,
    pub line: u32,
    pub format: &'static str,
    pub node: Option<ArcStr>,
    pub completeness: Completeness,
}

/// Why a file of no known kind was left.
pub const NOT_UNDERSTOOD: &str = "not understood";

/// What became of one file.
#[derive(Debug)]
pub struct FileRecord {
    /// What stands before its name in a citation.
    pub within: ArcStr,
    pub name: ArcStr,
    /// Why, if it was not read.
    pub skipped: Option<&'static str>,
}

impl FileRecord {
    /// Its facts hold that path already.
    pub fn read(path: ArcStr) -> Self {
        Self { within: ArcStr::new(), name: path, skipped: None }
    }

    /// As it is cited.
    pub fn path(&self) -> String {
        [&*self.within, &self.name].concat()
    }
}

/// Input that could not be read, or not all of it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub path: ArcStr,
    pub message: String,
    /// Whether a fault could hide in what was lost, so that nothing can be cleared.
    pub hides_evidence: bool,
}

impl Problem {
    /// For a part that went unread.
    pub fn unread(path: ArcStr, message: impl Into<String>) -> Self {
        Self { path, message: message.into(), hides_evidence: true }
    }

    /// For what the reader should know, though no evidence was lost by it.
    pub fn remark(path: ArcStr, message: impl Into<String>) -> Self {
        Self { hides_evidence: false, ..Self::unread(path, message) }
    }
}
