//! The reason that a symptom's own line, or the last words of whatever fails, give for it.

use foldhash::HashMap;

use crate::facts::kinds::failure::Failure;
use crate::facts::{Fact, Scope, Store};
use crate::rules::Match;

type Said<'a> = (&'a Failure, &'a Fact);

#[derive(Debug)]
pub struct Reasons<'a> {
    by_line: HashMap<(&'a str, u32), Said<'a>>,
    last_words: HashMap<Sufferer<'a>, Said<'a>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Sufferer<'a> {
    Pod(&'a str),
    Program(&'a str, Option<&'a str>),
}

impl<'a> Sufferer<'a> {
    fn of(scope: &'a Scope) -> Option<Self> {
        match scope.pod.as_deref() {
            Some(pod) => Some(Self::Pod(pod)),
            None => Some(Self::Program(scope.component.as_deref()?, scope.node.as_deref())),
        }
    }
}

impl<'a> Reasons<'a> {
    pub fn new(store: &'a Store) -> Self {
        let failures = || store.each::<Failure>();
        let fatal = failures().filter(|(failure, _)| failure.fatal && failure.is_telling());
        Self {
            by_line: failures().map(|own| ((&*own.1.span.path, own.1.span.line), own)).collect(),
            last_words: fatal.filter_map(|own| Some((Sufferer::of(&own.1.scope)?, own))).collect(),
        }
    }

    /// What the pod or program of an occurrence said as it stopped.
    pub fn last_words<'s>(&'s self, occurrence: &'s Match) -> Option<Said<'s>> {
        self.last_words.get(&Sufferer::of(occurrence.scope())?).copied()
    }

    /// Whether an occurrence comes with a reason, so that a list of the usual causes would not fit it.
    pub fn is_given(&self, occurrence: &Match) -> bool {
        let Some(Fact { span, .. }) = occurrence.facts().next() else { return false };
        // A line that ends in a colon announces the next.
        let line = span.line + u32::from(span.text.trim_end().ends_with(':'));
        // One that is no wrapped error only names the symptom.
        let is_reason = |(failure, _): &Said| failure.operation.is_some() && failure.is_telling();
        self.by_line.get(&(&*span.path, line)).is_some_and(is_reason)
            || self.last_words(occurrence).is_some()
    }
}
