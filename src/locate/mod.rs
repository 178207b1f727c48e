//! Finds the artifacts in byte streams and hands each to its parser.
//!
//! `container` lists a folder or walks an archive. The tables in `collectors` turn each path into
//! a plan, `file` carries the plan out, and `assemble` puts the results together once the names of
//! the hosts are known.

mod arrow_headings;
mod assemble;
mod clues;
mod collectors;
mod container;
mod context;
mod excerpt;
mod file;
mod job;
mod journal;
mod listing;
mod long_list;
mod loose;
mod mail;
mod node_names;
mod output;
mod own_report;
pub mod paste;
mod plan;
mod recognise;
mod revisit;
mod scopes;
mod session;
mod split;
mod stray;
#[cfg(test)]
mod tests;
pub mod text;
mod unread;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use arcstr::ArcStr;
use rayon::prelude::*;

use crate::facts::Store;
use crate::input::{Allowance, Input, Limits, Stream, Unreadable, folder, names};
use crate::parse::Scanner;
pub use collectors::{CollectorSpec, Collectors};
use container::Container;
use context::Context;
pub use context::is_read;
use file::Source;
use job::Job;
pub use revisit::revisit;

/// Reads all inputs of one incident. The result does not depend on the number of threads.
pub fn gather(
    inputs: &[Input],
    limits: &Limits,
    scanner: &Scanner,
    collectors: &Collectors,
) -> Result<Store, Unreadable> {
    let scanner = &scanner.clone().with_line_limit(limits.line_length);
    let (queued, facts_kept, commons) = Default::default();
    let context = Context { limits, scanner, collectors, queued, facts_kept, commons };
    let paths = inputs.iter().filter_map(|input| match input {
        Input::Path(path) => Some(path.as_path()),
        _ => None,
    });
    // A mistyped path should not cost the time of reading the others.
    for path in paths.clone() {
        fs::metadata(path).map_err(|cause| Unreadable { path: path.to_owned(), cause })?;
    }
    let several_places = paths.map(place_of).collect::<BTreeSet<_>>().len() > 1;
    let read = |input: &Input| match input {
        Input::Path(path) => read_path(&context, path, several_places)
            .map_err(|cause| Unreadable { path: path.clone(), cause }),
        Input::Stdin => {
            let stream = Stream::new(limits.progress.watch(io::stdin().lock()));
            Ok(read_lone(&context, "-", None, Source::Stream(stream)))
        }
        Input::Files(files) => Ok(Container::folder(&context, "", None).read_memory(files)),
    };
    let parts: Vec<_> = match inputs {
        // The calling thread then walks the archive, and the whole pool is left for parsing.
        [only] => vec![read(only)],
        _ => inputs.par_iter().map(read).collect(),
    };
    let mut store = parts.into_iter().collect::<Result<_, _>>()?;
    unread::excuse_copies(&mut store);
    unread::doubt_patterns(&mut store, &scanner.schemas);
    Ok(store)
}

/// The folder that a path is, or lies in.
fn place_of(path: &Path) -> &Path {
    if path.is_dir() { path } else { path.parent().unwrap_or(path) }
}

/// Folders on the command line name nodes only where there are several to tell apart.
fn read_path(context: &Context, path: &Path, several_places: bool) -> io::Result<Store> {
    let given = path.to_string_lossy();
    let place = place_of(path).file_name().map(|name| name.to_string_lossy());
    let node =
        place.filter(|name| several_places && node_names::may_name_node(name)).map(Into::into);
    if path.is_dir() {
        let items = folder::list(path, &Allowance::new(context.limits))?;
        Ok(Container::folder(context, &given, node).read_folder(path, items))
    } else {
        Ok(read_lone(context, &given, node, Source::Disk(File::open(path)?)))
    }
}

/// Reads a file named on the command line.
fn read_lone(context: &Context, given: &str, node: Option<ArcStr>, source: Source) -> Store {
    let name = ArcStr::from(names::split(given).1);
    let mut plan = stray::plan(context, given);
    plan.scope.node = node.or_else(|| node_names::node_in_file_name(&name));
    let job =
        Job { path: given.into(), name, plan, host: None, depth: 0, order: 0, objects_before: 0 };
    assemble::lone(&job, container::read_file(context, &job, source, None))
}
