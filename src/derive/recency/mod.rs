//! Tells what is over from what still holds at capture time. `docs/recency.md` states the rules.

mod capture;
mod overlap;
mod state;
mod succession;
#[cfg(test)]
mod tests;
mod timeline;
mod verdict;

use std::collections::BTreeSet;

use capture::Captures;
use state::State;
use succession::Succession;
use timeline::Timeline;
use verdict::Message;

use crate::facts::kinds::kubernetes::Event;
use crate::facts::kinds::log::{LogError, LogStream};
use crate::facts::{Fact, Kind, Moment, SignalFact, Standing, Store};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// How long a program takes to find its feet.
const START_UP: i64 = MINUTE;

pub fn judge(store: &mut Store) {
    let captures = Captures::work_out(store);
    let judgements = judgements(store, &captures);
    let mut logged_kinds = BTreeSet::new();
    for (fact, (age, is_over)) in store.all_mut().filter(|fact| is_dated(fact)).zip(judgements) {
        fact.seen.age = age;
        if is_over && fact.is_current() {
            fact.standing = Standing::Past;
        }
        if is_logged(fact) && !logged_kinds.contains(fact.body.kind()) {
            logged_kinds.insert(fact.body.kind().to_owned());
        }
    }
    for kind in logged_kinds {
        let merged = overlap::merge_overlaps(store.take_kind(&kind));
        store.extend(merged);
    }
}

/// The age of each dated fact, and whether it is over.
fn judgements(store: &Store, captures: &Captures) -> Vec<(Option<i64>, bool)> {
    let state = State::new(store);
    let timeline = Timeline::new(store, captures, &state);
    let messages: Vec<Message> = (store.all().filter(|fact| is_dated(fact)))
        .map(|fact| Message { fact, timing: timeline.timing(fact) })
        .collect();
    let succession = Succession::new(&messages);
    let judgements = messages.iter().map(|message| {
        let Message { fact, timing } = message;
        // In a paste, only kubectl's own ages count from a known moment.
        let has_age = fact.scope.order.is_none() || matches!(fact.seen.last, Some(Moment::Ago(_)));
        let is_over = fact.get::<LogStream>().is_none()
            && (succession.overtakes(message) || message.is_over(&state));
        (timing.age.filter(|_| has_age), is_over)
    });
    judgements.collect()
}

fn is_dated(fact: &Fact) -> bool {
    !matches!(fact.standing, Standing::Superseded(_))
        && (is_logged(fact)
            || [Event::SCHEMA.name, LogStream::SCHEMA.name].contains(&fact.body.kind()))
}

fn is_logged(fact: &Fact) -> bool {
    fact.get::<SignalFact>().is_some() || fact.get::<LogError>().is_some()
}
