//! Gives every fact its standing: current, past or unknown, with the reason. `docs/standing.md`
//! states the rules. Later steps only pass a standing on to what they work out from a fact.

mod capture;
mod copies;
mod echoes;
mod health;
mod listeners;
mod overlap;
mod overtaken;
mod recapture;
mod ruling;
mod runtime;
mod state;
mod succession;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::BTreeSet;

use rayon::prelude::*;

use capture::Captures;
use listeners::Listeners;
pub use state::State;
use succession::Succession;
use timeline::{Message, Timeline};

use crate::facts::kinds::kubernetes::Event;
use crate::facts::kinds::log::{LogClock, LogStream, is_logged};
use crate::facts::{Fact, Kind, Moment, Standing, Store};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// How long a program takes to find its feet.
const START_UP: i64 = MINUTE;

/// For tables and objects, which only a later look at them can end.
pub fn judge_state(store: &mut Store) {
    recapture::retire_earlier_captures(store);
    copies::merge_copies(store);
    copies::retire_healed_sessions(store);
}

/// For log lines and events.
pub fn judge_messages(store: &mut Store) {
    let captures = Captures::work_out(store);
    let (judgements, clocks) = judgements(store, &captures);
    let streams = store.of_kind_mut(LogStream::SCHEMA.name).iter_mut().filter_map(Fact::get_mut);
    streams.zip(clocks).for_each(|(stream, clock): (&mut LogStream, _)| stream.clock.0 = clock);
    let mut logged_kinds = BTreeSet::new();
    for (fact, (age, standing)) in store.all_mut().filter(|fact| is_dated(fact)).zip(judgements) {
        fact.seen.age = age;
        fact.standing = standing;
        if is_logged(fact) && !logged_kinds.contains(fact.body.kind()) {
            logged_kinds.insert(fact.body.kind().to_owned());
        }
    }
    for kind in logged_kinds {
        let mut facts = store.take_kind(&kind);
        overlap::merge_overlaps(&mut facts);
        store.append(facts);
    }
}

/// The age of each dated fact with its standing, and the clock of each log.
fn judgements(store: &Store, captures: &Captures) -> (Vec<(Option<i64>, Standing)>, Vec<LogClock>) {
    let state = State::new(store);
    let timeline = Timeline::new(store, captures, &state);
    let dated: Vec<&Fact> = store.all().filter(|fact| is_dated(fact)).collect();
    let messages: Vec<Message> =
        dated.into_par_iter().map(|fact| Message { fact, timing: timeline.timing(fact) }).collect();
    let clocks = store.each::<LogStream>().map(|(_, fact)| timeline.clock(fact)).collect();
    drop(timeline);
    let (succession, listeners) = (Succession::new(&messages), Listeners::new(store));
    let mut standings: Vec<Standing> = (messages.par_iter())
        .map(|message| match message.fact.get::<LogStream>() {
            Some(_) => message.fact.standing,
            None => message.standing(&state, &succession, &listeners),
        })
        .collect();
    drop((succession, state));
    echoes::share_recoveries(&messages, &mut standings);
    echoes::share_times(&messages, &mut standings);
    let ages = messages.iter().map(|Message { fact, timing }| {
        // In a paste, only kubectl's own ages count from a known moment.
        let has_age = fact.scope.order.is_none() || matches!(fact.seen.last, Some(Moment::Ago(_)));
        timing.age.filter(|_| has_age)
    });
    (ages.zip(standings).collect(), clocks)
}

fn is_dated(fact: &Fact) -> bool {
    !fact.standing.is_replaced()
        && (is_logged(fact)
            || [Event::SCHEMA.name, LogStream::SCHEMA.name].contains(&fact.body.kind()))
}
