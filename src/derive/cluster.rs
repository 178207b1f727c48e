//! The cluster's addresses, ranges, products and BGP mesh.

use crate::facts::Store;

pub fn summarise(_store: &mut Store) {}
