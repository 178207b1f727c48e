//! Evaluates a checked expression. Whatever depends on an unknown value is unknown, except that
//! `false && unknown` is false and `true || unknown` is true.

use smallvec::SmallVec;

use super::expr::Expr;
use crate::facts::{Fact, FieldType, Scope, Value};

/// The values that names stand for.
#[derive(Debug, Clone, Default)]
pub struct Env<'a> {
    /// By slot; `None` for an optional clause that found nothing.
    pub facts: Vec<Option<&'a Fact>>,
    pub lists: Vec<Value>,
    pub own: Scope,
    /// The input's addresses were replaced, which keeps equality but not containment.
    pub obfuscated: bool,
}

impl Expr {
    pub fn eval(&self, env: &Env) -> Value {
        self.eval_with(env, &mut Vec::new())
    }

    /// `None` if the evidence does not say.
    pub fn test(&self, env: &Env) -> Option<bool> {
        self.test_with(env, &mut Vec::new())
    }

    fn test_with(&self, env: &Env, locals: &mut Vec<Value>) -> Option<bool> {
        match self.eval_with(env, locals) {
            Value::Bool(value) => Some(value),
            _ => None,
        }
    }

    fn eval_with(&self, env: &Env, locals: &mut Vec<Value>) -> Value {
        match self {
            Self::Const(value) => value.clone(),
            Self::Field(slot, name) => env
                .facts
                .get(*slot)
                .copied()
                .flatten()
                .map_or(Value::Unknown, |fact| fact.field(name)),
            Self::Own(part) => env.own.part(part).value(),
            Self::Gathered(index) => env.lists.get(*index).cloned().unwrap_or(Value::Unknown),
            Self::Local(depth) => locals[*depth].clone(),
            Self::List(items) => {
                Value::List(items.iter().map(|item| item.eval_with(env, locals)).collect())
            }
            Self::Has(field) => Value::Bool(field.eval_with(env, locals).is_known()),
            Self::Not(operand) => operand.test_with(env, locals).map(|value| !value).value(),
            Self::And(both) => Self::decide(both, false, env, locals).value(),
            Self::Or(both) => Self::decide(both, true, env, locals).value(),
            Self::OrValue(both) => match both[0].eval_with(env, locals) {
                Value::Unknown => both[1].eval_with(env, locals),
                known => known,
            },
            Self::Choose(parts) => match parts[0].test_with(env, locals) {
                Some(condition) => parts[if condition { 1 } else { 2 }].eval_with(env, locals),
                None => Value::Unknown,
            },
            Self::Call(function, _) if function.needs_real_addresses && env.obfuscated => {
                Value::Unknown
            }
            Self::Call(function, operands) => {
                let arguments: SmallVec<[Value; 3]> =
                    operands.iter().map(|operand| operand.eval_with(env, locals)).collect();
                arguments
                    .iter()
                    .all(Value::is_known)
                    .then(|| (function.apply)(&arguments))
                    .flatten()
                    .unwrap_or(Value::Unknown)
            }
            Self::Matches(text, regex) => {
                let text = text.eval_with(env, locals);
                text.as_text()
                    .and_then(|text| regex.find(text))
                    .map(|found| found.is_some())
                    .value()
            }
            Self::Find(text, regex) => {
                let text = text.eval_with(env, locals);
                text.as_text()
                    .and_then(|text| regex.find(text)?)
                    .map_or(Value::Unknown, Value::text)
            }
            Self::Fold(parts) => Self::fold(parts, env, locals),
        }
    }

    /// `&&` and `||`: either operand being `decisive` settles it.
    fn decide(
        both: &[Self; 2],
        decisive: bool,
        env: &Env,
        locals: &mut Vec<Value>,
    ) -> Option<bool> {
        let left = both[0].test_with(env, locals);
        if left == Some(decisive) {
            return left;
        }
        let right = both[1].test_with(env, locals);
        if right == Some(decisive) { right } else { left.and(right) }
    }

    fn fold([range, start, step]: &[Self; 3], env: &Env, locals: &mut Vec<Value>) -> Value {
        let items = match range.eval_with(env, locals) {
            Value::List(items) => items,
            Value::Map(map) => map.keys().map(Value::text).collect(),
            _ => return Value::Unknown,
        };
        let mut accumulator = start.eval_with(env, locals);
        for item in items.iter() {
            locals.extend([accumulator, item.clone()]);
            accumulator = step.eval_with(env, locals);
            locals.truncate(locals.len() - 2);
        }
        accumulator
    }
}
