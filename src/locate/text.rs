//! Cleans text of what terminals and syslog leave in it, and cuts it into lines.

use std::borrow::Cow;

use memchr::memmem;

use crate::parse::Line;

/// How the escape byte is spelled by the programs that a coloured line may pass through.
const ESCAPES: &[&str] =
    &["\x1b", "^[", "#033", "\\x1b", "\\033", "\\u001b", "\\e", "<ESC>", "\u{241b}", "\u{fffd}"];
/// Every coloured text holds one of these.
const RESETS: &[&str] = &["[0m", "[00m", "[39m", "[0;10m"];
const RESET_ENDS: &[&str] = &["0m", "9m"];

/// The text in the bytes, with every `\n` kept so that lines count as in the original. Plain
/// ASCII is borrowed.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = utf8(bytes);
    let holds = |text: &str, part: &str| memmem::find(text.as_bytes(), part.as_bytes()).is_some();
    let has_remains = RESET_ENDS.iter().any(|end| holds(&text, end))
        && RESETS.iter().any(|reset| holds(&text, reset));
    if has_remains || holds(&text, "\x1b") {
        text = without_colour(&text, has_remains).into();
    }
    if holds(&text, "#01") {
        text = text.replace("#011", "\t").replace("#012", " ").replace("#015", "").into();
    }
    if holds(&text, "\0") || (!text.is_ascii() && text.chars().any(|c| plain(c) != Some(c))) {
        text = text.chars().filter_map(plain).collect();
    }
    text
}

/// What a read that failed has left, less its last half line, which could be misread as a whole one.
pub fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memrchr(b'\n', bytes).map_or(0, |end| end + 1)]
}

/// Lines are numbered by `\n`. A lone `\r` starts a line too, but not a new number.
pub fn lines(text: &str) -> Vec<Line<'_>> {
    let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count();
    let (mut lines, mut start) = (Vec::with_capacity(breaks + 1), 0);
    let has_returns = memchr::memchr(b'\r', text.as_bytes()).is_some();
    let open_end = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    for (number, end) in
        (1..=u32::MAX).zip(memchr::memchr_iter(b'\n', text.as_bytes()).chain(open_end))
    {
        let text = &text[std::mem::replace(&mut start, end + 1)..end];
        if has_returns {
            lines.extend(text.trim_matches('\r').split('\r').map(|text| Line { number, text }));
        } else {
            lines.push(Line { number, text });
        }
    }
    lines
}

fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        match chunk.invalid() {
            [] => {}
            // Latin-1's non-breaking space.
            [0xa0] => text.push(' '),
            _ => text.push(char::REPLACEMENT_CHARACTER),
        }
    }
    text.into()
}

/// Odd spaces become spaces, and invisible characters go.
fn plain(c: char) -> Option<char> {
    match c {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '\0' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        _ => Some(c),
    }
}

fn without_colour(text: &str, has_remains: bool) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = memchr::memchr2(b'[', 0x1b, rest.as_bytes()) {
        clean.push_str(&rest[..at]);
        rest = &rest[at..];
        if rest.starts_with('\x1b') {
            rest = &rest[escape_length(rest)..];
            continue;
        }
        let escape = ESCAPES.iter().find(|escape| clean.ends_with(**escape));
        let length = control_length(rest);
        // `[5m]` is a duration.
        let is_bare_colour = || {
            has_remains
                && rest[..length].ends_with('m')
                && (length > 2 || !rest[length..].starts_with(char::is_alphabetic))
                && (RESETS.contains(&&rest[..length]) || !rest[length..].starts_with([']', 's']))
        };
        if length > 0 && (escape.is_some() || is_bare_colour()) {
            clean.truncate(clean.len() - escape.map_or(0, |escape| escape.len()));
            rest = &rest[length..];
        } else {
            clean.push('[');
            rest = &rest[1..];
        }
    }
    clean + rest
}

/// The length of the sequence that an escape byte opens.
fn escape_length(text: &str) -> usize {
    match text.as_bytes()[1..] {
        [b'[', ..] => 1 + control_length(&text[1..]),
        // A window title, which shells write before each prompt.
        [b']', ref title @ ..] => {
            let end = title.iter().take(512).position(|byte| matches!(byte, 7 | 0x1b | b'\n'));
            2 + end.map_or(0, |end| end + usize::from(title[end] == 7))
        }
        [b'(' | b')', b'0'..=b'Z', ..] => 3,
        [b'=' | b'>' | b'\\', ..] => 2,
        _ => 1,
    }
}

/// The length of a control sequence such as `[1;31m`, or 0.
fn control_length(text: &str) -> usize {
    let is_parameter = |byte: &u8| matches!(byte, b'0'..=b'9' | b';' | b'?');
    let end = 1 + text.bytes().skip(1).take(40).take_while(is_parameter).count();
    if text.as_bytes().get(end).is_some_and(u8::is_ascii_alphabetic) { end + 1 } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_text_is_borrowed() {
        assert!(matches!(decode(b"rate(x[5m]) [main]\r\n"), Cow::Borrowed(_)));
    }

    #[test]
    fn marks_odd_spaces_and_invalid_bytes_leave_the_words_whole() {
        assert_eq!(decode(b"\xef\xbb\xbfa\xc2\xa0b\xa0c \xff d#011e"), "a b c \u{fffd} d\te");
    }

    #[test]
    fn colour_goes_in_every_spelling() {
        for escape in ["\x1b", "^[", "#033", "\\u001b", ""] {
            let coloured = format!("{escape}[1;31mfailed{escape}[0m [main] x[5m] [20ms]");
            assert_eq!(decode(coloured.as_bytes()), "failed [main] x[5m] [20ms]");
        }
        assert_eq!(decode(b"\x1b]0;ops@oak: ~\x07\x1b[?2004hops@oak:~$ ls"), "ops@oak:~$ ls");
    }

    #[test]
    fn only_line_feeds_are_counted() {
        let found: Vec<_> = lines("a\r\nb\rc\r\r\nd").iter().map(|l| (l.number, l.text)).collect();
        assert_eq!(found, [(1, "a"), (2, "b"), (2, "c"), (3, "d")]);
    }
}
