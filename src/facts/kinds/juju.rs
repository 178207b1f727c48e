//! Juju models, units and their addresses.

use crate::facts::facts;

facts! {}
