//! Copies of one thing. A pod may stand in a table, a description and a JSON list; merged, it is one
//! fact with the fields of all three. In a paste, a copy that disagrees with a later one is what the
//! thing was before, and is kept as superseded.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::facts::kinds::bgp::BgpPeer;
use crate::facts::{Fact, Home, Kind, Schema, Scope, Standing, Store, Value};

/// In a group of up to this many, comparing each with each is quicker than splitting it.
const MOST_COMPARED: usize = 4;

pub fn merge_copies(store: &mut Store) {
    let keyed = store.schemas.iter().filter(|schema| !schema.key.is_empty());
    let mut kinds: Vec<_> = keyed.map(|schema| (schema, store.take_kind(schema.name))).collect();
    kinds.retain(|(_, facts)| !facts.is_empty());
    kinds.par_iter_mut().for_each(|(schema, facts)| merge_kind(schema, facts));
    kinds.into_iter().for_each(|(_, facts)| store.append(facts));
}

fn merge_kind(schema: &Schema, facts: &mut Vec<Fact>) {
    let groups = possible_copies(schema, facts);
    // The places of each group's current copies.
    let mut current = vec![SmallVec::<[usize; 1]>::new(); facts.len()];
    // Those that stay are gathered at the front, since a second list would double the memory.
    let mut count = 0;
    for (index, group) in groups.into_iter().enumerate() {
        facts.swap(count, index);
        let (kept, rest) = facts.split_at_mut(count);
        let (fact, peers) = (&mut rest[0], &mut current[group]);
        if fact.standing == Standing::Recaptured {
            count += 1;
            continue;
        }
        let mut copies =
            peers.iter_mut().filter(|place| is_same_thing(schema, &kept[**place], fact));
        // With two it could be, as for a name without its namespace, it is taken for neither.
        let (Some(place), None) = (copies.next(), copies.next()) else {
            peers.push(count);
            count += 1;
            continue;
        };
        let earlier = &mut kept[*place];
        match shown_later(earlier, fact) {
            _ if !disagree(schema, earlier, fact) => absorb(earlier, fact),
            Some(order) => {
                earlier.standing = Standing::Superseded(order);
                absorb(fact, earlier);
                *place = count;
                count += 1;
            }
            // Two sources on one node that differ are both evidence.
            None if schema.home == Home::Node => count += 1,
            None => absorb(earlier, fact),
        }
    }
    facts.truncate(count);
}

/// For each fact, the place of the first that could be the same thing. Every namespace has a `default`
/// and a `kube-root-ca.crt`, so a group is split by each further key that all its facts show.
fn possible_copies(schema: &Schema, facts: &[Fact]) -> Vec<usize> {
    let mut firsts = HashMap::default();
    let mut groups: Vec<usize> = (facts.iter().enumerate())
        .map(|(place, fact)| {
            let node = fact.scope.node.as_deref().filter(|_| schema.home == Home::Node);
            *firsts.entry((node, fact.field(schema.key[0]))).or_insert(place)
        })
        .collect();
    drop(firsts);
    for field in &schema.key[1..] {
        let mut sizes = vec![0; facts.len()];
        groups.iter().for_each(|group| sizes[*group] += 1);
        let crowded = (0..facts.len()).filter(|place| sizes[groups[*place]] > MOST_COMPARED);
        let values: Vec<_> = crowded.map(|place| (place, facts[place].field(field))).collect();
        let is_plain = |own: &Value| matches!(own, Value::Text(_) | Value::Int(_) | Value::Bool(_));
        let vague: HashSet<usize> = values
            .iter()
            .filter(|(_, own)| !is_plain(own))
            .map(|(place, _)| groups[*place])
            .collect();
        let mut firsts = HashMap::default();
        for (place, value) in values {
            if !vague.contains(&groups[place]) {
                groups[place] = *firsts.entry((groups[place], value)).or_insert(place);
            }
        }
    }
    groups
}

/// After a fix, people show one node's table again and not everybody's. If it has healed wholly,
/// the other tables that were shown before it are history too.
pub fn retire_healed_sessions(store: &mut Store) {
    let healed =
        store.each::<BgpPeer>().filter(|(peer, _)| !peer.established).filter_map(|(_, fact)| {
            match fact.standing {
                Standing::Superseded(order) => Some((order, fact)),
                _ => None,
            }
        });
    let Some((order, healed)) = healed.max_by_key(|(order, _)| *order) else { return };
    let (path, node) = (healed.span.path.clone(), healed.scope.node.clone());
    let is_open = |fact: &Fact| {
        fact.is_current()
            && fact.span.path == path
            && fact.get::<BgpPeer>().is_some_and(|peer| !peer.established)
    };
    let rows = store.of_kind_mut(BgpPeer::SCHEMA.name);
    if rows
        .iter()
        .any(|fact| is_open(fact) && (fact.scope.node == node || fact.scope.order >= Some(order)))
    {
        return;
    }
    for fact in rows.iter_mut().filter(|fact| is_open(fact)) {
        fact.standing = Standing::Superseded(order);
    }
}

fn is_same_thing(schema: &Schema, a: &Fact, b: &Fact) -> bool {
    let (own, other) = (&a.scope, &b.scope);
    let same_place = match schema.home {
        // Two listings from unnamed machines may come from two machines.
        Home::Node => own.node.is_some() && own.pod == other.pod,
        Home::Cluster => own.model == other.model || own.model.is_none() || other.model.is_none(),
    };
    let same_listing =
        own.order.is_some() && own.order == other.order && a.span.path == b.span.path;
    same_place
        && !same_listing
        && schema.key.iter().enumerate().all(|(index, field)| {
            match (a.field(field), b.field(field)) {
                (Value::Unknown, _) | (_, Value::Unknown) => index > 0,
                (Value::Address(own), Value::Address(other)) => own.equals(other) == Some(true),
                (Value::Cidr(own), Value::Cidr(other)) => {
                    own == other && own.address.ip().is_some()
                }
                (own, other) => own == other,
            }
        })
}

fn disagree(schema: &Schema, a: &Fact, b: &Fact) -> bool {
    schema.fields.iter().any(|field| {
        let (own, other) = (a.field(field.name), b.field(field.name));
        own.is_known() && other.is_known() && own != other
    })
}

/// The place of `later` in the paste, if both stand in one paste in that order.
fn shown_later(earlier: &Fact, later: &Fact) -> Option<u32> {
    later.scope.order.filter(|order| {
        earlier.span.path == later.span.path && earlier.scope.order.is_some_and(|own| own < *order)
    })
}

/// Fills what `fact` does not say from its copy, citing the copy for it.
fn absorb(fact: &mut Fact, copy: &Fact) {
    for field in fact.body.fill_from(copy.body.as_ref()) {
        fact.field_spans.push((field, copy.span_of(field).clone()));
    }
    let either = |part| fact.scope.part(part).clone().or_else(|| copy.scope.part(part).clone());
    let [node, namespace, model] = ["node", "namespace", "model"].map(either);
    let scope = Scope { node, namespace, model, ..fact.scope.clone() };
    if scope != *fact.scope {
        fact.scope = scope.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::kinds::workloads::Pod;
    use crate::facts::{Address, Span};

    fn merged(copies: Vec<(Pod, Option<&str>, Option<u32>)>) -> Vec<Fact> {
        let mut store = Store::default();
        for (line, (pod, namespace, order)) in (1..).zip(copies) {
            let span = Span { path: "t".into(), line, text: "".into(), around: None };
            store.add(Fact::new(
                pod,
                span,
                Scope { namespace: namespace.map(Into::into), order, ..Scope::default() },
            ));
        }
        merge_copies(&mut store);
        store.take_kind("k8s.pod")
    }

    fn web(ready: Option<bool>, ip: &str) -> Pod {
        Pod { name: "web".into(), ready, ip: Address::parse(ip), ..Pod::default() }
    }

    #[test]
    fn copies_that_agree_become_one_fact_that_cites_each() {
        let pods = merged(vec![
            (web(Some(true), ""), None, Some(1)),
            (web(None, "10.1.0.4"), Some("shop"), Some(2)),
        ]);
        assert_eq!(pods.len(), 1);
        assert_eq!(pods[0].field("namespace"), Value::text("shop"));
        assert_eq!((pods[0].span_of("ready").line, pods[0].span_of("ip").line), (1, 2));
    }

    #[test]
    fn a_later_copy_in_a_paste_supersedes_one_that_differs() {
        let pods = merged(vec![
            (web(Some(false), "10.1.0.4"), None, Some(1)),
            (web(Some(true), ""), None, Some(7)),
        ]);
        assert_eq!(
            pods.iter().map(|pod| pod.standing).collect::<Vec<_>>(),
            [Standing::Superseded(7), Standing::Current]
        );
        assert_eq!(pods[1].field("ip").to_string(), "10.1.0.4");
    }

    #[test]
    fn namesakes_in_many_namespaces_are_compared_only_within_their_own() {
        let namespaces: Vec<String> = (0..50).map(|number| format!("team{number}")).collect();
        let copies = || namespaces.iter().map(|own| (web(None, ""), Some(own.as_str()), None));
        let mut pods = merged(copies().chain(copies()).collect());
        assert_eq!(possible_copies(Pod::SCHEMA, &pods), Vec::from_iter(0..50));

        pods[7].scope.namespace = None;
        assert_eq!(possible_copies(Pod::SCHEMA, &pods), [0; 50]);
    }

    #[test]
    fn namesakes_in_two_namespaces_stay_apart() {
        let pods = merged(vec![
            (web(None, ""), Some("a"), None),
            (web(None, ""), Some("b"), None),
            (web(None, ""), None, None),
        ]);
        assert_eq!(pods.len(), 3);
    }
}
