//! Cuts the output of `kubectl describe` into entries: a key, its value, and the lines under it.
//!
//! Indentation may be lost, so it is not what gives the structure. kubectl's own keys are
//! capitalised words, while labels, variables and arguments are not.

use crate::parse::Line;
use crate::parse::document::{indentation, is_omission};
use crate::parse::kubernetes::events;
use crate::parse::kubernetes::values::shown;

/// Keys under which any text may stand, if it is indented.
const FREE_TEXT: &[&str] =
    &["Labels", "Annotations", "Environment", "Command", "Args", "Message", "Mounts"];
const LONGEST_KEY: usize = 64;

#[derive(Clone, Copy)]
pub struct Entry<'l, 'a> {
    pub line: Line<'a>,
    pub key: &'a str,
    /// Empty for `<none>`.
    pub value: &'a str,
    pub below: &'l [Line<'a>],
    /// Whether the key is the name of a container or volume.
    pub is_heading: bool,
}

impl<'a> Entry<'_, 'a> {
    /// The value and the lines below it, up to the first blank one.
    pub fn values(&self) -> impl Iterator<Item = (Line<'a>, &'a str)> {
        let below = self
            .below
            .iter()
            .map(|line| (*line, line.text.trim()))
            .take_while(|(_, text)| !text.is_empty());
        [(self.line, self.value)]
            .into_iter()
            .chain(below)
            .filter(|(_, text)| !shown(text).is_empty() && !is_omission(text))
    }

    /// Those of its values that read `key=value` or `key: value`.
    pub fn pairs(&self) -> impl Iterator<Item = (Line<'a>, &'a str, &'a str)> {
        self.values().filter_map(|(line, text)| {
            let (key, value) = text.split_once(['=', ':']).filter(|(key, _)| !key.contains(' '))?;
            Some((line, key, value.trim()))
        })
    }

    pub fn has_omission(&self) -> bool {
        self.below.iter().any(|line| is_omission(line.text))
    }
}

pub fn split_key(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let end = text.bytes().take(LONGEST_KEY).position(|byte| byte == b':')?;
    let (key, value) = (&text[..end], &text[end + 1..]);
    let is_words = key.starts_with(char::is_uppercase)
        && key.chars().all(|c| c.is_ascii_alphabetic() || c == ' ' || c == '-');
    let is_key = is_words
        && (key.split(' ').count() <= 4 || key.contains("Number of Nodes"))
        && (key.contains(char::is_lowercase) || matches!(key, "IP" | "CIDR"));
    (is_key && value.chars().next().is_none_or(char::is_whitespace)).then(|| (key, value.trim()))
}

pub fn entries<'l, 'a>(lines: &'l [Line<'a>]) -> Vec<Entry<'l, 'a>> {
    let mut entries = Vec::new();
    let mut index = 0;
    while index < lines.len() {
        let Some(entry) = opening(&lines[index..]) else {
            index += 1;
            continue;
        };
        let rest = &lines[index + 1..];
        let length = (0..rest.len()).take_while(|&next| belongs(&entry, &rest[next..])).count();
        entries.push(Entry { below: &rest[..length], ..entry });
        index += 1 + length;
    }
    entries
}

fn opening<'l, 'a>(lines: &'l [Line<'a>]) -> Option<Entry<'l, 'a>> {
    let line = lines[0];
    let (text, next) = (line.text.trim(), lines.get(1).map_or("", |line| line.text.trim()));
    let entry = |key, value, is_heading| {
        Some(Entry { line, key, value: shown(value), below: &[], is_heading })
    };
    if let Some((key, value)) = split_key(text) {
        return entry(key, value, false);
    }
    if matches!(text, "Data" | "BinaryData") && next == "====" {
        return entry(text, "", false);
    }
    let name = text.strip_suffix(':').filter(|name| !name.contains(' '))?;
    entry(name, "", true).filter(|_| {
        matches!(split_key(next), Some(("Container ID" | "Image" | "State" | "Type", _)))
    })
}

fn belongs(entry: &Entry, lines: &[Line]) -> bool {
    let text = lines[0].text;
    let is_deeper = indentation(text) > indentation(entry.line.text);
    match (entry.key, opening(lines)) {
        (_, None) => true,
        ("Data", Some(next)) => is_deeper || !matches!(next.key, "BinaryData" | "Events" | "Name"),
        // A message's later lines start at the margin and may read like keys.
        ("Events", Some(next)) => {
            !matches!(next.key, "Name" | "Events") || events::Row::parse(text).is_some()
        }
        ("Environment", Some(next)) if next.key == "IP" => true,
        (key, Some(_)) => is_deeper && FREE_TEXT.contains(&key),
    }
}
