//! Tells what is over from what still holds at capture time.

use crate::facts::Store;

pub fn judge(_store: &mut Store) {}
