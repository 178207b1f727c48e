//! Which names of folders and files are the names of nodes.

use std::collections::{BTreeMap, BTreeSet};

use arcstr::ArcStr;

use super::collectors::own_name;
use crate::facts::Products;
use crate::input::names;
use crate::path_pattern::matches;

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

/// Whether a network add-on's programs start with this word. Machines are often named after their
/// distribution or their system, but not after that.
fn is_add_on(word: &str) -> bool {
    let products = Products::default();
    let mut programs = products.with_role("cni").flat_map(|own| &own.programs);
    programs.any(|own| own.name.split('-').next() == Some(word))
}

fn likeness(name: &str) -> Likeness {
    let name = name.to_ascii_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_other = |word: &&str| OTHER_WORDS.contains(&word.strip_suffix('s').unwrap_or(word));
    let is_host_name = name.len() <= 253
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    let is_part = |(first, rest): (&str, &str)| {
        (is_add_on(first) || ["csi", "metrics", "kube", "api"].contains(&first))
            && (matches("(node|agent|server|system|proxy|controller|apiserver|scheduler)*", rest)
                || rest.split('-').next().is_some_and(is_add_on))
    };
    let is_program = name.split_once('-').is_some_and(is_part)
        || matches("node-(exporter|local|problem-detector)*", &name)
        || Products::default().get(&name).is_some();
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    // `node-cannot-join` is the title of a complaint.
    let is_terse =
        words.len() <= 2 && words.iter().all(|word| word.len() <= 5 || NODE_WORDS.contains(word));
    let says_machine =
        words.iter().any(|word| NODE_WORDS.contains(word)) && (is_numbered || is_terse);
    if name.parse::<std::net::Ipv4Addr>().is_ok() {
        Likeness::Plain
    } else if !is_host_name
        || is_program
        || words.is_empty()
        || name.ends_with(".d")
        || words.iter().any(is_other)
    {
        Likeness::None
    } else if says_machine || matches("ip-*-*-*-*", &name) {
        Likeness::Plain
    } else if is_numbered {
        Likeness::Numbered
    } else {
        Likeness::Possible
    }
}

pub fn may_name_node(name: &str) -> bool {
    likeness(name) >= Likeness::Possible
}

pub fn is_plainly_node(name: &str) -> bool {
    likeness(name) == Likeness::Plain
}

/// The node in a name such as `worker1-kubelet.log`, `ip-route.node-2.txt` or `master.tar.gz`.
/// A file's name is mostly about its content, so only a numbered word for a machine counts.
pub fn node_in_file_name(file: &str) -> Option<ArcStr> {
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
            // In `ADDON-node-2` and `unit-kubernetes-worker-0` the word is part of another name.
            let is_part = matches("*(kubernetes|ingress|metrics|api)-", before)
                || before.rsplit('-').nth(1).is_some_and(|own| own != "kube" && is_add_on(own))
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
            size < total && likeness(bare_name(folder)) >= Likeness::Numbered
        });
        // Folders side by side that hold the same host files are hosts, whatever they are called.
        let twins =
            namesakes.iter().filter(|((_, file), folders)| folders.len() > 1 && is_host_file(file));
        let twins = twins
            .flat_map(|(_, folders)| folders)
            .filter(|folder| may_name_node(bare_name(folder)));
        Self(
            numbered
                .map(|(folder, _)| folder)
                .chain(twins)
                .map(|folder| folder.to_string())
                .collect(),
        )
    }

    /// The innermost folder that plainly names a node, or else the innermost likely one.
    pub fn node_of(&self, name: &str) -> Option<ArcStr> {
        let folders = || name.rmatch_indices('/').map(|(slash, _)| &name[..=slash]);
        let plain = folders().find(|folder| likeness(bare_name(folder)) == Likeness::Plain);
        let folder = plain.or_else(|| folders().find(|folder| self.0.contains(*folder)));
        folder
            .map(|folder| bare_name(folder).into())
            .or_else(|| node_in_file_name(names::split(name).1))
    }
}

/// `worker1-logs/` is named after `worker1`.
fn bare_name(folder: &str) -> &str {
    let name = own_name(folder);
    let split = name.rsplit_once(['-', '_']);
    split
        .filter(|(_, end)| matches("(log|diag|file|output)(s|)", end))
        .map_or(name, |(bare, _)| bare)
}

fn is_host_file(name: &str) -> bool {
    let subjects = [
        "route", "addr", "link", "ifconfig", "tables", "kubelet", "syslog", "journal", "resolv",
        "subnet", "sysctl", "hosts", "dmesg",
    ];
    subjects.iter().any(|subject| name.contains(subject))
        || Products::default().with_role("cni").any(|own| name.contains(&own.id))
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
    fn a_title_is_no_node_but_a_suffix_hides_none() {
        assert_eq!(nodes(&["node-cannot-join/a", "worker1-logs/b"]), ["-", "worker1"]);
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
