//! Puts what the facts tell of on one clock: what happened when, when a finding began, and what
//! changed just before.

mod calendar;
mod clocks;
mod fold;
mod onset;
mod prelude;

pub use calendar::Calendar;
pub use clocks::{Clocks, Dial, Guess, Instant};
pub use fold::folded;
pub use onset::Onset;

use foldhash::HashSet;

use crate::facts::kinds::kubernetes::Event;
use crate::facts::kinds::log::LogError;
use crate::facts::{Fact, Scope, SignalFact, Span, Store};
use crate::rules::{EntryKind, Milestone, RuleSet};

/// One thing that happened, once or many times.
pub struct Happening<'a> {
    pub first: Instant,
    pub last: Instant,
    pub count: u64,
    pub kind: EntryKind,
    /// An object as `kind/namespace/name`, or a program.
    pub about: Option<String>,
    /// The further ones that the same happened to.
    pub others: Vec<String>,
    pub text: String,
    pub failing: bool,
    pub fact: &'a Fact,
    pub span: &'a Span,
}

pub struct Timeline<'a> {
    store: &'a Store,
    milestones: Vec<Milestone>,
    pub clocks: Clocks<'a>,
}

/// Chooses happenings by their kind, their fact, and their first and last times.
pub trait Wanted: Fn(EntryKind, &Fact, [i64; 2]) -> bool {}
impl<F: Fn(EntryKind, &Fact, [i64; 2]) -> bool> Wanted for F {}

impl<'a> Timeline<'a> {
    pub fn new(rules: &RuleSet, store: &'a Store) -> Self {
        let mut timeline =
            Self { store, milestones: rules.milestones(store), clocks: Clocks::new(store) };
        let boots = timeline.milestones(|kind, _, _| kind == EntryKind::Boot);
        timeline.clocks.count_from(boots.iter().map(|own| (own.fact, own.last)));
        timeline
    }

    /// Not in order, and not folded.
    pub fn happenings(&self, wanted: impl Wanted) -> Vec<Happening<'a>> {
        let mut all = self.milestones(&wanted);
        let of_signals = all.iter().filter(|own| own.fact.get::<SignalFact>().is_some());
        let mut lines: HashSet<_> = of_signals.map(|own| (&own.span.path, own.span.line)).collect();
        for fact in self.store.all() {
            let Some((kind, failing)) = message_kind(fact) else { continue };
            let Some(times) = self.clocks.seen(fact) else { continue };
            // Several signals may match one line.
            if wanted(kind, fact, times.map(|own| own.seconds))
                && (kind == EntryKind::Event || lines.insert((&fact.span.path, fact.span.line)))
            {
                let text = message_text(fact);
                all.push(Happening {
                    failing,
                    text,
                    ..self.happening(kind, fact, &fact.span, times)
                });
            }
        }
        all
    }

    /// The errors, known messages and events whose time cannot be told.
    pub fn undated(&self) -> impl Iterator<Item = &'a Fact> {
        let messages = self.store.all().filter(|fact| message_kind(fact).is_some());
        messages.filter(|fact| self.clocks.seen(fact).is_none())
    }

    fn milestones(&self, wanted: impl Wanted) -> Vec<Happening<'a>> {
        let each = self.milestones.iter().flat_map(|milestone| {
            let facts = milestone.facts.candidates(self.store).iter();
            facts.filter_map(|fact| self.milestone(milestone, fact, &wanted))
        });
        each.collect()
    }

    fn milestone(
        &self,
        milestone: &Milestone,
        fact: &'a Fact,
        wanted: &impl Wanted,
    ) -> Option<Happening<'a>> {
        let (times, span) = match &milestone.at {
            Some(field) => ([self.clocks.field(fact, field)?; 2], fact.span_of(field)),
            None => (self.clocks.seen(fact)?, &fact.span),
        };
        if !wanted(milestone.kind, fact, times.map(|own| own.seconds))
            || !milestone.facts.accepts(fact)
        {
            return None;
        }
        let plain = self.happening(milestone.kind, fact, span, times);
        Some(Happening {
            about: milestone.about.as_ref().map(|own| own.of(fact)).or(plain.about),
            text: milestone.says.of(fact),
            failing: milestone.failing.as_ref().is_some_and(|own| own.holds(fact)),
            ..plain
        })
    }

    fn happening(
        &self,
        kind: EntryKind,
        fact: &'a Fact,
        span: &'a Span,
        [first, last]: [Instant; 2],
    ) -> Happening<'a> {
        let about = self.store.object_of(fact).or_else(|| source_of(&fact.scope));
        let (count, others, text) = (fact.seen.count, Vec::new(), String::new());
        Happening { first, last, count, kind, about, others, text, failing: false, fact, span }
    }
}

/// The pod, unit or program that a line is from or about.
pub fn source_of(scope: &Scope) -> Option<String> {
    let pod = scope.pod.as_ref().map(|pod| scope.object_name("pod", pod));
    let unit = || scope.unit.as_ref().map(|unit| format!("unit/{unit}"));
    pod.or_else(unit).or_else(|| scope.component.as_deref().map(str::to_owned))
}

/// With whether it tells of failure. A signal in an object's message is left to that object's entry.
fn message_kind(fact: &Fact) -> Option<(EntryKind, bool)> {
    if let Some(signal) = fact.get::<SignalFact>() {
        return Some((EntryKind::Log, signal.line.as_ref()?.is_error));
    }
    let event = fact.get::<Event>().map(|event| (EntryKind::Event, event.warning));
    event.or_else(|| fact.get::<LogError>().map(|_| (EntryKind::Log, true)))
}

fn message_text(fact: &Fact) -> String {
    let known = fact.get::<SignalFact>().and_then(|own| Some(own.line.as_ref()?.text.to_string()));
    let error = || fact.get::<LogError>().map(|own| own.message.to_string());
    let event = || fact.get::<Event>().map(|own| format!("{}: {}", own.reason, own.message));
    known.or_else(error).or_else(event).unwrap_or_default()
}
