//! From the matches of all rules to a ranked diagnosis.

mod candidates;
mod finding;
mod links;
mod observed;
pub mod unexplained;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub use finding::{Evidence, Finding, Status};
use observed::Observations;

use crate::facts::kinds::log::LogError;
use crate::facts::kinds::symptom::Symptom;
use crate::facts::{Completeness, Fact, Store};
use crate::rules::spec::Kind;
use crate::rules::{Engine, Rule, RuleSet};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
/// The outcome of an analysis.
pub enum Verdict {
    /// Evidence was read, and shows no active symptom or firm cause.
    NoFaultFound,
    /// An active cause is likely or confirmed.
    Diagnosed,
    /// Something is wrong, and there are only candidates, or none.
    Undetermined,
    /// Nothing in the input was recognised.
    NoEvidence,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

#[derive(Debug)]
pub struct Diagnosis {
    pub verdict: Verdict,
    /// In rank order.
    pub findings: Vec<Finding>,
    /// Rules whose search was cut short, so that they may have missed something.
    pub exhausted: Vec<String>,
}

/// `ignored` rules find nothing, but causes still reach what lies below them.
pub fn diagnose(rules: &RuleSet, store: &Store, ignored: &BTreeSet<String>) -> Diagnosis {
    let enabled = || rules.rules().filter(|rule| !ignored.contains(rule.id()));
    let first = Engine::new(rules, store, &[]);
    let mut seen = observe_harm(&first, store, enabled());
    let symptoms = symptom_facts(&seen);

    let engine = Engine::new(rules, store, &symptoms);
    seen.observe(
        &engine,
        enabled().filter(|rule| matches!(rule.outline.kind, Kind::Cause | Kind::Risk)),
    );
    links::demote_harmless_settings(rules, &mut seen);
    seen.drop_look_alikes();
    links::link(rules, &mut seen);

    let candidates = candidates::rank(rules, &engine, store, &seen, enabled());
    let mut firm: Vec<_> = seen
        .found
        .iter()
        .filter(|found| found.kind != Kind::Cause || found.confidence.is_firm())
        .collect();
    firm.sort_by_key(|found| {
        let upstream = seen
            .found
            .iter()
            .filter(|other| other.confidence.is_firm() && other.explains.contains(&found.rule.id()))
            .count();
        (
            upstream,
            Reverse(found.confidence),
            Reverse(found.explains.len()),
            Reverse(found.rule.outline.frequency),
        )
    });
    let mut findings: Vec<Finding> =
        firm.into_iter().map(Finding::from_matches).chain(candidates).collect();
    findings.sort_by_key(|finding| (finding.status, finding.kind, !finding.confidence.is_firm()));

    let exhausted =
        first.exhausted().into_iter().chain(engine.exhausted()).map(str::to_owned).collect();
    Diagnosis { verdict: verdict(rules, store, &findings), findings, exhausted }
}

/// Clause by clause, why a rule's proofs held or did not.
pub fn why(rules: &RuleSet, store: &Store, rule: &Rule) -> String {
    let symptoms =
        symptom_facts(&observe_harm(&Engine::new(rules, store, &[]), store, rules.rules()));
    Engine::new(rules, store, &symptoms).why(rule)
}

/// The symptoms, less those that a harmless rule accounts for.
fn observe_harm<'a>(
    engine: &Engine<'a>,
    store: &Store,
    rules: impl Iterator<Item = &'a Rule>,
) -> Observations<'a> {
    let mut seen = Observations::new(store);
    seen.observe(
        engine,
        rules.filter(|rule| matches!(rule.outline.kind, Kind::Symptom | Kind::Harmless)),
    );
    seen.drop_harmless_symptoms();
    seen
}

fn symptom_facts(seen: &Observations) -> Vec<Fact> {
    let active = seen
        .found
        .iter()
        .filter(|found| found.kind == Kind::Symptom && found.status == Status::Active);
    let facts = active.flat_map(|found| &found.matches).filter_map(|found| {
        let fact = found
            .facts()
            .next()?
            .derive(Symptom { id: found.rule.id().to_owned(), subjects: found.subjects.clone() });
        Some(Fact {
            scope: found.scope().clone(),
            standing: crate::facts::Standing::Current,
            ..fact
        })
    });
    facts.collect()
}

/// An error that no rule knows still means trouble if it is fatal, or if somebody chose to paste it.
fn is_alarming((error, fact): (&LogError, &Fact)) -> bool {
    fact.is_current() && (error.fatal || fact.scope.order.is_some())
}

fn verdict(rules: &RuleSet, store: &Store, findings: &[Finding]) -> Verdict {
    let active = || findings.iter().filter(|finding| finding.status == Status::Active);
    if active().any(|finding| finding.kind == Kind::Cause && finding.confidence.is_firm()) {
        Verdict::Diagnosed
    } else if active().any(|finding| matches!(finding.kind, Kind::Cause | Kind::Symptom))
        || (active().next().is_none() && store.each::<LogError>().any(is_alarming))
    {
        Verdict::Undetermined
    } else if findings.is_empty()
        && store.artifacts.iter().all(|own| own.completeness == Completeness::Failed)
        && rules.signals().all(|signal| store.of_kind(&signal.id).is_empty())
    {
        Verdict::NoEvidence
    } else {
        Verdict::NoFaultFound
    }
}

#[cfg(test)]
mod tests;
