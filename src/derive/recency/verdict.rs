//! Decides whether one message is over, from its timing and the state of whatever wrote it.

use super::state::{Health, Run, State};
use super::timeline::{Timing, elapsed};
use super::{HOUR, MINUTE, START_UP};
use crate::facts::kinds::log::LogError;
use crate::facts::{Fact, Moment, Seen, SignalFact};

/// Kubernetes backs off for at most five minutes, so a live fault shows again within this.
const OLD: i64 = 10 * MINUTE;
/// The least silence that ends a message which used to recur, and one that never did.
const QUIET: i64 = 3 * MINUTE;
const QUIET_AFTER_ONE: i64 = 5 * MINUTE;
/// The same for the events of a pod that is ready.
const QUIET_WHEN_READY: i64 = 30;
/// Fewer occurrences than this show no rhythm.
const RECURRING: u64 = 3;
/// A message has stopped once it has missed this many of its usual turns.
const MISSED_TURNS: i64 = 4;
const SLOWEST_RHYTHM: i64 = HOUR;
/// After a burst of this many, the kubelet records an event only every five minutes.
const THROTTLED_EVENTS: u64 = 20;
/// In a log without times, this many later lines stand for silence.
const QUIET_LINES: u32 = 500;
/// A program that keeps crashing is up for moments in between.
const CRASH_LOOP_RESTARTS: u32 = 3;

pub struct Message<'a> {
    pub fact: &'a Fact,
    pub timing: Timing,
}

impl Message<'_> {
    pub fn is_over(&self, state: &State) -> bool {
        if state.is_overtaken(self.fact) {
            return true;
        }
        if self.is_part_of_state() || state.concerns_stalled_workload(self.fact) {
            return false;
        }
        match state.pod_health(&self.fact.scope) {
            Health::Gone if self.predates_pod_list() => true,
            // A reporter who shows a finished pod's output ran it as a test.
            Health::Completed => self.is_event() || !self.is_pasted(),
            Health::Down => self.is_over_though_pod_is_down(state),
            Health::Up(run) if run.restarts >= CRASH_LOOP_RESTARTS && !self.has_settled(run) => {
                self.has_aged_out()
            }
            Health::Up(run) => self.is_over_for_ready_pod(run),
            Health::Gone | Health::Unknown => self.is_over_on_node(state),
        }
    }

    /// A pod that writes up to the capture exists, though the API may not know it.
    fn predates_pod_list(&self) -> bool {
        if self.is_pasted() {
            return self.is_event() && self.is_older_than(QUIET);
        }
        self.is_event() || self.is_older_than(MINUTE)
    }

    fn is_over_though_pod_is_down(&self, state: &State) -> bool {
        let Some(log) = self.timing.in_log else { return state.has_moved_on(self.fact) };
        let is_last_words = log.ran_on.is_none_or(|seconds| seconds <= OLD);
        let is_first_words = log.since_start.is_some_and(|seconds| seconds <= START_UP);
        // The kubelet repeats itself for as long as a pod's trouble lasts.
        if !log.in_pod {
            return self.has_aged_out() && self.is_older_than(OLD);
        }
        !is_last_words && !is_first_words && self.has_aged_out()
    }

    fn is_over_for_ready_pod(&self, Run { started, ready_since, .. }: Run) -> bool {
        if self.precedes(started) || self.timing.in_log.is_some_and(|log| log.previous_run) {
            return true;
        }
        if self.is_lasting() {
            return false;
        }
        if self.precedes(ready_since) {
            return true;
        }
        let Some(log) = self.timing.in_log else {
            let Seen { count, first, .. } = self.fact.seen;
            let least = if count < THROTTLED_EVENTS { QUIET_WHEN_READY } else { OLD };
            // A narrow table shows neither count nor first time.
            return (count < RECURRING && first.is_some()) || self.has_been_silent(least);
        };
        let since_start = self.timing.at.zip(started).map(|(at, started)| at - started);
        let from_start_up = since_start.or(log.since_start).is_some_and(|it| it <= START_UP);
        // Either the program got over it, or it is kubectl's refusal to give the log.
        let opens_log = self.fact.span.line == 1
            && self.fact.seen.last.is_none()
            && self.fact.get::<LogError>().is_some();
        opens_log
            || ((from_start_up || !self.is_pasted()) && self.has_been_silent(QUIET))
            || self.has_aged_out()
    }

    fn is_over_on_node(&self, state: &State) -> bool {
        let scope = &self.fact.scope;
        let is_last_words =
            self.timing.in_log.is_some_and(|log| log.ran_on.is_none_or(|it| it <= QUIET));
        match state.service_health(scope) {
            Health::Down if is_last_words => return false,
            Health::Up(run) if self.precedes(run.started) && self.has_settled(run) => {
                return true;
            }
            _ => {}
        }
        let is_about_node = scope.pod.is_none();
        match state.node_health(scope) {
            Health::Down if is_about_node => {
                // What led up to the node's failure, or followed it, may explain it.
                let led_up = self
                    .timing
                    .at
                    .zip(state.node_changed(scope))
                    .map(|(at, down)| at >= down - OLD);
                !led_up.unwrap_or(self.is_event() || is_last_words) && self.has_aged_out()
            }
            Health::Up(run) if is_about_node && !self.is_lasting() && self.precedes_node(run) => {
                true
            }
            _ => self.has_aged_out(),
        }
    }

    /// A kubelet reports its start-up troubles once, at about the time when its node becomes ready.
    fn precedes_node(&self, run: Run) -> bool {
        let is_passing_event = self.is_event()
            && self.fact.seen.count < RECURRING
            && self.is_older_than(QUIET_WHEN_READY);
        let grace = if is_passing_event { 2 * START_UP } else { 0 };
        self.precedes(run.ready_since.map(|since| since + grace))
    }

    /// Whether time alone has ended it. What a reporter chose to paste does not age.
    fn has_aged_out(&self) -> bool {
        if self.is_pasted() || self.is_lasting() {
            return false;
        }
        let Some(log) = self.timing.in_log else { return self.has_been_silent(OLD) };
        if self.fact.seen.last.is_none() && log.lines_after > QUIET_LINES {
            return true;
        }
        self.has_been_silent(if self.fact.seen.count < RECURRING { QUIET_AFTER_ONE } else { QUIET })
    }

    /// For at least `least` seconds, and for long against its own rhythm.
    fn has_been_silent(&self, least: i64) -> bool {
        let seen = self.fact.seen;
        let turns = i64::try_from(seen.count.saturating_sub(1)).unwrap_or(i64::MAX);
        let rhythm = elapsed(seen.first, seen.last)
            .filter(|_| seen.count >= RECURRING)
            .map_or(0, |seconds| seconds / turns);
        // A few repeats far apart are separate incidents, and earn no more patience than one.
        let patience = match rhythm {
            ..=SLOWEST_RHYTHM if seen.count > 2 * RECURRING => MISSED_TURNS * rhythm,
            ..=OLD => OLD.min(MISSED_TURNS * rhythm),
            _ => 0,
        };
        self.is_older_than(least.max(patience))
    }

    /// Whether a program has been up for longer than a crashing one manages.
    fn has_settled(&self, run: Run) -> bool {
        let by_capture = self.timing.capture.zip(run.started).map(|(now, started)| now - started);
        match run.length.max(by_capture) {
            Some(seconds) => seconds > START_UP,
            // A crash loop would have left newer events.
            None => self.is_event() && self.is_older_than(OLD),
        }
    }

    /// Such as a condition's message, or a command's complaint.
    fn is_part_of_state(&self) -> bool {
        self.timing.in_log.is_none() && matches!(self.fact.seen.last, None | Some(Moment::Ago(0)))
    }

    fn is_older_than(&self, seconds: i64) -> bool {
        self.timing.age.is_some_and(|age| age > seconds)
    }

    fn precedes(&self, time: Option<i64>) -> bool {
        self.timing.at.zip(time).is_some_and(|(at, time)| at < time)
    }

    fn is_event(&self) -> bool {
        self.timing.in_log.is_none()
    }

    fn is_pasted(&self) -> bool {
        self.fact.scope.order.is_some()
    }

    fn is_lasting(&self) -> bool {
        self.fact.get::<SignalFact>().is_some_and(|fact| fact.signal.lasting)
    }
}
