//! Which bundle a cited file lies in.

use foldhash::HashMap;

use crate::facts::Store;
use crate::facts::kinds::input::Bundle;

/// Bundles are numbered in the order of their facts.
pub struct Bundles {
    roots: Vec<String>,
    places: HashMap<String, usize>,
}

impl Bundles {
    pub fn new(store: &Store) -> Self {
        let roots: Vec<_> = store.each::<Bundle>().map(|(own, _)| own.root.clone()).collect();
        Self { places: roots.iter().cloned().zip(0..).collect(), roots }
    }

    pub fn len(&self) -> usize {
        self.roots.len()
    }

    pub fn root(&self, place: usize) -> &str {
        &self.roots[place]
    }

    /// The innermost one.
    pub fn holding(&self, path: &str) -> Option<usize> {
        let folders = path.rmatch_indices(['/', '!']).map(|(end, _)| &path[..end]);
        let mut around = [path].into_iter().chain(folders).chain(["."]);
        around.find_map(|root| self.places.get(root).copied())
    }
}
