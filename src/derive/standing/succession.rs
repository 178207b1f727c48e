//! Finds signals that a later message from the same source has overtaken.

use foldhash::HashMap;

use super::timeline::{Message, unrotated};
use crate::facts::{Fact, Moment, Scope, Shared, SignalFact, Standing};

#[derive(PartialEq, Eq, Hash)]
enum Speaker<'a> {
    /// A program that is known by name and place, in whichever files or pasted pieces it speaks.
    Named(Shared<Scope>),
    /// One that only its log, with all rotations of that, tells from others.
    Log(&'a str, Option<&'a str>),
    Other(&'a str, &'a Scope),
}

pub struct Succession<'a> {
    said: HashMap<(Speaker<'a>, &'a str), Vec<&'a Message<'a>>>,
}

impl<'a> Succession<'a> {
    pub fn new(messages: &'a [Message<'a>]) -> Self {
        let mut said: HashMap<_, Vec<_>> = HashMap::default();
        for message in messages {
            if let Some(fact) = message.fact.get::<SignalFact>() {
                let key = (speaker(message), fact.signal.id.as_str());
                said.entry(key).or_insert_with(|| Vec::with_capacity(1)).push(message);
            }
        }
        Self { said }
    }

    pub fn overtakes(&self, message: &'a Message<'a>) -> Option<Standing> {
        let own = message.fact.get::<SignalFact>()?;
        let later = |id: &'a str| {
            let said = self.said.get(&(speaker(message), id)).into_iter().flatten();
            said.filter(|other| follows(other, message)).map(|other| other.fact)
        };
        let is_cleared = own.signal.cleared_by.iter().any(|id| {
            later(id).any(|other| {
                other
                    .scope
                    .pod
                    .as_ref()
                    .is_none_or(|pod| message.fact.scope.pod.as_ref() == Some(pod))
                    && !differs(own, other)
            })
        });
        let is_restated = || {
            later(&own.signal.id)
                .any(|other| other.scope.pod == message.fact.scope.pod && differs(own, other))
        };
        if is_cleared {
            return Some(Standing::Cleared);
        }
        (own.signal.lasting && is_restated()).then_some(Standing::Restated)
    }
}

fn speaker<'a>(message: &Message<'a>) -> Speaker<'a> {
    let Fact { scope, span, .. } = message.fact;
    match message.timing.in_log {
        Some(log) if log.in_pod && scope.order.is_none() => Speaker::Named(scope.share()),
        Some(log) if log.in_pod => {
            Speaker::Named(Scope { order: None, ..Scope::clone(scope) }.into())
        }
        Some(_) if scope.node.is_some() && scope.component.is_some() => {
            let (node, component) = (scope.node.clone(), scope.component.clone());
            Speaker::Named(Scope { node, component, ..Scope::default() }.into())
        }
        Some(_) => Speaker::Log(unrotated(&span.path), scope.component.as_deref()),
        None => Speaker::Other(&span.path, scope),
    }
}

/// Lines of one log and one time are in order. Events are not, and neither are two logs.
fn follows(later: &Message, earlier: &Message) -> bool {
    let stream = |message: &Message| message.timing.in_log.map(|log| log.stream);
    let moments = later.fact.seen.last.zip(earlier.fact.seen.last);
    let in_one_log = stream(later) == stream(earlier) && stream(later).is_some();
    let in_one_text = later.fact.span.path == earlier.fact.span.path && moments.is_none();
    if in_one_log || in_one_text {
        let by_time = Moment::order_in_log(later.fact.seen.last, earlier.fact.seen.last);
        return by_time.then(later.fact.span.line.cmp(&earlier.fact.span.line)).is_gt();
    }
    let by_moment = || match moments? {
        // The kernel's clock starts again at each boot.
        (Moment::Uptime(_), _) => None,
        (later, earlier) => later.since(earlier),
    };
    let by_time = later.timing.at.zip(earlier.timing.at).map(|(later, earlier)| later - earlier);
    by_time.or_else(by_moment).is_some_and(|seconds| seconds > 0)
}

/// Whether a field that both facts know has different values.
pub(super) fn differs(signal: &SignalFact, other: &Fact) -> bool {
    signal.signal.fields.iter().zip(&signal.values).any(|((name, _), value)| {
        let theirs = other.body.field(name).filter(|theirs| theirs.is_known());
        value.is_known() && theirs.is_some_and(|theirs| theirs != *value)
    })
}
