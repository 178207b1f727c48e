//! Finds credentials in text. `forms.yaml` is all that netopsy knows about them.

mod awk;
mod runs;
mod scan;
mod table;

use std::ops::Range;

pub use awk::awk_program;
pub use scan::{Scanner, merge};
use table::MARKS;

pub const REDACTED: &str = "[redacted]";

/// Loads the table, and compiles the patterns that are tried on any line.
pub fn prepare() {
    find("ready=\"10.0.0.1:443\" https://api/healthz?timeout=32s");
}

/// The secrets in a text that stands alone.
pub fn find(text: &str) -> Vec<Range<usize>> {
    // No form fits a short plain word, which is what most of a report's strings are.
    if text.len() < 20 && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') {
        return Vec::new();
    }
    if !text.contains('\n') {
        return Scanner::default().secrets(text);
    }
    // It will be shown as one line, in which further names may stand beside their values.
    let mut found = Scanner::default().secrets(&text.replace('\n', " "));
    let (mut scanner, mut start) = (Scanner::default(), 0);
    for line in text.split('\n') {
        found.extend(
            scanner.secrets(line).into_iter().map(|own| start + own.start..start + own.end),
        );
        start += line.len() + 1;
    }
    merge(&mut found);
    found
}

/// The text with each of these parts, which are in order, replaced.
pub fn replace(text: &str, secrets: &[Range<usize>]) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut done = 0;
    for secret in secrets {
        safe.push_str(&text[done..secret.start]);
        safe.push_str(REDACTED);
        // In a suggested command, losing one quote would bring the rest of a value to life.
        let hidden = &text[secret.clone()];
        if hidden.contains(['\'', '"']) {
            safe.extend(hidden.matches(['\'', '"', '\\']));
        }
        done = secret.end;
    }
    safe + &text[done..]
}

/// Whether a value that is known to be assigned to this name is a secret.
pub fn is_setting(name: &str, value: &str) -> bool {
    let name = name.as_bytes();
    let own = name.rsplit(|byte| !scan::is_name_byte(byte)).next().unwrap_or(name);
    scan::class_of(own).is_some_and(|class| {
        let [open, close] = MARKS.map(str::as_bytes);
        !scan::is_spared(&[name, b"=", open, value.as_bytes(), close].concat(), Some(class))
    })
}

pub fn is_telling_name(name: &[u8]) -> bool {
    scan::class_of(name).is_some()
}

/// A setting's value, for a fact that will hold it apart from the name that gives it away.
pub fn without_secret(name: &str, value: &str) -> String {
    match is_setting(name, value) {
        true => REDACTED.to_owned(),
        // A URL's password may hold whatever divides the rest of it.
        false if value.contains('@') => replace(value, &find(value)),
        false => value.to_owned(),
    }
}

/// The words of a command, each without its secrets.
pub fn without_secrets<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let words: Vec<&str> = words.into_iter().collect();
    let all = find(&words.join(" "));
    let (mut secrets, mut start) = (all.as_slice(), 0);
    let each = words.iter().map(|word| {
        let end = start + word.len();
        secrets = &secrets[secrets.partition_point(|own| own.end <= start)..];
        let inside = secrets.iter().take_while(|own| own.start < end);
        let inside: Vec<_> =
            inside.map(|own| own.start.max(start) - start..own.end.min(end) - start).collect();
        start = end + 1;
        // The shell's quotes are gone, so a value with blanks is all one secret.
        match inside.first() {
            Some(first) if first.start == 0 => REDACTED.to_owned(),
            _ => replace(word, &inside),
        }
    });
    each.collect()
}

/// A text that was made from a line, without any part of that line's secrets.
pub fn without_those_of(line: &str, secrets: &[Range<usize>], made: &str) -> String {
    let words = secrets.iter().flat_map(|secret| line[secret.clone()].split(['/', ' ']));
    let telling = words.filter(|word| word.len() > 3);
    telling.fold(made.to_owned(), |made, word| made.replace(word, REDACTED))
}

/// Where to cut off the start of a line, at `at` or just after, so that no secret is left without
/// what gives it away.
pub fn safe_cut(line: &[u8], at: usize) -> usize {
    let first = at.saturating_sub(scan::SURROUNDINGS);
    let near = &line[first..line.len().min(at + 2 * scan::SURROUNDINGS)];
    let near: String =
        near.iter().map(|byte| if byte.is_ascii() { char::from(*byte) } else { '?' }).collect();
    let at = at - first;
    let is_orphaned = |secret: &Range<usize>| {
        secret.end > at && !find(&near[at..]).iter().any(|own| own.start + at == secret.start)
    };
    first + find(&near).into_iter().rfind(is_orphaned).map_or(at, |secret| secret.end)
}

pub fn ends_key(line: &str) -> bool {
    line.contains("--") && table::TABLE.key_end.is_in(line.as_bytes())
}

pub fn is_private_file(path: &str) -> bool {
    table::TABLE.private_files.iter().any(|ending| path.ends_with(ending))
}

/// Where the first name for a password ends.
pub fn after_password_name(line: &str) -> Option<usize> {
    let mut names = line.as_bytes().split(|byte| !scan::is_name_byte(byte));
    let name =
        names.find(|name| scan::class_of(name).is_some_and(|own| own.class == "password"))?;
    Some(name.as_ptr_range().end.addr() - line.as_ptr().addr())
}

#[cfg(test)]
mod tests;
