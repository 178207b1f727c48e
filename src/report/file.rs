//! Puts a report on disk.

use std::io::{self, Write};
use std::path::Path;

/// Replaces a file in one step, so that a reader never finds half a report.
pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    let existing = std::fs::metadata(path).ok();
    // A device or a pipe cannot be replaced, only written to.
    if existing.as_ref().is_some_and(|own| !own.is_file()) {
        return std::fs::write(path, text);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Unlike a plain temporary file, this one gets the permissions that the umask allows.
    let mut file = tempfile::Builder::new()
        .prefix(".netopsy")
        .make_in(folder, |own| std::fs::File::create_new(own))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
