//! Lists a folder without following links or opening files.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use arcstr::ArcStr;
use rayon::prelude::*;

use super::Allowance;

pub struct Item {
    /// From the folder, with `/` between parts.
    pub name: ArcStr,
    pub kind: Kind,
}

pub enum Kind {
    /// With its path, if that is not Unicode and so cannot be made from its name.
    File(Option<PathBuf>),
    Link(String),
    /// A pipe, socket or device. Opening one could wait forever.
    Special,
    Unreadable(io::Error),
}

enum Entry {
    Folder(ArcStr, PathBuf),
    Item(Item),
}

/// Folders that are listed at once, which bounds the work done past the limit on files.
const FOLDERS_AT_ONCE: usize = 256;

/// Everything below a folder in a fixed order, the shallowest first. Fails only if the folder itself
/// cannot be listed.
pub fn list(root: &Path, allowance: &Allowance) -> io::Result<Vec<Item>> {
    let (mut items, mut folders) = (Vec::new(), VecDeque::new());
    let mut listed = vec![entries(root, "")?];
    while !listed.is_empty() {
        for entry in listed.into_iter().flatten() {
            match entry {
                Entry::Folder(name, path) => folders.push_back((name, path)),
                Entry::Item(Item { name, kind }) => match allowance.spend_file() {
                    Ok(()) => items.push(Item { name, kind }),
                    Err(refusal) => {
                        items.push(Item { name, kind: Kind::Unreadable(refusal) });
                        return Ok(items);
                    }
                },
            }
        }
        let batch = folders.par_drain(..folders.len().min(FOLDERS_AT_ONCE));
        let list = |(name, path): (ArcStr, PathBuf)| {
            entries(&path, &format!("{name}/")).unwrap_or_else(|error| {
                vec![Entry::Item(Item { name, kind: Kind::Unreadable(error) })]
            })
        };
        listed = batch.map(list).collect();
    }
    Ok(items)
}

/// By name.
fn entries(folder: &Path, prefix: &str) -> io::Result<Vec<Entry>> {
    let named = |entry: fs::DirEntry| (entry.file_name(), entry.file_type());
    let mut children =
        fs::read_dir(folder)?.map(|entry| entry.map(named)).collect::<io::Result<Vec<_>>>()?;
    children.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
    let entry = |(own_name, file_type): (OsString, io::Result<fs::FileType>)| {
        let name: ArcStr = [prefix, &own_name.to_string_lossy()].concat().into();
        let path = folder.join(own_name);
        let kind = match file_type {
            Ok(own) if own.is_dir() => return Entry::Folder(name, path),
            Ok(own) if own.is_file() => Kind::File(path.to_str().is_none().then_some(path)),
            Ok(own) if own.is_symlink() => match fs::read_link(path) {
                Ok(target) => Kind::Link(target.to_string_lossy().into_owned()),
                Err(error) => Kind::Unreadable(error),
            },
            Ok(_) => Kind::Special,
            Err(error) => Kind::Unreadable(error),
        };
        Entry::Item(Item { name, kind })
    };
    Ok(children.into_iter().map(entry).collect())
}
