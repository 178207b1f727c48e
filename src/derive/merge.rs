//! Merges copies of one thing.

use crate::facts::Store;

pub fn merge_copies(_store: &mut Store) {}
