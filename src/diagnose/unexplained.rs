//! What can still be said when no cause is known: the errors that no signal knows, and which
//! component failed first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Evidence, Finding, Status};
use crate::facts::kinds::log::LogError;
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Fact, Scope, Seen, Store};
use crate::rules::spec::Kind;

const MOST_ERRORS: usize = 20;
/// So that one noisy program leaves room for the others.
const MOST_PER_COMPONENT: usize = 4;

/// One component's lines of one template, on all nodes.
#[derive(Debug)]
pub struct UnexplainedError {
    pub template: String,
    pub fatal: bool,
    /// Whether its source shows other signs of failure.
    pub failing: bool,
    pub nodes: BTreeSet<Arc<str>>,
    /// One line, with the count and times of all.
    pub evidence: Evidence,
}

/// The current errors, those of failing components first.
pub fn errors(store: &Store, findings: &[Finding]) -> Vec<UnexplainedError> {
    let failing = Failing::new(store, findings);
    let cited: BTreeSet<_> = findings
        .iter()
        .flat_map(|finding| &finding.evidence)
        .map(|own| (&own.span.path, own.span.line))
        .collect();
    let mut folded: BTreeMap<_, UnexplainedError> = BTreeMap::new();
    for (error, fact) in store.each::<LogError>() {
        if !fact.is_current() || cited.contains(&(&fact.span.path, fact.span.line)) {
            continue;
        }
        let is_failing = error.fatal || failing.includes(&fact.scope);
        folded
            .entry((!is_failing, speaker(&fact.scope), &error.template))
            .and_modify(|known| known.evidence.seen = together(known.evidence.seen, fact.seen))
            .or_insert_with(|| UnexplainedError::new(error, fact, is_failing))
            .nodes
            .extend(fact.scope.node.clone());
    }
    let mut errors: Vec<_> = folded.into_values().collect();
    errors.sort_by_key(|error| (!error.failing, !error.fatal, Reverse(error.evidence.seen.count)));
    let mut shown = BTreeMap::new();
    errors.retain(|error| {
        let count = shown.entry(speaker(&error.evidence.scope).cloned()).or_insert(0);
        *count += 1;
        *count <= MOST_PER_COMPONENT
    });
    errors.truncate(MOST_ERRORS);
    errors
}

impl UnexplainedError {
    fn new(error: &LogError, fact: &Fact, failing: bool) -> Self {
        Self {
            template: error.template.clone(),
            fatal: error.fatal,
            failing,
            nodes: BTreeSet::new(),
            evidence: Evidence {
                span: fact.span.clone(),
                seen: fact.seen,
                scope: fact.scope.clone(),
            },
        }
    }
}

/// The earliest sign of failure whose source is known. Without times, it is the evidence of the open
/// symptom furthest upstream.
pub fn first_failure<'a>(
    findings: &'a [Finding],
    errors: &'a [UnexplainedError],
) -> Option<&'a Evidence> {
    let open = findings.iter().filter(|finding| finding.open && finding.status == Status::Active);
    open.flat_map(|finding| &finding.evidence)
        .chain(errors.iter().filter(|error| error.failing).map(|error| &error.evidence))
        .filter(|own| speaker(&own.scope).is_some())
        .reduce(|best, next| {
            let is_better_dated = best.seen.first.is_none() && next.seen.first.is_some();
            if is_better_dated || starts_before(next.seen, best.seen) { next } else { best }
        })
}

/// The program, or else the pod or unit, that a line comes from.
pub fn speaker(scope: &Scope) -> Option<&Arc<str>> {
    [&scope.component, &scope.pod, &scope.unit].into_iter().flatten().next()
}

/// What a line shows to be failing: the kubelet may be the one to say so of a pod.
pub fn sufferer(scope: &Scope) -> Option<&Arc<str>> {
    scope.pod.as_ref().or(speaker(scope))
}

/// The sources that the findings cite as showing harm, and the pods that are not ready.
struct Failing<'a> {
    pods: BTreeSet<&'a str>,
    /// Programs outside pods, each with its node.
    programs: BTreeSet<(&'a Arc<str>, &'a Option<Arc<str>>)>,
}

impl<'a> Failing<'a> {
    fn new(store: &'a Store, findings: &'a [Finding]) -> Self {
        let harm = findings
            .iter()
            .filter(|finding| finding.kind == Kind::Symptom && finding.status == Status::Active);
        let scopes = || harm.clone().flat_map(|finding| &finding.evidence).map(|own| &own.scope);
        let unready = store.each::<Pod>().filter(|(pod, fact)| {
            let is_done = matches!(pod.status.as_deref(), Some("Completed" | "Succeeded"));
            fact.is_current() && pod.ready == Some(false) && !is_done
        });
        Self {
            pods: scopes()
                .filter_map(|scope| scope.pod.as_deref())
                .chain(unready.map(|(pod, _)| pod.name.as_str()))
                .collect(),
            programs: scopes().filter_map(|scope| Some((sufferer(scope)?, &scope.node))).collect(),
        }
    }

    fn includes(&self, scope: &Scope) -> bool {
        scope.pod.as_deref().is_some_and(|pod| self.pods.contains(pod))
            || speaker(scope).is_some_and(|name| self.programs.contains(&(name, &scope.node)))
    }
}

/// False where the two cannot be compared.
fn starts_before(one: Seen, other: Seen) -> bool {
    let onset = |seen: Seen| seen.age?.checked_add(seen.last?.since(seen.first?)?);
    let by_clock = || other.first?.since(one.first?);
    by_clock().or_else(|| onset(one)?.checked_sub(onset(other)?)).is_some_and(|lead| lead > 0)
}

fn together(one: Seen, other: Seen) -> Seen {
    let ends_later = other.last.zip(one.last).is_some_and(|(a, b)| a.since(b) > Some(0));
    let last = if ends_later { other } else { one };
    Seen {
        count: one.count.saturating_add(other.count),
        first: if starts_before(other, one) { other.first } else { one.first },
        ..last
    }
}
