//! Network add-ons and the configuration of cluster components.

use crate::facts::facts;

facts! {}
