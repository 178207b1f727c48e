//! How containers stood by their runtime's listing, for input that lacks the API's view of pods.

use foldhash::HashMap;

use super::health::{Health, Run, standing};
use crate::facts::kinds::host::RuntimeContainer;
use crate::facts::{Scope, Store};

/// By pod, or by the container's name where the listing names no pod.
#[derive(Default)]
pub struct Runtime<'a>(HashMap<&'a str, Vec<(&'a RuntimeContainer, &'a Scope)>>);

impl<'a> Runtime<'a> {
    pub fn new(store: &'a Store) -> Self {
        let mut all = Self::default();
        for (container, fact) in standing::<RuntimeContainer>(store) {
            if let Some(name) = fact.scope.pod.as_deref().or(fact.scope.container.as_deref()) {
                all.0.entry(name).or_default().push((container, &fact.scope));
            }
        }
        all
    }

    pub fn health(&self, scope: &Scope) -> Health {
        let agrees =
            |own: &Option<_>, other: &Option<_>| own.is_none() || other.is_none() || own == other;
        let listed = [&scope.pod, &scope.container]
            .into_iter()
            .find_map(|name| self.0.get(name.as_deref()?));
        let meant = listed.into_iter().flatten().filter(|(_, own)| {
            // Without its pod, a name tells a container only in that container's own log.
            own.pod == scope.pod
                && agrees(&own.container, &scope.container)
                && agrees(&own.namespace, &scope.namespace)
                && agrees(&own.node, &scope.node)
        });
        let meant: Vec<_> = meant.map(|(container, _)| *container).collect();
        if meant.iter().any(|own| own.crashing) {
            return Health::Down;
        }
        let running = meant.iter().filter(|own| own.state == "Running");
        match running.min_by_key(|own| own.age_seconds) {
            Some(own) => Health::Up(Run {
                length: Some(own.age_seconds),
                restarts: own.attempt,
                ..Run::default()
            }),
            None if !meant.is_empty() && meant.iter().all(|own| own.replaced) => Health::Completed,
            None => Health::Unknown,
        }
    }
}
