//! What each rule found, and whether it is still going on.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Status;
use super::reasons::Reasons;
use crate::facts::kinds::symptom::Symptom;
use crate::facts::{Standing, Store};
use crate::rules::spec::{Confidence, Kind};
use crate::rules::{Engine, Match, Rule, Section};

#[derive(Debug)]
pub struct Found<'a> {
    pub rule: &'a Rule,
    /// The rule's kind, or `Risk` for a cause with no sign of harm.
    pub kind: Kind,
    pub confidence: Confidence,
    pub status: Status,
    /// The strongest first. If any is firm, all are.
    pub matches: Vec<Match<'a>>,
    /// The place in a paste that shows the recovery.
    pub recovered_at: Option<u32>,
    /// For a symptom: the user complains of it.
    pub reported: bool,
    /// The findings below it, nearest first.
    pub explains: Vec<&'a str>,
    /// The place of each of those among all that were found, and of its matches that are explained.
    pub below: Vec<(usize, Vec<usize>)>,
    /// The places in `matches` that a firm cause explains.
    pub absorbed: BTreeSet<usize>,
    /// The places in `matches` that another symptom explains.
    pub downstream: BTreeSet<usize>,
}

impl<'a> Found<'a> {
    fn new(rule: &'a Rule, status: Status, matches: Vec<Match<'a>>) -> Option<Self> {
        let mut found = Self {
            rule,
            kind: rule.outline.kind,
            confidence: matches.first()?.confidence,
            status,
            matches,
            recovered_at: None,
            reported: false,
            explains: Vec::new(),
            below: Vec::new(),
            absorbed: BTreeSet::new(),
            downstream: BTreeSet::new(),
        };
        found.settle();
        Some(found)
    }

    pub fn by_report(complaint: Match<'a>) -> Option<Self> {
        Some(Self { reported: true, ..Self::new(complaint.rule, Status::Active, vec![complaint])? })
    }

    /// Whether nothing but the user's word shows this symptom.
    pub fn is_hearsay(&self) -> bool {
        self.kind == Kind::Symptom
            && self.matches.iter().flat_map(Match::facts).all(Symptom::is_reported)
    }

    /// Puts the strongest match first, and lets it set the confidence.
    pub fn settle(&mut self) {
        self.matches.sort_by_key(|found| Reverse(found.confidence));
        self.confidence = self.matches.first().map_or(Confidence::Possible, |best| best.confidence);
    }

    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    pub fn is_firm_cause(&self) -> bool {
        self.kind == Kind::Cause && self.confidence.is_firm()
    }

    /// The matches that speak for the finding: the firm ones, if there are any.
    pub fn best(&self) -> impl Iterator<Item = &Match<'a>> {
        self.matches.iter().filter(|found| found.confidence.is_firm() == self.confidence.is_firm())
    }

    /// The matches that no firm cause explains, with their places.
    pub fn open(&self) -> impl Iterator<Item = (usize, &Match<'a>)> {
        self.matches.iter().enumerate().filter(|(place, _)| !self.absorbed.contains(place))
    }
}

#[derive(Debug)]
pub struct Observations<'a> {
    pub found: Vec<Found<'a>>,
    /// Look-alikes of firm findings, which are no candidates either.
    pub displaced: BTreeSet<&'a str>,
    pub reasons: Reasons<'a>,
    has_past: bool,
    has_superseded: bool,
}

impl<'a> Observations<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self {
            found: Vec::new(),
            displaced: BTreeSet::new(),
            reasons: Reasons::new(store),
            has_past: store.all().any(|fact| !fact.is_current()),
            has_superseded: store
                .all()
                .any(|fact| matches!(fact.standing, Standing::Superseded(_))),
        }
    }

    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.found.iter().position(|found| found.rule.id() == id)
    }

    pub fn observe(&mut self, engine: &Engine<'a>, rules: impl Iterator<Item = &'a Rule>) {
        let rules: Vec<&Rule> = rules.collect();
        let found: Vec<Found> =
            rules.par_iter().filter_map(|rule| self.find(engine, rule)).collect();
        self.found.extend(found);
    }

    fn find(&self, engine: &Engine<'a>, rule: &'a Rule) -> Option<Found<'a>> {
        let current = engine.evaluate(rule, Section::Proofs, false);
        let can_be_over = matches!(rule.outline.kind, Kind::Cause | Kind::Symptom);
        let looks_back =
            can_be_over && if current.is_empty() { self.has_past } else { self.has_superseded };
        let mut past =
            if looks_back { engine.evaluate(rule, Section::Proofs, true) } else { Vec::new() };
        past.retain(|found| !found.spec.risk_without_harm);

        // A paste that shows one node mended after all its other evidence describes a fault
        // that is over, though the other nodes are not shown again.
        let recovered_at = past.iter().filter_map(Match::superseded_at).max();
        let outlasts = |found: &Match| found.pasted_at().is_none_or(|at| Some(at) >= recovered_at);
        if current.iter().any(outlasts) {
            Found::new(rule, Status::Active, current)
        } else {
            Found::new(rule, Status::Resolved, past).map(|found| Found { recovered_at, ..found })
        }
    }

    /// Whether a paste goes on to show its fault mended.
    pub fn shows_recovery(&self) -> bool {
        self.found.iter().any(|found| found.is_firm_cause() && found.recovered_at.is_some())
    }

    /// Whether a rule that is no last resort finds something wrong.
    pub fn has_fault(&self) -> bool {
        let mut active =
            self.found.iter().filter(|found| found.is_active() && !found.rule.outline.last_resort);
        active.any(|found| found.kind == Kind::Symptom || found.is_firm_cause())
    }

    /// Where nothing else is wrong, finds the signs of failure on lines that no finding has taken.
    pub fn observe_last_resorts(
        &mut self,
        engine: &Engine<'a>,
        rules: impl Iterator<Item = &'a Rule>,
    ) {
        if self.has_fault() {
            return;
        }
        let active = || self.found.iter().filter(|found| found.is_active());
        let settled = active().filter(|found| found.kind != Kind::Cause);
        let mut taken: BTreeSet<_> =
            settled.flat_map(|found| &found.matches).flat_map(Match::lines).collect();
        for rule in rules {
            let mut matches = engine.evaluate(rule, Section::Proofs, false);
            matches.retain(|own| {
                !own.is_doubtful() && own.lines().next().is_some_and(|line| taken.insert(line))
            });
            self.found.extend(Found::new(rule, Status::Active, matches));
        }
    }

    /// Removes the occurrences of a symptom whose first fact a harmless rule has matched.
    pub fn drop_harmless_symptoms(&mut self) {
        let mut excused = BTreeSet::new();
        for harmless in self.found.iter().filter(|found| found.kind == Kind::Harmless) {
            for (id, _) in harmless.rule.edges() {
                excused.extend(
                    harmless
                        .matches
                        .iter()
                        .flat_map(Match::facts)
                        .map(|fact| (id, &fact.span.path, fact.span.line)),
                );
            }
        }
        for found in &mut self.found {
            let id = found.rule.id();
            found.matches.retain(|own| {
                own.facts()
                    .next()
                    .is_none_or(|fact| !excused.contains(&(id, &fact.span.path, fact.span.line)))
            });
            found.settle();
        }
        self.found.retain(|found| !found.matches.is_empty());
    }

    /// Applies `instead_of`. Of two findings that name each other, the more confident one stays.
    pub fn drop_look_alikes(&mut self) {
        let firm =
            |found: &&Found| found.confidence.is_firm() && found.kind == found.rule.outline.kind;
        let mut by_strength: Vec<&Found<'a>> = self.found.iter().filter(firm).collect();
        by_strength.sort_by_key(|found| (found.status, Reverse(found.confidence)));
        let mut displaced = BTreeSet::new();
        for found in by_strength {
            if displaced.contains(found.rule.id()) {
                continue;
            }
            let outlived_by = |id: &str| {
                self.found.iter().any(|other| other.rule.id() == id && other.status < found.status)
            };
            displaced.extend(
                found
                    .rule
                    .outline
                    .instead_of
                    .iter()
                    .map(String::as_str)
                    .filter(|id| !outlived_by(id)),
            );
        }
        self.found.retain(|found| !displaced.contains(found.rule.id()));
        self.displaced = displaced;
    }
}
