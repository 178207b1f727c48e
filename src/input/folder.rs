//! Lists a folder without following links or opening files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Allowance;

pub struct Item {
    /// From the folder, with `/` between parts.
    pub name: String,
    pub kind: Kind,
}

pub enum Kind {
    File(PathBuf),
    Link(String),
    /// A pipe, socket or device. Opening one could wait forever.
    Special,
    Unreadable(io::Error),
}

/// Everything below a folder, in a fixed order. Fails only if the folder itself cannot be listed.
pub fn list(root: &Path, allowance: &Allowance) -> io::Result<Vec<Item>> {
    let mut items = Vec::new();
    let mut ahead = children(root, "")?;
    while let Some((name, entry)) = ahead.pop() {
        let kind = entry.file_type().and_then(|file_type| {
            if file_type.is_dir() {
                ahead.extend(children(&entry.path(), &format!("{name}/"))?);
                return Ok(None);
            }
            allowance.spend_file()?;
            Ok(Some(if file_type.is_file() {
                Kind::File(entry.path())
            } else if file_type.is_symlink() {
                Kind::Link(fs::read_link(entry.path())?.to_string_lossy().into_owned())
            } else {
                Kind::Special
            }))
        });
        if kind.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::QuotaExceeded) {
            ahead.clear();
        }
        let kind = kind.unwrap_or_else(|error| Some(Kind::Unreadable(error)));
        items.extend(kind.map(|kind| Item { name, kind }));
    }
    Ok(items)
}

/// Last name first, for a stack.
fn children(folder: &Path, prefix: &str) -> io::Result<Vec<(String, fs::DirEntry)>> {
    let named =
        |entry: fs::DirEntry| (format!("{prefix}{}", entry.file_name().to_string_lossy()), entry);
    let mut children =
        fs::read_dir(folder)?.map(|entry| entry.map(named)).collect::<io::Result<Vec<_>>>()?;
    children.sort_by(|(left, _), (right, _)| right.cmp(left));
    Ok(children)
}
