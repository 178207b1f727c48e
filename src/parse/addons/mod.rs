//! Network add-ons, and the configuration files of cluster components.

use super::{Format, Sink, document};

pub const FORMATS: &[Format] = &[];

/// Reads an API object that belongs to an add-on or configures a component. Says whether the kind
/// is one of those.
pub(super) fn object(_kind: &str, _node: &document::Node, _sink: &mut Sink) -> bool {
    false
}
