//! The input itself: which collectors made it.

use crate::facts::facts;

facts! {}
