//! Keeps one copy of what many nodes have in common.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use foldhash::HashMap;
use foldhash::quality::{FixedState, RandomState};
use xxhash_rust::xxh3::xxh3_128_with_seed;

const SHARDS: usize = 256;

type Shard<T> = Mutex<HashMap<u128, Weak<T>>>;

/// Holds its values weakly, so they go when the incident that they belong to does.
pub struct Pool<T>(LazyLock<[Shard<T>; SHARDS]>);

impl<T> Pool<T> {
    pub const fn new() -> Self {
        Self(LazyLock::new(|| std::array::from_fn(|_| Shard::default())))
    }

    /// The value under this hash if `is_same` accepts it, or else a new one.
    pub fn share(
        &self,
        hash: u64,
        is_same: impl FnOnce(&T) -> bool,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let found = self.get(hash.into()).filter(|found| is_same(found));
        found.unwrap_or_else(|| self.insert(hash.into(), make()))
    }

    /// The value that this text makes. A wide digest stands for the text, since comparing would
    /// fetch all of the value from memory.
    pub fn made_from(&self, text: &[u8], make: impl FnOnce() -> T) -> Arc<T> {
        static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::default().hash_one(0));
        let digest = xxh3_128_with_seed(text, *SEED);
        self.get(digest).unwrap_or_else(|| self.insert(digest, make()))
    }

    fn get(&self, hash: u128) -> Option<Arc<T>> {
        self.shard(hash).get(&hash).and_then(Weak::upgrade)
    }

    fn insert(&self, hash: u128, value: T) -> Arc<T> {
        let value = Arc::new(value);
        let mut shard = self.shard(hash);
        if shard.len() == shard.capacity() {
            shard.retain(|_, value| value.strong_count() > 0);
            // Room for as many again keeps sweeps rare.
            let live = shard.len();
            shard.reserve(live);
        }
        shard.insert(hash, Arc::downgrade(&value));
        value
    }

    fn shard(&self, hash: u128) -> MutexGuard<'_, HashMap<u128, Weak<T>>> {
        self.0[hash as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Hash + PartialEq> Pool<T> {
    pub fn intern(&self, value: T) -> Arc<T> {
        let hash = hash_of(&value).into();
        self.get(hash).filter(|found| **found == value).unwrap_or_else(|| self.insert(hash, value))
    }
}

pub fn hash_of(value: &impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_values_are_one_until_nobody_holds_them() {
        let pool = Pool::new();
        let first = pool.intern("rule".to_owned());
        assert!(Arc::ptr_eq(&first, &pool.intern("rule".to_owned())));
        let weak = Arc::downgrade(&first);
        drop(first);
        assert!(weak.upgrade().is_none());
    }

    #[test]
    fn a_hash_collision_gives_no_wrong_value() {
        let pool = Pool::new();
        let _held = pool.share(7, |_| false, || 1);
        assert_eq!(*pool.share(7, |found| *found == 2, || 2), 2);
    }
}
