//! The search for bundles among a set of names.

use std::collections::{BTreeMap, BTreeSet};

use super::layouts::{Collector, Layouts};
use crate::input::names;
use crate::locate::plan::{Plan, Role, Skip};
use crate::path_pattern::matches;

/// Bundles are not sought below this many folders.
const DEEPEST_ROOT: usize = 128;

/// The bundles found so far in one folder or archive.
#[derive(Default)]
pub struct Bundles {
    /// From a root, which is empty or ends in `/`, to places among the collectors.
    roots: BTreeMap<String, BTreeSet<usize>>,
    /// The roots that hold a marker. Anyone can give a folder a name.
    marked: BTreeSet<String>,
    longest_root: usize,
    /// The name that was examined last, whose folders' names have said all that they can.
    latest: String,
}

impl Bundles {
    /// Notes the bundles that a name gives away, and says whether one of them is new.
    pub fn notice(&mut self, layouts: &Layouts, name: &str) -> bool {
        // Nine in ten files of a sos report end here.
        if folders(name).any(|root| {
            let path = &name[root.len()..];
            ["sys/", "proc/", "usr/", "etc/"].iter().any(|tree| path.starts_with(tree))
                && self.roots.contains_key(root)
        }) || is_litter(name)
        {
            return false;
        }
        let mut is_new = false;
        for root in folders(name) {
            let (path, root_name) = (&name[root.len()..], own_name(root));
            let is_fresh = self.latest.is_empty() || !self.latest.starts_with(root);
            for (index, collector) in layouts.collectors.iter().enumerate() {
                let is_marker = collector.markers.iter().any(|marker| matches(marker, path));
                let is_named =
                    is_fresh && collector.folder_names.iter().any(|own| matches(own, root_name));
                if (is_marker || (is_named && collector.markers.is_empty()))
                    && !self.marked.contains(root)
                {
                    self.marked.insert(root.to_owned());
                }
                if is_marker || is_named {
                    is_new |= self.roots.entry(root.to_owned()).or_default().insert(index);
                    self.longest_root = self.longest_root.max(root.len());
                }
            }
        }
        name.clone_into(&mut self.latest);
        is_new
    }

    /// What the innermost bundle that knows the file says about it.
    pub fn plan(&self, layouts: &Layouts, name: &str) -> Option<Plan> {
        if is_litter(name) {
            return Some(Plan::new(Role::Skip(Skip::Unused)));
        }
        self.roots_around(name).find_map(|(root, found)| {
            found.iter().find_map(|&index| {
                let mut plan = layouts.plan(index, root, name)?;
                plan.bundle = Some(root.to_owned());
                if layouts.collectors[index].one_host && plan.scope.node.is_none() {
                    plan.host.get_or_insert_with(|| root.to_owned());
                }
                Some(plan)
            })
        })
    }

    pub fn is_marked(&self, root: &str) -> bool {
        self.marked.contains(root)
    }

    pub fn root_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        self.roots_around(name).next().map(|(root, _)| root)
    }

    /// Innermost first.
    fn roots_around<'a>(&self, name: &'a str) -> impl Iterator<Item = (&'a str, &BTreeSet<usize>)> {
        let within_reach = &name.as_bytes()[..name.len().min(self.longest_root)];
        let ends = memchr::memrchr_iter(b'/', within_reach).map(|slash| slash + 1).chain([0]);
        ends.filter_map(move |end| Some((&name[..end], self.roots.get(&name[..end])?)))
    }

    pub fn each<'a>(
        &'a self,
        layouts: &'a Layouts,
    ) -> impl Iterator<Item = (&'a str, &'a Collector)> {
        self.roots
            .iter()
            .filter_map(|(root, found)| Some((root.as_str(), &layouts.collectors[*found.first()?])))
    }
}

/// The folders around a file, outermost first: ``, `a/`, `a/b/`.
pub fn folders(name: &str) -> impl Iterator<Item = &str> {
    let inner = memchr::memchr_iter(b'/', name.as_bytes()).map(|slash| &name[..=slash]);
    std::iter::once("").chain(inner).take(DEEPEST_ROOT)
}

/// A folder's last part.
pub fn own_name(folder: &str) -> &str {
    names::split(folder.trim_end_matches('/')).1
}

/// What desktops and version control leave in a folder.
fn is_litter(name: &str) -> bool {
    name.as_bytes()
        .split(|byte| *byte == b'/')
        .any(|part| matches!(part, b"__MACOSX" | b".git" | b".DS_Store" | [b'.', b'_', ..]))
}
