//! The pods that each Service selects, and its ports against theirs.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::{Listed, Named, Namespace, current, may_share};
use crate::facts::kinds::kubernetes::{Service, ServicePort};
use crate::facts::kinds::relations::{Backend, Selection, Target};
use crate::facts::kinds::workloads::{Container, ContainerPort, Pod, PodSpec, Workload};
use crate::facts::{Fact, Labels, Store};

/// How alike labels must be, from 0 to 1, to pass for what a selector meant.
const LEAST_LIKENESS: f64 = 0.5;
/// Keeps the search for near misses linear in a namespace with thousands of workloads.
const MOST_COMPARED: usize = 500;

/// A pod, a pod's manifest or a workload's template.
pub struct Labelled<'a> {
    pub labels: &'a Labels,
    pub workload: &'a str,
    pub fact: &'a Fact,
}

impl Labelled<'_> {
    fn name(&self) -> &str {
        let manifest = || self.fact.get::<PodSpec>().map_or("", |spec| &spec.object);
        let template = || self.fact.get::<Workload>().map_or_else(manifest, |own| &own.name);
        self.fact.get::<Pod>().map_or_else(template, |pod| &pod.name)
    }

    fn label_span(&self) -> crate::facts::Span {
        self.fact
            .span_of(if self.fact.get::<Pod>().is_some() { "labels" } else { "template_labels" })
            .clone()
    }
}

pub struct LabelIndex<'a> {
    all: Vec<Labelled<'a>>,
    by_label: HashMap<(&'a str, &'a str), Vec<usize>>,
    by_namespace: BTreeMap<&'a Namespace, Vec<usize>>,
    /// The namespaces with a pod whose labels were not seen.
    uncertain: HashSet<&'a Namespace>,
}

impl<'a> LabelIndex<'a> {
    fn new(all: Vec<Labelled<'a>>, uncertain: HashSet<&'a Namespace>) -> Self {
        let mut index =
            Self { all, uncertain, by_label: HashMap::default(), by_namespace: BTreeMap::new() };
        for (place, one) in index.all.iter().enumerate() {
            index.by_namespace.entry(&one.fact.scope.namespace).or_default().push(place);
            for (key, value) in one.labels {
                index.by_label.entry((key, value)).or_default().push(place);
            }
        }
        index
    }

    /// A pod whose labels were not seen is taken to have those of its siblings or its template.
    pub fn of_pods(store: &'a Store) -> Self {
        let templates =
            Self::of_templates(store).all.into_iter().map(|one| (one.workload, one.labels));
        let siblings = current::<Pod>(store)
            .filter_map(|(pod, _)| Some((pod.workload.as_deref()?, pod.labels.as_deref()?)));
        let usual: HashMap<&str, &Labels> = templates.chain(siblings).collect();
        let (mut all, mut uncertain) = (Vec::new(), HashSet::default());
        for (pod, fact) in current::<Pod>(store).filter(|(pod, _)| !has_ended(pod)) {
            let workload = pod.workload.as_deref().unwrap_or_default();
            match pod.labels.as_deref().or(usual.get(workload).copied()) {
                Some(labels) => all.push(Labelled { labels, workload, fact }),
                None => uncertain.extend([&fact.scope.namespace]),
            }
        }
        Self::new(all, uncertain)
    }

    /// A template has at least the labels that its workload selects by.
    fn of_templates(store: &'a Store) -> Self {
        let templates = current::<Workload>(store).filter_map(|(own, fact)| {
            let workload = own
                .workload
                .as_deref()
                .filter(|name| own.kind != "ReplicaSet" || name.starts_with("replicaset/"))?;
            Some(Labelled {
                labels: own.template_labels.as_ref().or(own.selector.as_ref())?,
                workload,
                fact,
            })
        });
        let manifests = current::<PodSpec>(store).filter_map(|(spec, fact)| {
            Some(Labelled {
                labels: spec.labels.as_ref()?,
                workload: spec.workload.as_ref()?,
                fact,
            })
        });
        Self::new(templates.chain(manifests).collect(), HashSet::default())
    }

    fn within(&self, namespace: &Namespace) -> impl Iterator<Item = &Labelled<'a>> {
        let groups = self.by_namespace.iter().filter(|(own, _)| may_share(own, namespace));
        groups.flat_map(|(_, places)| places).map(|place| &self.all[*place])
    }

    pub fn matching(&self, selector: &Labels, namespace: &Namespace) -> Vec<&Labelled<'a>> {
        let lists = selector.iter().map(|(key, value)| {
            self.by_label.get(&(key.as_str(), value.as_str())).map_or(&[][..], Vec::as_slice)
        });
        let Some(rarest) = lists.min_by_key(|places| places.len()) else {
            return self.within(namespace).collect();
        };
        let matches = |one: &&Labelled| {
            may_share(&one.fact.scope.namespace, namespace)
                && selector.iter().all(|(key, value)| one.labels.get(key) == Some(value))
        };
        rarest.iter().map(|place| &self.all[*place]).filter(matches).collect()
    }
}

fn has_ended(pod: &Pod) -> bool {
    matches!(pod.phase.as_deref(), Some("Succeeded" | "Failed"))
        || matches!(pod.status.as_deref(), Some("Completed" | "Evicted"))
}

struct Cluster<'a> {
    pods: LabelIndex<'a>,
    templates: LabelIndex<'a>,
    listed: Listed,
    service_ports: Named<'a, ServicePort>,
    containers: Named<'a, Container>,
    container_ports: Named<'a, ContainerPort>,
}

pub fn select(store: &Store) -> Vec<Fact> {
    let cluster = Cluster {
        pods: LabelIndex::of_pods(store),
        templates: LabelIndex::of_templates(store),
        listed: Listed::of::<Pod>(store),
        service_ports: Named::new(store, |port| &port.service),
        containers: Named::new(store, |container| &container.object),
        container_ports: Named::new(store, |port| &port.object),
    };
    let mut facts = Vec::new();
    for (service, fact) in current::<Service>(store) {
        let Some(selector) = service.selector.as_ref().filter(|selector| !selector.is_empty())
        else {
            continue;
        };
        let namespace = &fact.scope.namespace;
        let pods = cluster.pods.matching(selector, namespace);
        let templates = cluster.templates.matching(selector, namespace);
        facts.extend(pods.iter().filter_map(|pod| backend(service, pod)));
        facts.push(cluster.selection(service, selector, fact, &pods, templates.first().copied()));
        let behind: Vec<&Labelled> = pods.into_iter().chain(templates).collect();
        facts.extend(
            cluster
                .service_ports
                .get(&service.name, namespace)
                .filter_map(|(port, fact)| cluster.target(port, fact, &behind)),
        );
    }
    facts
}

fn backend(service: &Service, selected: &Labelled) -> Option<Fact> {
    let pod = selected.fact.get::<Pod>()?;
    Some(selected.fact.derive(Backend {
        service: service.name.as_str().into(),
        ready: pod.ready,
        ip: pod.ip,
        workload: pod.workload.clone(),
    }))
}

impl Cluster<'_> {
    fn selection(
        &self,
        service: &Service,
        selector: &Labels,
        fact: &Fact,
        pods: &[&Labelled],
        template: Option<&Labelled>,
    ) -> Fact {
        let namespace = &fact.scope.namespace;
        let saw_all = self.listed.has(namespace)
            && !self.pods.uncertain.iter().any(|own| may_share(own, namespace));
        let readiness = |one: &Labelled| one.fact.get::<Pod>().and_then(|pod| pod.ready);
        let ready: Vec<_> = pods.iter().filter(|one| readiness(one) == Some(true)).collect();
        let saw_all_ready = saw_all && pods.iter().all(|one| readiness(one).is_some());
        let count = |count: usize, is_certain: bool| {
            u32::try_from(count).ok().filter(|count| *count > 0 || is_certain)
        };
        let nodes: Option<BTreeSet<String>> =
            ready.iter().map(|one| one.fact.scope.node.as_deref().map(str::to_owned)).collect();
        let owner = template.or(pods.first().copied());
        let near_miss =
            owner.is_none().then(|| self.near_miss(&service.name, selector, namespace)).flatten();
        let mut selection = fact.derive(Selection {
            service: service.name.clone(),
            selector: selector.clone(),
            selected: count(pods.len(), saw_all),
            ready: count(ready.len(), saw_all_ready),
            ready_nodes: nodes.filter(|_| saw_all_ready).map(Vec::from_iter),
            workload: owner.map(|one| one.workload.to_owned()).unwrap_or_default(),
            desired: template.and_then(|one| one.fact.get::<Workload>()?.desired),
            near_miss: near_miss.map(|one| one.workload.to_owned()).unwrap_or_default(),
            near_miss_labels: near_miss.map(|one| one.labels.clone()).unwrap_or_default(),
        });
        let spans = &mut selection.field_spans;
        spans.push(("selector", fact.span_of("selector").clone()));
        spans.extend(template.map(|one| ("desired", one.fact.span_of("desired").clone())));
        spans.extend(near_miss.into_iter().flat_map(|one| {
            [("near_miss", one.label_span()), ("near_miss_labels", one.label_span())]
        }));
        selection
    }

    fn near_miss(
        &self,
        service: &str,
        selector: &Labels,
        namespace: &Namespace,
    ) -> Option<&Labelled<'_>> {
        let candidates = self
            .templates
            .within(namespace)
            .take(MOST_COMPARED)
            .chain(self.pods.within(namespace).take(MOST_COMPARED));
        let scored = candidates.map(|one| {
            let is_namesake = one.workload.rsplit('/').next() == Some(service);
            (likeness(selector, one.labels) + f64::from(u8::from(is_namesake)), one)
        });
        let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.filter(|(score, _)| *score >= LEAST_LIKENESS).map(|(_, one)| one)
    }

    fn target(&self, port: &ServicePort, fact: &Fact, behind: &[&Labelled]) -> Option<Fact> {
        let target = port.target_port.as_ref()?;
        let namespace = &fact.scope.namespace;
        let shows_ports = |one: &&&Labelled| {
            self.containers
                .get(one.name(), namespace)
                .any(|(container, _)| container.ports.is_some())
        };
        let first = behind.first()?;
        let seen: Vec<_> = behind.iter().filter(shows_ports).collect();
        let declared: Vec<_> =
            seen.iter().flat_map(|one| self.container_ports.get(one.name(), namespace)).collect();
        let number = target.parse::<u16>().ok();
        let is_target = |own: &ContainerPort| {
            number.map_or(own.name.as_deref() == Some(target), |number| own.port == number)
        };
        let hits: Vec<_> = declared.iter().filter(|(own, _)| is_target(own)).collect();
        // `describe` used not to print the names of ports.
        let can_tell = !hits.is_empty()
            || (!seen.is_empty()
                && (number.is_some() || declared.iter().all(|(own, _)| own.name.is_some())));
        let ports: BTreeSet<_> =
            declared.iter().map(|(own, _)| (own.port, &own.protocol)).collect();
        let mut derived = fact.derive(Target {
            service: port.service.clone(),
            port: port.port,
            protocol: port.protocol.clone(),
            target_port: target.clone(),
            number: number.or(hits.first().map(|(own, _)| own.port)),
            named: number.is_none(),
            declared: can_tell.then_some(!hits.is_empty()),
            protocol_declared: can_tell
                .then(|| hits.iter().any(|(own, _)| own.protocol == port.protocol)),
            declared_ports: ports
                .iter()
                .map(|(port, protocol)| format!("{port}/{protocol}"))
                .collect(),
            workload: Some(first.workload.into()),
        });
        derived.field_spans = fact.field_spans.clone();
        if let Some((_, shown)) = hits.first().copied().or(declared.first()) {
            derived.field_spans.extend(
                ["declared", "protocol_declared", "declared_ports"]
                    .map(|field| (field, shown.span.clone())),
            );
        }
        Some(derived)
    }
}

/// The mean, over a selector's entries, of how close the labels come to each.
fn likeness(selector: &Labels, labels: &Labels) -> f64 {
    let closeness = |(key, value): (&String, &String)| match labels.get(key) {
        Some(own) if own.len().max(value.len()) <= 63 => strsim::normalized_levenshtein(own, value),
        _ if labels.values().any(|own| own == value) => 0.75,
        _ => 0.0,
    };
    selector.iter().map(closeness).sum::<f64>() / selector.len() as f64
}
