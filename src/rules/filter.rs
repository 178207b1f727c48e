//! A CEL condition on single facts, for `netopsy facts --where`.

use std::collections::BTreeMap;

use super::cel::{self, Binding, Env, Expr, Names};
use super::vocabulary::FactKind;
use crate::facts::{Fact, Type};

/// The condition, compiled for each kind that has the fields it reads.
pub struct FactFilter(BTreeMap<String, Expr>);

impl FactFilter {
    /// The condition sees the fact as `fact`, and must make sense for at least one of the kinds.
    pub fn compile(condition: &str, kinds: &[FactKind]) -> Result<Self, String> {
        let mut compiled = BTreeMap::new();
        let mut mistakes = Vec::new();
        for kind in kinds {
            let names = Names {
                bindings: vec![Binding { name: "fact".to_owned(), kind: kind.clone() }],
                ..Names::default()
            };
            match cel::compile_as(condition, &names, &Type::Bool) {
                Ok(expr) => drop(compiled.insert(kind.name().to_owned(), expr)),
                Err(reason) => mistakes.push(reason),
            }
        }
        match mistakes.into_iter().min_by_key(|reason| reason.contains("has no field")) {
            Some(reason) if compiled.is_empty() => Err(reason),
            _ => Ok(Self(compiled)),
        }
    }

    pub fn accepts(&self, fact: &Fact) -> bool {
        let env = Env { facts: vec![Some(fact)], ..Env::default() };
        self.0.get(fact.body.kind()).is_some_and(|condition| condition.test(&env) == Some(true))
    }
}
