//! A kubelet reports one failure at several levels, and only some of those lines name the pod.

use foldhash::HashMap;

use super::succession::differs;
use super::timeline::Message;
use crate::facts::{SignalFact, Standing};

/// Passes a pod's recovery on to the same message where it stands without the pod's name.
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
