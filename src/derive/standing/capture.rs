//! When the evidence was gathered. The system's clock is never asked.

use std::collections::BTreeMap;

use arcstr::ArcStr;
use jiff::Timestamp;

use super::{HOUR, MINUTE};
use crate::facts::kinds::host::Clock;
use crate::facts::kinds::kubernetes::{Event, NodeCondition};
use crate::facts::kinds::log::{Capture, LogStream};
use crate::facts::kinds::workloads::{Container, Pod};
use crate::facts::{Fact, Kind, Moment, Shared, Store};

/// Nodes report at least every five minutes. A log that is much newer has a wrong clock.
const LONGEST_AFTER_HEARTBEAT: i64 = 15 * MINUTE;
const LONGEST_RUN: i64 = 2 * HOUR;
pub const ZONE_STEP: i64 = 30 * MINUTE;
pub const FURTHEST_ZONE: i64 = 14 * HOUR;

/// The capture as one machine saw it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Now {
    /// Seconds since 1970.
    pub utc: Option<i64>,
    /// What its wall clock showed, read as UTC.
    pub local: Option<i64>,
    /// Whether a clock told it, and not the newest time in the evidence.
    pub recorded: bool,
}

impl Now {
    pub fn utc_offset(self) -> Option<i64> {
        Some(self.local? - self.utc?)
    }

    fn of(clocks: &[&Clock]) -> Self {
        let zoned =
            || clocks.iter().filter_map(|clock| Some((clock.time.as_second(), clock.utc_offset?)));
        let utc = start_of_last_run(zoned().map(|(time, _)| time));
        let unzoned =
            || clocks.iter().filter(|it| it.utc_offset.is_none()).map(|it| it.time.as_second());
        let Some(time) = utc else {
            return Self { utc, local: start_of_last_run(unzoned()), recorded: true };
        };
        // Collectors run `date --utc` beside `date`, so an offset of zero counts last.
        let stated = zoned().map(|(_, offset)| offset).find(|offset| *offset != 0);
        let mut leads = unzoned().flat_map(|wall| zoned().map(move |(time, _)| wall - time));
        let measured = leads.find_map(|lead| {
            let offset = rounded(lead, ZONE_STEP);
            ((lead - offset).abs() <= MINUTE && offset.abs() <= FURTHEST_ZONE).then_some(offset)
        });
        let is_utc = clocks.iter().any(|it| it.utc_offset.is_some() && !it.utc_by_request);
        let offset = stated.or(measured).or(is_utc.then_some(0));
        Self { utc, local: offset.map(|offset| time + offset), recorded: true }
    }
}

/// A collector may run for many minutes, and what it saved first must not look old for that.
fn start_of_last_run(times: impl Iterator<Item = i64> + Clone) -> Option<i64> {
    let end = times.clone().max()?;
    times.filter(|time| end - time <= LONGEST_RUN).min()
}

pub fn rounded(seconds: i64, step: i64) -> i64 {
    (seconds + step / 2).div_euclid(step) * step
}

/// The captures of one incident, which may have been made at different times.
pub struct Captures {
    by_node: BTreeMap<Option<ArcStr>, (ArcStr, Now)>,
    /// Sorted.
    by_path: Vec<(ArcStr, Now)>,
    /// The newest time in the evidence.
    inferred: Option<i64>,
    /// Whether only logs tell that time.
    pub rests_on_logs: bool,
}

impl Captures {
    /// Also adds the `capture` fact.
    pub fn work_out(store: &mut Store) -> Self {
        // A pasted `date` was typed at no known distance from the output around it.
        let recorded = || {
            store
                .each::<Clock>()
                .filter(|(_, fact)| fact.scope.order.is_none() && fact.is_current())
        };
        let mut clocks: BTreeMap<_, (ArcStr, Vec<&Clock>)> = BTreeMap::new();
        for (clock, fact) in recorded() {
            let new = || (fact.span.path.clone(), Vec::new());
            clocks.entry(fact.scope.node.clone()).or_insert_with(new).1.push(clock);
        }
        let by_node: BTreeMap<_, _> = clocks
            .into_iter()
            .map(|(node, (path, clocks))| (node, (path, Now::of(&clocks))))
            .collect();
        let mut by_path: Vec<_> = by_node.values().cloned().collect();
        by_path.sort_by(|one, other| one.0.cmp(&other.0));

        let newest = newest_time(store);
        let inferred = newest.map(|(time, ..)| time.as_second());
        let rests_on_logs = by_node.is_empty() && !has_cluster_times(store);
        let clock = recorded().max_by_key(|(clock, _)| (clock.utc_offset.is_some(), clock.time));
        let capture = clock.map(|(clock, fact)| (clock.time, "clock", fact)).or(newest);
        if let Some((time, basis, fact)) = capture {
            store.add(Fact::new(Capture { time, basis }, fact.span.clone(), Shared::default()));
        }
        Self { by_node, by_path, inferred, rests_on_logs }
    }

    /// The clock of the bundle that holds a fact: the one nearest by path, or else its node's.
    pub fn now_for(&self, fact: &Fact) -> Now {
        let path = &fact.span.path;
        let next = self.by_path.partition_point(|(other, _)| other < path);
        let near = &self.by_path[next.saturating_sub(1)..self.by_path.len().min(next + 1)];
        let nearest = (near.iter().chain(self.by_node.get(&fact.scope.node)))
            .max_by_key(|(other, _)| shared_folders(path, other))
            .filter(|_| fact.scope.order.is_none());
        match nearest {
            Some(&(_, now @ Now { utc: Some(_), .. })) => now,
            Some(&(_, Now { local, .. })) => self.with_unknown_zone(local),
            None => Now { utc: self.inferred, ..Now::default() },
        }
    }

    /// A wall clock and the newest zoned time give the zone, if they differ by nearly whole steps.
    fn with_unknown_zone(&self, local: Option<i64>) -> Now {
        let utc =
            local.zip(self.inferred).map(|(local, utc)| local - rounded(local - utc, ZONE_STEP));
        let is_zone = |utc: &i64| local.is_some_and(|local| (local - utc).abs() <= FURTHEST_ZONE);
        Now { utc: utc.filter(is_zone), local, recorded: true }
    }
}

fn shared_folders(one: &str, other: &str) -> usize {
    let separators = ['/', '!'];
    one.split(separators).zip(other.split(separators)).take_while(|(a, b)| a == b).count()
}

type Sighting<'a> = (Timestamp, &'static str, &'a Fact);

fn newest_time(store: &Store) -> Option<Sighting<'_>> {
    let horizon =
        heartbeats(store).map(|(time, ..)| time.as_second() + LONGEST_AFTER_HEARTBEAT).max();
    let logs = last_times(store.each::<LogStream>().map(|(_, fact)| fact), "log")
        .filter(|(time, ..)| horizon.is_none_or(|horizon| time.as_second() <= horizon));
    cluster_times(store).chain(logs).max_by_key(|(time, ..)| *time)
}

fn has_cluster_times(store: &Store) -> bool {
    cluster_times(store).next().is_some()
}

pub fn cluster_times(store: &Store) -> impl Iterator<Item = Sighting<'_>> {
    let pods = store.each::<Pod>().map(|(pod, fact)| (pod.created.max(pod.ready_since), fact));
    let containers = store
        .each::<Container>()
        .map(|(container, fact)| (container.started.max(container.exited), fact));
    (pods.chain(containers).filter_map(|(time, fact)| Some((time?, "object", fact))))
        .chain(heartbeats(store))
        .chain(last_times(store.of_kind(Event::SCHEMA.name).iter(), "event"))
}

fn heartbeats(store: &Store) -> impl Iterator<Item = Sighting<'_>> {
    store.each::<NodeCondition>().filter_map(|(it, fact)| Some((it.heartbeat?, "object", fact)))
}

fn last_times<'a>(
    facts: impl Iterator<Item = &'a Fact>,
    basis: &'static str,
) -> impl Iterator<Item = Sighting<'a>> {
    facts.filter_map(move |fact| match fact.seen.last? {
        Moment::At(time) => Some((time, basis, fact)),
        _ => None,
    })
}
