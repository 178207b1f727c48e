//! The warnings about creating, placing or setting up a pod that later events show to be over.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::health::standing;
use crate::facts::kinds::kubernetes::Event;
use crate::facts::kinds::workloads::Workload;
use crate::facts::{Fact, Store};

/// By path and line.
pub fn overtaken_events(store: &Store) -> HashSet<(&str, u32)> {
    let mut overtaken = failures_to_create(store);
    for events in by_pod(store).values() {
        let over = failures_before_a_later_stage(events).chain(failures_to_pull(events));
        overtaken.extend(over.map(|fact| (&*fact.span.path, fact.span.line)));
    }
    overtaken
}

/// The namespace and name in the controller manager's `sync "shop/web-5d8f" failed with ...`.
pub fn failed_sync(line: &str) -> Option<(&str, &str)> {
    let (object, _) = line.split_once(" failed with ")?;
    object.rsplit_once("sync ")?.1.trim_matches(['\\', '"']).split_once('/')
}

type Told<'a> = (&'a Event, &'a Fact);

/// Where the events of one pod were pasted without its name, their piece of the paste ties them.
fn by_pod(store: &Store) -> HashMap<impl Eq + Hash, Vec<Told<'_>>> {
    let mut pods: HashMap<_, Vec<_>> = HashMap::default();
    let is_about_pod =
        |(event, _): &Told| event.object_kind.as_deref().is_none_or(|kind| kind == "Pod");
    for (event, fact) in store.each::<Event>().filter(is_about_pod) {
        let scope = &fact.scope;
        pods.entry((&fact.span.path, scope.order, &scope.namespace, &scope.pod))
            .or_default()
            .push((event, fact));
    }
    pods
}

/// Only once a pod is placed does a kubelet speak of it, and only once it has its volumes and its
/// sandbox does the kubelet turn to its containers.
fn failures_before_a_later_stage<'a>(events: &[Told<'a>]) -> impl Iterator<Item = &'a Fact> {
    let latest = |shows: fn(&Told) -> bool| latest(events.iter().copied().filter(shows));
    let placed = latest(|(event, fact)| {
        event.reason == "Scheduled" || fact.scope.component.as_deref() == Some("kubelet")
    });
    let set_up = latest(|(event, _)| {
        matches!(
            &*event.reason,
            "Pulling" | "Pulled" | "Created" | "Started" | "BackOff" | "Unhealthy"
        )
    });
    events.iter().filter_map(move |(event, fact)| {
        let done = match &*event.reason {
            "FailedScheduling" => placed,
            "FailedAttachVolume"
            | "FailedMount"
            | "FailedMapVolume"
            | "FailedCreatePodSandBox"
            | "NetworkNotReady" => set_up,
            _ => None,
        };
        follows(done?, fact).then_some(*fact)
    })
}

/// A failure that names no image, as `Error: ErrImagePull`, is over with the last that does.
fn failures_to_pull<'a>(events: &[Told<'a>]) -> Vec<&'a Fact> {
    let image = |event: &'a Event| Some(event.message.split_once("mage \"")?.1.split_once('"')?.0);
    let mut pulled: HashMap<_, &Fact> = HashMap::default();
    for (event, fact) in events.iter().filter(|(event, _)| event.reason == "Pulled") {
        let known = pulled.entry(image(event)).or_insert(fact);
        *known = if follows(fact, known) { fact } else { known };
    }
    let failures = events.iter().filter(|(event, _)| {
        matches!(&*event.reason, "Failed" | "BackOff")
            && event.message.to_lowercase().contains("pull")
    });
    let (named, bare): (Vec<Told>, Vec<Told>) =
        failures.partition(|(event, _)| image(event).is_some());
    let (over, left): (Vec<Told>, Vec<Told>) = named
        .into_iter()
        .partition(|(event, fact)| pulled.get(&image(event)).is_some_and(|own| follows(own, fact)));
    let is_all_over = left.is_empty() && !over.is_empty();
    let bare = bare
        .into_iter()
        .filter(|(_, fact)| is_all_over && pulled.values().any(|own| follows(own, fact)));
    over.into_iter().chain(bare).map(|(_, fact)| fact).collect()
}

fn latest<'a>(events: impl Iterator<Item = Told<'a>>) -> Option<&'a Fact> {
    events
        .map(|(_, fact)| fact)
        .reduce(|latest, next| if follows(latest, next) { latest } else { next })
}

/// Ages are rounded or unknown, and `describe` lists events of one age in their order.
fn follows(event: &Fact, other: &Fact) -> bool {
    match event.seen.last.zip(other.seen.last).and_then(|(own, other)| own.since(other)) {
        None | Some(0) => event.span.line > other.span.line,
        Some(seconds) => seconds > 0,
    }
}

/// Only a controller's latest attempt to create a pod says how it fares now, and none does once its
/// workload is complete.
fn failures_to_create(store: &Store) -> HashSet<(&str, u32)> {
    let complete: HashSet<_> = standing::<Workload>(store)
        .filter(|(own, _)| own.ready.zip(own.desired).is_some_and(|(ready, all)| ready >= all))
        .filter(|(own, _)| own.kind != "DaemonSet" || own.desired != Some(0))
        .map(|(own, fact)| (Some(&own.kind), &fact.scope.namespace, Some(&own.name)))
        .collect();
    let mut attempts: HashMap<_, Vec<(&Event, &Fact)>> = HashMap::default();
    for (event, fact) in store.each::<Event>() {
        if matches!(&*event.reason, "FailedCreate" | "SuccessfulCreate") && event.object.is_some() {
            let object = (event.object_kind.as_ref(), &fact.scope.namespace, event.object.as_ref());
            attempts.entry(object).or_default().push((event, fact));
        }
    }
    let mut overtaken = HashSet::default();
    for (object, attempts) in attempts {
        let latest = latest(attempts.iter().copied());
        let holds = |fact: &Fact| {
            !complete.contains(&object) && latest.is_some_and(|own| std::ptr::eq(own, fact))
        };
        let over = attempts.iter().filter(|(event, fact)| event.warning && !holds(fact));
        overtaken.extend(over.map(|(_, fact)| (&*fact.span.path, fact.span.line)));
    }
    overtaken
}
