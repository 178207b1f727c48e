//! What commands and files show about one machine.

use super::Format;

pub const FORMATS: &[Format] = &[];
