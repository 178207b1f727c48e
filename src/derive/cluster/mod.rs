//! The cluster's addresses, ranges, products and BGP mesh.

mod addresses;
mod devices;
mod expiry;
mod fields;
mod mesh;
mod products;
mod ranges;
mod roles;
mod settings;
mod subnets;
mod upstream;
mod versions;

use arcstr::ArcStr;

use crate::facts::{Body, Fact, Scope, Store};

/// Each step may use what the earlier ones made.
pub fn summarise(store: &mut Store) {
    addresses::cover(store);
    expiry::judge(store);
    let steps: [fn(&Store) -> Vec<Fact>; 7] = [
        addresses::of_nodes,
        products::in_use,
        versions::of_products,
        ranges::configured,
        upstream::of_nodes,
        mesh::shapes,
        roles::of_addresses,
    ];
    for step in steps {
        store.append(step(store));
    }
}

/// A fact about a node or the whole cluster, which cites one field of its source. The pod or program
/// that the source concerns is not its concern.
fn drawn_from(source: &Fact, field: &str, node: Option<ArcStr>, body: impl Body) -> Fact {
    let scope = Scope {
        node,
        model: source.scope.model.clone(),
        order: source.scope.order,
        ..Scope::default()
    };
    Fact { span: source.span_of(field).clone(), scope: scope.into(), ..source.derive(body) }
}

#[cfg(test)]
mod testing {
    use crate::facts::{Address, Cidr, Kind, Store};
    use crate::parse::parse_output;

    /// Outputs as `(node, command, text)`; an empty node is unknown.
    pub fn parsed(outputs: &[(&str, &str, &str)]) -> Store {
        let mut store = Store::default();
        for (index, (node, command, text)) in outputs.iter().enumerate() {
            let mut part = parse_output(command, text);
            let node = (!node.is_empty()).then(|| (*node).into());
            for fact in part.all_mut() {
                fact.span.path = format!("{index}.txt").into();
                fact.scope.node = fact.scope.node.take().or(node.clone());
            }
            for record in &mut part.coverage {
                record.node = node.clone();
            }
            store.absorb(part);
        }
        store
    }

    pub fn derived<K: Kind>(outputs: &[(&str, &str, &str)]) -> Vec<K> {
        let mut store = parsed(outputs);
        super::summarise(&mut store);
        store.each::<K>().map(|(body, _)| body.clone()).collect()
    }

    pub fn ip(text: &str) -> Address {
        Address::parse(text).unwrap()
    }

    pub fn cidr(text: &str) -> Cidr {
        Cidr::parse(text).unwrap()
    }
}
