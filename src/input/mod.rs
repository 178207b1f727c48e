//! Turns paths and standard input into named byte streams.

use std::path::PathBuf;

/// One thing to read.
#[derive(Debug, Clone)]
pub enum Input {
    /// A file, an archive or a folder.
    Path(PathBuf),
    Stdin,
    /// Files held in memory, read as the contents of one folder. Names may contain `/`.
    Files(Vec<(String, Vec<u8>)>),
}

/// Bounds on what is read. An item past one is refused by name, and the rest is read.
#[derive(Debug, Clone, Default)]
pub struct Limits {}

/// A path given by the user that cannot be opened at all.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("cannot read {}: {cause}", path.display())]
pub struct Unreadable {
    pub path: PathBuf,
    pub cause: std::io::Error,
}
