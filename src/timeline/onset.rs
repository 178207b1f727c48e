//! When each finding began: the earliest time of its own evidence, or else of what it explains.

use arcstr::ArcStr;
use foldhash::HashMap;

use super::{Happening, Instant, Timeline};
use crate::diagnose::Finding;
use crate::facts::kinds::kubernetes::Event;
use crate::facts::{Fact, Home, Moment, Scope, Seen, Span};
use crate::rules::spec::Kind;
use crate::rules::{EntryKind, pod_subject};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Onset {
    pub at: Instant,
    /// What shows that time.
    pub span: Span,
}

/// An object, with its node if every node has one of that name.
type Thing = (String, Option<ArcStr>);

/// Since when things have been in a bad state.
#[derive(Default)]
struct States<'a> {
    by_line: HashMap<(&'a str, u32, &'a str), Onset>,
    by_thing: HashMap<Thing, Onset>,
    /// Of pods that keep being restarted.
    looping: HashMap<String, Onset>,
}

impl Timeline<'_> {
    /// One for each finding. A mere candidate has none.
    pub fn onsets(&self, findings: &[Finding]) -> Vec<Option<Onset>> {
        let is_seen = |own: &Finding| {
            own.kind == Kind::Symptom || (own.kind == Kind::Cause && own.confidence.is_firm())
        };
        let states = match findings.iter().any(|own| !own.grounds.is_empty()) {
            true => self.states(),
            false => States::default(),
        };
        let own: Vec<_> = (findings.iter())
            .map(|finding| is_seen(finding).then(|| self.onset(finding, &states))?)
            .collect();
        let inherited = |finding: &Finding| {
            let below = findings.iter().zip(&own);
            let below =
                below.filter(|(other, _)| finding.explains.contains(&other.id) && !other.open);
            below.filter_map(|(_, onset)| onset.clone()).min().filter(|_| is_seen(finding))
        };
        findings
            .iter()
            .zip(&own)
            .map(|(finding, own)| own.clone().or_else(|| inherited(finding)))
            .collect()
    }

    fn states(&self) -> States<'_> {
        use EntryKind::{Certificate, Condition, Unit};
        let lasting = |kind, fact: &Fact, _| {
            matches!(kind, Certificate | Condition | Unit) && fact.is_current()
        };
        let mut states = States::default();
        for Happening { first, about, fact, span, .. } in
            self.milestones(lasting).into_iter().filter(|own| own.failing)
        {
            let onset = Onset { at: first, span: span.clone() };
            states
                .by_line
                .insert((&fact.span.path, fact.span.line, &fact.span.text), onset.clone());
            if let Some(about) = about {
                let earliest = states.by_thing.entry(thing(about, fact)).or_insert(onset.clone());
                *earliest = onset.min(earliest.clone());
            }
        }
        let is_loop = |own: &Event| own.reason == "BackOff" && own.message.contains("restarting");
        for (_, fact) in
            self.store.each::<Event>().filter(|(own, fact)| is_loop(own) && fact.is_current())
        {
            if let Some((pod, [at, _])) = pod_subject(&fact.scope).zip(self.clocks.seen(fact)) {
                let onset = Onset { at, span: fact.span.clone() };
                let earliest = states.looping.entry(pod).or_insert(onset.clone());
                *earliest = onset.min(earliest.clone());
            }
        }
        states
    }

    fn onset(&self, finding: &Finding, states: &States) -> Option<Onset> {
        let first_seen = |span: &Span, scope: &Scope, seen: Seen| {
            // An object's message only shows that it held at the capture.
            let [at, _] = self
                .clocks
                .place(span, scope.node.as_ref(), seen)
                .filter(|_| seen.first != Some(Moment::Ago(0)))?;
            Some(Onset { at, span: span.clone() })
        };
        let of_ground = |fact: &Fact| {
            let Span { path, line, text, .. } = &fact.span;
            let of_thing = || {
                let own = self.store.object_of(fact).map(|name| thing(name, fact));
                let things = own.into_iter().chain(pod_subject(&fact.scope).map(|pod| (pod, None)));
                things.filter_map(|own| states.by_thing.get(&own)).next()
            };
            first_seen(&fact.span, &fact.scope, *fact.seen)
                .or_else(|| states.by_line.get(&(path, *line, text)).or_else(of_thing).cloned())
        };
        let cited =
            finding.evidence.iter().filter_map(|own| first_seen(&own.span, &own.scope, own.seen));
        let of_subjects = || {
            let subjects = finding.subjects.iter().filter(|_| !finding.grounds.is_empty());
            subjects.filter_map(|own| states.by_thing.get(&(own.clone(), None))).min().cloned()
        };
        // What a crashing container says is known only of its last runs.
        let crashed = finding.grounds.iter().filter(|_| !finding.explains.is_empty());
        let looping =
            crashed.filter_map(|own| states.looping.get(&pod_subject(&own.fact.scope)?).cloned());
        finding
            .grounds
            .iter()
            .filter_map(|own| of_ground(&own.fact))
            .chain(cited)
            .chain(looping)
            .min()
            .or_else(of_subjects)
    }
}

fn thing(object: String, fact: &Fact) -> Thing {
    let is_local = fact.body.schema().is_some_and(|schema| schema.home == Home::Node);
    (object, fact.scope.node.clone().filter(|_| is_local))
}
