//! Files in no known layout: what their names suggest, and which reader their content needs.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;

use super::collectors::{own_name, sos};
use super::file::{self, Job, Reading};
use super::layout::{Plan, Role};
use super::pattern::{Captures, matches};
use super::split::{self, Splitter};
use super::{Context, paste};
use crate::facts::product_named;
use crate::input::{Stream, names};
use crate::parse::{Command, log::is_log_line};

/// A smaller log goes through the paste cutter, which also finds what else was pasted into it.
const LARGE_LOG: u64 = 1 << 20;

/// Words that people put in the names of machines.
const NODE_WORDS: &[&str] = &[
    "agent",
    "control",
    "controller",
    "controlplane",
    "cp",
    "ctl",
    "ctrl",
    "ctrlplane",
    "host",
    "machine",
    "master",
    "minion",
    "node",
    "server",
    "slave",
    "srv",
    "vm",
    "wk",
    "worker",
];
/// Words that people put in the names of other folders.
const OTHER_WORDS: &[&str] = &[
    "after",
    "archive",
    "attachment",
    "attempt",
    "backup",
    "bad",
    "before",
    "broken",
    "bug",
    "bundle",
    "case",
    "cluster",
    "cni",
    "conf",
    "config",
    "container",
    "data",
    "day",
    "debug",
    "default",
    "diagnostic",
    "diag",
    "dump",
    "etc",
    "evidence",
    "file",
    "good",
    "incident",
    "input",
    "ipv",
    "issue",
    "lib",
    "log",
    "manifest",
    "namespace",
    "net",
    "network",
    "new",
    "old",
    "output",
    "part",
    "pod",
    "proc",
    "report",
    "run",
    "step",
    "support",
    "sys",
    "system",
    "temp",
    "ticket",
    "tmp",
    "try",
    "usr",
    "v",
    "var",
    "working",
    "yaml",
];

/// The plan for a file that was taken out of its bundle, or never had one.
pub fn plan(name: &str) -> Plan {
    let mut plan = Plan::new(Role::Loose);
    let (folder, file) = names::split(name);
    if folder.contains("sos_commands/") {
        sos::decode(name, &mut plan);
        if matches!(&plan.role, Role::Output(command) if !file::is_wanted(command)) {
            plan.role = Role::Loose;
        }
    }
    let mut parts = Captures::default();
    let in_pod_folder =
        format!("{}/{}", own_name(names::split(folder.trim_end_matches('/')).0), own_name(folder));
    let is_pod_log = matches("*.log*", file)
        && (parts.take("{namespace}_{pod}_*-*-*-*-*/{container}", &in_pod_folder)
            || own_name(folder) == "containers"
                && parts.take("{pod}_{namespace}_{label}.log*", file));
    if is_pod_log {
        plan.role = Role::Log;
        plan.scope.namespace = parts.get("namespace").map(Into::into);
        plan.scope.pod = parts.get("pod").map(Into::into);
        plan.scope.container = parts.get("container").map(Into::into);
        plan.scope.component = plan.scope.container.clone();
        plan.pod_label = parts.get("label").map(Into::into);
    }
    plan
}

pub fn read(
    context: &Context,
    job: &Job,
    mut stream: Stream,
    reading: &mut Reading,
) -> io::Result<()> {
    let mut origin = job.origin();
    if let Some(splitter) = Splitter::recognise(stream.head()) {
        reading.clues.collector = splitter.collector();
        origin.scope.node.take_if(|_| splitter == Splitter::ClusterInfo);
        return split::read(context, splitter, stream, &origin, reading);
    }
    let name = [".gz", ".xz", ".zst", ".bz2"]
        .iter()
        .fold(job.name.as_str(), |name, suffix| name.strip_suffix(suffix).unwrap_or(name));
    origin.command = Some(Command::cat(name));
    let is_log = matches("*.log*", names::split(name).1) && !stream.head().starts_with(b"{\n")
        || looks_like_log(stream.head());
    let largest = context.limits.buffered_size.min(if is_log { LARGE_LOG } else { u64::MAX });
    if stream.ends_within(largest) {
        let (bytes, failure) = stream.into_buffered();
        let whole_lines = memchr::memrchr(b'\n', &bytes).map_or(0, |end| end + 1);
        let bytes = if failure.is_some() { &bytes[..whole_lines] } else { &bytes };
        paste::read(bytes, &origin, context.scanner, &mut reading.store);
        return failure.map_or(Ok(()), Err);
    }
    if !is_log {
        let cause = file::too_large(context);
        reading.complain(job, format!("Only searched for known messages: {cause}"));
    }
    context.scanner.scan_log(&mut stream, &origin, &mut reading.store)
}

/// Stack traces and wrapped messages stand between a log's framed lines, so a third is enough.
fn looks_like_log(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    let lines: Vec<&str> = head.lines().filter(|line| !line.is_empty()).take(200).collect();
    lines.iter().filter(|line| is_log_line(line)).count() * 3 > lines.len()
}

#[derive(PartialEq, PartialOrd)]
enum Likeness {
    None,
    /// It could be a host's name: `tern`.
    Possible,
    /// It has a number as well: `tern02`.
    Numbered,
    /// It says what it is: `worker1`, `10.0.0.4`.
    Plain,
}

fn likeness(name: &str) -> Likeness {
    let name = name.to_ascii_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_other = |word: &&str| OTHER_WORDS.contains(&word.strip_suffix('s').unwrap_or(word));
    let is_host_name = name.len() <= 253
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    let is_program = matches(
        "(calico|cilium|aws|csi|ovnkube|metrics|kube|api)-(node|agent|server|system|proxy|controller|apiserver|scheduler|flannel)*",
        &name,
    ) || matches("node-(exporter|local-dns|problem-detector)*", &name)
        || product_named(&name).is_some();
    if name.parse::<std::net::Ipv4Addr>().is_ok() {
        Likeness::Plain
    } else if !is_host_name
        || is_program
        || words.is_empty()
        || name.ends_with(".d")
        || words.iter().any(is_other)
    {
        Likeness::None
    } else if words.iter().any(|word| NODE_WORDS.contains(word)) || matches("ip-*-*-*-*", &name) {
        Likeness::Plain
    } else if name.contains(|c: char| c.is_ascii_digit()) {
        Likeness::Numbered
    } else {
        Likeness::Possible
    }
}

pub fn may_name_node(name: &str) -> bool {
    likeness(name) >= Likeness::Possible
}

/// The node in a name such as `worker1-kubelet.log`, `ip-route.node-2.txt` or `master.tar.gz`.
/// A file's name is mostly about its content, so only a numbered word for a machine counts.
pub fn node_in_file_name(file: &str) -> Option<Arc<str>> {
    let is_archive = matches("*.(tar|tgz|txz|zip)*", file);
    let stem = file.split('.').next().unwrap_or(file);
    if is_archive {
        return (likeness(stem) == Likeness::Plain).then(|| stem.into());
    }
    file.split(['_', '.']).find_map(|part| {
        let starts = part.match_indices('-').map(|(dash, _)| dash + 1);
        std::iter::once(0).chain(starts).find_map(|start| {
            let (before, from) = part.split_at(start);
            let word = from.split(|c: char| !c.is_ascii_alphabetic()).next()?;
            let number = from[word.len()..].strip_prefix('-').unwrap_or(&from[word.len()..]);
            let digits = number.split('-').next()?;
            let is_numbered =
                (1..=3).contains(&digits.len()) && digits.bytes().all(|b| b.is_ascii_digit());
            // In `calico-node-2` and `unit-kubernetes-worker-0` the word is part of another name.
            let is_part = matches("*(calico|aws|cilium|kubernetes|ingress|metrics|api)-", before)
                || matches("(machine|controller|server|agent)", word);
            let end = from.len() - number.len() + digits.len();
            (NODE_WORDS.contains(&word) && is_numbered && !is_part).then(|| from[..end].into())
        })
    })
}

/// The folders that are named after nodes, among files of no known layout.
#[derive(Default)]
pub struct NodeFolders(BTreeSet<String>);

impl NodeFolders {
    /// `total` counts all files: a folder that holds them all only wraps them.
    pub fn among<'a>(files: impl Iterator<Item = &'a str>, total: usize) -> Self {
        let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
        let mut namesakes: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
        for name in files {
            for (slash, _) in name.match_indices('/') {
                let (folder, below) = name.split_at(slash + 1);
                *sizes.entry(folder).or_default() += 1;
                namesakes.entry((names::split(&name[..slash]).0, below)).or_default().push(folder);
            }
        }
        let numbered = sizes.iter().filter(|&(folder, &size)| {
            size < total && likeness(own_name(folder)) >= Likeness::Numbered
        });
        // Folders side by side that hold the same host files are hosts, whatever they are called.
        let twins =
            namesakes.iter().filter(|((_, file), folders)| folders.len() > 1 && is_host_file(file));
        let twins =
            twins.flat_map(|(_, folders)| folders).filter(|folder| may_name_node(own_name(folder)));
        Self(
            numbered
                .map(|(folder, _)| folder)
                .chain(twins)
                .map(|folder| folder.to_string())
                .collect(),
        )
    }

    /// The innermost folder that plainly names a node, or else the innermost likely one.
    pub fn node_of(&self, name: &str) -> Option<Arc<str>> {
        let folders = || name.rmatch_indices('/').map(|(slash, _)| &name[..=slash]);
        let plain = folders().find(|folder| likeness(own_name(folder)) == Likeness::Plain);
        let folder = plain.or_else(|| folders().find(|folder| self.0.contains(*folder)));
        folder
            .map(|folder| own_name(folder).into())
            .or_else(|| node_in_file_name(names::split(name).1))
    }
}

fn is_host_file(name: &str) -> bool {
    let subjects = [
        "route", "addr", "link", "ifconfig", "tables", "kubelet", "syslog", "journal", "resolv",
        "subnet", "sysctl", "calico", "flannel", "hosts", "dmesg",
    ];
    subjects.iter().any(|subject| name.contains(subject))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nodes(files: &[&str]) -> Vec<String> {
        let folders = NodeFolders::among(files.iter().copied(), files.len());
        files
            .iter()
            .map(|name| folders.node_of(name).as_deref().unwrap_or("-").to_owned())
            .collect()
    }

    #[test]
    fn folders_name_nodes_only_where_that_is_plausible() {
        let files = [
            "x7/worker3/logs/a.log",
            "x7/tern02/b.txt",
            "x7/net.d/10-a.conf",
            "x7/calico-node-4xk2p/c.log",
            "x7/run2/d.txt",
            "x7/e.txt",
        ];
        assert_eq!(nodes(&files), ["worker3", "tern02", "-", "-", "-", "-"]);
    }

    #[test]
    fn twin_folders_are_nodes_unless_they_are_moments() {
        assert_eq!(nodes(&["tern/routes", "skua/routes"]), ["tern", "skua"]);
        assert_eq!(nodes(&["before/routes", "after/routes"]), ["-", "-"]);
    }

    #[test]
    fn file_names_give_numbered_machines() {
        let files = [
            "worker1-kubelet.log",
            "ip-route.node-2.txt",
            "master.tar.gz",
            "calico-node-2.log",
            "node-status.txt",
            "machine-0.log",
        ];
        assert_eq!(nodes(&files), ["worker1", "node-2", "master", "-", "-", "-"]);
    }
}
