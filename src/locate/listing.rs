//! The names in one folder or archive, and the plan that follows for each.

use std::collections::BTreeMap;

use arcstr::ArcStr;
use foldhash::HashSet;

use super::collectors::{Bundles, Collector};
use super::context::Context;
use super::node_names::NodeFolders;
use super::plan::{Plan, Role, Skip};
use super::stray;
use crate::input::names;

pub struct Listing<'a> {
    pub context: &'a Context<'a>,
    pub bundles: Bundles,
    pub files: HashSet<ArcStr>,
    /// From a link's name to its target as written.
    pub links: BTreeMap<String, String>,
    /// The node that the folder or archive as a whole belongs to.
    pub node: Option<ArcStr>,
    node_folders: NodeFolders,
}

/// A symbolic link at a place that a table knows.
pub struct Followed {
    pub link: String,
    pub plan: Plan,
    /// `None` if the link dangles, loops or leads outside.
    pub target: Option<String>,
}

impl<'a> Listing<'a> {
    pub fn new(context: &'a Context<'a>, node: Option<ArcStr>) -> Self {
        Self {
            context,
            node,
            bundles: Bundles::default(),
            files: HashSet::default(),
            links: BTreeMap::new(),
            node_folders: NodeFolders::default(),
        }
    }

    /// Says whether the name gave a new bundle away.
    pub fn add_file(&mut self, name: &ArcStr) -> bool {
        self.files.insert(name.clone());
        self.bundles.notice(self.context.layouts(), name)
    }

    /// Call once all names are known, because a folder is judged by its neighbours.
    pub fn close(&mut self) {
        let outside = self.files.iter().filter(|name| self.bundles.root_of(name).is_none());
        self.node_folders = NodeFolders::among(outside.map(|name| &**name), self.files.len());
    }

    /// Each bundle's root, and the collector that made it.
    pub fn collectors(&self) -> impl Iterator<Item = (&str, &Collector)> {
        self.bundles.each(self.context.layouts())
    }

    /// The plan from a collector's table, if one knows the file.
    pub fn known_plan(&self, name: &str) -> Option<Plan> {
        let plan = self.bundles.plan(self.context.layouts(), name)?;
        Some(self.context.settle(plan, |other| self.files.contains(other)))
    }

    pub fn plan(&self, name: &str) -> Plan {
        self.known_plan(name).unwrap_or_else(|| {
            let (place, mut plan) = stray::in_host_tree(self.context, name)
                .unwrap_or_else(|| (name, stray::plan(self.context, name)));
            plan.scope.node = self.node_folders.node_of(place).or_else(|| self.node.clone());
            plan
        })
    }

    /// The links that stand for a file worth reading.
    pub fn follow_links(&self) -> Vec<Followed> {
        let followed = self.links.keys().filter_map(|link| {
            let plan = self.plan(link);
            if plan.skip().is_some() {
                return None;
            }
            let root = plan.host.as_deref().or(plan.bundle.as_deref());
            let target = names::resolve(link, root, &self.links);
            let is_file = target.as_ref().is_some_and(|target| self.files.contains(&**target));
            // A link to a folder inside adds nothing: its files are listed under their own names.
            let is_inside =
                target.is_some() && !is_file && matches!(plan.role, Role::Loose | Role::Look);
            let target = target.filter(|_| is_file);
            (!is_inside).then(|| Followed { link: link.clone(), plan, target })
        });
        followed.collect()
    }

    /// Whether a link says something that reading its target under the target's own name does not.
    pub fn adds_meaning(&self, link: &Plan, target: &str) -> bool {
        let own = self.plan(target);
        match (&link.role, &own.role) {
            (Role::Look, _) => false,
            (_, Role::Skip(Skip::Unused) | Role::Look) => true,
            (Role::Output(_), Role::Output(_)) if link.host == own.host => {
                link.role != own.role && own.completeness == link.completeness
            }
            _ => link.host != own.host || link.scope.node != own.scope.node,
        }
    }
}
