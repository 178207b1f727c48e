//! Relations between Kubernetes objects.

use crate::facts::Store;

pub fn relate(_store: &mut Store) {}
