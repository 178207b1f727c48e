//! What the scripts of `netopsy collect-script` write.

use super::{host_tree, sos};
use crate::facts::Completeness;
use crate::locate::layout::{Collector, log, loose, spelled, unused, within};

pub const SCRIPT: Collector = Collector {
    name: "netopsy collect-script",
    markers: &["netopsy-commands.tsv"],
    root_names: &["netopsy-*-20*T*Z"],
    one_host: true,
    stamp: None,
    rows: &[
        spelled("commands/*", sos::decode),
        spelled("failed/*", sos::decode).partial(Completeness::Failed),
        log("pods/{namespace}/{pod}/{container}.log*").anywhere(),
        loose("session.txt"),
        within("**", host_tree::ROOT),
        unused("**"),
    ],
};
