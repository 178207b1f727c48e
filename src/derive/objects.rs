//! Relations between Kubernetes objects.

mod addresses;
pub(super) mod ownership;
mod policies;
mod selection;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use arcstr::ArcStr;
use foldhash::{HashMap, HashSet};

use crate::facts::kinds::kubernetes::{EndpointSlice, Endpoints, Event};
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Completeness, Fact, Kind, Store};

pub fn relate(store: &mut Store) {
    ownership::name_workloads(store);
    count_scheduling_events(store);
    sum_up_slices(store);
    addresses::resolve(store);
    let related = [selection::select(store), policies::isolate(store)];
    store.extend(related.into_iter().flatten());
}

type Namespace = Option<ArcStr>;

/// An unknown namespace may be any.
fn may_share(a: &Namespace, b: &Namespace) -> bool {
    a.is_none() || b.is_none() || a == b
}

/// Leaves out the copies that a paste shows again later.
fn current<K: Kind>(store: &Store) -> impl Iterator<Item = (&K, &Fact)> {
    store.each().filter(|(_, fact)| fact.is_current())
}

/// Facts by a name, to be looked up within a namespace.
struct Named<'a, K>(HashMap<&'a str, Vec<(&'a K, &'a Fact)>>);

impl<'a, K: Kind> Named<'a, K> {
    fn new(store: &'a Store, name: fn(&K) -> &str) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::default();
        for (body, fact) in current::<K>(store) {
            index.entry(name(body)).or_default().push((body, fact));
        }
        Self(index)
    }

    fn get(&self, name: &str, namespace: &Namespace) -> impl Iterator<Item = (&'a K, &'a Fact)> {
        let namesakes = self.0.get(name).into_iter().flatten().copied();
        namesakes.filter(|(_, fact)| may_share(&fact.scope.namespace, namespace))
    }
}

/// The namespaces in which every fact of a kind was collected. `None` stands for all.
struct Listed(HashSet<Namespace>);

impl Listed {
    fn of<K: Kind>(store: &Store) -> Self {
        let complete = store.coverage.iter().filter(|record| {
            record.kind == K::SCHEMA.name && record.completeness == Completeness::Complete
        });
        Self(complete.map(|record| record.within.clone().map(|(_, namespace)| namespace)).collect())
    }

    /// A command without a namespace is on record as having listed `default`.
    fn has(&self, namespace: &Namespace) -> bool {
        self.0.contains(&None)
            || self.0.contains(&Some(namespace.clone().unwrap_or_else(|| "default".into())))
    }
}

/// Changes every fact of a kind in the light of the rest of the store.
fn update<K: Kind, T>(
    store: &mut Store,
    find: impl FnOnce(&Store) -> Vec<T>,
    apply: impl Fn(&mut K, T),
) {
    let found = find(store);
    let bodies = store.of_kind_mut(K::SCHEMA.name).iter_mut().filter_map(Fact::get_mut);
    for (body, value) in bodies.zip(found) {
        apply(body, value);
    }
}

fn count_scheduling_events(store: &mut Store) {
    let count = |store: &Store| {
        let events =
            Named::<Event>::new(store, |event| event.object.as_deref().unwrap_or_default());
        let listed = Listed::of::<Event>(store);
        let counts = store.each::<Pod>().map(|(pod, fact)| {
            let own = events.get(&pod.name, &fact.scope.namespace);
            let count = own
                .filter(|(event, _)| matches!(&*event.reason, "Scheduled" | "FailedScheduling"))
                .count();
            u32::try_from(count)
                .ok()
                .filter(|count| *count > 0 || listed.has(&fact.scope.namespace))
        });
        counts.collect()
    };
    update(store, count, |pod: &mut Pod, count: Option<u32>| {
        pod.scheduling_events = count.or(pod.scheduling_events)
    });
}

/// Gives Endpoints to a Service of which only slices were seen.
fn sum_up_slices(store: &mut Store) {
    let known = Named::<Endpoints>::new(store, |endpoints| &endpoints.service);
    let mut services: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (slice, fact) in current::<EndpointSlice>(store) {
        if known.get(&slice.service, &fact.scope.namespace).next().is_none() {
            services
                .entry((&slice.service, &fact.scope.namespace))
                .or_default()
                .push((slice, fact));
        }
    }
    let summed = services.into_iter().filter_map(|((service, _), slices)| {
        let mut endpoints = Endpoints { service: service.clone(), ..Endpoints::default() };
        for (slice, _) in &slices {
            let not_ready = slice.not_ready.as_ref()?;
            endpoints
                .ready
                .extend(slice.addresses.iter().filter(|address| !not_ready.contains(address)));
            endpoints.not_ready.get_or_insert_default().extend(not_ready);
            endpoints.ports.extend(&slice.ports);
        }
        endpoints.ports.sort_unstable();
        endpoints.ports.dedup();
        Some(slices.first()?.1.derive(endpoints))
    });
    let summed: Vec<Fact> = summed.collect();
    store.extend(summed);
}
