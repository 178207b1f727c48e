//! A finding as the diagnosis states it, no longer tied to the store.

use std::collections::BTreeSet;

use arcstr::ArcStr;

use super::Status;
use super::impact::Affected;
use super::observed::Found;
use crate::facts::{Fact, Schema, Scope, Seen, Span};
use crate::rules::spec::{Confidence, Kind};
use crate::rules::{Engine, Fix, Match, Rule, Step, advice_in_scope};

/// The matches whose evidence and summaries are shown. All of them count for nodes and subjects.
const MATCHES_SHOWN: usize = 5;
const MOST_EVIDENCE: usize = 12;
const MOST_STEPS: usize = 4;

/// A cause that nothing proves, and what speaks for it.
pub struct Candidate<'s, 'a> {
    pub rule: &'a Rule,
    /// Its `possible` proofs, if any hold.
    pub found: Option<&'s Found<'a>>,
    /// One match of each clue that speaks for it, the weightiest first.
    pub clues: Vec<Match<'a>>,
    /// The open symptoms that it would explain, nearest first.
    pub symptoms: Vec<&'s Found<'a>>,
    pub score: i32,
}

#[derive(Debug, Clone)]
pub struct Evidence {
    pub span: Span,
    pub seen: Seen,
    pub scope: Scope,
}

/// A line that one of a finding's matches read, whether it is cited or not.
#[derive(Debug, Clone)]
pub struct Ground {
    pub span: Span,
    pub fact: Fact,
    /// The kinds whose listings the match went through besides.
    pub consulted: Vec<&'static Schema>,
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub id: String,
    pub kind: Kind,
    pub confidence: Confidence,
    pub status: Status,
    pub title: String,
    pub summary: String,
    /// Further occurrences, or a candidate's further clues.
    pub also: Vec<String>,
    pub nodes: Vec<String>,
    pub subjects: Vec<String>,
    pub evidence: Vec<Evidence>,
    /// Every finding below it, nearest first.
    pub explains: Vec<String>,
    /// For a symptom: some occurrence of it has no firm cause.
    pub open: bool,
    /// For a symptom: the user complains of it.
    pub reported: bool,
    /// Whether its rule only says that something fails.
    pub last_resort: bool,
    /// Every line that it rests on, cited or not, as path and number.
    pub lines: Vec<(ArcStr, u32)>,
    pub grounds: Vec<Ground>,
    pub impact: Vec<Affected>,
    pub next: Vec<Step>,
    pub fix: Vec<Fix>,
    pub links: Vec<String>,
}

impl Finding {
    pub(super) fn from_matches<'a>(found: &Found<'a>, engine: &Engine<'a>) -> Self {
        let mut matches: Vec<&Match> = found.best().collect();
        if found.kind == Kind::Symptom {
            // What is still unexplained is what the reader needs to see.
            let absorbed = found.absorbed.iter().map(|place| &found.matches[*place]);
            matches = found.open().map(|(_, own)| own).chain(absorbed).collect();
        }
        let best = matches[0];
        let (next, mut fix) = best.advice(engine.site());
        fix.retain(|step| step.loss.is_none() || found.is_active());
        let mut finding = Self {
            kind: found.kind,
            confidence: found.confidence,
            status: found.status,
            explains: found.explains.iter().map(|id| (*id).to_owned()).collect(),
            open: found.kind == Kind::Symptom && found.open().next().is_some(),
            reported: found.reported,
            next: if found.kind == Kind::Cause && found.confidence == Confidence::Confirmed {
                Vec::new()
            } else {
                next
            },
            fix,
            ..Self::outline(found.rule, engine)
        };
        let shown = if finding.last_resort {
            matches.iter().copied().take(MATCHES_SHOWN).collect()
        } else {
            one_per_target(&matches)
        };
        finding.blame(&matches);
        if found.is_active() && found.kind != Kind::Harmless && !found.is_hearsay() {
            finding.grounds = matches.iter().flat_map(|own| grounds(own)).collect();
        }
        finding.describe(&shown);
        // A symptom's other occurrences may each give another reason, which must not be hidden.
        let resting = if finding.open { &shown } else { &matches };
        let lines = resting.iter().flat_map(|own| own.lines());
        finding.lines = lines.map(|(path, line)| (path.clone(), line)).collect();
        if let Some(fact) = best.facts().find(|fact| fact.standing.is_unknown())
            && finding.kind == Kind::Risk
        {
            finding.summary += &format!(" This may be long over: {}.", fact.standing.reason());
        }
        finding
    }

    /// Asks for what would tell these apart, in their order.
    pub(super) fn ask_as(&mut self, candidates: &[Self]) {
        let own = candidates.iter().filter(|candidate| candidate.explains.contains(&self.id));
        let steps: Vec<_> = own.filter_map(|candidate| candidate.next.first().cloned()).collect();
        self.next.extend(steps);
        self.describe(&[]);
    }

    /// Active before resolved, then by kind, with firm causes before candidates.
    pub(super) fn tier(&self) -> (Status, Kind, bool) {
        (self.status, self.kind, !self.confidence.is_firm())
    }

    /// Takes in the same rule's finding in another cluster.
    pub(super) fn absorb(&mut self, other: Self) {
        match other.tier().cmp(&self.tier()) {
            std::cmp::Ordering::Less => *self = other,
            std::cmp::Ordering::Greater => {}
            std::cmp::Ordering::Equal => {
                self.also.extend([other.summary].into_iter().filter(|own| *own != self.summary));
                self.nodes.extend(other.nodes);
                self.subjects.extend(other.subjects);
                self.evidence.extend(other.evidence);
                self.grounds.extend(other.grounds);
                self.impact.extend(other.impact);
                self.open |= other.open;
            }
        }
    }

    pub(super) fn from_candidate<'a>(
        candidate: &Candidate<'_, 'a>,
        engine: &Engine<'a>,
    ) -> Option<Self> {
        let proofs: Vec<&Match> = candidate.found.into_iter().flat_map(Found::best).collect();
        let support: Vec<&Match> =
            one_per_target(&proofs).into_iter().chain(&candidate.clues).collect();
        let symptom = candidate
            .symptoms
            .first()
            .and_then(|symptom| symptom.open().next())
            .map(|(_, found)| found);

        let mut finding = Self::outline(candidate.rule, engine);
        finding.explains =
            candidate.symptoms.iter().map(|symptom| symptom.rule.id().to_owned()).collect();
        (finding.next, finding.fix) = match proofs.first() {
            Some(best) => best.advice(engine.site()),
            None => advice_in_scope(candidate.rule, engine.site(), symptom?.scope()),
        };
        // Nothing is to be lost over a guess.
        finding.fix.retain(|step| step.loss.is_none());
        let lacking = engine.gaps(candidate.rule).into_iter();
        let why = "It was not collected in full, and could prove this";
        finding.next.extend(lacking.filter_map(|gap| gap.step(engine.site(), why)));
        finding.blame(&proofs);
        finding.describe(&support);
        if let Some(symptom) = symptom {
            if support.is_empty() {
                finding.summary = format!(
                    "Neither proved nor ruled out. It would explain: {}",
                    symptom.summary()
                );
            }
            finding.cite(symptom);
        }
        Some(finding)
    }

    fn outline(rule: &Rule, engine: &Engine) -> Self {
        let links = rule.spec().links.iter().filter(|link| !engine.site().is_foreign(link));
        Self {
            id: rule.id().to_owned(),
            kind: rule.outline.kind,
            confidence: Confidence::Possible,
            status: Status::Active,
            title: rule.spec().title.clone(),
            summary: String::new(),
            also: Vec::new(),
            nodes: Vec::new(),
            subjects: Vec::new(),
            evidence: Vec::new(),
            explains: Vec::new(),
            open: false,
            reported: false,
            last_resort: rule.outline.last_resort,
            lines: Vec::new(),
            grounds: Vec::new(),
            impact: Vec::new(),
            next: Vec::new(),
            fix: Vec::new(),
            links: links.cloned().collect(),
        }
    }

    fn blame(&mut self, matches: &[&Match]) {
        self.nodes = matches
            .iter()
            .flat_map(|found| &found.nodes)
            .cloned()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        self.subjects = matches
            .iter()
            .flat_map(|found| &found.subjects)
            .cloned()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
    }

    fn describe(&mut self, matches: &[&Match]) {
        for found in matches {
            let summary = found.summary();
            if self.summary.is_empty() {
                self.summary = summary;
            } else if summary != self.summary && !self.also.contains(&summary) {
                self.also.push(summary);
            }
            self.cite(found);
        }
        let mut commands = BTreeSet::new();
        self.next.retain(|step| commands.insert((step.command.clone(), step.node.clone())));
        self.next.truncate(MOST_STEPS);
    }

    fn cite(&mut self, found: &Match) {
        for (span, fact) in found.citations() {
            let is_new = !self.evidence.iter().any(|own| {
                (&own.span.path, own.span.line, &own.span.text)
                    == (&span.path, span.line, &span.text)
            });
            if is_new && self.evidence.len() < MOST_EVIDENCE {
                self.evidence.push(Evidence {
                    span: span.clone(),
                    seen: *fact.seen,
                    scope: fact.scope.clone(),
                });
            }
        }
    }
}

fn grounds(found: &Match) -> Vec<Ground> {
    let consulted = found.consulted();
    let ground = |(span, fact): (&Span, &Fact)| Ground {
        span: span.clone(),
        fact: fact.clone(),
        consulted: consulted.clone(),
    };
    found.citations().into_iter().map(ground).collect()
}

/// The first few matches that blame different things; the rest would repeat them.
fn one_per_target<'m, 'a>(matches: &[&'m Match<'a>]) -> Vec<&'m Match<'a>> {
    let mut targets = BTreeSet::new();
    matches
        .iter()
        .copied()
        .filter(|found| targets.insert((&found.nodes, &found.subjects)))
        .take(MATCHES_SHOWN)
        .collect()
}
