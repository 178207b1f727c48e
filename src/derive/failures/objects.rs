//! The signs of failure in the state of objects and units.

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;

use super::Sign;
use crate::facts::kinds::host::Service;
use crate::facts::kinds::kubernetes::{NodeCondition, Object};
use crate::facts::kinds::log::Capture;
use crate::facts::kinds::resources::Claim;
use crate::facts::kinds::workloads::{Condition, Container, Pod, Workload, is_workload};
use crate::facts::{Fact, Store};

/// How long a new pod, or a change of condition, may take to settle.
const GRACE: i64 = 5 * 60;
/// A Job or pod that failed stays listed for good, and is news only for this long.
const NEWS: i64 = 60 * 60;

pub(super) fn signs(store: &Store) -> Vec<Sign<'_>> {
    let ages = Ages::new(store);
    let mut signs = conditions(store, &ages);
    signs.extend(store.each::<NodeCondition>().filter_map(node_condition));
    signs.extend(store.each::<Container>().filter_map(container));
    signs.extend(store.each::<Pod>().filter_map(|(own, fact)| pod(own, fact, &ages)));
    signs.extend(workloads(store, &ages));
    signs.extend(store.each::<Claim>().filter_map(claim));
    signs.extend(store.each::<Service>().filter_map(unit));
    signs
}

struct Ages<'a> {
    now: Option<Timestamp>,
    /// From the `AGE` of tables, by kind and name.
    printed: HashMap<(&'a str, &'a str), i64>,
}

impl<'a> Ages<'a> {
    fn new(store: &'a Store) -> Self {
        let printed = (store.each::<Object>())
            .filter_map(|(own, _)| Some(((&*own.kind, &*own.name), own.age_seconds?)));
        let now = store.each::<Capture>().map(|(capture, _)| capture.time).max();
        Self { now, printed: printed.collect() }
    }

    /// In an excerpt, the newest time is not that of the capture.
    fn since(&self, time: Option<Timestamp>, fact: &Fact) -> Option<i64> {
        Some(self.now.filter(|_| fact.scope.order.is_none())?.as_second() - time?.as_second())
    }

    fn of(&self, kind: &str, name: &str, created: Option<Timestamp>, fact: &Fact) -> Option<i64> {
        self.since(created, fact).or_else(|| self.printed.get(&(kind, name)).copied())
    }

    fn is_new(&self, kind: &str, name: &str, created: Option<Timestamp>, fact: &Fact) -> bool {
        self.of(kind, name, created, fact).is_some_and(|age| age < GRACE)
    }
}

fn of_state<'a>(
    fact: &'a Fact,
    source: &'static str,
    kind: &str,
    name: &str,
    state: String,
) -> Sign<'a> {
    let object = Some(fact.scope.object_name(kind, name)).filter(|_| !name.is_empty());
    Sign { object, vague: true, ..Sign::new(fact, source, state) }
}

fn of_condition<'a>(
    fact: &'a Fact,
    (kind, name): (&str, &str),
    (condition, status): (&str, &str),
    (reason, message): (&Option<String>, &Option<String>),
) -> Sign<'a> {
    let said = [message, reason].into_iter().flatten().find(|text| !text.is_empty());
    let state = format!("{condition} is {status}");
    let sign = of_state(fact, "condition", kind, name, state);
    let Some(said) = said else { return sign };
    let message =
        format!("{}: {}", sign.message, said.split_whitespace().collect::<Vec<_>>().join(" "));
    Sign { span: fact.span_of("message"), message, vague: false, ..sign }
}

fn conditions<'a>(store: &'a Store, ages: &Ages) -> Vec<Sign<'a>> {
    let counts = |(own, fact): &(&Condition, &Fact)| {
        let age = ages.since(own.since, fact);
        match (&*own.object_kind, &*own.condition) {
            // The pod's or workload's own state says the same, and knows its grace.
            ("Pod", _) => false,
            (kind, "Available" | "Suspended") if is_workload(kind) => false,
            ("Job", _) => age.is_none_or(|age| age < NEWS),
            _ => age.is_none_or(|age| age >= GRACE),
        }
    };
    let signs = store.each::<Condition>().filter(counts).map(|(own, fact)| {
        let (object, state) = ((&*own.object_kind, &*own.object), (&*own.condition, &*own.status));
        of_condition(fact, object, state, (&own.reason, &own.message))
    });
    signs.collect()
}

fn node_condition<'a>((own, fact): (&NodeCondition, &'a Fact)) -> Option<Sign<'a>> {
    let object = ("Node", fact.scope.node.as_deref().unwrap_or_default());
    let is_failing = match &*own.condition {
        "Ready" => own.status != "True",
        name => own.status == "True" && Condition::is_bad_if_true(name),
    };
    let state = (&*own.condition, &*own.status);
    is_failing.then(|| of_condition(fact, object, state, (&own.reason, &own.message)))
}

fn container<'a>((own, fact): (&Container, &'a Fact)) -> Option<Sign<'a>> {
    // Somebody chose to show this end, and nothing says that the container runs again.
    if let Some(words) = own.exit_message.as_deref().filter(|_| fact.scope.order.is_some())
        && matches!(own.state.as_deref(), None | Some("terminated"))
        && own.exit_code != Some(0)
    {
        return Some(Sign {
            span: fact.span_of("exit_message"),
            ..Sign::new(fact, "container", words.trim())
        });
    }
    let reason = own.reason.as_deref().filter(|_| own.state.as_deref() == Some("waiting"))?;
    if matches!(reason, "" | "ContainerCreating" | "PodInitializing") {
        return None;
    }
    let last_words = own.exit_message.as_deref().filter(|_| reason == "CrashLoopBackOff");
    let last_words = last_words.and_then(|text| text.lines().rfind(|line| !line.trim().is_empty()));
    let sign = match (last_words, own.message.as_deref()) {
        (Some(words), _) => Sign {
            span: fact.span_of("exit_message"),
            fatal: true,
            ..Sign::new(fact, "container", words.trim())
        },
        (_, Some(message)) => {
            Sign { span: fact.span_of("message"), ..Sign::new(fact, "container", message) }
        }
        _ => Sign {
            span: fact.span_of("reason"),
            vague: true,
            ..Sign::new(fact, "container", format!("A container waits in {reason}"))
        },
    };
    Some(sign)
}

fn pod<'a>(own: &Pod, fact: &'a Fact, ages: &Ages) -> Option<Sign<'a>> {
    let status = own.status.as_deref().filter(|_| !own.is_done())?;
    let age = ages.of("Pod", &own.name, own.created, fact);
    let is_pasted = fact.scope.order.is_some();
    let has_ended = own.phase.as_deref().map_or(
        matches!(status, "Error" | "Init:Error" | "ContainerStatusUnknown" | "Evicted"),
        |phase| phase == "Failed",
    );
    let is_failing = match status {
        // When it was deleted is not shown.
        "Terminating" => is_pasted,
        _ if own.ready != Some(false) => false,
        _ if has_ended => is_pasted || age.is_some_and(|age| age < NEWS),
        _ => age.is_none_or(|age| age >= GRACE),
    };
    is_failing.then(|| Sign {
        span: fact.span_of("status"),
        ..of_state(fact, "pod", "Pod", &own.name, format!("The pod's status is {status}"))
    })
}

fn workloads<'a>(store: &'a Store, ages: &Ages) -> Vec<Sign<'a>> {
    let new_pods = store.each::<Pod>().filter(|(pod, fact)| {
        pod.ready != Some(true) && ages.is_new("Pod", &pod.name, pod.created, fact)
    });
    let rolling: HashSet<_> = new_pods.filter_map(|(pod, _)| pod.workload.as_ref()).collect();
    let short = store.each::<Workload>().filter_map(|(own, fact)| {
        let (ready, desired) = own.ready.zip(own.desired).filter(|(ready, all)| ready < all)?;
        let is_owned = own.kind == "ReplicaSet" && own.owner.as_deref() != Some("");
        let is_excused = is_owned
            || own.kind.ends_with("Job")
            || ages.is_new(&own.kind, &own.name, own.created, fact)
            || own.workload.as_ref().is_some_and(|name| rolling.contains(name));
        let state = format!("{ready} of {desired} replicas are ready");
        (!is_excused).then(|| Sign {
            span: fact.span_of("desired"),
            ..of_state(fact, "workload", &own.kind, &own.name, state)
        })
    });
    short.collect()
}

/// In a whole cluster, claims that wait for their first pod are usual.
fn claim<'a>((own, fact): (&Claim, &'a Fact)) -> Option<Sign<'a>> {
    let phase = own.phase.as_deref()?;
    let state = format!("The claim is {phase}");
    (phase == "Lost" || (phase == "Pending" && fact.scope.order.is_some()))
        .then(|| of_state(fact, "claim", "PersistentVolumeClaim", &own.name, state))
}

fn unit<'a>((own, fact): (&Service, &'a Fact)) -> Option<Sign<'a>> {
    let state = match (&*own.state, own.sub_state.as_deref()) {
        ("failed", _) => "The unit has failed",
        (_, Some("auto-restart")) => "The unit keeps being restarted",
        ("activating", _) if own.duration > Some(GRACE) => "The unit is stuck in its start",
        _ => return None,
    };
    Some(Sign { object: Some(own.name.clone()), vague: true, ..Sign::new(fact, "unit", state) })
}
