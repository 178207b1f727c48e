//! Places each fact in time: finds the log that it stands in, that log's zone and year, and how long
//! the log ran on afterwards.

use std::mem::{Discriminant, discriminant};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::capture::{Captures, FURTHEST_ZONE, Now, ZONE_STEP, rounded};
use super::state::State;
use super::{DAY, HOUR, MINUTE, START_UP};
use crate::facts::kinds::log::{LogClock, LogStream};
use crate::facts::{Fact, Moment, Scope, Store};
use crate::input::names::PACKED_ENDINGS;

/// A log that ends this near the capture in some zone is taken to be live, and in that zone.
const LIVE: i64 = 2 * MINUTE;
/// The one zone off the whole hour in which many servers run.
const INDIA: i64 = 5 * HOUR + 30 * MINUTE;

/// What is known of when a fact was last seen. Durations are in seconds, and times count from 1970.
#[derive(Debug, Clone, Copy, Default)]
pub struct Timing {
    pub at: Option<i64>,
    pub capture: Option<i64>,
    /// At least this long before the capture.
    pub age: Option<i64>,
    pub in_log: Option<InLog>,
}

#[derive(Debug, Clone, Copy)]
pub struct InLog {
    /// Tells one program's lines in one source from all others.
    pub stream: usize,
    /// Whether the log is a container's own.
    pub in_pod: bool,
    /// Whether it is, and the line is about that container's pod.
    pub about_writer: bool,
    pub previous_run: bool,
    pub is_tail: bool,
    /// From its program's first line.
    pub since_start: Option<i64>,
    /// How long its program wrote on, and how many lines follow in the file.
    pub ran_on: Option<i64>,
    pub lines_after: u32,
    /// How long the log ran on, whichever program wrote, with its later rotations.
    pub silence: Option<i64>,
}

struct Stream<'a> {
    body: &'a LogStream,
    fact: &'a Fact,
    source: usize,
}

/// The lines of one machine or container in one file, whichever programs wrote them.
struct Source<'a> {
    /// The stream that has the latest time.
    latest: &'a Fact,
    last_dated_line: Option<u32>,
    last_line: u32,
    previous_run: bool,
    /// The latest time in any of its rotations.
    log_end: Option<Moment>,
    now: Now,
    /// Seconds east of UTC, for times that state no zone.
    zone: Option<i64>,
    is_zone_shown: bool,
}

/// A node's own logs share a clock, so the one that ends last tells how old the others are.
type NodeClock<'a> = (Option<&'a str>, Discriminant<Moment>);

/// A log with all its rotations: its file, place in a paste, node, pod and container.
type Rotations<'a> = (&'a str, u32, [Option<&'a str>; 3]);

type Places = SmallVec<[usize; 2]>;

pub struct Timeline<'a> {
    captures: &'a Captures,
    streams: Vec<Stream<'a>>,
    sources: Vec<Source<'a>>,
    /// A file may hold many logs of one program, so the scope finds a stream sooner.
    by_scope: HashMap<(&'a str, &'a Scope), Places>,
    by_component: HashMap<(&'a str, Option<&'a str>), Places>,
    node_ends: HashMap<NodeClock<'a>, Moment>,
}

impl<'a> Timeline<'a> {
    pub fn new(store: &'a Store, captures: &'a Captures, state: &State) -> Self {
        let (streams, sources, by_scope, by_component, node_ends) = Default::default();
        let mut timeline = Self { captures, streams, sources, by_scope, by_component, node_ends };
        let mut log_ends: HashMap<Rotations, Moment> = HashMap::default();
        let mut source_places = HashMap::default();
        for (body, fact) in store.each::<LogStream>().filter(|(_, fact)| fact.is_current()) {
            let Scope { node, pod, container, order, .. } = &*fact.scope;
            let key = (&fact.span.path, order, node, pod, container, body.previous);
            let source = *source_places.entry(key).or_insert(timeline.sources.len());
            timeline.add(Stream { body, fact, source });
            if let Some(end) = timeline.sources[source].latest.seen.last {
                let newest = log_ends.entry(rotations(fact)).or_insert(end);
                if newest.is_before(end) {
                    *newest = end;
                }
            }
        }
        // One stream alone is found by its program.
        for &place in timeline.by_component.values().filter(|alike| alike.len() > 1).flatten() {
            let fact = timeline.streams[place].fact;
            timeline.by_scope.entry((&fact.span.path, &fact.scope)).or_default().push(place);
        }
        for source in &mut timeline.sources {
            source.log_end = log_ends.get(&rotations(source.latest)).copied();
            let shown = source.shown_zone(state);
            source.is_zone_shown = shown.is_some();
            source.zone = shown.or_else(|| source.guessed_zone());
        }
        timeline
    }

    fn add(&mut self, stream: Stream<'a>) {
        let Stream { body, fact, source } = stream;
        if source == self.sources.len() {
            self.sources.push(Source {
                latest: fact,
                last_dated_line: None,
                last_line: 0,
                previous_run: body.previous,
                log_end: None,
                now: self.captures.now_for(fact),
                zone: None,
                is_zone_shown: false,
            });
        }
        let source = &mut self.sources[source];
        source.last_line = source.last_line.max(fact.span.line);
        let by_time = Moment::order_in_log(fact.seen.last, source.latest.seen.last);
        if by_time.then(body.last_dated_line.cmp(&source.last_dated_line)).is_gt() {
            source.latest = fact;
        }
        source.last_dated_line = source.last_dated_line.max(body.last_dated_line);
        if let Some(end) = fact.seen.last
            && let Some(clock) = node_clock(&fact.scope, end)
        {
            let newest = self.node_ends.entry(clock).or_insert(end);
            if end.since(*newest) > Some(0) {
                *newest = end;
            }
        }
        let (path, place) = (&*fact.span.path, self.streams.len());
        self.by_component.entry((path, fact.scope.component.as_deref())).or_default().push(place);
        self.streams.push(stream);
    }

    pub fn timing(&self, fact: &'a Fact) -> Timing {
        let Some(place) = self.stream_of(fact) else { return self.timing_outside_logs(fact) };
        let stream = &self.streams[place];
        let source = &self.sources[stream.source];
        let end = source.latest.seen.last;
        // A line without a time is at least as old as a dated one below it.
        let bound = end.filter(|_| source.last_dated_line > Some(fact.span.line));
        let last = fact.seen.last.or(bound);
        let at = last.and_then(|last| source.place(last));
        let by_capture = match last {
            Some(Moment::At(_)) | None => source.now.utc.zip(at),
            Some(last) => source.now.utc.zip(at).or_else(|| source.by_wall_clock(last)),
        };
        // Loose logs of several machines were not saved at one time.
        let by_capture =
            by_capture.filter(|_| !self.captures.rests_on_logs).map(|(now, at)| now - at);
        let node_end = last
            .and_then(|last| self.node_ends.get(&node_clock(&stream.fact.scope, last)?).copied())
            .filter(|_| by_capture.is_none());
        let by_rotations = last.zip(source.log_end).filter(|(last, end)| last.is_before(*end));
        let silence = elapsed(last, end).max(by_rotations.and_then(|(last, end)| end.since(last)));
        // A clock that was set back leaves lines behind that seem later than the capture.
        let is_ahead = |now| end.and_then(|end| source.place(end)) > Some(now + HOUR / 2);
        let silence =
            silence.filter(|_| !(source.now.recorded && source.now.utc.is_some_and(is_ahead)));
        let age = [by_capture, silence, elapsed(last, node_end)].into_iter().max().flatten();
        let in_log = InLog {
            stream: place,
            in_pod: stream.fact.scope.is_in_pod(),
            about_writer: stream.fact.scope.pod.is_some()
                && stream.fact.scope.pod == fact.scope.pod,
            previous_run: source.previous_run,
            is_tail: stream.body.tail,
            silence,
            since_start: elapsed(stream.fact.seen.first, fact.seen.last),
            ran_on: elapsed(fact.seen.last, stream.fact.seen.last),
            lines_after: source.last_line.saturating_sub(fact.span.line),
        };
        Timing { at, capture: source.now.utc, age: age.map(|age| age.max(0)), in_log: Some(in_log) }
    }

    /// That of the log in which a fact stands.
    pub fn clock(&self, fact: &'a Fact) -> LogClock {
        let source = self.stream_of(fact).map(|place| &self.sources[self.streams[place].source]);
        source.map_or_else(LogClock::default, |own| LogClock {
            zone: own.zone,
            is_zone_shown: own.is_zone_shown,
            capture: own.now.utc.or(own.now.local),
        })
    }

    fn timing_outside_logs(&self, fact: &Fact) -> Timing {
        let capture = self.captures.now_for(fact).utc;
        let (at, age) = match fact.seen.last {
            Some(Moment::At(time)) => {
                (Some(time.as_second()), capture.map(|now| (now - time.as_second()).max(0)))
            }
            // The newest time in a paste says little about when one of its commands ran.
            Some(Moment::Ago(age)) => {
                let now = capture.filter(|_| fact.scope.order.is_none());
                (now.map(|now| now.saturating_sub(age)), Some(age))
            }
            _ => (None, None),
        };
        Timing { at, capture, age, in_log: None }
    }

    /// A fact has its stream's scope, unless its line named a pod or a node.
    fn stream_of(&self, fact: &'a Fact) -> Option<usize> {
        let holding = |places: Option<&Places>| {
            let holds = |place: &usize| {
                let stream = &self.streams[*place];
                (stream.body.first_line..=stream.fact.span.line).contains(&fact.span.line)
            };
            let on_node = |place: &usize| self.streams[*place].fact.scope.node == fact.scope.node;
            places?.iter().copied().filter(holds).max_by_key(on_node)
        };
        let path = &*fact.span.path;
        holding(self.by_scope.get(&(path, &fact.scope)))
            .or_else(|| holding(self.by_component.get(&(path, fact.scope.component.as_deref()))))
    }
}

fn rotations(stream: &Fact) -> Rotations<'_> {
    let Scope { node, pod, container, order, .. } = &*stream.scope;
    (unrotated(&stream.span.path), order.unwrap_or(0), [node, pod, container].map(Option::as_deref))
}

/// A log's path without what rotation adds, as in `syslog.2.gz` and `kubelet.log-20240304`.
pub fn unrotated(path: &str) -> &str {
    let packed = PACKED_ENDINGS.iter().find_map(|ending| path.strip_suffix(ending));
    let path = packed.unwrap_or(path);
    let stem = path.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    let is_dated = path[stem.len()..].starts_with("-20");
    stem.strip_suffix('.').unwrap_or(if is_dated { stem } else { path })
}

fn node_clock(scope: &Scope, moment: Moment) -> Option<NodeClock<'_>> {
    let is_shared = match moment {
        Moment::At(_) => true,
        // Each program chooses its own zone, but the journal and klog follow the machine's.
        Moment::Yearless(_) => scope.pod.is_none() && scope.node.is_some(),
        Moment::Local(_) | Moment::Ago(_) | Moment::Uptime(_) => false,
    };
    (is_shared && scope.order.is_none()).then(|| (scope.node.as_deref(), discriminant(&moment)))
}

/// Seconds between two moments that are known to be in order.
pub fn elapsed(earlier: Option<Moment>, later: Option<Moment>) -> Option<i64> {
    let seconds = later?.since(earlier?)?;
    let wrapped = matches!(later, Some(Moment::Yearless(_))) && seconds < -DAY;
    Some(if wrapped { seconds + 365 * DAY } else { seconds.max(0) })
}

impl Source<'_> {
    fn place(&self, moment: Moment) -> Option<i64> {
        match moment {
            Moment::At(time) => Some(time.as_second()),
            _ => Some(moment.wall_time(self.now.utc?)? - self.zone?),
        }
    }

    /// The capture and a moment on the machine's wall clock, which needs no zone.
    fn by_wall_clock(&self, moment: Moment) -> Option<(i64, i64)> {
        let now = self.now.local.filter(|_| self.follows_machine())?;
        Some((now, moment.wall_time(now)?))
    }

    fn follows_machine(&self) -> bool {
        self.latest.scope.pod.is_none()
            && matches!(self.latest.seen.last, Some(Moment::Yearless(_)))
    }

    fn shown_zone(&self, state: &State) -> Option<i64> {
        let Fact { scope, seen, .. } = self.latest;
        let capture = self.now.utc?;
        let start = seen.first.and_then(|first| first.wall_time(capture));
        let delay = start.zip(state.started(scope)).map(|(start, started)| start - started);
        if delay.is_some_and(|delay| (-MINUTE..=START_UP).contains(&delay)) {
            return Some(0);
        }
        self.now.utc_offset().filter(|_| scope.order.is_none() && self.follows_machine())
    }

    fn guessed_zone(&self) -> Option<i64> {
        let Fact { scope, seen, .. } = self.latest;
        let capture = self.now.utc.filter(|_| scope.order.is_none())?;
        // Containers and units' agents write UTC unless told otherwise.
        let in_utc = scope.is_in_pod() || scope.unit.is_some();
        let usual = if in_utc { Some(0) } else { self.now.utc_offset() };
        // A log may mix lines that state their zone with lines that do not.
        let Some(end) = seen.last?.wall_time(capture) else { return usual };
        let lead = end - capture;
        let live = [rounded(lead, HOUR), INDIA].into_iter().find(|zone| {
            !self.previous_run && zone.abs() <= FURTHEST_ZONE && (lead - zone).abs() <= LIVE
        });
        // Where only `date -u` was run, the log is at least as old as its nearest zone makes it.
        let nearest = ((lead - LIVE).div_euclid(ZONE_STEP) + 1) * ZONE_STEP;
        let nearest = Some(nearest.max(-FURTHEST_ZONE))
            .filter(|zone| self.now.recorded && usual.is_none() && *zone <= FURTHEST_ZONE);
        live.or(usual.filter(|zone| lead - zone < HOUR / 2)).or(nearest)
    }
}

/// A fact that something said, placed in time.
pub struct Message<'a> {
    pub fact: &'a Fact,
    pub timing: Timing,
}
