//! The output of Juju's client and hook tools.

use super::Format;

pub const FORMATS: &[Format] = &[];
