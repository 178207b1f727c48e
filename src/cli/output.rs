//! Where results go: standard output, or a file.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use miette::{IntoDiagnostic, WrapErr};

use crate::report::Terminal;

/// Narrower lines are mostly indentation, and wider ones are hard to read.
const WIDTHS: (usize, usize) = (40, 120);

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(text: &str) -> miette::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.into_diagnostic().wrap_err("cannot write to standard output"),
    }
}

/// What standard output can show.
pub fn terminal() -> Terminal {
    if !io::stdout().is_terminal() {
        return Terminal::default();
    }
    let size = terminal_size::terminal_size();
    let width = size.map_or(Terminal::default().width, |(width, _)| usize::from(width.0));
    let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|value| value == "dumb");
    Terminal { width: width.clamp(WIDTHS.0, WIDTHS.1), colour: !is_declined }
}

/// Replaces a file in one step, so that a reader never finds half a report.
pub fn write_file(path: &Path, text: &str) -> miette::Result<()> {
    replace(path, text)
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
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
