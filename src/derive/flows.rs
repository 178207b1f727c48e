//! Replays the flows that a cluster needs, and records how they end.

mod needs;

use std::collections::BTreeMap;

use ipnet::IpNet;
use rayon::prelude::*;

use super::firewall::{self, owner_of, reject_answer};
use crate::facts::kinds::cluster::Range;
use crate::facts::kinds::firewall::Flow;
use crate::facts::ruleset::{Backend, protocol};
use crate::facts::{Fact, Scope, Store};
use crate::trace::{self, Network, Obstacle, Path, Query, Verdict, names_a_port};
use needs::Need;

pub fn replay(store: &mut Store) {
    let is_for_pods = |range: &Range| range.role != "service" && !range.weak;
    let ranges = store.each::<Range>().filter(|(range, _)| is_for_pods(range));
    let pod_ranges = IpNet::aggregate(&ranges.filter_map(|(range, _)| range.cidr.net()).collect());
    let network = Network::new(store);
    let mut derived = firewall::summarise(store, &network, &pod_ranges);
    let needs = needs::list(store, &network, &pod_ranges);
    let flows: Vec<Fact> = needs.par_iter().filter_map(|need| follow(&network, need)).collect();
    derived.extend(fold_alike(flows));
    store.absorb(derived);
}

fn follow(network: &Network, need: &Need) -> Option<Fact> {
    let run = |size| {
        let mut trace = trace::replay(network, Query { size, ..need.query });
        let at = trace.presumed?;
        Some(trace.paths.swap_remove(at))
    };
    let mut path = run(None)?;
    if path.ending.verdict == Verdict::Delivered && need.full_size.is_some() {
        path =
            run(need.full_size).filter(|large| large.ending.verdict.is_failure()).unwrap_or(path);
    }
    let verdict = match (path.ending.verdict, path.ending.obstacle) {
        (Verdict::Unknown, Some(Obstacle::DefaultRoute)) if routes_pods_itself(network, &path) => {
            Verdict::NoRoute
        }
        (Verdict::Unknown, _) => return None,
        (verdict, _) => verdict,
    };
    describe(network, need, &path, verdict)
}

/// Whether the node where a path ends has tunnels or routes of its own to other nodes' pods. If not,
/// as in most clouds, the default route is the right way to them.
fn routes_pods_itself(network: &Network, path: &Path) -> bool {
    let Some(index) = path.hops.last().and_then(|hop| network.named(&hop.node)) else {
        return false;
    };
    let host = &network.hosts[index];
    host.all_routes().any(|(net, route)| {
        let via_node =
            route.via.and_then(|via| via.ip()).is_some_and(|via| !network.owners(via).is_empty());
        host.is_tunnel(&route.device)
            || (net.prefix_len() > 0 && (via_node || route.protocol == "bird"))
    })
}

fn describe(network: &Network, need: &Need, path: &Path, verdict: Verdict) -> Option<Fact> {
    let (last, query) = (path.hops.last()?, need.query);
    let far_end = path.backend.map_or(query.to, |(address, _)| address);
    let failed = verdict.is_failure();
    let mut flow = Flow {
        purpose: need.purpose,
        from_node: network.hosts[query.sender.host()].name.to_owned(),
        to_node: network.node_at(far_end).unwrap_or_default().to_owned(),
        target: query.to.into(),
        protocol: protocol::name(query.protocol),
        port: query.port,
        verdict: verdict.name(),
        obstacle: path.ending.obstacle.map_or("", Obstacle::name),
        detail: last.detail.clone(),
        tunnel: last.tunnel.map_or("", |tunnel| tunnel.name()),
        tunnel_port: last.tunnel.map_or(0, |tunnel| tunnel.port()),
        carried_by: path.carried_by.map_or("", |tunnel| tunnel.name()),
        reply: failed && last.reply,
        device: path.ending.device.to_owned(),
        certain: !path.gaps.iter().any(|gap| gap.could_divert || !failed),
        flows: 1,
        ..Flow::default()
    };
    flow.ends.0.push((flow.from_node.clone(), flow.to_node.clone()));
    if let Some(Obstacle::Firewall(barrier)) = path.ending.obstacle {
        flow.hook = barrier.hook.name();
        flow.table.clone_from(&barrier.table.name);
        flow.chain = barrier.chain.to_owned();
        flow.backend = barrier.backend.map_or("", Backend::name);
        flow.owner = owner_of(barrier.table, barrier.chain);
        flow.specific = barrier.rule.is_some_and(names_a_port);
        flow.reject_with = barrier.rule.map(reject_answer).unwrap_or_default();
        flow.packets = barrier.packets;
    }
    let node = if failed || flow.to_node.is_empty() { &last.node } else { &flow.to_node };
    let scope = Scope { node: Some(node.as_str().into()), ..Scope::default() };
    let span = path.hops.iter().rev().find_map(|hop| hop.evidence.first())?;
    let mut fact = Fact::new(flow, span.clone(), scope);
    // A rule that quotes the detail cites its second line too, such as the route back for rp_filter.
    fact.field_spans.extend(last.evidence.get(1).map(|span| ("detail", span.clone())));
    Some(fact)
}

/// Keeps one fact for the flows of one purpose that end in the same way on the same node.
fn fold_alike(flows: Vec<Fact>) -> Vec<Fact> {
    let mut folded: BTreeMap<_, Fact> = BTreeMap::new();
    for fact in flows {
        let Some(flow) = fact.get::<Flow>() else { continue };
        let line = (!flow.obstacle.is_empty()).then(|| (fact.span.path.clone(), fact.span.line));
        let target = matches!(flow.purpose, "timed-out" | "bgp").then_some(flow.target);
        let key = (
            fact.scope.node.clone(),
            flow.purpose,
            flow.reply,
            line,
            target,
            flow.port,
            flow.carried_by,
            !flow.certain,
        );
        let ends = flow.ends.0.clone();
        let count = |first: &mut Fact| {
            if let Some(first) = first.get_mut::<Flow>() {
                first.flows += 1;
                first.ends.0.extend(ends);
            }
        };
        folded.entry(key).and_modify(count).or_insert(fact);
    }
    folded.into_values().collect()
}
