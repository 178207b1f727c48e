//! One failure, whose it is, and when it began.

use std::collections::BTreeSet;

use arcstr::ArcStr;
use foldhash::HashSet;

use super::{Evidence, Finding};
use crate::facts::kinds::failure::Failure;
use crate::facts::{Scope, Seen};

/// One failure, or several alike on any nodes.
#[derive(Debug, Clone)]
pub struct Trouble {
    pub failure: Failure,
    /// Whether its source shows other signs of failure.
    pub failing: bool,
    pub nodes: BTreeSet<ArcStr>,
    /// One line, with the count and times of all.
    pub evidence: Evidence,
}

impl Trouble {
    /// The program that said it, or else the object that it is about.
    pub fn speaker(&self) -> Option<&str> {
        let said = matches!(self.failure.source, "log" | "command");
        let program = speaker(&self.evidence.scope).filter(|_| said);
        program.map(|name| &**name).or(self.failure.who.as_deref())
    }
}

/// The program, or else the pod or unit, that a line comes from.
pub(super) fn speaker(scope: &Scope) -> Option<&ArcStr> {
    [&scope.component, &scope.pod, &scope.unit].into_iter().flatten().next()
}

/// What a line shows to be failing: the kubelet may be the one to say so of a pod.
pub fn sufferer(scope: &Scope) -> Option<&ArcStr> {
    scope.pod.as_ref().or(speaker(scope))
}

pub(super) fn lines_of<'f>(findings: impl Iterator<Item = &'f Finding>) -> HashSet<(&'f str, u32)> {
    let lines = findings.flat_map(|finding| &finding.lines);
    lines.map(|(path, line)| (&**path, *line)).collect()
}

/// False where the two cannot be compared.
pub(super) fn starts_before(one: Seen, other: Seen) -> bool {
    let onset = |seen: Seen| seen.age?.checked_add(seen.last?.since(seen.first?)?);
    let by_clock = || other.first?.since(one.first?);
    by_clock().or_else(|| onset(one)?.checked_sub(onset(other)?)).is_some_and(|lead| lead > 0)
}
