//! Network add-ons, and the configuration files of cluster components.

use super::Format;

pub const FORMATS: &[Format] = &[];
