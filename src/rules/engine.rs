//! Evaluates rules over a store, giving matches that know whom they blame and what they cite.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use arcstr::ArcStr;

use super::advice::{Adviser, Fix, Site, Step};
use super::cel::Env;
use super::lookup::Lookup;
use super::outline::Section;
use super::proof::{Proof, Role};
use super::rule::Rule;
use super::search::{Gap, Reason, Search, Solution};
use super::set::RuleSet;
use super::spec::{Confidence, Kind, ProofSpec};
use crate::facts::kinds::symptom::Symptom;
use crate::facts::{Fact, Home, Schema, Scope, Span, Standing, Store, Value};

/// One way in which a proof, a clue or a ruling-out holds.
#[derive(Debug)]
pub struct Match<'a> {
    pub rule: &'a Rule,
    pub spec: &'a ProofSpec,
    proof: &'a Proof,
    env: Env<'a>,
    gaps: Vec<Gap>,
    pub confidence: Confidence,
    pub nodes: Vec<String>,
    pub subjects: Vec<String>,
}

impl<'a> Match<'a> {
    fn new(rule: &'a Rule, spec: &'a ProofSpec, proof: &'a Proof, solution: Solution<'a>) -> Self {
        let Solution { mut env, gaps, undecided } = solution;
        env.own = env
            .facts
            .first()
            .copied()
            .flatten()
            .map(|first| first.scope.clone())
            .unwrap_or_default();
        let nodes: Vec<String> = match &proof.nodes {
            None => env.own.node.iter().map(ToString::to_string).collect(),
            Some(expressions) => {
                expressions.iter().flat_map(|expr| texts(&expr.eval(&env))).collect()
            }
        };
        if let Some(blamed) = nodes.first() {
            env.own.node = Some(blamed.as_str().into());
        }
        let subjects = match &proof.subjects {
            None if rule.outline.kind == Kind::Symptom => {
                pod_subject(&env.own).into_iter().collect()
            }
            None => Vec::new(),
            Some(templates) => {
                templates.iter().filter_map(|template| template.subject(&env)).collect()
            }
        };
        let stated = spec.confidence.unwrap_or(Confidence::Confirmed);
        let confidence = match undecided {
            _ if env.facts.iter().flatten().any(|fact| Symptom::is_reported(fact)) => {
                Confidence::Possible
            }
            true => stated.weakened(),
            false => stated,
        };
        Self { rule, spec, proof, env, gaps, confidence, nodes, subjects }
    }

    pub fn facts(&self) -> impl Iterator<Item = &'a Fact> {
        self.env.facts.iter().flatten().copied()
    }

    /// The scope of the first fact, with the first node at fault as its node.
    pub fn scope(&self) -> &Scope {
        &self.env.own
    }

    pub fn summary(&self) -> String {
        self.proof.summary.prose(&self.env)
    }

    /// The lines that show what the proof read, each with its fact.
    pub fn citations(&self) -> Vec<(&'a Span, &'a Fact)> {
        let mut citations = Vec::new();
        for (slot, fact) in
            self.env.facts.iter().enumerate().filter_map(|(slot, fact)| Some((slot, (*fact)?)))
        {
            let fields = self.proof.fields_read(slot);
            let own_lines = fact
                .field_spans
                .iter()
                .filter(|(name, _)| fields.contains(name))
                .map(|(_, span)| (span, fact));
            let before = citations.len();
            citations.extend(own_lines);
            if citations.len() == before {
                citations.push((&fact.span, fact));
            }
        }
        citations
    }

    /// The kinds that the proof gathers, or needs to find nothing of.
    pub fn consulted(&self) -> Vec<&'static Schema> {
        let absent = self.proof.negations.iter().filter(|clause| clause.role == Role::Absent);
        self.proof.lists.iter().chain(absent).filter_map(|clause| clause.kind.listable()).collect()
    }

    /// Its `next` steps, then what would decide the clauses that were left open; and its `fix`.
    pub fn advice(&self, site: &Site<'a>) -> (Vec<Step>, Vec<Fix>) {
        let (adviser, rule) = (Adviser::new(site, &self.proof.names, &self.env), self.rule.spec());
        let mut steps = adviser.steps(self.spec.next.as_ref().unwrap_or(&rule.next));
        let why = "It was not collected in full, and could rule this out";
        steps.extend(self.gaps.iter().filter_map(|gap| gap.step(site, why)));
        (steps, adviser.fixes(self.spec.fix.as_ref().unwrap_or(&rule.fix), self.rule.is_builtin()))
    }

    /// Whether one of its facts may be long over, for all that the input shows.
    pub fn is_doubtful(&self) -> bool {
        self.facts().any(|fact| fact.standing.is_unknown())
    }

    /// Every line of its facts, as path and number.
    pub fn lines(&self) -> impl Iterator<Item = (&'a ArcStr, u32)> {
        let cited = self.citations().into_iter().map(|(span, _)| span);
        self.facts().map(|fact| &fact.span).chain(cited).map(|span| (&span.path, span.line))
    }

    /// The latest place in a paste at which one of its facts was shown again, changed.
    pub fn superseded_at(&self) -> Option<u32> {
        let orders = self.facts().filter_map(|fact| match fact.standing {
            Standing::Superseded(order) => Some(order),
            _ => None,
        });
        orders.max()
    }

    /// The latest place in a paste at which one of its facts stands; `None` outside pastes.
    pub fn pasted_at(&self) -> Option<u32> {
        self.facts().filter_map(|fact| fact.scope.order).max()
    }
}

impl Gap {
    /// `None` where this kind of cluster has no such listing.
    pub fn step(&self, site: &Site, why: &str) -> Option<Step> {
        let node = self.node.clone().filter(|_| self.schema.home == Home::Node);
        let scope = Scope { node: node.as_deref().map(Into::into), ..Scope::default() };
        Adviser::in_scope(site, scope).listing(self.schema.collect?, node, why)
    }
}

pub fn pod_subject(scope: &Scope) -> Option<String> {
    Some(scope.object_name("pod", scope.pod.as_ref()?))
}

fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::List(items) => items.iter().flat_map(texts).collect(),
        Value::Text(text) if !text.is_empty() => vec![text.to_string()],
        _ => Vec::new(),
    }
}

pub struct Engine<'a> {
    pub(super) rules: &'a RuleSet,
    lookup: Lookup<'a>,
    store: &'a Store,
    site: OnceLock<Site<'a>>,
    obfuscated: bool,
    exhausted: Mutex<BTreeSet<&'a str>>,
}

impl<'a> Engine<'a> {
    /// `symptoms` are the facts that symptom rules have made so far.
    pub fn new(rules: &'a RuleSet, store: &'a Store, symptoms: &'a [Fact]) -> Self {
        let obfuscated = store
            .of_kind("input.bundle")
            .iter()
            .any(|bundle| bundle.field("obfuscated") == Value::Bool(true));
        Self {
            rules,
            lookup: Lookup::new(store, symptoms),
            store,
            site: OnceLock::new(),
            obfuscated,
            exhausted: Mutex::default(),
        }
    }

    pub fn site(&self) -> &Site<'a> {
        self.site.get_or_init(|| Site::new(self.store))
    }

    /// Matches among current facts, or among all facts if `with_past`.
    pub fn evaluate(&self, rule: &'a Rule, section: Section, with_past: bool) -> Vec<Match<'a>> {
        let mut matches = Vec::new();
        for (spec, proof) in self.proofs_with_facts(rule, section, usize::MAX) {
            let search = self.search(proof, with_past);
            if search.gave_up() {
                self.lock_exhausted().insert(rule.id());
            }
            matches.extend(
                search
                    .solutions
                    .into_iter()
                    .map(|solution| Match::new(rule, spec, proof, solution)),
            );
        }
        matches
    }

    /// A symptom for which there is only a person's word.
    pub fn reported(&self, rule: &'a Rule, fact: &'a Fact) -> Option<Match<'a>> {
        let (spec, proof) = rule.proof_by_report(&self.rules.vocabulary)?;
        let env = Env { facts: vec![Some(fact)], ..Env::default() };
        Some(Match::new(rule, spec, proof, Solution { env, gaps: Vec::new(), undecided: false }))
    }

    /// What a rule's proofs lacked after their first facts were found.
    pub fn gaps(&self, rule: &'a Rule) -> Vec<Gap> {
        let searches = self
            .proofs_with_facts(rule, Section::Proofs, 1)
            .map(|(_, proof)| self.search(proof, false));
        let stops =
            searches.filter(|search| search.solutions.is_empty()).filter_map(|search| search.stop);
        let lacking = stops.filter_map(|stop| match stop.reason {
            Reason::Lacked(gap) if stop.step > 0 => gap,
            _ => None,
        });
        lacking.collect()
    }

    /// The proofs whose first `clauses` have any facts to match. The rest are not even compiled.
    fn proofs_with_facts(
        &self,
        rule: &'a Rule,
        section: Section,
        clauses: usize,
    ) -> impl Iterator<Item = (&'a ProofSpec, &'a Proof)> {
        let vocabulary = &self.rules.vocabulary;
        rule.matched_kinds(section).iter().enumerate().filter_map(move |(index, kinds)| {
            let mut kinds = kinds.iter().take(clauses).map(|name| vocabulary.kind_name(name));
            kinds.all(|kind| !self.lookup.of_kind(kind).is_empty()).then_some(())?;
            let proof = rule.proof(section, index, vocabulary)?;
            Some((&rule.section(section)[index], proof))
        })
    }

    pub(super) fn search<'l>(&'l self, proof: &'l Proof, with_past: bool) -> Search<'a, 'l> {
        Search::run(&self.lookup, proof, with_past, self.obfuscated)
    }

    /// The rules whose search was cut short.
    pub fn exhausted(&self) -> Vec<&'a str> {
        self.lock_exhausted().iter().copied().collect()
    }

    fn lock_exhausted(&self) -> MutexGuard<'_, BTreeSet<&'a str>> {
        self.exhausted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A rule's advice for a candidate that no fact of its own supports, in the scope of a symptom.
pub fn advice_in_scope(rule: &Rule, site: &Site, scope: &Scope) -> (Vec<Step>, Vec<Fix>) {
    let adviser = Adviser::in_scope(site, scope.clone());
    (adviser.steps(&rule.spec().next), adviser.fixes(&rule.spec().fix, rule.is_builtin()))
}
