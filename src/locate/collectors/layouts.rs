//! The collectors' tables, ready for use, and what follows from them for one file.

use arcstr::ArcStr;

use super::decode;
use super::spec::Decoder;
use crate::facts::{Completeness, Scope};
use crate::input::names;
use crate::locate::plan::{Plan, Readers, Role, Split, Splitter, TableId};
use crate::parse::Command;
use crate::path_pattern::Captures;

/// The tables that netopsy itself turns to, with or without a bundle.
pub const HOST: &str = "host";
pub const SPELLED_COMMANDS: &str = "spelled-commands";
pub const UNITS: &str = "units";

/// The captures that say whose a file is. `label` is a pod's name joined to another in a way that
/// only the list of pods can undo.
pub const SCOPE_NAMES: [&str; 7] =
    ["node", "namespace", "pod", "container", "unit", "component", "label"];

#[derive(Debug, Default)]
pub struct Layouts {
    /// In the order of precedence.
    pub collectors: Vec<Collector>,
    /// First each collector's own, then the nested ones.
    pub tables: Vec<Table>,
}

#[derive(Debug)]
pub struct Collector {
    pub id: String,
    pub name: String,
    pub markers: Vec<String>,
    pub folder_names: Vec<String>,
    pub single_file: Option<(Split, TableId)>,
    pub one_host: bool,
    pub host_name: Option<String>,
    pub time: Option<String>,
    pub utc: bool,
}

#[derive(Debug, Default)]
pub struct Table {
    /// The tables of the collectors that extend this one.
    pub extensions: Vec<TableId>,
    pub rows: Vec<Row>,
    /// The collector that it is written in, and the place there.
    pub owner: usize,
    pub at: String,
}

#[derive(Debug)]
pub struct Row {
    pub pattern: String,
    pub action: Action,
    pub component: Option<String>,
    pub in_pod: Option<String>,
    pub unless: Option<String>,
    pub completeness: Completeness,
    pub one_host: bool,
    pub cluster_wide: bool,
    pub fenced: bool,
    pub only_declared: bool,
    pub or_look: bool,
}

#[derive(Debug)]
pub enum Action {
    Is(Role),
    Command(String),
    File(String),
    Decode(Decoder),
    Within(TableId),
}

impl Layouts {
    /// The plan for the file `name`, of which `root` is the part before the table's paths.
    pub fn plan(&self, table: TableId, root: &str, name: &str) -> Option<Plan> {
        let mut plan = self.follow(table, root, name, &name[root.len()..], &Captures::default())?;
        plan.scope.component = plan.scope.component.map(|unit| self.component_of(&unit));
        Some(plan)
    }

    pub fn table(&self, id: &str) -> Option<TableId> {
        self.collectors.iter().position(|collector| collector.id == id)
    }

    /// The collector that writes a whole bundle in this form, and its table of sections.
    pub fn single_file(&self, split: Split) -> Option<(&Collector, TableId)> {
        self.collectors.iter().find_map(|collector| {
            Some((collector, collector.single_file.filter(|(own, _)| *own == split)?.1))
        })
    }

    /// The program behind a systemd unit: `snap.kubelet.daemon.service` runs `kubelet`.
    pub fn component_of(&self, unit: &str) -> ArcStr {
        let follow = |table| self.follow(table, "", unit, unit, &Captures::default());
        let named = self.table(UNITS).and_then(follow).and_then(|plan| plan.scope.component);
        named.unwrap_or_else(|| unit.into())
    }

    fn follow<'a>(
        &'a self,
        table: TableId,
        root: &str,
        name: &str,
        path: &'a str,
        outer: &Captures<'a>,
    ) -> Option<Plan> {
        let Table { extensions, rows, .. } = &self.tables[table];
        let extended = extensions.iter().find_map(|&own| self.follow(own, root, name, path, outer));
        extended.or_else(|| {
            rows.iter().find_map(|row| {
                let mut captures = outer.with(&row.pattern, path)?;
                captures.set("path", path);
                let rest = captures.get("rest").unwrap_or_default();
                let mut plan = match &row.action {
                    Action::Within(table) => self.follow(*table, root, name, rest, &captures)?,
                    Action::Is(role) => scoped(role.clone(), &captures),
                    Action::Command(line) => {
                        on_node(output(Command::parse(&captures.fill(line))), &captures)
                    }
                    Action::File(path) => {
                        on_node(output(Command::cat(&captures.fill(path))), &captures)
                    }
                    Action::Decode(decoder) => on_node(decode::plan(*decoder, name), &captures),
                };
                if row.one_host {
                    plan.host.get_or_insert_with(|| name[..name.len() - rest.len()].to_owned());
                }
                if let Some(other) = &row.unless {
                    let folder = if other.starts_with('/') { root } else { names::split(name).0 };
                    let other = format!("{folder}{}", captures.fill(other.trim_start_matches('/')));
                    plan.unless = Some(names::normalised(&other));
                }
                row.qualify(&mut plan, &captures);
                Some(plan)
            })
        })
    }
}

impl Row {
    fn qualify(&self, plan: &mut Plan, captures: &Captures) {
        if let Some(component) = &self.component {
            plan.scope.component = Some(captures.fill(component).into());
        }
        if let Some(pod) = &self.in_pod {
            plan.scope.pod = Some(captures.fill(pod).into());
            plan.scope.namespace = captures.get("namespace").map(ArcStr::from);
        }
        if self.fenced
            && let Role::Output(command) = &plan.role
        {
            plan.role = Role::Split(Splitter::Fenced(command.clone()));
        }
        if self.only_declared {
            plan.readers = Readers::Declared;
        }
        plan.or_look |= self.or_look;
        plan.anywhere |= self.cluster_wide;
        plan.completeness = plan.completeness.min(self.completeness);
    }
}

fn output(command: Command) -> Plan {
    Plan::new(Role::Output(command))
}

/// Any other part of a scope would say that the command ran inside a pod.
fn on_node(mut plan: Plan, captures: &Captures) -> Plan {
    plan.scope.node = captures.get("node").map(ArcStr::from);
    plan
}

pub fn scoped(role: Role, captures: &Captures) -> Plan {
    let part = |name| captures.get(name).map(ArcStr::from);
    let scope = Scope {
        node: part("node"),
        namespace: part("namespace"),
        pod: part("pod"),
        container: part("container"),
        unit: captures.get("unit").and_then(unit_named),
        component: part("component").or_else(|| part("container")),
        ..Scope::default()
    };
    Plan { scope, pod_label: captures.get("label").map(str::to_owned), ..Plan::new(role) }
}

/// `kubernetes-worker-3` is the unit `kubernetes-worker/3`.
pub fn unit_named(tag: &str) -> Option<ArcStr> {
    let (application, number) = tag.rsplit_once(['-', '_'])?;
    number.parse::<u32>().is_ok().then(|| format!("{application}/{number}").into())
}
