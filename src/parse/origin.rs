//! What `locate` knows about an artifact.

use arcstr::ArcStr;

use super::Command;
use crate::facts::{Completeness, Scope};

#[derive(Debug, Clone)]
pub struct Origin {
    pub path: ArcStr,
    pub scope: Scope,
    /// `None` for text recognised by its content.
    pub command: Option<Command>,
    pub completeness: Completeness,
    /// How many bytes of JSON and YAML stand before it in its bundle.
    pub objects_before: u64,
}

impl Origin {
    pub fn new(path: ArcStr) -> Self {
        let (scope, completeness) = (Scope::default(), Completeness::Complete);
        Self { path, scope, command: None, completeness, objects_before: 0 }
    }
}
