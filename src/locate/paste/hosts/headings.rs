//! The lines that say which host's output follows.

use foldhash::HashSet;

use crate::locate::node_names;
use crate::locate::paste::programs::is_listed;
use crate::parse::Line;

const ORNAMENTS: [char; 9] = ['=', '-', '#', '*', '>', '<', '_', '+', '~'];
const LONGEST_TITLE: usize = 120;
const MOST_IN_RANGE: usize = 1000;

pub struct Heading<'a> {
    /// More than one where their outputs are the same.
    pub hosts: Vec<String>,
    pub has_failed: bool,
    /// In lines.
    pub length: usize,
    /// The output, if it stands on the same line with `\n` for its breaks.
    pub inline: Option<&'a str>,
}

pub fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-._".contains(byte)
}

pub fn is_name(text: &str) -> bool {
    let is_address = text.parse::<std::net::Ipv4Addr>().is_ok();
    (is_address || text.starts_with(char::is_alphabetic))
        && text.bytes().all(|own| is_in_name(&own))
}

/// As ansible, parallel-ssh, and `clush -b` or dshbak write it.
pub fn of_tool<'a>(lines: &[Line<'a>]) -> Option<Heading<'a>> {
    let text = lines.first()?.text.trim_end();
    let one = |host: &str, has_failed, inline| {
        let host = host.rsplit('@').next()?.split(':').next().filter(|own| is_name(own))?;
        Some(Heading { hosts: vec![host.to_owned()], has_failed, length: 1, inline })
    };
    let is_rule =
        |text: &str| (15..=16).contains(&text.len()) && text.bytes().all(|own| own == b'-');
    if is_rule(text) {
        let names = lines.get(1)?.text.split(' ').next()?;
        let hosts = Some(expanded(names)).filter(|all| all.iter().all(|own| is_name(own)))?;
        let is_host = hosts.len() > 1 || node_names::may_name_node(names);
        return (is_host && is_rule(lines.get(2)?.text.trim_end())).then_some(Heading {
            hosts,
            has_failed: false,
            length: 3,
            inline: None,
        });
    }
    if text.starts_with('[') {
        let mut words = text.split(' ').skip(2);
        let outcome = words.next().filter(|own| matches!(*own, "[SUCCESS]" | "[FAILURE]"))?;
        return one(words.next()?, outcome == "[FAILURE]", None);
    }
    let (host, rest) = text.split_once(' ')?;
    let (outcome, rest) = rest.strip_prefix("| ")?.split_once(' ')?;
    match rest.strip_prefix("| rc=") {
        Some(rest) => {
            let inline = rest.split_once(" | (stdout) ").map(|(_, own)| own);
            one(host, !rest.starts_with("0 "), inline)
        }
        None => one(host, true, None).filter(|_| is_listed("UNREACHABLE! FAILED!", outcome)),
    }
}

pub fn is_title(text: &str) -> bool {
    text.len() < LONGEST_TITLE
        && ["==", "---", "##", "**"].iter().any(|own| text.starts_with(own))
        && text.contains(char::is_alphanumeric)
}

/// The one name in `== elm ==`, `--- node: elm ---` or `elm:`.
fn lone_name(text: &str) -> Option<&str> {
    let parts = text.split(|c: char| c.is_whitespace() || ":[]".contains(c));
    let words = parts.map(|own| own.trim_matches(ORNAMENTS).trim_end_matches('.'));
    let is_filler = |word: &str| {
        word.is_empty() || is_listed("node host on from checking", &word.to_ascii_lowercase())
    };
    let mut names = words.filter(|word| !is_filler(word));
    let name = names.next().filter(|_| text.len() < LONGEST_TITLE && names.next().is_none())?;
    name.rsplit('@').next().filter(|own| is_name(own))
}

/// Whether several hosts have a title, as no program's own sections would.
pub fn titled_hosts(lines: &[Line]) -> bool {
    let hosts = lines.iter().filter_map(|line| titled(line.text, None, true));
    hosts.collect::<HashSet<_>>().len() > 1
}

/// The host that a line names. `listed` is given below a command that ran on many, with its hosts if known.
pub fn titled(text: &str, listed: Option<Option<&[String]>>, has_titles: bool) -> Option<String> {
    let is_host = match listed {
        None if !has_titles || !is_title(text) => return None,
        _ if text.starts_with([' ', '\t']) => return None,
        None => node_names::is_plainly_node(lone_name(text)?),
        Some(hosts) => {
            let name = lone_name(text)?;
            // `hostname` prints another name than the one that ssh was given.
            let is_listed = |own: &String| {
                own.rsplit('@').next().is_some_and(|own| {
                    own == name || name.strip_prefix(own).is_some_and(|rest| rest.starts_with('.'))
                })
            };
            hosts.is_some_and(|own| own.iter().any(is_listed))
                || (!text.ends_with(':') && node_names::is_plainly_node(name))
                || (hosts.is_none() && is_title(text) && node_names::may_name_node(name))
        }
    };
    lone_name(text).filter(|_| is_host).map(str::to_owned)
}

/// The names in `elm[1-3,5],oak` or `elm{1..3}`.
pub fn expanded(names: &str) -> Vec<String> {
    let mut depth = 0_i32;
    let each = names.split(|c| {
        depth += i32::from(matches!(c, '[' | '{')) - i32::from(matches!(c, ']' | '}'));
        c == ',' && depth == 0
    });
    let of_name = |name: &str| {
        let (start, rest) = name.split_once(['[', '{']).filter(|_| !name.contains('$'))?;
        let (choices, end) = rest.split_once([']', '}'])?;
        let of_choice = |choice: &str| {
            let (low, high) = choice.split_once("..").or(choice.split_once('-'))?;
            let numbers = (low.parse::<u32>().ok()?..=high.parse().ok()?).take(MOST_IN_RANGE);
            Some(Vec::from_iter(numbers.map(|own| format!("{own:0width$}", width = low.len()))))
        };
        let middles = choices
            .split(',')
            .flat_map(|own| of_choice(own).unwrap_or_else(|| vec![own.to_owned()]));
        Some(Vec::from_iter(middles.take(MOST_IN_RANGE).map(|own| [start, &own, end].concat())))
    };
    each.flat_map(|name| of_name(name).unwrap_or_else(|| vec![name.to_owned()]))
        .take(MOST_IN_RANGE)
        .collect()
}
