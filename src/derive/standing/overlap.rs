//! Makes one fact of a message that several logs of one machine hold. A unit's journal repeats part
//! of the whole journal, and syslog repeats both, so their counts must not be added up.

use foldhash::HashMap;

use crate::facts::kinds::log::LogError;
use crate::facts::{Fact, Scope, Seen, SignalFact, Value};

use super::timeline::elapsed;

/// Two copies of one line differ this much in age, since their times are placed separately.
const SLACK: i64 = 2;

/// In place, since a second list would double the memory.
pub fn merge_overlaps(facts: &mut Vec<Fact>) {
    let mut firsts: HashMap<_, usize> = HashMap::default();
    let repeats = facts.iter().enumerate().filter_map(|(place, fact)| {
        let first = *firsts.entry(identity(fact)?).or_insert(place);
        (first != place).then_some((first, place))
    });
    let mut is_merged = vec![false; facts.len()];
    for (first, place) in repeats.collect::<Vec<_>>() {
        let (before, rest) = facts.split_at_mut(place);
        if before[first].span.path != rest[0].span.path {
            merge(&mut before[first], &mut rest[0]);
            is_merged[place] = true;
        }
    }
    let mut is_merged = is_merged.into_iter();
    facts.retain(|_| is_merged.next() == Some(false));
}

/// `None` where it is not known that two logs are one machine's, or how they lie in time.
fn identity(fact: &Fact) -> Option<(&Scope, &'static str, Vec<Value>)> {
    let scope = &*fact.scope;
    let is_placed = scope.order.is_none() && (scope.node.is_some() || scope.pod.is_some());
    fact.seen.age.filter(|_| is_placed)?;
    let values = match fact.get::<LogError>() {
        Some(error) => vec![Value::text(&error.template), Value::Bool(error.fatal)],
        None => {
            let SignalFact { signal, values, .. } = fact.get()?;
            let age = fact.seen.age.filter(|_| signal.unfolded).map(Value::Int);
            values.iter().cloned().chain(age).collect()
        }
    };
    Some((scope, fact.standing.name(), values))
}

/// The result cites the later one.
fn merge(kept: &mut Fact, other: &mut Fact) {
    if other.seen.age < kept.seen.age {
        std::mem::swap(kept, other);
    }
    let (later, earlier) = (&mut *kept.seen, *other.seen);
    let overlap = earlier.age <= first_age(later).map(|age| age.saturating_add(SLACK));
    if first_age(&earlier) > first_age(later) {
        later.first = earlier.first;
    }
    later.count = if overlap {
        later.count.max(earlier.count)
    } else {
        later.count.saturating_add(earlier.count)
    };
}

fn first_age(seen: &Seen) -> Option<i64> {
    Some(seen.age?.saturating_add(elapsed(seen.first, seen.last).unwrap_or(0)))
}
