//! Turns paths and standard input into named byte streams.

mod ahead;
pub mod archive;
pub mod folder;
mod limits;
pub mod names;
mod stream;
pub mod text;

use std::path::PathBuf;

pub use limits::{Allowance, Limits, Progress};
pub use stream::{Content, Stream};

/// One thing to read.
#[derive(Debug, Clone)]
pub enum Input {
    /// A file, an archive or a folder.
    Path(PathBuf),
    Stdin,
    /// Files held in memory, read as the contents of one folder. Names may contain `/`.
    Files(Vec<(String, Vec<u8>)>),
}

/// A path given by the user that cannot be opened at all.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("cannot read {}: {cause}", path.display())]
pub struct Unreadable {
    pub path: PathBuf,
    pub cause: std::io::Error,
}
