//! Kernel settings: live ones from `sysctl` and `/proc/sys`, and those that `sysctl.conf` asks for.

use foldhash::HashSet;

use super::text::{extent, is_number, judge_listing};
use crate::facts::kinds::host::{Sysctl, SysctlSetting};
use crate::parse::{Command, Format, Line, Sink, Unparsable, document};

pub const FORMAT: Format = Format {
    name: "sysctl",
    printed_by: |command| {
        command.program == "sysctl"
            || command.file().and_then(name_of_path).is_some_and(|name| is_kept(&name))
    },
    claims: |lines| {
        let is_map =
            |text: &str| text.starts_with('{') && text.contains("\"net.ipv4.ip_forward\":");
        if lines.first().is_some_and(|line| is_map(line.text)) {
            return 1;
        }
        extent(lines, is_printed, |text| {
            assignment(text).is_some() || text.starts_with("sysctl: ") || text.trim() == "EOF"
        })
    },
    parse: |lines, sink| {
        if !lines.first().is_some_and(|line| line.text.starts_with('{')) {
            return parse(lines, sink);
        }
        // A collector may store them as one map.
        let maps = document::salvage(lines)?;
        let entries = maps.iter().flat_map(|own| own.entries());
        let text =
            entries.filter_map(|(name, own)| Some((own.line, format!("{name} = {}", own.text()?))));
        sink.read_respelled(sink.command().cloned(), &text.collect(), parse)
    },
};

pub const CONF: Format = Format {
    name: "sysctl.conf",
    printed_by: |command| {
        command
            .file()
            .is_some_and(|path| path.ends_with("sysctl.conf") || path.contains("sysctl.d/"))
    },
    claims: |_| 0,
    parse: parse_conf,
};

const TREES: &[&str] =
    &["net", "fs", "kernel", "vm", "abi", "crypto", "debug", "dev", "user", "sunrpc"];
const KEPT: &[&str] = &["net.", "fs.inotify.", "fs.file-", "kernel.pid_max", "vm.max_map_count"];
/// A node has a hundred settings for each of its pods' devices; few of them matter.
const KEPT_OF_DEVICES: &[&str] = &[
    "rp_filter",
    "forwarding",
    "proxy_arp",
    "accept_local",
    "route_localnet",
    "src_valid_mark",
    "arp_ignore",
    "arp_announce",
    "arp_filter",
    "send_redirects",
    "accept_redirects",
    "log_martians",
    "disable_ipv6",
    "accept_ra",
    "gc_thresh1",
    "gc_thresh2",
    "gc_thresh3",
];

fn swap_separators(name: &str) -> String {
    let swapped = name.chars().map(|c| match c {
        '/' => '.',
        '.' => '/',
        other => other,
    });
    swapped.collect()
}

fn name_of_path(path: &str) -> Option<String> {
    path.trim_start_matches('/').strip_prefix("proc/sys/").map(swap_separators)
}

/// A name as `sysctl` prints it, from either spelling or from a path.
fn dotted(written: &str) -> Option<String> {
    let is_slashed = written.chars().find(|c| matches!(c, '.' | '/'))? == '/';
    let name = name_of_path(written)
        .unwrap_or_else(|| if is_slashed { swap_separators(written) } else { written.to_owned() });
    TREES.contains(&name.split('.').next()?).then_some(name)
}

/// The device and the setting in a name such as `net.ipv4.conf.eth0.rp_filter`.
fn device_setting(name: &str) -> Option<(&str, &str)> {
    let tables = [
        "net.ipv4.conf.",
        "net.ipv6.conf.",
        "net.ipv4.neigh.",
        "net.ipv6.neigh.",
        "net.mpls.conf.",
    ];
    tables.iter().find_map(|table| name.strip_prefix(table))?.rsplit_once('.')
}

fn is_kept(name: &str) -> bool {
    match device_setting(name) {
        Some((_, setting)) => KEPT_OF_DEVICES.contains(&setting),
        None => {
            KEPT.iter().any(|start| name.starts_with(start))
                && !name.ends_with("_key")
                && !name.contains('*')
        }
    }
}

/// Reads `name = value`, or `/proc/sys/path:value` as `grep` prints it.
fn assignment(text: &str) -> Option<(String, &str)> {
    let text = text.trim();
    let by_grep = || text.rsplit_once(':').filter(|_| text.starts_with("/proc/sys/"));
    let (name, value) = text.split_once('=').or_else(by_grep)?;
    let name = name.trim_end().trim_start_matches('-');
    if name.contains([' ', '\t', '"', '(']) {
        return None;
    }
    Some((dotted(name)?, value.trim()))
}

/// Without the blanks that `sysctl` prints, a bare line is a wish and not a reading.
fn is_printed(text: &str) -> bool {
    (text.contains(" = ") || text.starts_with("/proc/sys/")) && assignment(text).is_some()
}

fn live(name: String, value: &str) -> Sysctl {
    let (device, setting) =
        device_setting(&name).unwrap_or(("", name.rsplit('.').next().unwrap_or_default()));
    Sysctl {
        value: value.split_whitespace().collect::<Vec<_>>().join(" "),
        number: value.parse().ok(),
        device: device.replace('/', "."),
        setting: setting.to_owned(),
        name,
    }
}

/// `cat` and `sysctl -n` print one bare value for each name that they are given.
fn bare_values<'a>(command: &Command, lines: &[Line<'a>]) -> Vec<(Line<'a>, String, &'a str)> {
    let names: Vec<&str> = command.operands().collect();
    let values: Vec<&Line> =
        lines.iter().filter(|line| !line.text.trim().is_empty()).take(names.len()).collect();
    let is_value = |line: &&Line| {
        line.text.split_whitespace().all(|word| is_number(word.trim_start_matches('-')))
    };
    if values.len() < names.len() || !values.iter().all(is_value) {
        return Vec::new();
    }
    let named = names.iter().zip(values);
    named.filter_map(|(name, line)| Some((*line, dotted(name)?, line.text.trim()))).collect()
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let command = sink.command();
    if command.is_none() && lines.iter().any(|line| line.text.trim() == "EOF") {
        return parse_conf(lines, sink);
    }
    let mut found = command.map(|command| bare_values(command, lines)).unwrap_or_default();
    found.extend(
        lines
            .iter()
            .filter_map(|line| assignment(line.text).map(|(name, value)| (*line, name, value))),
    );
    judge_listing(lines, sink, !found.is_empty());
    found.retain(|(_, name, _)| is_kept(name));
    // `sysctl --system` prints each file's value in turn, and the last one stays.
    let mut seen = HashSet::default();
    found.reverse();
    found.retain(|(_, name, _)| seen.insert(name.clone()));
    for (line, name, value) in found.into_iter().rev() {
        sink.add(line, live(name, value));
    }
    let lists_all = |command: &Command| {
        ["-a", "-A", "--all"].iter().any(|flag| command.has(flag))
            && command.operands().next().is_none()
    };
    if command.is_some_and(lists_all) {
        sink.covers::<Sysctl>();
    }
    Ok(())
}

fn parse_conf(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let file = sink.command().and_then(Command::file).unwrap_or_default();
    for line in lines {
        if let Some((name, value)) = assignment(line.text).filter(|(name, _)| is_kept(name)) {
            sink.add(*line, SysctlSetting { name, value: value.to_owned(), file: file.to_owned() });
        }
    }
    sink.scan_nothing_else();
    Ok(())
}
