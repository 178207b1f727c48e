//! When the pods and kubelets behind addresses and well-known ports last came up.

use foldhash::HashMap;
use jiff::Timestamp;

use crate::facts::kinds::kubernetes::{Node, NodeCondition, Service};
use crate::facts::kinds::workloads::{Container, Pod};
use crate::facts::{Address, Products, Store};
use crate::parse::errors::{API_SERVER_PORT, Target};

#[derive(Default)]
pub struct Listeners<'a> {
    products: Products,
    /// Those that have an address of their own.
    by_address: HashMap<Address, Option<i64>>,
    on_hosts: Vec<OnHost<'a>>,
    api_service: Option<Address>,
}

struct OnHost<'a> {
    name: &'a str,
    node: Option<&'a str>,
    ip: Option<Address>,
    up_since: Option<i64>,
}

impl<'a> Listeners<'a> {
    pub fn new(store: &'a Store) -> Self {
        let mut starts = HashMap::default();
        for (container, fact) in store.each::<Container>().filter(|(_, fact)| fact.is_current()) {
            let latest = starts.entry((&fact.scope.namespace, &fact.scope.pod)).or_insert(None);
            *latest = container.started.max(*latest);
        }
        let api = store.each::<Service>().find(|(service, fact)| {
            service.name == "kubernetes" && fact.scope.namespace.as_deref() == Some("default")
        });
        let mut all = Self {
            products: store.products.clone(),
            api_service: api.and_then(|(own, _)| own.cluster_ip),
            ..Self::default()
        };
        for (pod, fact) in store.each::<Pod>().filter(|(_, fact)| fact.is_current()) {
            let started = starts.get(&(&fact.scope.namespace, &fact.scope.pod)).copied().flatten();
            let up_since = pod.ready_since.max(started).filter(|_| pod.ready == Some(true));
            let up_since = up_since.map(Timestamp::as_second);
            match pod.ip {
                Some(ip) if pod.host_network != Some(true) => {
                    // A pod that has ended keeps showing the address that another now has.
                    let latest = all.by_address.entry(ip).or_default();
                    *latest = up_since.max(*latest);
                }
                ip if pod.owner.as_deref().is_some_and(|owner| !owner.starts_with("DaemonSet")) => {
                    let node = fact.scope.node.as_deref();
                    all.on_hosts.push(OnHost { name: &pod.name, node, ip, up_since });
                }
                _ => {}
            }
        }
        all.add_kubelets(store);
        all
    }

    fn add_kubelets(&mut self, store: &'a Store) {
        let ready_since: HashMap<_, _> = store
            .each::<NodeCondition>()
            .filter(|(own, fact)| {
                own.condition == "Ready" && own.status == "True" && fact.is_current()
            })
            .map(|(own, fact)| (fact.scope.node.as_deref(), own.since.map(Timestamp::as_second)))
            .collect();
        for (node, fact) in store.each::<Node>().filter(|(_, fact)| fact.is_current()) {
            let name = fact.scope.node.as_deref();
            let up_since = ready_since.get(&name).copied().flatten();
            self.on_hosts.push(OnHost {
                name: "kubelet",
                node: name,
                ip: node.internal_ip,
                up_since,
            });
        }
    }

    /// The last start among the pods that serve a target, if all of them are ready. `node` is the
    /// caller's.
    pub fn up_since(&self, target: Target, node: Option<&str>) -> Option<i64> {
        if let Some(since) = target.ip.and_then(|ip| self.by_address.get(&ip)) {
            return *since;
        }
        let is_api_service = target.ip.is_some() && target.ip == self.api_service;
        let program = self.products.program_on(if is_api_service {
            API_SERVER_PORT
        } else {
            target.port?
        })?;
        let is_local = target.host == "localhost"
            || matches!(target.ip, Some(Address::Ip(ip)) if ip.is_loopback());
        let serving = || self.on_hosts.iter().filter(|pod| pod.name.starts_with(program));
        let is_there = |pod: &OnHost| if is_local { pod.node == node } else { pod.ip == target.ip };
        // An address that is no member's is a balancer's, or the Service's.
        let is_one = serving().any(is_there);
        let meant = serving().filter(|pod| !is_one || is_there(pod));
        meant.map(|pod| pod.up_since).collect::<Option<Vec<_>>>()?.into_iter().max()
    }
}
