//! One table of paths for each collector, and the search for bundles among a set of names.

mod calico;
mod canonical;
mod cilium;
pub mod host_tree;
mod kubernetes;
mod own;
pub mod sos;
mod vendors;

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Collector, Plan, Role, Skip};
use super::pattern::matches;
use crate::input::names;

/// Where two recognise one root, the earlier one names the bundle.
const COLLECTORS: &[&Collector] = &[
    &own::SCRIPT,
    &sos::REPORT,
    &sos::COLLECT,
    &calico::NODE_DIAGS,
    &calico::CLUSTER_DIAGS,
    &canonical::CRASHDUMP,
    &canonical::MICROK8S,
    &canonical::K8S,
    &kubernetes::TROUBLESHOOT,
    &kubernetes::MUST_GATHER,
    &kubernetes::KIND,
    &cilium::SYSDUMP,
    &vendors::SUPPORTCONFIG,
    &vendors::RANCHER,
    &vendors::EKS,
    &kubernetes::CLUSTER_INFO,
];

/// Bundles are not sought below this many folders.
const DEEPEST_ROOT: usize = 128;

/// The bundles found so far in one folder or archive.
#[derive(Default)]
pub struct Bundles {
    /// From a root, which is empty or ends in `/`, to places in `COLLECTORS`.
    roots: BTreeMap<String, BTreeSet<usize>>,
}

impl Bundles {
    /// Notes the bundles that a name gives away, and says whether one of them is new.
    pub fn notice(&mut self, name: &str) -> bool {
        // Nine in ten files of a sos report end here.
        if folders(name).any(|root| {
            matches("(sys|proc|usr|etc)/**", &name[root.len()..]) && self.roots.contains_key(root)
        }) || is_litter(name)
        {
            return false;
        }
        let mut is_new = false;
        for root in folders(name) {
            let (path, root_name) = (&name[root.len()..], own_name(root));
            for (index, collector) in COLLECTORS.iter().enumerate() {
                if collector.markers.iter().any(|marker| matches(marker, path))
                    || collector.root_names.iter().any(|pattern| matches(pattern, root_name))
                {
                    is_new |= self.roots.entry(root.to_owned()).or_default().insert(index);
                }
            }
        }
        is_new
    }

    /// What the innermost bundle that knows the file says about it.
    pub fn plan(&self, name: &str) -> Option<Plan> {
        if is_litter(name) {
            return Some(Plan::new(Role::Skip(Skip::Unused)));
        }
        let roots: Vec<&str> = folders(name).collect();
        roots.into_iter().rev().find_map(|root| {
            self.roots.get(root)?.iter().find_map(|&index| COLLECTORS[index].plan(root, name))
        })
    }

    pub fn root_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        folders(name).filter(|root| self.roots.contains_key(*root)).last()
    }

    pub fn each(&self) -> impl Iterator<Item = (&str, &'static Collector)> {
        self.roots
            .iter()
            .filter_map(|(root, found)| Some((root.as_str(), COLLECTORS[*found.first()?])))
    }
}

/// The folders around a file, outermost first: ``, `a/`, `a/b/`.
fn folders(name: &str) -> impl Iterator<Item = &str> {
    let inner = name.match_indices('/').map(|(slash, _)| &name[..=slash]);
    std::iter::once("").chain(inner).take(DEEPEST_ROOT)
}

/// A folder's last part.
pub fn own_name(folder: &str) -> &str {
    names::split(folder.trim_end_matches('/')).1
}

/// What desktops and version control leave in a folder.
fn is_litter(name: &str) -> bool {
    name.split('/')
        .any(|part| matches!(part, "__MACOSX" | ".git" | ".DS_Store") || part.starts_with("._"))
}
