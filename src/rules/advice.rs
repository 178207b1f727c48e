//! What to collect next and how to fix it, filled in from a match.
//!
//! A rule's own `next` and `fix` serve all its proofs, so a placeholder needs to make sense in only
//! one of them; in the others it is unknown.

use super::cel::{self, Env, Expr, Names};
use super::error::{At, Mistake};
use super::spec::NextSpec;
use super::template::Template;
use crate::facts::{Type, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub command: String,
    pub node: Option<String>,
    pub why: String,
}

/// Checks that every placeholder compiles under at least one of the sets of names.
pub fn check(next: &[NextSpec], fix: &[String], choices: &[&Names]) -> Result<(), Mistake> {
    let under_any = |compile: &dyn Fn(&Names) -> Result<Expr, String>| {
        let outcomes = choices.iter().map(|names| compile(names));
        // A wrong field says more than a binding that another proof lacks.
        outcomes
            .min_by_key(|outcome| {
                outcome.as_ref().err().map(|reason| reason.contains("is not bound"))
            })
            .unwrap_or_else(|| compile(&own_names()))
    };
    let template = |source: &str| {
        Template::compile_with(source, |expression| {
            under_any(&|names| Ok(cel::compile(expression, names)?.0))
        })
    };
    for (index, step) in next.iter().enumerate() {
        template(&step.command).at(format_args!("next/{index}/command"))?;
        template(&step.why).at(format_args!("next/{index}/why"))?;
        if let Some(node) = &step.node {
            under_any(&|names| cel::compile_as(node, names, &Type::Text))
                .at(format_args!("next/{index}/node"))?;
        }
    }
    fix.iter()
        .enumerate()
        .try_for_each(|(index, text)| template(text).map(drop).at(format_args!("fix/{index}")))
}

/// The names that a candidate without a match has.
pub fn own_names() -> Names {
    Names { own_scope: true, ..Names::default() }
}

pub fn steps(next: &[NextSpec], names: &Names, env: &Env) -> Vec<Step> {
    let filled = next.iter().filter_map(|step| {
        let node = step.node.as_deref().map(|source| lenient(source, names).eval(env));
        Some(Step {
            command: template(&step.command, names)?.command(env),
            node: node.as_ref().and_then(Value::as_text).map(str::to_owned),
            why: template(&step.why, names)?.prose(env),
        })
    });
    filled.collect()
}

pub fn fixes(fix: &[String], names: &Names, env: &Env) -> Vec<String> {
    fix.iter().filter_map(|text| Some(template(text, names)?.prose(env))).collect()
}

fn template(source: &str, names: &Names) -> Option<Template> {
    Template::compile_with(source, |expression| Ok(lenient(expression, names))).ok()
}

fn lenient(source: &str, names: &Names) -> Expr {
    cel::compile(source, names).map_or(Expr::Const(Value::Unknown), |(expr, _)| expr)
}
