//! From the matches of all rules to a ranked diagnosis.

pub mod account;
mod applied;
mod candidates;
mod complaint;
mod finding;
mod impact;
mod lead;
mod links;
mod observed;
mod reasons;
mod status;
pub mod trouble;
mod verdict;

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use account::Account;
pub use applied::{RuleNote, RuleState};
pub use finding::{Evidence, Finding, Ground};
pub use impact::Affected;
use impact::Estate;
use observed::{Found, Observations};
pub use status::Status;
pub use verdict::{Shortfall, Verdict};

use crate::facts::kinds::symptom::Symptom;
use crate::facts::{Fact, Standing, Store};
use crate::rules::spec::Kind;
use crate::rules::{Engine, Rule, RuleSet};

#[derive(Debug)]
pub struct Diagnosis {
    pub verdict: Verdict,
    pub shortfall: Option<Shortfall>,
    /// In rank order.
    pub findings: Vec<Finding>,
    pub account: Account,
    /// Rules whose search was cut short, so that they may have missed something.
    pub exhausted: Vec<String>,
    pub rules: Vec<RuleNote>,
}

impl Diagnosis {
    /// Lays another cluster's beside it. A finding that both have stays one, as the graver states it.
    pub fn beside(self, other: Self) -> Self {
        let is_graver = other.verdict.gravity() > self.verdict.gravity();
        let (mut graver, other) = if is_graver { (other, self) } else { (self, other) };
        for finding in other.findings {
            match graver.findings.iter_mut().find(|own| own.id == finding.id) {
                Some(own) => own.absorb(finding),
                None => graver.findings.push(finding),
            }
        }
        graver.findings.sort_by_key(Finding::tier);
        graver.account.absorb(other.account);
        graver.exhausted.extend(other.exhausted);
        applied::absorb(&mut graver.rules, other.rules);
        graver
    }
}

/// `ignored` rules find nothing, but causes still reach what lies below them. `reported` are the
/// symptoms that the user names.
pub fn diagnose(
    rules: &RuleSet,
    store: &Store,
    ignored: &BTreeSet<String>,
    reported: &BTreeSet<String>,
) -> Diagnosis {
    let enabled = || rules.rules().filter(|rule| !ignored.contains(rule.id()));
    let first = Engine::new(rules, store, &[]);
    let mut seen = observe_harm(&first, store, enabled());
    let mut symptoms = symptom_facts(&seen);
    symptoms.extend(complaint::hear(&enabled().collect::<Vec<_>>(), store, reported));

    let engine = Engine::new(rules, store, &symptoms);
    seen.observe(
        &engine,
        enabled().filter(|rule| matches!(rule.outline.kind, Kind::Cause | Kind::Risk)),
    );
    links::demote_without_harm(rules, &mut seen);
    seen.drop_look_alikes();
    seen.observe_last_resorts(&first, enabled().filter(|rule| rule.outline.last_resort));
    let complaints = symptoms.iter().filter(|fact| Symptom::is_reported(fact));
    complaint::note(rules, &engine, complaints, &mut seen);
    links::link(rules, &mut seen);

    let mut candidates = candidates::rank(rules, &engine, store, &seen, enabled());
    let is_reported = |id: &&str| seen.place_of(id).is_some_and(|place| seen.found[place].reported);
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
            !found.explains.iter().any(is_reported),
            Reverse(found.confidence),
            Reverse(found.explains.len()),
            Reverse(found.rule.outline.frequency),
        )
    });
    let estate = LazyCell::new(|| Estate::new(store));
    let impact = |found: &Found<'_>| {
        let does_harm = found.is_active() && matches!(found.kind, Kind::Cause | Kind::Symptom);
        if does_harm { estate.impact(found, &seen) } else { Vec::new() }
    };
    let mut findings: Vec<Finding> = (firm.into_iter())
        .map(|found| Finding { impact: impact(found), ..Finding::from_matches(found, &engine) })
        .collect();
    // Words alone name no cause, not even a possible one.
    if !verdict::has_machine_output(store) && findings.iter().any(|own| own.reported) {
        findings.iter_mut().filter(|own| own.reported).for_each(|own| own.ask_as(&candidates));
        candidates.clear();
    }
    findings.extend(candidates);
    findings.sort_by_key(Finding::tier);

    let exhausted: Vec<_> =
        first.exhausted().into_iter().chain(engine.exhausted()).map(str::to_owned).collect();
    let (verdict, shortfall) =
        verdict::judge(store, rules.schemas(), &seen, &findings, !exhausted.is_empty());
    let account = Account::new(store, &findings, verdict);
    let rules = applied::notes(rules, &seen, ignored, &exhausted);
    Diagnosis { verdict, shortfall, findings, account, exhausted, rules }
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
    store: &'a Store,
    rules: impl Iterator<Item = &'a Rule>,
) -> Observations<'a> {
    let mut seen = Observations::new(store);
    let rules = rules.filter(|rule| matches!(rule.outline.kind, Kind::Symptom | Kind::Harmless));
    seen.observe(engine, rules.filter(|rule| !rule.outline.last_resort));
    seen.drop_harmless_symptoms();
    seen
}

fn symptom_facts(seen: &Observations) -> Vec<Fact> {
    let active = seen
        .found
        .iter()
        .filter(|found| found.kind == Kind::Symptom && found.status == Status::Active);
    let facts = active.flat_map(|found| &found.matches).filter_map(|found| {
        let fact = found.facts().next()?.derive(Symptom {
            id: found.rule.id().to_owned(),
            subjects: found.subjects.clone(),
            reported: false,
        });
        let standing = if fact.is_current() { fact.standing } else { Standing::Current };
        Some(Fact { scope: found.scope().clone().into(), standing, ..fact })
    });
    facts.collect()
}
