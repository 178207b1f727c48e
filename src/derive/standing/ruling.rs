//! Gives one message its standing, from its timing and the state of whatever wrote it.

use super::health::{Health, Run};
use super::listeners::Listeners;
use super::state::State;
use super::succession::Succession;
use super::timeline::{Message, elapsed};
use super::{HOUR, MINUTE, START_UP};
use crate::facts::kinds::failure::is_of_connection;
use crate::facts::kinds::log::LogError;
use crate::facts::{Moment, Seen, SignalFact, Standing};
use crate::parse::errors::Chain;

/// Kubernetes backs off for at most five minutes, so a live fault shows again within this.
const OLD: i64 = 10 * MINUTE;
/// The least silence that ends a message which used to recur, and one that never did.
const QUIET: i64 = 3 * MINUTE;
const QUIET_AFTER_ONE: i64 = 5 * MINUTE;
/// The same for the events of a pod that is ready.
const QUIET_WHEN_READY: i64 = 30;
/// The same in an excerpt, whose author may have left the repeats out.
const QUIET_IN_EXCERPT: i64 = HOUR;
/// Fewer occurrences than this show no rhythm.
const RECURRING: u64 = 3;
/// A message has stopped once it has missed this many of its usual turns.
const MISSED_TURNS: i64 = 4;
const SLOWEST_RHYTHM: i64 = HOUR;
/// After a burst of this many, the kubelet records an event only every five minutes.
const THROTTLED_EVENTS: u64 = 20;
/// In a container's log without times, this many later lines stand for silence.
const QUIET_LINES: u32 = 500;
/// So many undated repeats are taken for a live fault, however long their pod has run.
const FLOOD: u64 = 100;
/// The same where only a log's last lines were kept.
const FLOOD_IN_TAIL: u64 = 10;
/// A program that keeps crashing is up for moments in between.
const CRASH_LOOP_RESTARTS: u32 = 3;

impl<'a> Message<'a> {
    pub fn standing(
        &'a self,
        state: &State,
        succession: &Succession<'a>,
        listeners: &Listeners,
    ) -> Standing {
        if let Some(overtaken) = succession.overtakes(self) {
            return overtaken;
        }
        let is_about_writer = self.timing.in_log.is_some_and(|log| log.about_writer);
        if !is_about_writer && state.is_overtaken(self.fact) {
            return Standing::MovedOn;
        }
        if !self.is_pasted() && self.text().is_some_and(|line| state.has_created_pods(line)) {
            return Standing::MovedOn;
        }
        if self.is_part_of_state() {
            return Standing::Current;
        }
        if state.concerns_stalled_workload(self.fact) {
            return Standing::StillFailing;
        }
        let standing = self.by_pod(state);
        if standing == Standing::Recent && self.precedes_its_peer(listeners) {
            return Standing::PeerRecovered;
        }
        let needs_its_node = matches!(standing, Standing::FellSilent | Standing::PodGone);
        if needs_its_node && self.went_on_until_node_was_lost(state) {
            return Standing::NodeLost;
        }
        standing
    }

    fn text(&self) -> Option<&str> {
        let signalled = || Some(&*self.fact.get::<SignalFact>()?.line.as_ref()?.text);
        self.fact.get::<LogError>().map(|error| &*error.message).or_else(signalled)
    }

    /// Whether it tells of a failed connection to something that came up later.
    fn precedes_its_peer(&self, listeners: &Listeners) -> bool {
        let target = self.text().map(Chain::of).filter(|chain| is_of_connection(chain.class));
        let node = self.fact.scope.node.as_deref();
        let up_since = target.and_then(|chain| listeners.up_since(chain.target?, node));
        // A server's clients take a moment to notice that it is back.
        self.precedes(up_since.map(|since| since + QUIET_WHEN_READY))
            && self.is_older_than(QUIET_WHEN_READY)
    }

    fn by_pod(&self, state: &State) -> Standing {
        match state.pod_health(&self.fact.scope) {
            Health::Gone if self.predates_pod_list(state) => Standing::PodGone,
            // A reporter who shows a finished pod's output ran it as a test.
            Health::Completed if self.is_pasted() && !self.is_event() => Standing::Chosen,
            Health::Completed => Standing::PodCompleted,
            Health::Down => self.of_failing_pod(state),
            Health::Up(run) if run.restarts >= CRASH_LOOP_RESTARTS && !self.has_settled(run) => {
                self.by_age()
            }
            Health::Up(run) => self.of_ready_pod(run),
            Health::Gone | Health::Unknown => self.by_node(state),
        }
    }

    /// A pod that writes up to the capture exists, though the API may not know it.
    fn predates_pod_list(&self, state: &State) -> bool {
        if self.is_pasted() {
            return self.is_event() && self.is_older_than(QUIET);
        }
        self.is_event()
            || self.is_older_than(MINUTE)
            || self.precedes(state.listed_after(&self.fact.scope))
    }

    fn of_failing_pod(&self, state: &State) -> Standing {
        let Some(log) = self.timing.in_log else {
            let has_moved_on = state.has_moved_on(self.fact);
            return if has_moved_on { Standing::MovedOn } else { Standing::StillFailing };
        };
        let is_last_words = log.ran_on.is_none_or(|seconds| seconds <= OLD);
        let is_first_words = log.since_start.is_some_and(|seconds| seconds <= START_UP);
        // The kubelet repeats itself for as long as a pod's trouble lasts.
        let holds =
            if log.in_pod { is_last_words || is_first_words } else { !self.is_older_than(OLD) };
        if holds { Standing::StillFailing } else { self.by_age() }
    }

    fn of_ready_pod(&self, run: Run) -> Standing {
        let by_length = || Some(self.timing.capture.filter(|_| !self.is_pasted())? - run.length?);
        let run = Run { started: run.started.or_else(by_length), ..run };
        if self.precedes(run.started) || self.timing.in_log.is_some_and(|log| log.previous_run) {
            return Standing::EarlierRun;
        }
        if self.is_lasting() {
            return Standing::Lasting;
        }
        if self.precedes(run.ready_since) {
            return Standing::PodRecovered;
        }
        let Some(log) = self.timing.in_log else {
            let Seen { count, first, .. } = *self.fact.seen;
            let least = if count < THROTTLED_EVENTS { QUIET_WHEN_READY } else { OLD };
            // A narrow table shows neither count nor first time.
            let is_over = (count < RECURRING && first.is_some()) || self.has_been_silent(least);
            return if is_over { Standing::PodRecovered } else { Standing::Recent };
        };
        let since_start = self.timing.at.zip(run.started).map(|(at, started)| at - started);
        let from_start_up = since_start.or(log.since_start).is_some_and(|it| it <= START_UP);
        if (from_start_up || !self.is_pasted()) && self.has_been_silent(QUIET) {
            return Standing::FellSilent;
        }
        match self.by_age() {
            Standing::Recent if self.could_be_of_any_day(run) => Standing::Undated,
            standing => standing,
        }
    }

    /// Whether it has no time, and is too rare for a fault that has lasted since its pod started.
    fn could_be_of_any_day(&self, run: Run) -> bool {
        let Seen { count, last, .. } = *self.fact.seen;
        let flood =
            if self.timing.in_log.is_some_and(|log| log.is_tail) { FLOOD_IN_TAIL } else { FLOOD };
        let is_rare = |length: i64| match count {
            ..RECURRING => length > QUIET_AFTER_ONE && !self.is_pasted(),
            _ => length > HOUR && count < flood && count.cast_signed() * OLD < length,
        };
        last.is_none() && self.length_of(run).is_some_and(is_rare)
    }

    fn by_node(&self, state: &State) -> Standing {
        let scope = &self.fact.scope;
        let is_last_words =
            self.timing.in_log.is_some_and(|log| log.ran_on.is_none_or(|it| it <= QUIET));
        match state.service_health(scope) {
            Health::Down if is_last_words => return Standing::StillFailing,
            Health::Up(run) if self.precedes(run.started) && self.has_settled(run) => {
                return Standing::UnitRecovered;
            }
            _ => {}
        }
        let is_about_node = scope.pod.is_none();
        let led_up =
            || self.led_up_to_nodes_change(state).unwrap_or(self.is_event() || is_last_words);
        match state.node_health(scope) {
            Health::Down if is_about_node && self.is_of_earlier_outage(state) => {
                Standing::NodeRecovered
            }
            Health::Down if is_about_node && led_up() => Standing::StillFailing,
            Health::Up(run) if is_about_node && !self.is_lasting() && self.precedes_node(run) => {
                Standing::NodeRecovered
            }
            Health::Up(_) if is_about_node && self.would_show_in_pods(state) => {
                Standing::NodeRecovered
            }
            Health::Up(_) if self.fact.seen.last.is_none() => match self.by_age() {
                Standing::Recent if !scope.is_in_pod() => Standing::Undated,
                standing => standing,
            },
            _ => self.by_age(),
        }
    }

    /// Whether the node was ready between this line of its kubelet or runtime and its present failure.
    fn is_of_earlier_outage(&self, state: &State) -> bool {
        let scope = &self.fact.scope;
        scope.component.as_deref().is_some_and(|name| state.runs_pods(name))
            && !(self.is_event() || self.is_lasting())
            && self.precedes(state.node_became_ready(scope))
    }

    /// The troubles of the programs that run pods show in those pods within a minute.
    fn would_show_in_pods(&self, state: &State) -> bool {
        let scope = &self.fact.scope;
        scope.component.as_deref().is_some_and(|name| state.runs_pods(name))
            && !(self.is_event() || self.is_pasted() || self.is_lasting())
            && self.has_been_silent(MINUTE)
            && state.has_only_ready_pods(scope)
    }

    /// What led up to a node's failure, or followed it, may explain it.
    fn led_up_to_nodes_change(&self, state: &State) -> Option<bool> {
        Some(self.timing.at? >= state.node_changed(&self.fact.scope)? - OLD)
    }

    fn went_on_until_node_was_lost(&self, state: &State) -> bool {
        // A kubelet repeats itself for as long as a pod's trouble lasts, so this one's had ended.
        let was_over = self.timing.in_log.is_some_and(|log| {
            !log.in_pod
                && self.fact.scope.pod.is_some()
                && log.ran_on > Some(QUIET.max(self.patience()))
        });
        !was_over
            && state.is_lost(&self.fact.scope)
            && self.led_up_to_nodes_change(state) == Some(true)
    }

    /// A kubelet reports its start-up troubles once, at about the time when its node becomes ready.
    fn precedes_node(&self, run: Run) -> bool {
        let is_passing_event = self.is_event()
            && self.fact.seen.count < RECURRING
            && self.is_older_than(QUIET_WHEN_READY);
        let grace = if is_passing_event { 2 * START_UP } else { 0 };
        self.precedes(run.ready_since.map(|since| since + grace))
    }

    /// What time alone says of it.
    fn by_age(&self) -> Standing {
        if self.is_lasting() {
            return Standing::Lasting;
        }
        let (has_stopped, otherwise) = match self.timing.in_log {
            None if self.is_pasted() => (false, Standing::Chosen),
            None => (self.has_been_silent(OLD) || self.was_a_burst(), Standing::Recent),
            // Only an excerpt's own log tells how long ago it was.
            Some(log) if self.is_pasted() => {
                (log.silence > Some(QUIET_IN_EXCERPT.max(self.patience())), Standing::Chosen)
            }
            Some(log) => {
                let Seen { count, last, .. } = *self.fact.seen;
                let is_buried = log.in_pod && last.is_none() && log.lines_after > QUIET_LINES;
                let least = if count < RECURRING { QUIET_AFTER_ONE } else { QUIET };
                (is_buried || self.has_been_silent(least), Standing::Recent)
            }
        };
        if has_stopped { Standing::FellSilent } else { otherwise }
    }

    /// Whether an event recurred for less time than it has been silent, which no back-off explains.
    fn was_a_burst(&self) -> bool {
        let Seen { count, first, last, .. } = *self.fact.seen;
        let length = elapsed(first, last).filter(|_| count >= RECURRING);
        length.is_some_and(|length| self.is_older_than((2 * length).max(QUIET_AFTER_ONE + MINUTE)))
    }

    /// For at least `least` seconds, and for long against its own rhythm.
    fn has_been_silent(&self, least: i64) -> bool {
        self.is_older_than(least.max(self.patience()))
    }

    /// How long its own rhythm lets it be silent.
    fn patience(&self) -> i64 {
        let seen = *self.fact.seen;
        let turns = i64::try_from(seen.count.saturating_sub(1)).unwrap_or(i64::MAX);
        let rhythm = elapsed(seen.first, seen.last)
            .filter(|_| seen.count >= RECURRING)
            .map_or(0, |seconds| seconds / turns);
        // A few repeats far apart are separate incidents, and earn no more patience than one.
        match rhythm {
            ..=SLOWEST_RHYTHM if seen.count > 2 * RECURRING => MISSED_TURNS * rhythm,
            ..=OLD => OLD.min(MISSED_TURNS * rhythm),
            _ => 0,
        }
    }

    /// Whether a program has been up for longer than a crashing one manages.
    fn has_settled(&self, run: Run) -> bool {
        match self.length_of(run) {
            Some(seconds) => seconds > START_UP,
            // A crash loop would have left newer events.
            None => self.is_event() && self.is_older_than(OLD),
        }
    }

    fn length_of(&self, run: Run) -> Option<i64> {
        run.length.max(self.timing.capture.zip(run.started).map(|(now, started)| now - started))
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
