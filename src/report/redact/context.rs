//! Secrets that only an earlier line gives away.

use super::{REDACTED, line, printable, secrets};

/// What the lines so far say about the next one.
#[derive(Clone, Copy)]
enum Expect<'a> {
    Anything,
    /// The body of a private key, up to its end marker.
    KeyBody,
    /// A bare value, as after kubeadm's "Using certificate key:".
    Value,
    /// The `value:` of an environment variable of this name.
    ValueOf(&'a str),
    /// Lines indented by more than this, as under a Secret's `stringData:`.
    Block(usize),
}

/// Redacts lines that follow each other in one file.
pub fn consecutive_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let lines: Vec<_> = lines.map(printable).collect();
    let mut expect = Expect::Anything;
    let mut safe = Vec::with_capacity(lines.len());
    for (place, text) in lines.iter().enumerate() {
        let content = text.trim();
        let indent = &text[..text.len() - text.trim_start().len()];
        let ends_key = lines.get(place + 1).is_some_and(|next| is_key_marker(next, "-----END"));
        let is_word = !content.is_empty() && !content.contains(' ');
        let entry = entry(content);
        let (hidden, goes_on) = match expect {
            Expect::KeyBody => (is_word, is_word),
            Expect::Block(depth) => (indent.len() > depth, indent.len() > depth),
            Expect::Value => (is_word && secrets::looks_random(content), false),
            Expect::ValueOf(name) => {
                let is_secret = |(key, value)| key == "value" && secrets::is_setting(name, value);
                (entry.is_some_and(is_secret), false)
            }
            Expect::Anything => (ends_key && is_word, false),
        };
        safe.push(match entry {
            _ if !hidden => line(text),
            Some((key, _)) if !is_word => format!("{indent}{}: {REDACTED}", line(key)),
            _ => format!("{indent}{REDACTED}"),
        });
        if !goes_on {
            expect = expectation(content, indent.len());
        }
    }
    safe
}

fn expectation(content: &str, indent: usize) -> Expect<'_> {
    if is_key_marker(content, "-----BEGIN") && !content.contains("-----END") {
        return Expect::KeyBody;
    }
    match entry(content) {
        Some(("name", name)) => Expect::ValueOf(name),
        Some(("stringData", "" | "{")) => Expect::Block(indent),
        Some((key, "|" | "|-" | ">" | ">-")) if secrets::names_secret(key) => Expect::Block(indent),
        Some((key, "")) if secrets::names_secret(&key.replace(' ', "-")) => Expect::Value,
        _ => Expect::Anything,
    }
}

fn is_key_marker(text: &str, marker: &str) -> bool {
    text.contains(marker) && text.contains("PRIVATE KEY")
}

/// The key and value of a line of YAML or indented JSON.
fn entry(content: &str) -> Option<(&str, &str)> {
    let (key, value) = content.split_once(':')?;
    let is_wrapping = |c| matches!(c, ' ' | '"' | '\'' | ',');
    Some((key.trim_start_matches("- ").trim_matches(is_wrapping), value.trim_matches(is_wrapping)))
}
