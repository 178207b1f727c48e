//! Works facts out from other facts, once all input is read.

mod bundles;
mod cluster;
mod clusters;
mod failures;
mod firewall;
mod flows;
mod groups;
mod identity;
mod objects;
mod standing;

pub use bundles::Bundles;
pub use objects::ownership::{deployment_of, workload_stem};

use crate::facts::Store;

/// One store for each cluster that the input tells of, and so at least one.
pub fn derive(store: Store) -> Vec<Store> {
    let mut stores = clusters::split(store);
    // On one of the pool's threads, so that no parallel step has to wait for them to wake.
    rayon::scope(|_| stores.iter_mut().for_each(derive_cluster));
    stores
}

/// Each step may use what the earlier ones made.
fn derive_cluster(store: &mut Store) {
    identity::unify_nodes(store);
    standing::judge_state(store);
    objects::relate(store);
    standing::judge_messages(store);
    failures::gather(store);
    cluster::summarise(store);
    failures::name_peers(store);
    flows::replay(store);
}
