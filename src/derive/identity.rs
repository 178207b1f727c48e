//! One name for each node, however many it was seen under.

use crate::facts::Store;

pub fn unify_nodes(_store: &mut Store) {}
