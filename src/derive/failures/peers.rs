//! Says what each failure's target is, once the roles of addresses are known.

use foldhash::HashMap;

use crate::facts::kinds::cluster::AddressRole;
use crate::facts::kinds::failure::Failure;
use crate::facts::{Address, Kind, Store};
use crate::parse::errors::API_SERVER_PORT;

pub fn name_peers(store: &mut Store) {
    let roles: HashMap<Address, (Option<String>, &str)> = (store.each::<AddressRole>())
        .map(|(role, fact)| {
            let kind = if role.is_service { "service" } else { role.role };
            let owner =
                role.owner.as_deref().filter(|_| matches!(kind, "service" | "pod" | "node"));
            (role.ip, (owner.map(|owner| fact.scope.object_name(kind, owner)), role.role))
        })
        .collect();
    let products = store.products.clone();
    for fact in store.of_kind_mut(Failure::SCHEMA.name) {
        let own_node = fact.scope.node.as_ref().map(|node| format!("node/{node}"));
        let Some(failure) = fact.get_mut::<Failure>() else { continue };
        let (owner, role) = failure.ip.and_then(|ip| roles.get(&ip)).cloned().unwrap_or_default();
        let is_local = role == "loopback"
            || failure.target.as_ref().is_some_and(|it| it.starts_with("localhost"));
        failure.peer = (failure.target.as_deref().and_then(service_named))
            .or(owner)
            .or(own_node.filter(|_| is_local));
        let port = if role == "api-service" { Some(API_SERVER_PORT) } else { failure.port };
        failure.peer_program = port.and_then(|port| products.program_on(port));
    }
}

/// From `NAME.NAMESPACE.svc`, with or without a domain and a port.
fn service_named(target: &str) -> Option<String> {
    match target.split(':').next()?.split('.').take(3).collect::<Vec<_>>()[..] {
        [name, namespace, "svc"] => Some(format!("service/{namespace}/{name}")),
        _ => None,
    }
}
