//! Makes a `failure` of every current sign that something fails, known to a rule or not.

mod messages;
mod objects;
mod peers;

pub use peers::name_peers;

use foldhash::HashSet;

use super::bundles::Bundles;
use super::standing::State;
use crate::facts::kinds::failure::{Failure, VAGUE};
use crate::facts::{Fact, Scope, SignalFact, Span, Store};
use crate::parse::errors::Chain;

/// A sign of failure, before its message is taken apart.
struct Sign<'a> {
    fact: &'a Fact,
    span: &'a Span,
    source: &'static str,
    message: String,
    /// As `kind/namespace/name`, where it is not the fact's pod or program that fails.
    object: Option<String>,
    fatal: bool,
    /// The message is only a description of the state, and gives no reason.
    vague: bool,
}

impl<'a> Sign<'a> {
    fn new(fact: &'a Fact, source: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { fact, span: &fact.span, source, message, object: None, fatal: false, vague: false }
    }
}

pub fn gather(store: &mut Store) {
    let (state, bundles) = (State::new(store), Bundles::new(store));
    // Good news in an error's line is only quoted there, as is an event that could not be sent.
    let recoveries: HashSet<_> = store.recoveries.iter().collect();
    let signals = (store.all()).filter(|fact| {
        fact.get::<SignalFact>().is_some_and(|own| !recoveries.contains(&own.signal.id))
    });
    let (known, over): (Vec<&Fact>, Vec<_>) = signals.partition(|fact| fact.is_current());
    let known: HashSet<_> = known.iter().map(|fact| (&fact.span.path, fact.span.line)).collect();
    // A signal knows better than the general rules when its line is over.
    let mut taken: HashSet<_> = (over.iter().map(|fact| (&fact.span.path, fact.span.line)))
        .filter(|line| !known.contains(line))
        .collect();
    let signs = [messages::signs(store, &state), objects::signs(store)].into_iter().flatten();
    let failures: Vec<Fact> = signs
        .filter(|sign| sign.fact.is_current() && !sign.message.is_empty())
        .filter(|sign| taken.insert((&sign.span.path, sign.span.line)))
        .map(|sign| {
            let is_said = matches!(sign.source, "log" | "event");
            let body = Failure {
                known: known.contains(&(&sign.span.path, sign.span.line)),
                healthy: if is_said { state.is_well(&sign.fact.scope) } else { None },
                collected: bundles.holding(&sign.span.path).is_some(),
                ..taken_apart(&sign)
            };
            Fact { span: sign.span.clone(), ..sign.fact.derive(body) }
        })
        .collect();
    store.append(failures);
}

fn taken_apart(sign: &Sign) -> Failure {
    let Chain { operation, reason, class, target } = Chain::of(&sign.message);
    let port = target.and_then(|target| target.port);
    Failure {
        source: sign.source,
        who: sign.object.clone().or_else(|| who(&sign.fact.scope)),
        message: sign.message.clone(),
        operation: operation.map(str::to_owned),
        reason: reason.to_owned(),
        class: if sign.vague { VAGUE } else { class },
        target: target.map(|target| target.text.to_owned()),
        ip: target.and_then(|target| target.ip),
        port,
        fatal: sign.fatal,
        ..Failure::default()
    }
}

fn who(scope: &Scope) -> Option<String> {
    match &scope.pod {
        Some(pod) if !pod.starts_with('(') => Some(scope.object_name("pod", pod)),
        _ => scope.unit.as_ref().or(scope.component.as_ref()).map(ToString::to_string),
    }
}
