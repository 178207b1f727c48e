//! A part of a fact that many facts have in common, or that most leave blank.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use foldhash::HashMap;

use super::commons::Recent;

pub trait Blank: Clone + PartialEq + 'static {
    const BLANK: &Self;
}

/// Takes the room of a pointer. Borrowing it mutably makes a copy of its own. It is not `Clone`, so
/// that `clone` gives the value.
#[derive(Debug)]
pub struct Shared<T>(Option<Arc<T>>);

impl<T> Shared<T> {
    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }
}

/// What shared values have become, by their addresses. Holding the old value keeps its address its own.
pub type Changed<T> = HashMap<Option<*const T>, (Shared<T>, Shared<T>)>;

impl<T: Blank> Shared<T> {
    /// Becomes what `change` makes of it, if anything, and goes on sharing with those that it did.
    pub fn change(&mut self, changed: &mut Changed<T>, change: impl FnOnce(&T) -> Option<T>) {
        let address = self.0.as_ref().map(Arc::as_ptr);
        if let Some((_, new)) = changed.get(&address) {
            *self = new.share();
        } else if let Some(new) = change(self) {
            match self.0.as_mut().and_then(Arc::get_mut) {
                Some(own) => *own = new,
                None => {
                    let old = std::mem::replace(self, new.into());
                    changed.insert(address, (old, self.share()));
                }
            }
        }
    }
}

impl<T: Clone + Eq + Hash> Shared<T> {
    /// Becomes an equal value among `known`, or else joins them once `prepare` has had it.
    pub fn share_among(&mut self, known: &mut Recent<Arc<T>>, prepare: impl FnOnce(&mut T)) {
        if let Some(own) = &mut self.0 {
            known.share_or_prepare(own, |own| prepare(Arc::make_mut(own)));
        }
    }
}

impl<T: Blank> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(&**self, &**other) || **self == **other
    }
}

impl<T: Blank + Eq> Eq for Shared<T> {}

impl<T: Blank + Hash> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl<T> Default for Shared<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Blank> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self((value != *T::BLANK).then(|| value.into()))
    }
}

impl<T: Blank> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or(T::BLANK)
    }
}

impl<T: Blank> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(self.0.get_or_insert_with(|| T::BLANK.clone().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::Scope;

    #[test]
    fn a_change_reaches_no_other_holder() {
        let on_oak = || Shared::from(Scope { node: Some("oak".into()), ..Scope::default() });
        let (mut first, mut second, mut known) = (on_oak(), on_oak(), Recent::default());
        first.share_among(&mut known, |_| ());
        second.share_among(&mut known, |_| ());
        assert!(std::ptr::eq(&*first, &*second));

        let mut changed = Changed::default();
        for own in [&mut first, &mut second] {
            own.change(&mut changed, |old| Some(Scope { order: Some(3), ..old.clone() }));
        }
        assert!(std::ptr::eq(&*first, &*second) && first.order == Some(3));

        second.node = Some("elm".into());
        assert_eq!((first.node.as_deref(), second.node.as_deref()), (Some("oak"), Some("elm")));
        let [mut filled, blank] = [Scope::default(), Scope::default()].map(Shared::from);
        filled.order = Some(1);
        assert_eq!((filled.order, blank.order), (Some(1), None));
    }
}
