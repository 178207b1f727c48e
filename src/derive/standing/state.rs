//! How pods, nodes and services stood at the capture.

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;

use super::health::{Health, Run, standing};
use super::overtaken::{failed_sync, overtaken_events};
use super::runtime::Runtime;
use crate::facts::kinds::host::{Clock, Service};
use crate::facts::kinds::kubernetes::{Event, Node, NodeCondition};
use crate::facts::kinds::workloads::{Container, Pod, Workload};
use crate::facts::{Completeness, Fact, Kind, Moment, Products, Scope, Store};

/// The steps of a pod's start, by the reasons of the events that mark them. Whatever held the pod up
/// before it first reached a step no longer does.
const MILESTONES: [&[&str]; 2] = [&["Scheduled"], &["Pulling", "Pulled"]];

#[derive(Default)]
struct PodState<'a> {
    namespace: Option<&'a str>,
    pod: Option<&'a Pod>,
    containers: Vec<&'a Container>,
    milestones: [Option<Moment>; MILESTONES.len()],
}

#[derive(Default)]
pub struct State<'a> {
    /// By name, which is all that a paste may give.
    pods: HashMap<&'a str, Vec<PodState<'a>>>,
    /// The namespaces whose pods are all listed; `None` stands for every one.
    listed: HashSet<Option<&'a str>>,
    /// The latest time that a listed pod shows, or that their collector read as it began.
    listed_after: Option<i64>,
    nodes: HashMap<&'a str, (&'a Node, Option<i64>)>,
    /// When each node last became ready, by its events, which outlast its next failure.
    became_ready: HashMap<&'a str, i64>,
    services: HashMap<(Option<&'a str>, &'a str), &'a Service>,
    /// Where the warnings about workloads that still lack replicas stand, by path and line.
    stalled: HashSet<(&'a str, u32)>,
    /// Likewise, the failures to create or place a pod that have since been got past.
    overtaken: HashSet<(&'a str, u32)>,
    /// The controllers that still fail to create pods, by namespace and name, if all events are listed.
    refused: Option<HashSet<(&'a str, &'a str)>>,
    /// The nodes that have a pod which is not ready.
    troubled: HashSet<&'a str>,
    runtime: Runtime<'a>,
    products: Products,
}

impl<'a> State<'a> {
    pub fn new(store: &'a Store) -> Self {
        let mut state = Self {
            overtaken: overtaken_events(store),
            runtime: Runtime::new(store),
            products: store.products.clone(),
            ..Self::default()
        };
        for (pod, fact) in standing::<Pod>(store) {
            state.entry(&pod.name, &fact.scope).pod = Some(pod);
            let latest = pod.created.max(pod.ready_since).map(Timestamp::as_second);
            state.listed_after = state.listed_after.max(latest);
            if pod.ready != Some(true) && pod.phase.as_deref() != Some("Succeeded") {
                state.troubled.extend(fact.scope.node.as_deref());
            }
        }
        state.listed_after = state.listed_after.max(clock_beside_pods(store));
        for (container, fact) in standing::<Container>(store) {
            if let Some(pod) = fact.scope.pod.as_ref().filter(|_| !container.template) {
                state.entry(pod, &fact.scope).containers.push(container);
            }
        }
        let stalled: HashSet<_> = standing::<Workload>(store)
            .filter(|(workload, _)| {
                workload.ready.zip(workload.desired).is_some_and(|(ready, desired)| ready < desired)
            })
            .map(|(workload, fact)| {
                (Some(&workload.kind), &fact.scope.namespace, Some(&workload.name))
            })
            .collect();
        let has_all_events = store.coverage.iter().any(|list| {
            list.kind == Event::SCHEMA.name
                && list.completeness == Completeness::Complete
                && list.within.is_none()
        });
        state.refused = has_all_events.then(HashSet::default);
        for (event, fact) in store.each::<Event>() {
            if let Some(refused) = &mut state.refused
                && event.reason == "FailedCreate"
                && !state.overtaken.contains(&(&*fact.span.path, fact.span.line))
            {
                refused.extend(fact.scope.namespace.as_deref().zip(event.object.as_deref()));
            }
            let object = (event.object_kind.as_ref(), &fact.scope.namespace, event.object.as_ref());
            if event.warning && stalled.contains(&object) {
                state.stalled.insert((&fact.span.path, fact.span.line));
            }
            if let ("NodeReady", Some(node), Some(Moment::At(time))) =
                (&*event.reason, event.object.as_deref(), fact.seen.last)
            {
                let latest = state.became_ready.entry(node).or_default();
                *latest = time.as_second().max(*latest);
            }
            state.note_milestone(&event.reason, fact);
        }
        let lists = store.coverage.iter().filter(|list| {
            list.kind == Pod::SCHEMA.name && list.completeness == Completeness::Complete
        });
        state.listed.extend(lists.filter_map(|list| match &list.within {
            None => Some(None),
            Some((field, value)) => (*field == "namespace").then_some(Some(&**value)),
        }));
        state
            .nodes
            .extend(standing::<Node>(store).map(|(node, _)| (node.name.as_str(), (node, None))));
        for (condition, fact) in standing::<NodeCondition>(store) {
            if condition.condition == "Ready"
                && let Some((_, since)) =
                    fact.scope.node.as_deref().and_then(|it| state.nodes.get_mut(it))
            {
                *since = condition.since.map(Timestamp::as_second);
            }
        }
        for (service, fact) in standing::<Service>(store) {
            state.services.insert((fact.scope.node.as_deref(), program_of(&service.name)), service);
        }
        state
    }

    fn entry(&mut self, name: &'a str, scope: &'a Scope) -> &mut PodState<'a> {
        let (namesakes, namespace) =
            (self.pods.entry(name).or_default(), scope.namespace.as_deref());
        match namesakes.iter().position(|pod| pod.namespace == namespace) {
            Some(place) => &mut namesakes[place],
            None => {
                // Nearly every name is one pod's.
                namesakes.reserve_exact(usize::from(namesakes.is_empty()));
                namesakes.push_mut(PodState { namespace, ..PodState::default() })
            }
        }
    }

    fn note_milestone(&mut self, reason: &str, event: &'a Fact) -> Option<()> {
        let step = MILESTONES.iter().position(|step| step.contains(&reason))?;
        let first = event.seen.first.or(event.seen.last.filter(|_| event.seen.count == 1))?;
        let reached = &mut self.entry(event.scope.pod.as_deref()?, &event.scope).milestones[step];
        if reached.is_none_or(|reached| reached.since(first) > Some(0)) {
            *reached = Some(first);
        }
        Some(())
    }

    fn find(&self, scope: &Scope) -> Option<&PodState<'a>> {
        let namesakes = self.pods.get(scope.pod.as_deref()?)?;
        let namespace = scope.namespace.as_deref();
        let exact = namesakes.iter().find(|pod| pod.namespace == namespace && pod.pod.is_some());
        let mut possible = namesakes
            .iter()
            .filter(|pod| pod.pod.is_some() && (pod.namespace.is_none() || namespace.is_none()));
        exact.or_else(|| possible.next().filter(|_| possible.next().is_none()))
    }

    /// Of the container if the scope names one, and otherwise of the pod.
    pub fn pod_health(&self, scope: &Scope) -> Health {
        let Some(found @ PodState { pod: Some(pod), .. }) = self.find(scope) else {
            let namespace = scope.namespace.as_deref();
            let is_listed = self.listed.contains(&None) || self.listed.contains(&namespace);
            let namesakes = |name| self.pods.get(name).into_iter().flatten();
            // Without its namespace, a name may be that of several pods.
            let is_named = scope.pod.as_deref().is_some_and(|name| {
                namespace.is_some()
                    || (scope.order.is_none() && namesakes(name).all(|own| own.pod.is_none()))
            });
            return if is_named && is_listed { Health::Gone } else { self.runtime.health(scope) };
        };
        if pod.is_done() {
            return Health::Completed;
        }
        // A failed or evicted pod stays listed for good, and nothing tries to bring it back.
        if pod.phase.as_deref() == Some("Failed") {
            return Health::Unknown;
        }
        // On a lost node the pod is marked unready, though nothing went wrong in its containers.
        let mut containers = found.containers(scope).peekable();
        let all_ready = containers.peek().is_some() && containers.all(|it| it.ready == Some(true));
        if pod.ready != Some(true) && !all_ready {
            return if pod.ready.is_some() { Health::Down } else { Health::Unknown };
        }
        let since = pod.ready_since.filter(|_| pod.ready == Some(true)).map(Timestamp::as_second);
        Health::Up(Run {
            started: self.started(scope),
            ready_since: since,
            length: pod.restarted_ago,
            restarts: pod.restarts.unwrap_or(0),
        })
    }

    /// A time after which the list of pods was made, and would have had the scope's pod if that
    /// existed. The API need not know a static pod, whose name ends in its node's.
    pub fn listed_after(&self, scope: &Scope) -> Option<i64> {
        self.listed_after.filter(|_| {
            let names = scope.pod.as_deref().zip(scope.node.as_deref());
            names.is_some_and(|(pod, node)| !pod.contains(node))
        })
    }

    /// When the scope's container started; for a whole pod, its last one.
    pub fn started(&self, scope: &Scope) -> Option<i64> {
        let containers = self.find(scope)?.containers(scope);
        containers.filter_map(|container| container.started).max().map(Timestamp::as_second)
    }

    /// Whether the pod has since got past the step that an event is about.
    pub fn has_moved_on(&self, event: &Fact) -> bool {
        let Some(found) = self.find(&event.scope) else { return false };
        let is_later =
            |reached: &Moment| event.seen.last.and_then(|last| reached.since(last)) > Some(0);
        found.milestones.iter().flatten().any(is_later)
    }

    /// Whether the scheduler, a controller or a kubelet has since done what it here says that it could not.
    pub fn is_overtaken(&self, fact: &Fact) -> bool {
        let scope = &fact.scope;
        let from_scheduler = scope.component.as_ref().is_some_and(|it| it.contains("scheduler"));
        let is_placed = || match self.find(scope).and_then(|found| found.pod) {
            Some(pod) => pod.scheduled == Some(true),
            None => scope.node.is_some() && matches!(self.pod_health(scope), Health::Gone),
        };
        (from_scheduler && is_placed())
            || self.overtaken.contains(&(&*fact.span.path, fact.span.line))
    }

    /// Whether a controller logs here that it could not create a pod, and its events say that it since has.
    pub fn has_created_pods(&self, line: &str) -> bool {
        self.refused.as_ref().is_some_and(|refused| {
            failed_sync(line).is_some_and(|object| !refused.contains(&object))
        })
    }

    /// Controllers back off for longer than anything else, so their warnings look old while they hold.
    pub fn concerns_stalled_workload(&self, fact: &Fact) -> bool {
        self.stalled.contains(&(&*fact.span.path, fact.span.line))
    }

    pub fn node_health(&self, scope: &Scope) -> Health {
        let Some((node, since)) = scope.node.as_deref().and_then(|name| self.nodes.get(name))
        else {
            return Health::Unknown;
        };
        match node.ready.as_deref() {
            Some("True") => Health::Up(Run { ready_since: *since, ..Run::default() }),
            Some(_) => Health::Down,
            None => Health::Unknown,
        }
    }

    /// Whether every pod is listed, and those of the scope's node are ready.
    pub fn has_only_ready_pods(&self, scope: &Scope) -> bool {
        self.listed.contains(&None)
            && scope.node.as_deref().is_some_and(|node| !self.troubled.contains(node))
    }

    pub fn runs_pods(&self, program: &str) -> bool {
        program == "kubelet" || self.products.has_daemon("runtime", program)
    }

    /// Whether its kubelet no longer reports.
    pub fn is_lost(&self, scope: &Scope) -> bool {
        let node = scope.node.as_deref().and_then(|name| self.nodes.get(name));
        node.is_some_and(|(node, _)| node.ready.as_deref() == Some("Unknown"))
    }

    /// Whether whatever a scope names is seen to be well: its pod, or else its unit or its node.
    pub fn is_well(&self, scope: &Scope) -> Option<bool> {
        let known = |health| match health {
            Health::Up(_) | Health::Completed | Health::Gone => Some(true),
            Health::Down => Some(false),
            Health::Unknown => None,
        };
        // A failed pod that stays listed is judged by its own state.
        let has_ended = || self.find(scope)?.pod?.phase.as_ref().map(|phase| phase == "Failed");
        match scope.pod {
            Some(_) => known(self.pod_health(scope)).or_else(|| has_ended().filter(|it| *it)),
            None => known(self.runtime.health(scope))
                .or_else(|| known(self.service_health(scope)))
                .or_else(|| known(self.node_health(scope))),
        }
    }

    /// Whether the scope's container has exited, and is not back.
    pub fn has_crashed(&self, scope: &Scope) -> bool {
        let Some(found @ PodState { pod: Some(pod), .. }) = self.find(scope) else {
            return matches!(self.runtime.health(scope), Health::Down);
        };
        let is_crash =
            |reason: &str| reason.ends_with("CrashLoopBackOff") || reason.ends_with("Error");
        let mut containers = found.containers(scope).peekable();
        pod.phase.as_deref() != Some("Failed")
            && match containers.peek() {
                Some(_) => containers.any(|own| own.reason.as_deref().is_some_and(is_crash)),
                None => pod.status.as_deref().is_some_and(is_crash),
            }
    }

    pub fn node_became_ready(&self, scope: &Scope) -> Option<i64> {
        self.became_ready.get(scope.node.as_deref()?).copied()
    }

    /// When the node last became ready, or stopped being so.
    pub fn node_changed(&self, scope: &Scope) -> Option<i64> {
        self.nodes.get(scope.node.as_deref()?)?.1
    }

    /// Of the systemd service that runs the scope's component.
    pub fn service_health(&self, scope: &Scope) -> Health {
        let key = scope.component.as_deref().map(|component| (scope.node.as_deref(), component));
        let Some(service) = key.and_then(|key| self.services.get(&key)) else {
            return Health::Unknown;
        };
        let started = service.since.map(Timestamp::as_second);
        match service.state.as_str() {
            "active" => Health::Up(Run { started, length: service.duration, ..Run::default() }),
            "failed" | "activating" => Health::Down,
            _ => Health::Unknown,
        }
    }
}

impl PodState<'_> {
    fn containers(&self, scope: &Scope) -> impl Iterator<Item = &Container> {
        let is_meant = |container: &&Container| {
            scope.container.as_deref().is_none_or(|name| name == container.name)
        };
        self.containers.iter().copied().filter(is_meant)
    }
}

/// The first reading of a clock in the folder that holds the list of pods.
fn clock_beside_pods(store: &Store) -> Option<i64> {
    fn folder(fact: &Fact) -> Option<&str> {
        Some(fact.span.path.rsplit_once('/')?.0).filter(|_| fact.scope.order.is_none())
    }
    let place = folder(standing::<Pod>(store).next()?.1)?;
    let beside = store
        .each::<Clock>()
        .filter(|(clock, fact)| clock.utc_offset.is_some() && folder(fact) == Some(place));
    beside.map(|(clock, _)| clock.time.as_second()).min()
}

fn program_of(service: &str) -> &str {
    crate::parse::log::component_named(service.strip_prefix("snap.").unwrap_or(service))
}
