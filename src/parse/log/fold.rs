//! Folds one source's repeats into facts, in bounded memory.
//!
//! Occurrences arrive in the order of their lines, whichever threads found them, so the result does
//! not depend on threads or block sizes. When a topic has too many variants, the latest and the most
//! frequent stay: the first tell what holds now, and the second what the log is full of.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use arcstr::ArcStr;
use foldhash::HashMap;

use super::frame::Severity;
use super::parts::Parts;
use super::quote::{Quote, Spot};
use super::sift::{Occurrence, Sifted, Topic};
use super::streams::Stream;
use super::{signal_fact, subject};
use crate::facts::kinds::log::{LogError, LogStream};
use crate::facts::{Completeness, Fact, Opaque, Scope, Seen, Signal, Statement, Store};
use crate::parse::{Command, Origin};

/// For each signal, for errors and for fatal errors.
pub const MOST_VARIANTS: usize = 256;
/// Further speakers in one source count as the source itself.
const MOST_STREAMS: usize = 4096;

pub struct Tally<'a> {
    pub embedded: bool,
    origin: &'a Origin,
    streams: Vec<Stream>,
    places: HashMap<Scope, usize>,
    topics: BTreeMap<Topic, HashMap<(usize, Parts), Variant>>,
    occurrences: u64,
}

struct Variant {
    seen: Seen,
    cited: Cited,
    /// How many occurrences of any topic came before its last.
    rank: u64,
}

enum Cited {
    /// Only while its lines are being added.
    At(Spot),
    Quoted(Quote),
}

impl<'a> Tally<'a> {
    pub fn new(origin: &'a Origin) -> Self {
        let (streams, places, topics) = Default::default();
        Self { origin, streams, places, topics, occurrences: 0, embedded: false }
    }

    pub fn add(&mut self, sifted: Sifted, quote: impl Fn(Spot) -> Quote) {
        let places: Vec<usize> = sifted.streams.into_iter().map(|part| self.place(part)).collect();
        let mut topics: Vec<Topic> = sifted.occurrences.iter().map(|own| own.topic).collect();
        for Occurrence { topic, stream, parts, moment, spot } in sifted.occurrences {
            let (rank, cited) = (self.occurrences, Cited::At(spot));
            self.occurrences += 1;
            let variants = self.topics.entry(topic).or_default();
            match variants.entry((places[stream], Parts::from_bytes(&sifted.parts[parts]))) {
                Entry::Vacant(place) => {
                    place.insert(Variant { seen: Seen::once(moment), cited, rank });
                }
                Entry::Occupied(mut place) => {
                    let variant = place.get_mut();
                    if variant.seen.include(moment) {
                        (variant.cited, variant.rank) = (cited, rank);
                    }
                }
            }
            if variants.len() > MOST_VARIANTS {
                thin_out(variants);
            }
        }
        topics.sort_unstable();
        topics.dedup();
        for topic in topics {
            for variant in self.topics.entry(topic).or_default().values_mut() {
                if let Cited::At(spot) = variant.cited {
                    variant.cited = Cited::Quoted(quote(spot));
                }
            }
        }
    }

    fn place(&mut self, mut part: Stream) -> usize {
        if self.streams.len() >= MOST_STREAMS && !self.places.contains_key(&part.scope) {
            part.scope = self.origin.scope.clone();
        }
        let place = *self.places.entry(part.scope.clone()).or_insert(self.streams.len());
        match self.streams.get_mut(place) {
            Some(stream) => stream.absorb(part),
            None => self.streams.push(part),
        }
        place
    }

    /// `is_stream` says which speakers' lines make a log.
    pub fn finish(
        self,
        signals: &[Arc<Signal>],
        is_stream: impl Fn(&Stream) -> bool,
        store: &mut Store,
    ) {
        let (path, previous) = (&self.origin.path, is_previous_run(self.origin));
        for (topic, variants) in self.topics {
            let mut variants: Vec<_> = variants.into_iter().collect();
            variants.sort_unstable_by_key(|(_, variant)| variant.rank);
            for ((stream, parts), Variant { seen, cited, .. }) in variants {
                let Cited::Quoted(quote) = cited else { continue };
                // Collectors try many commands that do not apply, and their complaints are no fault.
                let is_shown =
                    self.origin.scope.order.is_some() || is_stream(&self.streams[stream]);
                if matches!(topic, Topic::Error { .. }) && !is_shown {
                    continue;
                }
                let (named, mut values) = parts.split();
                let (span, scope) =
                    (quote.span(path), subject::refine(&self.streams[stream].scope, named));
                let (message, severity) = quote.statement();
                let fact = match topic {
                    Topic::Signal(signal) => {
                        let line = Statement {
                            text: message.into(),
                            is_error: severity >= Some(Severity::Error),
                            is_fatal: severity == Some(Severity::Fatal),
                            logged_by_pod: logging_pod(self.origin, &self.streams[stream].scope),
                        };
                        Fact::new(signal_fact(&signals[signal], values, Some(line)), span, scope)
                    }
                    Topic::Error { fatal } => {
                        let template = values.next().flatten().unwrap_or_default();
                        let template = String::from_utf8_lossy(template).into();
                        Fact::new(
                            LogError { template, message: message.into(), fatal },
                            span,
                            scope,
                        )
                    }
                };
                store.add(Fact { seen: seen.into(), ..fact });
            }
        }
        for stream in self.streams.into_iter().filter(is_stream) {
            let Stream { scope, extent, first_line, last_line, speakers } = stream;
            let [first, last] = [extent.first, extent.last].map(|stamp| stamp?.moment());
            let duration = last.zip(first).and_then(|(last, first)| last.since(first));
            let last_dated_line = extent.last_dated.and_then(|line| line.try_into().ok());
            let body = LogStream {
                first_line,
                last_dated_line,
                previous,
                tail: self.origin.completeness == Completeness::Truncated,
                duration,
                routine: extent.routine,
                last_words: last_line.statement().0.into(),
                clock: Opaque::default(),
                speakers: Opaque(speakers),
                embedded: Opaque(self.embedded),
            };
            let fact = Fact::new(body, last_line.span(path), scope);
            store.add(Fact {
                seen: Seen { count: extent.lines, first, last, age: None }.into(),
                ..fact
            });
        }
    }
}

/// What a command printed inside a pod is not in that pod's log.
fn logging_pod(origin: &Origin, scope: &Scope) -> Option<ArcStr> {
    let is_log = origin.command.as_ref().map_or(scope.container.is_some(), |own| own.has("logs"));
    scope.pod.clone().filter(|_| is_log || scope.container.is_some() && scope.component.is_some())
}

/// Collectors name the output of `kubectl logs --previous` after the flag.
fn is_previous_run(origin: &Origin) -> bool {
    let asked = |command: &Command| command.has("--previous") || command.has("-p");
    let file = origin.path.rsplit(['/', '!']).next().unwrap_or_default();
    origin.scope.is_in_pod()
        && (origin.command.as_ref().is_some_and(asked)
            || file.split('.').any(|part| part == "previous" || part.ends_with("-previous")))
}

/// Keeps the latest half and the most frequent quarter of the rest.
fn thin_out(variants: &mut HashMap<(usize, Parts), Variant>) {
    let mut order: Vec<(u64, u64)> =
        variants.values().map(|variant| (variant.seen.count, variant.rank)).collect();
    let (_, &mut (_, newest_old), _) =
        order.select_nth_unstable_by_key(MOST_VARIANTS / 2, |(_, rank)| Reverse(*rank));
    let old = &mut order[MOST_VARIANTS / 2..];
    let (_, &mut bar, _) = old.select_nth_unstable_by_key(MOST_VARIANTS / 8, |one| Reverse(*one));
    variants.retain(|_, kept| kept.rank > newest_old || (kept.seen.count, kept.rank) > bar);
}
