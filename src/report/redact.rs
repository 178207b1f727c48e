//! Makes text from the input safe to show. Everything that netopsy prints about an input passes
//! through here: secrets become `[redacted]`, and characters that steer a terminal are removed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};
use serde_json::Value as Json;

use crate::facts::{Span, Value};
use crate::parse::log::carried;
use crate::secrets;
pub use crate::secrets::REDACTED;

/// In bytes. A line that is only context is cut at a blank before this.
const LONGEST_NEIGHBOUR: usize = 200;
const SHORTEST_SOUGHT: usize = 6;

/// One line, or one value. A line break in it becomes a space.
pub fn line(text: &str) -> String {
    let (plain, secrets) = joined(text, " ");
    secrets::replace(&plain, &secrets)
}

/// With its secrets, which are sought while it still has its lines.
fn joined<'t>(text: &'t str, line_break: &str) -> (Cow<'t, str>, Vec<Range<usize>>) {
    let lines = match text.contains('\n') {
        true => text.split('\n').map(printable).collect::<Vec<_>>().join("\n").into(),
        false => printable(text),
    };
    let secrets = secrets::find(&lines);
    (if lines.contains('\n') { lines.replace('\n', line_break).into() } else { lines }, secrets)
}

/// The value of a fact's field, judged with the names that it stands under. `None` if it is unknown.
pub fn value(field: &str, value: &Value) -> Option<String> {
    let text = match value {
        Value::Unknown => return None,
        Value::Map(map) => {
            let each =
                map.iter().map(|(key, own)| format!("{key}={}", secrets::without_secret(key, own)));
            each.collect::<Vec<_>>().join(",")
        }
        Value::List(items) => {
            let items: Vec<_> = items.iter().map(Value::to_string).collect();
            secrets::without_secrets(items.iter().map(String::as_str)).join(" ")
        }
        other => secrets::without_secret(field, &other.to_string()),
    };
    Some(line(&text))
}

/// Text of several lines.
pub fn text(text: &str) -> String {
    consecutive_lines(text.split('\n')).collect::<Vec<_>>().join("\n")
}

/// Reads lines that follow each other. In a log, a name and its value may each stand behind a header.
#[derive(Default)]
pub struct Scanner(secrets::Scanner);

impl Scanner {
    pub fn secrets(&mut self, line: &str) -> Vec<Range<usize>> {
        let Range { start, end } = carried(line);
        let found = self.0.secrets(&line[start..end]).into_iter();
        let mut found: Vec<_> = found.map(|own| start + own.start..start + own.end).collect();
        if end < line.len() {
            found.extend(secrets::find(line));
            secrets::merge(&mut found);
        }
        found
    }
}

pub fn consecutive_lines<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let mut scanner = Scanner::default();
    lines.map(printable).map(move |line| secrets::replace(&line, &scanner.secrets(&line)))
}

/// A cited line, with the secrets that it or the lines before it give away.
pub struct Cited<'a> {
    text: Cow<'a, str>,
    secrets: Vec<Range<usize>>,
    needs_context: bool,
}

impl<'a> Cited<'a> {
    pub fn new(span: &'a Span) -> Self {
        let text = printable(&span.text);
        let alone = Self { secrets: secrets::find(&text), text, needs_context: false };
        let lines = span.lines_around();
        let lines = &lines[..lines.partition_point(|(number, _)| *number <= span.line)];
        let mut scanner = Scanner::default();
        let scanned = lines
            .iter()
            .map(|(_, text)| printable(text))
            .map(|text| (scanner.secrets(&text), text));
        match scanned.fold(None, |_, last| Some(last)) {
            Some((secrets, text)) if !secrets.is_empty() && secrets != secrets::find(&text) => {
                Self { text: text.into_owned().into(), secrets, needs_context: true }
            }
            _ => alone,
        }
    }

    /// For `json` to finish: it seeks in other strings too what this line shows by itself.
    pub fn text(&self) -> String {
        match self.needs_context {
            true => secrets::replace(&self.text, &self.secrets).trim().to_owned(),
            false => self.text.to_string(),
        }
    }

    /// For a field that was cut from the line, perhaps without what gives its secret away.
    pub fn part(&self, part: &str) -> String {
        secrets::without_those_of(&self.text, &self.secrets, part)
    }
}

/// The other lines of a span's excerpt, with their numbers. They prove nothing, so less is shown.
pub fn neighbours(span: &Span) -> Vec<(u32, String)> {
    let lines = span.lines_around();
    let safe = consecutive_lines(lines.iter().map(|(_, text)| &**text));
    let numbered = lines.iter().map(|(number, _)| *number).zip(safe);
    let indent = |text: &str| text.len() - text.trim_start().len();
    let depth =
        lines.iter().find(|(number, _)| *number == span.line).map_or(0, |own| indent(&own.1));
    let key_end =
        lines.iter().find(|(number, text)| *number < span.line && secrets::ends_key(text));
    let numbered = numbered.filter(|(number, _)| key_end.is_none_or(|(end, _)| number >= end));
    // Nothing tells whether a value or a block that opens the excerpt is a secret.
    let is_bare_value = |(number, text): &(u32, String)| {
        let is_nested = indent(text) > depth;
        let text = text.trim().trim_start_matches("- ").trim_start_matches('"');
        let is_bare = text.starts_with("value") || !(text.contains(' ') || text.ends_with(':'));
        *number < span.line && *number > 1 && (is_bare || is_nested)
    };
    let others = numbered.skip_while(is_bare_value).filter(|(number, _)| *number != span.line);
    others.map(|(number, text)| (number, abridged(text))).collect()
}

/// Without its end if that is far, or follows a password's name in a way that no form knows.
fn abridged(text: String) -> String {
    let after_name = secrets::after_password_name(&text).filter(|end| {
        let rest = &text[*end..];
        !rest.contains(REDACTED) && rest.contains(char::is_alphanumeric)
    });
    let at_blank = (text.len() > LONGEST_NEIGHBOUR).then(|| {
        text[..text.floor_char_boundary(LONGEST_NEIGHBOUR)].rfind([' ', ',']).unwrap_or(0)
    });
    match after_name.into_iter().chain(at_blank).min() {
        Some(end) => format!("{} …", &text[..end]),
        None => text,
    }
}

/// Every string and key of a document. A value is judged with the key that names it, and a secret
/// that one string gives away is hidden in the others too: a rule may have cut it out of its line.
pub fn json(document: &mut Json) {
    with_line_breaks(document, " ");
}

/// Like `json`, for an object that is shown whole. Its texts keep their lines, and the items of a list
/// are judged with each other and with the list's name.
pub fn manifest(document: &mut Json) {
    redact_lists(document, "");
    with_line_breaks(document, "\n");
}

fn redact_lists(document: &mut Json, name: &str) {
    match document {
        Json::Array(items) if items.iter().all(Json::is_string) => {
            let words = secrets::without_secrets(items.iter().filter_map(Json::as_str));
            *items = words.iter().map(|word| secrets::without_secret(name, word).into()).collect();
        }
        Json::Array(items) => items.iter_mut().for_each(|item| redact_lists(item, name)),
        Json::Object(object) => object.iter_mut().for_each(|(key, own)| redact_lists(own, key)),
        Json::Number(number) if secrets::is_setting(name, &number.to_string()) => {
            *document = REDACTED.into()
        }
        _ => {}
    }
}

fn with_line_breaks(document: &mut Json, line_break: &str) {
    in_parts(document, line_break, |document, change| {
        change(document);
        document
    });
}

/// Like `json`, for a document that is never one tree. `rewrite` passes each part through a change.
pub fn in_parts<T>(
    document: T,
    line_break: &str,
    rewrite: impl Fn(T, &mut dyn FnMut(&mut Json)) -> T,
) -> T {
    let mut found = BTreeSet::new();
    let document = rewrite(document, &mut |part| redact_strings(part, line_break, &mut found));
    match known(found) {
        Some(known) => rewrite(document, &mut |part| hide_known(part, &known)),
        None => document,
    }
}

/// A search for those of these secrets that can mean nothing else.
fn known(mut found: BTreeSet<String>) -> Option<AhoCorasick> {
    // A password may be a word, such as `postgres`, that means something else elsewhere.
    found.retain(|secret| {
        let is_random = |c: char| c.is_ascii_digit() || c.is_ascii_uppercase();
        secret.len() >= SHORTEST_SOUGHT
            && secret.chars().skip(1).any(is_random)
            && secret.contains(char::is_alphabetic)
            && !secret.contains(['\'', '"', '\\'])
    });
    let search =
        |all| AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(all).ok();
    Some(found).filter(|own| !own.is_empty()).and_then(search)
}

fn redact_strings(document: &mut Json, line_break: &str, found: &mut BTreeSet<String>) {
    match document {
        Json::String(text) => {
            let (plain, secrets) = joined(text, line_break);
            found.extend(secrets.iter().map(|secret| plain[secret.clone()].to_owned()));
            *text = secrets::replace(&plain, &secrets);
        }
        Json::Array(items) => {
            items.iter_mut().for_each(|item| redact_strings(item, line_break, found))
        }
        Json::Object(object) => {
            let label = ["key", "name"].iter().find_map(|key| object.get(*key)?.as_str());
            let label = label.map(str::to_owned);
            let entries = std::mem::take(object).into_iter().map(|(key, mut value)| {
                let name = label.as_deref().filter(|_| key == "value").unwrap_or(&key);
                match &mut value {
                    Json::String(text) if secrets::is_setting(name, text) => {
                        found.insert(std::mem::replace(text, REDACTED.to_owned()));
                    }
                    other => redact_strings(other, line_break, found),
                }
                (line(&key), value)
            });
            *object = entries.collect();
        }
        _ => {}
    }
}

fn hide_known(document: &mut Json, known: &AhoCorasick) {
    match document {
        Json::String(text) => {
            let secrets: Vec<_> = known.find_iter(text.as_str()).map(|own| own.range()).collect();
            *text = secrets::replace(text, &secrets);
        }
        Json::Array(items) => items.iter_mut().for_each(|item| hide_known(item, known)),
        Json::Object(object) => object.values_mut().for_each(|value| hide_known(value, known)),
        _ => {}
    }
}

/// Controls, and characters that reorder or hide text.
fn is_unprintable(c: char) -> bool {
    (c.is_control() && c != '\t')
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

pub fn printable(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(is_unprintable) {
        return text.into();
    }
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '\u{1b}' => rest = after_control_sequence(rest),
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => kept.push(' '),
            c if is_unprintable(c) => {}
            c => kept.push(c),
        }
    }
    kept.into()
}

/// What follows a colour or cursor code whose escape character was just read.
fn after_control_sequence(text: &str) -> &str {
    let parameters = text.strip_prefix('[');
    let end = parameters.map(|rest| rest.trim_start_matches(|c| matches!(c, '0'..='?')));
    end.and_then(|rest| rest.strip_prefix(|c: char| c.is_ascii_alphabetic())).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::json;

    use super::*;
    use crate::facts::Excerpt;

    /// Cites one of these lines, which are numbered from 11.
    fn span(lines: &[&str], cited: usize) -> Span {
        let numbered = (11..).zip(lines).map(|(at, text)| (at, *text));
        let excerpt = Excerpt::new(numbered, [].into());
        let (line, text) = (excerpt.lines()[cited].0, lines[cited].trim().into());
        Span { path: "paste".into(), line, text, around: Some(Arc::new(excerpt)) }
    }

    #[test]
    fn terminal_codes_and_bidi_overrides_are_removed_and_hide_no_secret() {
        assert_eq!(line("\u{1b}[31mred\u{1b}[0m\u{7}\u{9b} \u{202e}txt\nnext"), "red txt next");
        assert_eq!(line("k3x9ab.q8w7e6r5\u{1b}[1mt4y3\u{200b}u2i1"), REDACTED);
    }

    #[test]
    fn a_cited_line_is_judged_with_the_line_before_it() {
        let lines = ["- name: DB_PASSWORD", "  value: \"swordfish\""];
        assert_eq!(Cited::new(&span(&lines, 1)).text(), "value: \"[redacted]\"");
    }

    #[test]
    fn less_is_shown_of_lines_that_are_only_context() {
        let long = "word ".repeat(60);
        let lines = ["  value: swordfish", "my password, sadly, is marlin", "failed", &long];
        let shown = neighbours(&span(&lines, 2));
        assert_eq!(shown, [(12, "my password …".to_owned()), (14, "word ".repeat(40) + "…")]);
    }

    #[test]
    fn json_values_are_judged_with_their_keys() {
        let mut fact =
            json!({"env": {"API_TOKEN": "abc", "MODE": "abc"}, "key": "password", "value": "x1"});
        json(&mut fact);
        let safe = json!({"env": {"API_TOKEN": REDACTED, "MODE": "abc"}, "key": "password", "value": REDACTED});
        assert_eq!(fact, safe);
    }

    #[test]
    fn a_secret_that_a_rule_cut_out_of_its_line_is_hidden_too() {
        let mut finding =
            json!(["It dials sw0rdfish as postgres", "password=sw0rdfish pwd=postgres"]);
        json(&mut finding);
        assert_eq!(finding[0], "It dials [redacted] as postgres");
    }
}
