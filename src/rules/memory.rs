//! What a long search has learnt. In a large cluster, thousands of facts lead to the same question:
//! each of a node's routes asks whether that node has some other route.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::cel::Env;
use super::proof::Proof;
use crate::facts::Value;

/// A slot, and the values on which the proof depends from there on.
pub type Key = (usize, Vec<Value>);

pub enum Outcome {
    DeadEnd,
    /// With every fact bound: the place of the solution that followed.
    Concluded(usize),
}

pub struct Memory<'p> {
    proof: &'p Proof,
    /// By slot, what `Proof::carried_into` says.
    carried: OnceCell<Vec<Vec<(usize, &'p str)>>>,
    pub outcomes: HashMap<Key, Outcome>,
}

impl<'p> Memory<'p> {
    pub fn new(proof: &'p Proof) -> Self {
        Self { proof, carried: OnceCell::new(), outcomes: HashMap::default() }
    }

    /// Whether the rest of the proof depends on which fact is in a slot.
    pub fn matters(&self, slot: usize) -> bool {
        self.carried_into(slot + 1).iter().any(|(own, _)| *own == slot)
    }

    pub fn key_at(&self, slot: usize, env: &Env) -> Key {
        let value = |&(own, name): &(usize, &str)| {
            env.facts[own].map_or(Value::Unknown, |fact| fact.field(name))
        };
        (slot, self.carried_into(slot).iter().map(value).collect())
    }

    fn carried_into(&self, slot: usize) -> &[(usize, &'p str)] {
        let all =
            || (0..=self.proof.bound.len()).map(|slot| self.proof.carried_into(slot)).collect();
        &self.carried.get_or_init(all)[slot]
    }
}
