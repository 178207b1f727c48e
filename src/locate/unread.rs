//! Which of the parts that went unread could hide a fault.

use foldhash::HashSet;

use crate::facts::declared::Schemas;
use crate::facts::kinds::log::LogStream;
use crate::facts::{Completeness, Store};
use crate::input::names;

/// For an archive that netopsy cannot open, what to do with it.
pub fn foreign_archive(head: &[u8]) -> Option<String> {
    let format = infer::get(head)?.extension();
    let command = match format {
        "rar" => "unrar x",
        "lz4" => "lz4 -d",
        "lz" => "lzip -d",
        "Z" => "gzip -d",
        "cab" => "cabextract",
        "cpio" => "cpio -id <",
        "bz3" => "bzip3 -d",
        _ => return None,
    };
    Some(format!(
        "netopsy cannot open a {format} archive; unpack it with `{command} FILE`, and give what comes out"
    ))
}

/// Nothing is lost with a file of which another copy was read.
pub fn excuse_copies(store: &mut Store) {
    if store.problems.is_empty() {
        return;
    }
    let lost: HashSet<_> = store.problems.iter().map(|problem| problem.path.clone()).collect();
    let is_whole = |path: &str| {
        let mut around = path.match_indices('!').map(|(end, _)| &path[..end]).chain([path]);
        !around.any(|path| lost.contains(path))
    };
    let read = || {
        let whole = store.artifacts.iter().filter(|own| own.completeness != Completeness::Failed);
        whole.filter(|artifact| is_whole(&artifact.path))
    };
    let formats: HashSet<_> = read().map(|artifact| (artifact.format, &artifact.node)).collect();
    let places: HashSet<&str> = read()
        .flat_map(|artifact| artifact.path.split(['/', '!']).rev().skip(1))
        .map(stem)
        .collect();
    let has_log = store.each::<LogStream>().any(|(_, fact)| fact.scope.pod.is_none());
    let has_copy = |path: &str| {
        let name = path.rsplit(['/', '!']).next().unwrap_or(path);
        let mut failed = store.artifacts.iter().filter(|artifact| &*artifact.path == path);
        (name.contains(".journal") && has_log)
            || (stem(name) != name && places.contains(stem(name)))
            || failed.any(|own| {
                own.completeness == Completeness::Failed
                    && own.node.is_some()
                    && formats.contains(&(own.format, &own.node))
            })
    };
    let excused: Vec<bool> = store.problems.iter().map(|problem| has_copy(&problem.path)).collect();
    for (problem, has_copy) in store.problems.iter_mut().zip(excused) {
        problem.hides_evidence &= !has_copy;
    }
}

/// The files of a pattern list a kind together, so none does if another is lost or partial.
pub fn doubt_patterns(store: &mut Store, schemas: &Schemas) {
    let declared = schemas.declarations().iter().filter(|own| own.spec.from.has_many_files());
    let kinds: HashSet<&str> = declared.map(|own| own.schema.name).collect();
    let partial = store.coverage.iter().filter(|own| own.completeness < Completeness::Complete);
    let partial: HashSet<_> = partial.map(|own| (own.kind, own.node.clone())).collect();
    let lost = store.problems.iter().filter(|own| own.hides_evidence);
    let lost: HashSet<&str> =
        lost.flat_map(|own| [&*own.path, names::split(&own.path).0]).collect();
    for record in &mut store.coverage {
        let Some(path) = record.path.as_deref() else { continue };
        let archives = path.match_indices('!').map(|(end, _)| &path[..end]);
        if kinds.contains(record.kind)
            && record.within.is_none()
            && (partial.contains(&(record.kind, record.node.clone()))
                || archives.chain([names::split(path).0]).any(|own| lost.contains(own)))
        {
            record.completeness = record.completeness.min(Completeness::Truncated);
        }
    }
}

/// An archive's name without the endings of its format.
fn stem(name: &str) -> &str {
    const ENDINGS: &[&str] =
        &[".gz", ".xz", ".zst", ".bz2", ".lz4", ".tgz", ".txz", ".tar", ".zip", ".7z", ".rar"];
    ENDINGS.iter().fold(name, |name, ending| name.strip_suffix(ending).unwrap_or(name))
}
