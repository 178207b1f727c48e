//! The workload behind each pod, from its owners or else from its name.

use arcstr::ArcStr;
use foldhash::HashMap;

use super::{Named, Namespace, update};
use crate::facts::kinds::kubernetes::Event;
use crate::facts::kinds::relations::ServiceAddress;
use crate::facts::kinds::workloads::{Container, Pod, PodSpec, Workload, is_workload};
use crate::facts::{Kind, Store};

pub fn name_workloads(store: &mut Store) {
    name::<Pod>(store, |pod| ("Pod", &pod.name), |pod| &mut pod.workload);
    name::<Workload>(store, |own| (&own.kind, &own.name), |own| &mut own.workload);
    name::<PodSpec>(store, |spec| (&spec.object_kind, &spec.object), |spec| &mut spec.workload);
    name::<Container>(store, |own| (&own.object_kind, &own.object), |own| &mut own.workload);
    name::<ServiceAddress>(store, |own| (&own.object_kind, &own.object), |own| &mut own.workload);
    name::<Event>(
        store,
        |event| {
            (
                event.object_kind.as_deref().unwrap_or_default(),
                event.object.as_deref().unwrap_or_default(),
            )
        },
        |event| &mut event.workload,
    );
}

fn name<K: Kind>(
    store: &mut Store,
    object: fn(&K) -> (&str, &str),
    field: fn(&mut K) -> &mut Option<ArcStr>,
) {
    let find = |store: &Store| {
        let owners = Owners {
            pods: Named::new(store, |pod| &pod.name),
            workloads: Named::new(store, |workload| &workload.name),
        };
        let mut names = HashMap::default();
        let each = store.each::<K>().map(|(body, fact)| {
            let namespace = &fact.scope.namespace;
            let (kind, name) = owners.workload(object(body), namespace)?;
            let full_name = names
                .entry((kind, namespace, name))
                .or_insert_with(|| ArcStr::from(fact.scope.object_name(kind, name)));
            Some(full_name.clone())
        });
        each.collect()
    };
    update(store, find, |body, workload| *field(body) = workload);
}

struct Owners<'a> {
    pods: Named<'a, Pod>,
    workloads: Named<'a, Workload>,
}

impl<'a> Owners<'a> {
    fn workload(
        &self,
        (kind, name): (&'a str, &'a str),
        namespace: &Namespace,
    ) -> Option<(&'a str, &'a str)> {
        let (kind, name) = match kind {
            _ if name.is_empty() => return None,
            "Pod" => self.of_pod(name, namespace),
            _ if is_workload(kind) => (kind, name),
            _ => return None,
        };
        Some(if kind == "ReplicaSet" { self.of_replica_set(name, namespace) } else { (kind, name) })
    }

    fn of_pod(&self, name: &'a str, namespace: &Namespace) -> (&'a str, &'a str) {
        let pod = self.pods.get(name, namespace).next().map(|(pod, _)| pod);
        if let Some(owner) = pod.and_then(|pod| pod.owner.as_deref()) {
            return owner
                .split_once('/')
                .filter(|(kind, _)| is_workload(kind))
                .unwrap_or(("Pod", name));
        }
        let has_label = |key| {
            pod.and_then(|pod| pod.labels.as_ref()).is_some_and(|labels| labels.contains_key(key))
        };
        let Some((stem, suffix)) = name.rsplit_once('-') else { return ("Pod", name) };
        let is_random = suffix.len() == 5 && is_generated(suffix);
        let could_name = |kind: &str| {
            if kind == "StatefulSet" {
                suffix.parse::<u32>().is_ok()
            } else {
                is_random && kind != "Deployment"
            }
        };
        match self.workloads.get(stem, namespace).find(|(workload, _)| could_name(&workload.kind)) {
            Some((workload, _)) => (&workload.kind, stem),
            None if has_label("statefulset.kubernetes.io/pod-name") => ("StatefulSet", stem),
            None if has_label("pod-template-generation") => ("DaemonSet", stem),
            None if has_label("job-name") => ("Job", stem),
            None if is_random && without_hash(stem).is_some() => ("ReplicaSet", stem),
            None => ("Pod", name),
        }
    }

    fn of_replica_set(&self, name: &'a str, namespace: &Namespace) -> (&'a str, &'a str) {
        let set =
            self.workloads.get(name, namespace).find(|(workload, _)| workload.kind == "ReplicaSet");
        let owner = match set.and_then(|(set, _)| set.owner.as_deref()) {
            Some(owner) => owner.split_once('/'),
            None => without_hash(name).map(|stem| ("Deployment", stem)),
        };
        owner.unwrap_or(("ReplicaSet", name))
    }
}

/// The Deployment that a pod's name alone points to.
pub fn deployment_of(pod: &str) -> Option<&str> {
    without_hash(without_suffix(pod)?)
}

/// A pod's name without its generated parts.
pub fn workload_stem(pod: &str) -> &str {
    deployment_of(pod).or(without_suffix(pod)).unwrap_or(pod)
}

fn without_suffix(pod: &str) -> Option<&str> {
    let (stem, suffix) = pod.rsplit_once('-')?;
    (suffix.len() == 5 && is_generated(suffix)).then_some(stem)
}

/// A Deployment names its ReplicaSets after itself and the hash of their template.
fn without_hash(name: &str) -> Option<&str> {
    let (stem, hash) = name.rsplit_once('-')?;
    ((6..=10).contains(&hash.len()) && is_generated(hash)).then_some(stem)
}

/// Generated names have no vowels.
fn is_generated(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() && !"aeiouy".contains(c))
}
