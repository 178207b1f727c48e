//! The signs of failure in what programs said: errors, known messages, last words and warnings.

use foldhash::{HashMap, HashSet};

use super::Sign;
use crate::derive::standing::State;
use crate::facts::kinds::kubernetes::Event;
use crate::facts::kinds::log::{LogError, LogStream};
use crate::facts::{Fact, SignalFact, Store};
use crate::parse::errors::has_complaint;

pub(super) fn signs<'a>(store: &'a Store, state: &State) -> Vec<Sign<'a>> {
    let logs = Logs::new(store);
    let errors = store.each::<LogError>().map(|(error, fact)| Sign {
        fatal: error.fatal,
        ..Sign::new(fact, logs.source_of(fact), &*error.message)
    });
    let signals = || store.all().filter_map(|fact| Some((fact.get::<SignalFact>()?, fact)));
    let recoveries: HashSet<_> = signals().flat_map(|(own, _)| &own.signal.cleared_by).collect();
    let known = signals().filter_map(|(own, fact)| {
        let line = own.line.as_ref().filter(|_| !recoveries.contains(&own.signal.id))?;
        (line.is_error || (!own.signal.lasting && has_complaint(&line.text))).then(|| Sign {
            fatal: line.is_fatal,
            ..Sign::new(fact, logs.source_of(fact), &*line.text)
        })
    });
    let mut signs: Vec<Sign> = errors.chain(known).collect();
    add_last_words(store, state, &mut signs);
    let warnings = store.each::<Event>().filter(|(event, _)| event.warning);
    signs.extend(warnings.map(|(event, fact)| {
        let object = event.object_kind.as_ref().zip(event.object.as_ref());
        Sign {
            object: object.map(|(kind, name)| fact.scope.object_name(kind, name)),
            ..Sign::new(fact, "event", &*event.message)
        }
    }));
    signs
}

/// What a container wrote before it crashed is fatal, whatever level the line has.
fn add_last_words<'a>(store: &'a Store, state: &State, signs: &mut Vec<Sign<'a>>) {
    let places: HashMap<_, usize> =
        signs.iter().map(|sign| (&sign.span.path, sign.span.line)).zip(0..).collect();
    for (log, fact) in store.each::<LogStream>().filter(|(_, fact)| state.has_crashed(&fact.scope))
    {
        match places.get(&(&fact.span.path, fact.span.line)) {
            Some(place) => signs[*place].fatal = true,
            None if has_complaint(&log.last_words) => {
                signs.push(Sign { fatal: true, ..Sign::new(fact, "log", &*log.last_words) });
            }
            None => {}
        }
    }
}

/// The lines that logs take up, by file.
struct Logs<'a>(HashMap<&'a str, Vec<(u32, u32)>>);

impl<'a> Logs<'a> {
    fn new(store: &'a Store) -> Self {
        let mut extents: HashMap<_, Vec<_>> = HashMap::default();
        for (log, fact) in store.each::<LogStream>() {
            extents.entry(&*fact.span.path).or_default().push((log.first_line, fact.span.line));
        }
        Self(extents)
    }

    fn source_of(&self, fact: &Fact) -> &'static str {
        let mut extents = self.0.get(&*fact.span.path).into_iter().flatten();
        let is_logged = extents.any(|&(first, last)| (first..=last).contains(&fact.span.line));
        if is_logged { "log" } else { "command" }
    }
}
