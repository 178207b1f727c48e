//! The causes that could explain what no firm cause does, best first.
//!
//! A candidate's score adds up how common it is, whether the cluster uses what it needs, how
//! directly it explains the open symptoms, and the weights of its clues.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use rayon::prelude::*;

use super::finding::{Candidate, Finding};
use super::links;
use super::observed::{Found, Observations};
use crate::facts::Store;
use crate::facts::kinds::cluster::Uses;
use crate::rules::spec::Kind;
use crate::rules::{Engine, Match, Reach, Rule, RuleSet, Section};

const MOST_CANDIDATES: usize = 10;
const PER_FREQUENCY_STEP: i32 = 2;
const POSSIBLE_PROOF: i32 = 10;
const DEFAULT_WEIGHT: i32 = 3;
const PER_PRODUCT: i32 = 2;
const PER_UNSEEN_LINK: i32 = 2;
const SIDE_ISSUE: i32 = 4;
const COMPLAINT: i32 = 3;
const UNKNOWN_PROGRAM: i32 = 4;

pub fn rank<'a>(
    rules: &'a RuleSet,
    engine: &Engine<'a>,
    store: &Store,
    seen: &Observations<'a>,
    enabled: impl Iterator<Item = &'a Rule>,
) -> Vec<Finding> {
    let causes = enabled
        .filter(|rule| rule.outline.kind == Kind::Cause && !seen.displaced.contains(rule.id()));
    let mut candidates: Vec<Candidate> = Vec::from_iter(causes)
        .into_par_iter()
        .filter_map(|rule| consider(rules, engine, store, seen, rule))
        .collect();
    candidates.sort_by_key(|candidate| Reverse(candidate.score));
    candidates
        .par_iter()
        .take(MOST_CANDIDATES)
        .filter_map(|candidate| Finding::from_candidate(candidate, engine))
        .collect()
}

fn consider<'s, 'a>(
    rules: &'a RuleSet,
    engine: &Engine<'a>,
    store: &Store,
    seen: &'s Observations<'a>,
    rule: &'a Rule,
) -> Option<Candidate<'s, 'a>> {
    let found = seen.place_of(rule.id()).map(|place| &seen.found[place]);
    if found.is_some_and(|found| {
        found.confidence.is_firm() && (found.is_active() || found.recovered_at.is_some())
    }) {
        return None;
    }
    let found = found.filter(|found| found.kind == Kind::Cause && found.is_active());
    let mut symptoms = open_symptoms(rules, seen, rule);
    let find_clues = || engine.evaluate(rule, Section::Clues, false);
    let mut clues = None;
    // Without evidence of its own, it must fit what fails and the reason that that gives.
    let mut is_bare = found.is_none();
    if is_bare && !symptoms.is_empty() {
        is_bare = !clues.insert(find_clues()).iter().any(|clue| weight(clue) > 0);
        symptoms.retain(|(symptom, _)| {
            symptom.open().any(|(_, own)| {
                could_befall(rule, symptom, own) != Some(false)
                    && !(is_bare && symptom.rule.outline.unspecific && seen.reasons.is_given(own))
            })
        });
    }
    let nearest_root =
        symptoms.iter().filter(|(symptom, _)| is_root(symptom)).map(|(_, links)| *links).min();
    let products = products_score(store, rule);
    let mut score = match found {
        Some(found) if is_superfluous(rules, seen, found, &symptoms) => return None,
        Some(found) => {
            POSSIBLE_PROOF
                + found.matches.iter().map(weight).max()?
                + products.unwrap_or(-PER_PRODUCT)
                - nearest_root.map_or(PER_UNSEEN_LINK, |_| 0)
        }
        None => products? - PER_UNSEEN_LINK * nearest_root?,
    };
    if !engine.evaluate(rule, Section::RuledOut, false).is_empty() {
        return None;
    }
    let mut clues = clues.unwrap_or_else(find_clues);
    clues.dedup_by(|later, earlier| std::ptr::eq(later.spec, earlier.spec));
    score +=
        clues.iter().map(weight).sum::<i32>() + PER_FREQUENCY_STEP * rule.outline.frequency as i32;
    score += i32::try_from(symptoms.iter().filter(|(symptom, _)| is_root(symptom)).count()).ok()?;
    if !symptoms.is_empty() && !symptoms.iter().any(|(symptom, _)| is_leading(seen, symptom)) {
        score -= SIDE_ISSUE;
    }
    let is_known_to_fit = |(symptom, _): &(&Found, i32)| {
        symptom.open().any(|(_, own)| could_befall(rule, symptom, own).is_some())
    };
    if is_bare && !symptoms.iter().any(is_known_to_fit) {
        score -= UNKNOWN_PROGRAM;
    }
    if symptoms.iter().any(|(symptom, _)| symptom.reported) {
        score += COMPLAINT;
    }
    clues.retain(|clue| weight(clue) > 0);
    clues.sort_by_key(|clue| Reverse(weight(clue)));
    Some(Candidate {
        rule,
        found,
        clues,
        symptoms: symptoms.into_iter().map(|(symptom, _)| symptom).collect(),
        score,
    })
}

/// Whether a cause that only some programs have could lie behind this occurrence. `None` if that
/// depends on a pod whose name is not shown.
fn could_befall(cause: &Rule, symptom: &Found, occurrence: &Match) -> Option<bool> {
    let is_about_pod = cause.edges().any(|edge| edge == (symptom.rule.id(), Reach::Subject));
    let programs = &cause.outline.afflicts;
    if !is_about_pod || programs.is_empty() {
        return Some(true);
    }
    let pod = occurrence.scope().pod.as_deref()?;
    Some(programs.iter().any(|program| pod.contains(program)))
}

fn weight(found: &Match) -> i32 {
    found.spec.weight.unwrap_or(DEFAULT_WEIGHT).clamp(-100, 100)
}

/// Whether some occurrence of a symptom has nothing above it.
fn is_root(symptom: &Found) -> bool {
    symptom.open().any(|(place, _)| !symptom.downstream.contains(&place))
}

/// Whether no open symptom with nothing above it has more findings below it than this one. One that
/// is seen goes before one that is only reported.
fn is_leading(seen: &Observations, symptom: &Found) -> bool {
    let is_rival =
        |other: &&Found| other.kind == Kind::Symptom && other.is_active() && is_root(other);
    let weight =
        |own: &Found| (own.explains.len(), !own.is_hearsay() && !own.rule.outline.last_resort);
    seen.found.iter().filter(is_rival).all(|other| weight(other) <= weight(symptom))
}

/// Beside a firm diagnosis, a mere possibility is worth naming only if it adds to it.
fn is_superfluous(
    rules: &RuleSet,
    seen: &Observations,
    found: &Found,
    symptoms: &[(&Found, i32)],
) -> bool {
    let is_diagnosis = |other: &Found| other.is_firm_cause() && other.is_active();
    symptoms.is_empty()
        && seen.found.iter().any(is_diagnosis)
        && links::below(rules, seen, found, |other, _| is_diagnosis(other)).is_empty()
}

/// The open symptoms that a rule reaches through symptoms alone, each with the number of
/// unobserved symptoms on the way.
fn open_symptoms<'s, 'a>(
    rules: &RuleSet,
    seen: &'s Observations<'a>,
    rule: &Rule,
) -> Vec<(&'s Found<'a>, i32)> {
    let mut symptoms = Vec::new();
    let mut visited = BTreeSet::new();
    let mut open = VecDeque::from([(rule, 0, true)]);
    while let Some((upstream, unseen, may_name_subjects)) = open.pop_front() {
        // A symptom that was not observed has no pods whose other troubles it could explain.
        let edges =
            upstream.edges().filter(|(_, reach)| may_name_subjects || *reach != Reach::Subject);
        for next in edges.filter_map(|(id, _)| rules.get(id)) {
            if next.outline.kind != Kind::Symptom || !visited.insert(next.id()) {
                continue;
            }
            let found = seen.place_of(next.id()).map(|place| &seen.found[place]);
            let found = found.filter(|found| {
                found.kind == Kind::Symptom && found.is_active() && found.open().next().is_some()
            });
            symptoms.extend(found.map(|found| (found, unseen)));
            open.push_back((next, unseen + i32::from(found.is_none()), found.is_some()));
        }
    }
    symptoms
}

/// `None` if the cluster does not use what the rule needs.
fn products_score(store: &Store, rule: &Rule) -> Option<i32> {
    let used = || store.each::<Uses>().map(|(uses, _)| uses);
    let score_of = |name: &str| {
        let role = &store.products.get(name)?.role;
        if used().any(|uses| uses.name == name) {
            return Some(PER_PRODUCT);
        }
        (!role.is_empty() && !used().any(|uses| uses.role == role)).then_some(-PER_PRODUCT)
    };
    rule.outline.uses.iter().map(|either| either.split('|').filter_map(score_of).max()).sum()
}
