//! Small readers that several add-on formats share.

use crate::facts::{Address, Cidr, Fact};
use crate::parse::document::is_omission;
use crate::parse::{Command, Line};

/// The trimmed cells of a `| a | b |` row.
pub fn cells(text: &str) -> Option<Vec<&str>> {
    let inner = text.trim().strip_prefix('|')?;
    Some(inner.strip_suffix('|').unwrap_or(inner).split('|').map(str::trim).collect())
}

/// A `+---+---+` rule. Blogs turn its hyphens into dashes.
pub fn is_border(text: &str) -> bool {
    let text = text.trim();
    text.len() > 3 && text.starts_with('+') && text.chars().all(|c| "+-—– ".contains(c))
}

/// How many lines from the first belong, counting blank ones only between others.
pub fn extent(lines: &[Line], mut belongs: impl FnMut(&str) -> bool) -> usize {
    let mut end = 0;
    for (index, line) in lines.iter().enumerate() {
        if line.text.trim().is_empty() {
            if index == 0 || index > end + 1 {
                break;
            }
        } else if belongs(line.text) {
            end = index + 1;
        } else {
            break;
        }
    }
    end
}

/// How many lines it takes to close the braces that the first lines open. A block that was cut
/// short ends where lines stop looking like its content.
pub fn braced_extent(lines: &[Line], fits: impl Fn(&str) -> bool) -> usize {
    let (mut depth, mut closed) = (0_usize, false);
    extent(lines, |text| {
        if closed || !(fits(text.trim()) || is_omission(text)) {
            return false;
        }
        depth = (depth + text.matches('{').count()).saturating_sub(text.matches('}').count());
        closed = depth == 0 && text.contains('}');
        true
    })
}

/// The lines of a JSON object that opens on the first line and has one of these keys near its top.
pub fn json_extent(lines: &[Line], keys: &[&str]) -> usize {
    const LOOKAHEAD: usize = 6;
    if !first(lines).starts_with('{') {
        return 0;
    }
    let is_json = |text: &str| text.starts_with(['{', '}', '[', ']', '"']);
    let top = &lines[..braced_extent(&lines[..lines.len().min(LOOKAHEAD)], is_json)];
    // A key inside a string, as in a log line or an annotation, has its quotes escaped.
    let has_key = top.iter().any(|line| keys.iter().any(|key| line.text.contains(key)));
    if has_key { braced_extent(lines, is_json) } else { 0 }
}

/// The first line, trimmed.
pub fn first<'a>(lines: &[Line<'a>]) -> &'a str {
    lines.first().map_or("", |line| line.text.trim())
}

pub fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

pub fn boolean(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "enabled" => Some(true),
        "false" | "no" | "disabled" => Some(false),
        _ => None,
    }
}

/// A range written with its prefix length, as opposed to a bare address.
pub fn range(text: &str) -> Option<Cidr> {
    Cidr::parse(text).filter(|_| text.contains('/'))
}

/// The host and port of `https://host:port/path` or `host:port`.
pub fn host_and_port(url: &str) -> (&str, Option<u16>) {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let authority = rest.split('/').next().unwrap_or(rest);
    let authority = authority.rsplit('@').next().unwrap_or(authority);
    match authority.rsplit_once(':') {
        Some((host, port)) if host.ends_with(']') || !host.contains(':') => {
            (host.trim_matches(['[', ']']), port.parse().ok())
        }
        _ => (authority.trim_matches(['[', ']']), None),
    }
}

pub fn url_address(url: &str) -> Option<Address> {
    Address::parse(host_and_port(url).0)
}

pub fn is_calicoctl(command: &Command) -> bool {
    command.program.starts_with("calicoctl")
        || command.program == "kubectl-calico"
        || (command.program == "kubectl" && command.operands().next() == Some("calico"))
}

/// Drops the neighbouring lines of a fact whose file holds credentials.
pub fn cite_alone(fact: &mut Fact) {
    fact.span.around = None;
    for (_, span) in &mut fact.field_spans {
        span.around = None;
    }
}
