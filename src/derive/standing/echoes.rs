//! One message may stand in several places, of which only some show that it is over.

use foldhash::HashMap;

use super::succession::differs;
use super::timeline::Message;
use crate::facts::kinds::log::LogError;
use crate::facts::{Fact, SignalFact, Standing, Value};

/// A kubelet reports one failure at several levels, and only some of those lines name the pod. Passes
/// a pod's recovery on to the others.
pub fn share_recoveries(messages: &[Message], standings: &mut [Standing]) {
    let mut named: HashMap<_, Vec<usize>> = HashMap::default();
    let topic = |place: usize| (&messages[place].fact.span.path, messages[place].fact.body.kind());
    let (with_pod, without): (Vec<usize>, _) = (0..messages.len())
        .filter(|place| messages[*place].timing.in_log.is_some_and(|log| !log.in_pod))
        .partition(|place| messages[*place].fact.scope.pod.is_some());
    for place in with_pod {
        named.entry(topic(place)).or_default().push(place);
    }
    for place in without {
        let fact = messages[place].fact;
        let Some(signal) = fact.get::<SignalFact>().filter(|_| !standings[place].is_past()) else {
            continue;
        };
        let is_echo = |other: &usize| {
            let other = messages[*other].fact;
            let lag = other.seen.last.zip(fact.seen.last).and_then(|(other, own)| other.since(own));
            lag.is_some_and(|seconds| seconds >= 0)
                && other.scope.node == fact.scope.node
                && !differs(signal, other)
        };
        let echoes = named.get(&topic(place)).into_iter().flatten().copied().filter(is_echo);
        // An echo that is not over keeps the message alive.
        let liveliest = echoes.map(|other| standings[other]).min_by_key(|own| own.is_past());
        if let Some(recovery) = liveliest.filter(|own| own.is_past()) {
            standings[place] = recovery;
        }
    }
}

/// A node keeps a container's log with times, and `kubectl logs` prints it without. A message that
/// is over in the one is over in the other, unless that has seen it more often.
pub fn share_times(messages: &[Message], standings: &mut [Standing]) {
    let topic = |place: usize| {
        let Message { fact, timing } = &messages[place];
        let (scope, log) = (&*fact.scope, timing.in_log?);
        let wording = (fact.get::<LogError>().map(|own| &own.template), values(fact));
        let is_said = wording != (None, None) && log.about_writer && scope.order.is_none();
        is_said.then_some((
            &scope.namespace,
            &scope.pod,
            &scope.container,
            fact.body.kind(),
            wording,
        ))
    };
    let (dated, undated): (Vec<usize>, _) =
        (0..messages.len()).partition(|place| messages[*place].fact.seen.last.is_some());
    let mut twins: HashMap<_, Vec<usize>> =
        undated.iter().filter_map(|place| Some((topic(*place)?, Vec::new()))).collect();
    for place in dated {
        // An earlier run says nothing of what the present one has logged.
        if standings[place] != Standing::EarlierRun
            && let Some(own) = topic(place).and_then(|topic| twins.get_mut(&topic))
        {
            own.push(place);
        }
    }
    for place in undated {
        let Some(twins) = topic(place).and_then(|topic| twins.get(&topic)) else { continue };
        let count = |place: usize| messages[place].fact.seen.count;
        if let Some(&twin) = twins.iter().find(|twin| count(**twin) >= count(place))
            && twins.iter().all(|twin| standings[*twin].is_past())
        {
            standings[place] = standings[twin];
        }
    }
}

fn values(fact: &Fact) -> Option<&[Value]> {
    fact.get::<SignalFact>().map(|own| &*own.values)
}
