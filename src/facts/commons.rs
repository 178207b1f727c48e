//! Keeps once what the facts of a large input have in common: names, messages, labels and scopes.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use arcstr::ArcStr;
use foldhash::fast::RandomState;

use super::{Labels, Scope};

/// Nearly all repeats come soon after each other, and a table of every value would outweigh the rest.
const SLOTS: usize = 1 << 15;

#[derive(Default)]
pub struct Commons {
    pub texts: Recent<ArcStr>,
    pub labels: Recent<Arc<Labels>>,
    pub scopes: Recent<Arc<Scope>>,
}

/// The latest value for each slot, with its hash.
pub struct Recent<T> {
    slots: Vec<Option<(u64, T)>>,
    hasher: RandomState,
}

impl<T: Clone> Default for Recent<T> {
    fn default() -> Self {
        Self { slots: vec![None; SLOTS], hasher: RandomState::default() }
    }
}

impl<T: Clone + Eq + Hash> Recent<T> {
    /// Puts an equal value that came lately in the place of this one.
    pub fn share(&mut self, value: &mut T) {
        self.share_or_prepare(value, |_| ());
    }

    /// Like `share`. A value that has no equal goes through `prepare`, which must leave it equal.
    pub fn share_or_prepare(&mut self, value: &mut T, prepare: impl FnOnce(&mut T)) {
        let hash = self.hasher.hash_one(&*value);
        match &mut self.slots[hash as usize % SLOTS] {
            Some((own, known)) if *own == hash && known == value => value.clone_from(known),
            slot => {
                prepare(value);
                *slot = Some((hash, value.clone()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_one_and_a_crowded_table_changes_no_value() {
        let mut recent = Recent::default();
        for number in 0..3 * SLOTS {
            let text = number.to_string();
            let [mut first, mut second] = [&text, &text].map(ArcStr::from);
            recent.share(&mut first);
            recent.share(&mut second);
            assert!(first == text && ArcStr::ptr_eq(&first, &second));
        }
    }
}
