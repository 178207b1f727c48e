//! Kubernetes objects, as tables, descriptions, JSON and YAML.

use super::Format;

pub const FORMATS: &[Format] = &[];
