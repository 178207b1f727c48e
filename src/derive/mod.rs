//! Works facts out from other facts, once all input is read.

mod cluster;
mod firewall;
mod flows;
mod identity;
mod merge;
mod objects;
mod recency;

use crate::facts::Store;

/// Each step may use what the earlier ones made.
pub fn derive(store: &mut Store) {
    identity::unify_nodes(store);
    merge::merge_copies(store);
    objects::relate(store);
    recency::judge(store);
    cluster::summarise(store);
    flows::replay(store);
}
