//! Replays the flows that a cluster needs.

use crate::facts::Store;

pub fn replay(_store: &mut Store) {}
