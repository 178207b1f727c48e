//! Makes text from the input safe to show. Everything that netopsy prints about an input passes
//! through here: secrets become `[redacted]`, and characters that steer a terminal are removed.

mod context;
mod secrets;

use std::borrow::Cow;

use serde_json::Value as Json;

pub use context::consecutive_lines;

pub const REDACTED: &str = "[redacted]";

/// One line, or one value. A line break in it becomes a space.
pub fn line(text: &str) -> String {
    let text = printable(text);
    let mut safe = String::with_capacity(text.len());
    let mut done = 0;
    for secret in secrets::find(&text) {
        safe.push_str(&text[done..secret.start]);
        safe.push_str(REDACTED);
        // In a suggested command, losing one quote would bring the rest of a value to life.
        let hidden = &text[secret.start..secret.end];
        if hidden.contains(['\'', '"']) {
            safe.extend(hidden.matches(['\'', '"', '\\']));
        }
        done = secret.end;
    }
    safe + &text[done..]
}

/// Text of several lines.
pub fn text(text: &str) -> String {
    consecutive_lines(text.split('\n')).join("\n")
}

/// Every string and key of a document. A value is judged with the key that names it.
pub fn json(document: &mut Json) {
    match document {
        Json::String(text) => *text = line(text),
        Json::Array(items) => items.iter_mut().for_each(json),
        Json::Object(object) => {
            let label = ["key", "name"].iter().find_map(|key| object.get(*key)?.as_str());
            let label = label.map(str::to_owned);
            let entries = std::mem::take(object).into_iter().map(|(key, mut value)| {
                let name = label.as_deref().filter(|_| key == "value").unwrap_or(&key);
                match &mut value {
                    Json::String(text) if secrets::is_setting(name, text) => {
                        REDACTED.clone_into(text);
                    }
                    other => json(other),
                }
                (line(&key), value)
            });
            *object = entries.collect();
        }
        _ => {}
    }
}

/// Controls, and characters that reorder or hide text.
fn is_unprintable(c: char) -> bool {
    (c.is_control() && c != '\t')
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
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
mod tests;
