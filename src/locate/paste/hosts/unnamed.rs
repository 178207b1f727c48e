//! Tells machines apart that a text does not name, by what no one machine could show.

use std::collections::BTreeMap;

use arcstr::ArcStr;

use crate::facts::kinds::network::{InterfaceAddress, Link, Route};
use crate::facts::{Fact, Home, Products, Store};
use crate::input::names;

/// Each is compared with all before it.
const MOST_MACHINES: usize = 200;
/// Devices that come and go, or that every machine has alike.
const PASSING_DEVICES: [&str; 7] = ["lo", "cni", "veth", "br-", "kube-", "tun", "dummy"];

/// What belongs to a machine for good, by what it is and on which device.
type Marks = BTreeMap<(Mark, String), String>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Mac,
    Address,
    TunnelEnd,
}

struct Piece {
    line: u32,
    kind: &'static str,
    marks: Marks,
}

/// What stands for the machine whose output starts at this line.
pub fn name(file: &str, line: u32) -> String {
    format!(
        "unnamed-{line}-in-{}",
        names::split(file).1.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
    )
}

fn place(fact: &Fact) -> Option<(u32, &'static str)> {
    let schema =
        fact.body.schema().filter(|own| own.home == Home::Node && !own.name.starts_with("log."))?;
    let is_nameless =
        fact.scope.node.is_none() && fact.scope.pod.is_none() && fact.scope.unit.is_none();
    Some((fact.scope.order?, schema.name))
        .filter(|_| is_nameless && !schema.name.starts_with("paste."))
}

fn mark(fact: &Fact, products: &Products) -> Option<((Mark, String), String)> {
    let is_own = |device: &str| {
        products.of_device(device).is_none()
            && !PASSING_DEVICES.iter().any(|own| device.starts_with(own))
    };
    let (mark, device, value) = if let Some(link) = fact.get::<Link>() {
        match link.tunnel_local.and_then(|own| own.ip()) {
            Some(end) => return Some(((Mark::TunnelEnd, link.name.clone()), end.to_string())),
            None => (Mark::Mac, &link.name, link.mac.clone()?),
        }
    } else if let Some(own) = fact.get::<InterfaceAddress>().filter(|own| own.position == 0) {
        (Mark::Address, &own.device, own.ip.ip().filter(|ip| ip.is_ipv4())?.to_string())
    } else {
        let route = fact.get::<Route>().filter(|own| own.protocol == "kernel")?;
        (Mark::Address, &route.device, route.source?.ip().filter(|ip| ip.is_ipv4())?.to_string())
    };
    is_own(device).then(|| ((mark, device.clone()), value))
}

/// `None` if they have nothing to compare. An address may have changed, but a MAC decides.
fn are_one(own: &Marks, other: &Marks) -> Option<bool> {
    let shared = || own.iter().filter_map(|(key, value)| Some((key.0, other.get(key)? == value)));
    let agrees_in = |wanted| shared().any(|(mark, is_equal)| mark == wanted && is_equal);
    shared().next().map(|_| agrees_in(Mark::Mac) || shared().all(|(_, is_equal)| is_equal))
}

pub fn tell_apart(store: &mut Store, products: &Products) {
    let mut pieces: BTreeMap<u32, Piece> = BTreeMap::new();
    let mut file = None;
    for (fact, (order, kind)) in store.all().filter_map(|fact| Some((fact, place(fact)?))) {
        file.get_or_insert(&fact.span.path);
        let piece =
            pieces.entry(order).or_insert(Piece { line: u32::MAX, kind, marks: Marks::new() });
        piece.line = piece.line.min(fact.span.line);
        if let Some((key, value)) = mark(fact, products) {
            piece.marks.entry(key).or_insert(value);
        }
    }
    let (mut machines, mut owners) = (Vec::<(u32, Marks)>::new(), BTreeMap::new());
    for (order, piece) in pieces.iter().filter(|(_, piece)| !piece.marks.is_empty()) {
        let answers: Vec<_> = machines.iter().map(|(_, own)| are_one(own, &piece.marks)).collect();
        let is_new =
            answers.iter().all(|own| *own == Some(false)) && machines.len() < MOST_MACHINES;
        machines.extend(is_new.then(|| (piece.line, Marks::new())));
        let same = answers.iter().position(|own| *own == Some(true));
        if let Some(owner) = same.or(is_new.then_some(answers.len())) {
            machines[owner].1.extend(piece.marks.clone());
            owners.insert(*order, owner);
        }
    }
    let Some(file) = file.filter(|_| machines.len() > 1) else { return };
    let names: Vec<ArcStr> = machines.iter().map(|(line, _)| name(file, *line).into()).collect();
    // Where each machine has one more table of a kind, they come in the same order.
    let mut others: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    for (order, piece) in pieces.iter().filter(|(order, _)| !owners.contains_key(order)) {
        others.entry(piece.kind).or_default().push(*order);
    }
    for orders in others.into_values().filter(|own| own.len() == names.len()) {
        owners.extend(orders.into_iter().zip(0..));
    }
    for fact in store.all_mut() {
        if let Some(owner) = place(fact).and_then(|(order, _)| owners.get(&order)) {
            fact.scope.node = Some(names[*owner].clone());
        }
    }
}
