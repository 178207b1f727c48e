//! Searches the facts for the combinations that satisfy one proof.

use std::collections::BTreeSet;

use super::cel::{Env, equal};
use super::lookup::{AtHand, Lookup, joined};
use super::memory::{Memory, Outcome};
use super::proof::{Clause, Proof, Role};
use crate::facts::{Fact, Schema, Value};

/// More would only repeat the finding. Past these, each further node gets one, up to as many again.
const MOST_MATCHES: usize = 5_000;
/// Bounds the work of a join that no key narrows.
const MOST_STEPS: usize = 2_000_000;
/// A shorter search is not worth remembering.
const STEPS_BEFORE_MEMORY: usize = 1_000;

/// Something that was not collected and would have decided a clause.
#[derive(Debug, Clone)]
pub struct Gap {
    pub schema: &'static Schema,
    pub node: Option<String>,
}

#[derive(Debug)]
pub struct Solution<'a> {
    pub env: Env<'a>,
    /// The `unless` clauses that could not be decided.
    pub gaps: Vec<Gap>,
    pub undecided: bool,
}

/// Why the furthest attempt at a proof came to nothing.
#[derive(Debug)]
pub struct Stop<'a> {
    /// How many steps held before it: clauses in order, with the proof's `where` as one of them.
    pub step: usize,
    pub reason: Reason<'a>,
}

#[derive(Debug)]
pub enum Reason<'a> {
    /// The evidence is there and says no.
    Failed,
    /// The evidence was not collected, or leaves the question open.
    Lacked(Option<Gap>),
    /// This fact exists and must not.
    Contradicted(&'a Fact),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    No,
    Unknown,
    /// A masked address could be the one.
    Could,
    Yes,
}

pub struct Search<'a, 'l> {
    lookup: &'l Lookup<'a>,
    proof: &'l Proof,
    /// Whether facts that are over take part.
    with_past: bool,
    env: Env<'a>,
    steps: usize,
    memory: Memory<'l>,
    indexes: AtHand<'l>,
    /// The nodes of the first facts that led to a solution.
    solved_nodes: BTreeSet<&'a str>,
    pub solutions: Vec<Solution<'a>>,
    pub stop: Option<Stop<'a>>,
}

impl<'a, 'l> Search<'a, 'l> {
    pub fn run(
        lookup: &'l Lookup<'a>,
        proof: &'l Proof,
        with_past: bool,
        obfuscated: bool,
    ) -> Self {
        let env = Env { obfuscated, ..Env::default() };
        let memory = Memory::new(proof);
        let (steps, indexes, solved_nodes, solutions, stop) = Default::default();
        let mut search = Self {
            lookup,
            proof,
            with_past,
            env,
            steps,
            memory,
            indexes,
            solved_nodes,
            solutions,
            stop,
        };
        search.bind(0);
        search
    }

    /// Whether the search ended before it had tried everything.
    pub fn gave_up(&self) -> bool {
        self.steps > MOST_STEPS && !self.has_enough()
    }

    fn has_enough(&self) -> bool {
        self.solutions.len() >= MOST_MATCHES
    }

    /// Binds the clause in a slot and all later ones, and says whether that gave a solution.
    fn bind(&mut self, slot: usize) -> bool {
        let Some(clause) = self.proof.bound.get(slot) else {
            return self.conclude();
        };
        let keys = self.keys(clause);
        let (mut best, mut solved) = (Fit::No, false);
        for fact in self.lookup.candidates(clause, &keys, &mut self.indexes) {
            let node = || fact.scope.node.as_deref().filter(|_| slot == 0);
            if slot == 0
                && self.has_enough()
                && node().is_none_or(|own| self.solved_nodes.contains(own))
            {
                continue;
            }
            let fit = self.fit(clause, &keys, fact);
            best = best.max(fit);
            if fit >= Fit::Could && self.descend(slot, Some(fact)) {
                solved = true;
                self.solved_nodes.extend(node());
            }
            let one_is_enough = (solved
                && (slot >= self.proof.enumerated || (slot > 0 && self.has_enough())))
                || (fit >= Fit::Could && clause.role == Role::Optional);
            let all_fail_alike = fit >= Fit::Could
                && !solved
                && self.steps > STEPS_BEFORE_MEMORY
                && !self.memory.matters(slot);
            if one_is_enough
                || all_fail_alike
                || self.solutions.len() >= 2 * MOST_MATCHES
                || self.steps > MOST_STEPS
            {
                break;
            }
        }
        match (best, clause.role) {
            (Fit::Could | Fit::Yes, _) => solved,
            (_, Role::Optional) => self.descend(slot, None),
            _ if self.has_stopped_at(slot) => false,
            (Fit::No, _) if self.lookup.is_covered(clause, &keys) => {
                self.stop_at(slot, Reason::Failed)
            }
            _ => self.stop_at(slot, Reason::Lacked(gap(clause, &keys))),
        }
    }

    fn descend(&mut self, slot: usize, fact: Option<&'a Fact>) -> bool {
        self.env.facts.push(fact);
        let solved = if self.steps > STEPS_BEFORE_MEMORY {
            self.recall_or_bind(slot + 1)
        } else {
            self.bind(slot + 1)
        };
        self.env.facts.pop();
        solved
    }

    /// Like `bind`, unless facts that are alike in all that matters have been here before.
    fn recall_or_bind(&mut self, slot: usize) -> bool {
        let key = self.memory.key_at(slot, &self.env);
        match self.memory.outcomes.get(&key) {
            Some(Outcome::DeadEnd) => return false,
            Some(&Outcome::Concluded(place)) => {
                let Solution { env, gaps, undecided } = &self.solutions[place];
                let env = Env { lists: env.lists.clone(), ..self.env.clone() };
                self.solutions.push(Solution { env, gaps: gaps.clone(), undecided: *undecided });
                return true;
            }
            None => {}
        }
        let steps_before = self.steps;
        let solved = self.bind(slot);
        // What is found again in a step or two would only take up room.
        if self.steps > steps_before + 2 && (!solved || slot == self.proof.bound.len()) {
            let outcome = if solved {
                Outcome::Concluded(self.solutions.len() - 1)
            } else {
                Outcome::DeadEnd
            };
            self.memory.outcomes.insert(key, outcome);
        }
        solved
    }

    /// With every fact bound: gathers the lists, then tests the condition and the negations.
    fn conclude(&mut self) -> bool {
        let proof = self.proof;
        self.env.lists.clear();
        for clause in &proof.lists {
            let values = self.gather(clause);
            self.env.lists.push(values);
        }
        let condition_step = proof.bound.len() + proof.lists.len();
        match proof.condition.as_ref().map_or(Some(true), |condition| condition.test(&self.env)) {
            Some(true) => {}
            Some(false) => return self.stop_at(condition_step, Reason::Failed),
            None => return self.stop_at(condition_step, Reason::Lacked(None)),
        }
        let (mut gaps, mut undecided) = (Vec::new(), false);
        for (step, clause) in (condition_step + 1..).zip(&proof.negations) {
            let keys = self.keys(clause);
            let mut doubtful = false;
            for fact in self.lookup.candidates(clause, &keys, &mut self.indexes) {
                match self.fit(clause, &keys, fact) {
                    Fit::Yes => return self.stop_at(step, Reason::Contradicted(fact)),
                    fit => doubtful |= fit > Fit::No,
                }
            }
            if clause.role == Role::UnlessSeen
                || (!doubtful && self.lookup.is_covered(clause, &keys))
            {
                continue;
            }
            if clause.role == Role::Absent {
                return self.stop_at(step, Reason::Lacked(gap(clause, &keys)));
            }
            undecided = true;
            gaps.extend(gap(clause, &keys));
        }
        self.solutions.push(Solution { env: self.env.clone(), gaps, undecided });
        true
    }

    fn gather(&mut self, clause: &'l Clause) -> Value {
        let keys = self.keys(clause);
        let mut values = BTreeSet::new();
        for fact in self.lookup.candidates(clause, &keys, &mut self.indexes) {
            if self.fit(clause, &keys, fact) >= Fit::Could {
                self.env.facts.push(Some(fact));
                values.extend(
                    clause
                        .value
                        .as_ref()
                        .map(|value| value.eval(&self.env))
                        .filter(Value::is_known),
                );
                self.env.facts.pop();
            }
        }
        Value::List(values.into_iter().collect())
    }

    fn keys(&self, clause: &Clause) -> Vec<Value> {
        clause.joins.iter().map(|join| join.expr.eval(&self.env)).collect()
    }

    fn fit(&mut self, clause: &Clause, keys: &[Value], fact: &'a Fact) -> Fit {
        self.steps += 1;
        if !(fact.is_current() || self.with_past || clause.past) {
            return Fit::No;
        }
        let mut fit = Fit::Yes;
        for (join, key) in clause.joins.iter().zip(keys) {
            let own = fact.field(&join.field);
            fit = fit.min(match equal(&own, key) {
                Some(true) => Fit::Yes,
                Some(false) => return Fit::No,
                None if join.is_scope => Fit::Yes,
                None if is_partly_known(&own) && is_partly_known(key) => Fit::Could,
                None => Fit::Unknown,
            });
        }
        if clause.printers.as_ref().is_some_and(|own| !own.may_have_printed(fact)) {
            return Fit::No;
        }
        let Some(condition) = &clause.condition else { return fit };
        self.env.facts.push(Some(fact));
        let holds = condition.test(&self.env);
        self.env.facts.pop();
        fit.min(holds.map_or(Fit::Unknown, |holds| if holds { Fit::Yes } else { Fit::No }))
    }

    fn has_stopped_at(&self, step: usize) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.step >= step)
    }

    /// Keeps the furthest stop. Always false, as the attempt has failed.
    fn stop_at(&mut self, step: usize, reason: Reason<'a>) -> bool {
        if !self.has_stopped_at(step) {
            self.stop = Some(Stop { step, reason });
        }
        false
    }
}

fn is_partly_known(value: &Value) -> bool {
    use crate::facts::Address::Hidden;
    match value {
        Value::Address(address) => *address != Hidden,
        Value::Cidr(cidr) => cidr.address != Hidden,
        _ => value.is_known(),
    }
}

fn gap(clause: &Clause, keys: &[Value]) -> Option<Gap> {
    Some(Gap {
        schema: clause.kind.listable()?,
        node: joined(clause, keys, "node").map(str::to_owned),
    })
}
