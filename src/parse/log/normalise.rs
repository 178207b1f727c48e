//! Brings a line into the one form that patterns are written for, however often it was quoted on
//! its way: `err=\"dial \\\"a\\\"\u003e  b\"` becomes `err="dial "a"> b"`.

use super::lanes::{Lanes, first_pair};

const ESCAPE: char = '\u{1b}';
/// A colour code's parameters are short; anything longer is text.
const LONGEST_COLOUR_CODE: usize = 24;

/// Normalised text that remembers where its bytes came from. It is reused from line to line.
#[derive(Debug, Default)]
pub struct Normalised {
    text: Vec<u8>,
    /// Pairs of offsets, here and in the raw text, after each place where the two differ.
    shifts: Vec<(usize, usize)>,
}

impl Normalised {
    pub fn of(raw: &[u8]) -> Self {
        let mut normalised = Self::default();
        normalised.set(raw);
        normalised
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn set(&mut self, raw: &[u8]) {
        self.text.clear();
        self.shifts.clear();
        let mut at = 0;
        while at < raw.len() {
            let plain = self.plain_length(&raw[at..]);
            self.text.extend_from_slice(&raw[at..at + plain]);
            at += plain;
            if at < raw.len() {
                at += self.push_special(&raw[at..]);
                match self.shifts.last_mut() {
                    Some(last) if last.0 == self.text.len() => last.1 = at,
                    _ => self.shifts.push((self.text.len(), at)),
                }
            }
        }
        self.text.pop_if(|last| *last == b' ');
    }

    pub fn raw_offset(&self, offset: usize) -> usize {
        let before = &self.shifts[..self.shifts.partition_point(|(here, _)| *here <= offset)];
        before.last().map_or(offset, |(here, raw)| raw + (offset - here))
    }

    fn plain_length(&self, raw: &[u8]) -> usize {
        if self.after_blank() && raw.starts_with(b" ") {
            return 0;
        }
        let opens_special =
            |byte: Lanes| byte.below(b' ') | byte.is(b'\\') | byte.is(b'#') | byte.is(0xc2);
        let found =
            first_pair(raw, |byte, next| opens_special(byte) | (byte.is(b' ') & next.is(b' ')));
        // Of two blanks, the first stays.
        found.map_or(raw.len(), |at| at + usize::from(raw[at] == b' '))
    }

    fn after_blank(&self) -> bool {
        self.text.last().is_none_or(|last| *last == b' ')
    }

    /// Appends what the start of `raw` stands for, and says how many bytes that took.
    fn push_special(&mut self, raw: &[u8]) -> usize {
        let Some((meant, length)) = decode(raw) else {
            // A run of backslashes goes at once, or each would count the rest again.
            let length = raw.iter().take_while(|byte| **byte == b'\\').count().max(1);
            self.text.extend_from_slice(&raw[..length]);
            return length;
        };
        if meant == ESCAPE {
            return length + colour_code_length(&raw[length..]);
        }
        if meant > ' ' && meant != '\u{a0}' {
            self.text.extend_from_slice(meant.encode_utf8(&mut [0; 4]).as_bytes());
        } else if !self.after_blank() {
            self.text.push(b' ');
        }
        length
    }
}

/// The character that an escape, a control byte or a blank stands for, and its length.
fn decode(raw: &[u8]) -> Option<(char, usize)> {
    match raw {
        [b' ', ..] => Some((' ', raw.iter().take_while(|byte| **byte == b' ').count())),
        [byte @ ..b' ', ..] => Some((char::from(*byte), 1)),
        [0xc2, 0xa0, ..] => Some((' ', 2)),
        // rsyslog writes control characters in octal.
        [b'#', b'0', b'1', b'1' | b'2' | b'5', ..] => Some((' ', 4)),
        [b'#', b'0', b'3', b'3', b'[', ..] => Some((ESCAPE, 4)),
        [b'\\', ..] => {
            let depth = raw.iter().take_while(|byte| **byte == b'\\').count();
            let (meant, length) = match &raw[depth..] {
                [byte @ (b'"' | b'\'' | b'/'), ..] => (char::from(*byte), 1),
                [b'n' | b'r' | b't', ..] => (' ', 1),
                [b'x', b'1', b'b', ..] => (ESCAPE, 3),
                [b'u', code @ ..] => {
                    let hex =
                        |number, digit: &u8| Some(number * 16 + char::from(*digit).to_digit(16)?);
                    (char::from_u32(code.get(..4)?.iter().try_fold(0, hex)?)?, 5)
                }
                _ => return None,
            };
            Some((meant, depth + length))
        }
        _ => None,
    }
}

/// The length of `[1;31m` at the start of what follows an escape character, or 0.
pub fn colour_code_length(after_escape: &[u8]) -> usize {
    let Some(code) = after_escape.strip_prefix(b"[") else { return 0 };
    let is_parameter = |byte: &&u8| byte.is_ascii_digit() || matches!(byte, b';' | b'?');
    let parameters = code.iter().take(LONGEST_COLOUR_CODE).take_while(is_parameter).count();
    if code.get(parameters).is_some_and(u8::is_ascii_alphabetic) { parameters + 2 } else { 0 }
}

/// Whether normalising could reveal a literal that the raw bytes do not show. Escaped quotes cannot,
/// since no literal holds one.
pub fn may_hide_literals(raw: &[u8]) -> bool {
    let hides = |byte: Lanes, next: Lanes| {
        byte.below(b' ')
            | byte.is(0xc2)
            | (byte.is(b' ') & next.is(b' '))
            | (byte.is(b'#') & next.is(b'0'))
            | (byte.is(b'\\') & !next.is(b'"') & !next.is(b'\\'))
    };
    first_pair(raw, hides).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normalised(raw: &str) -> String {
        String::from_utf8(Normalised::of(raw.as_bytes()).text().to_vec()).unwrap()
    }

    #[test]
    fn undoes_quoting_of_any_depth() {
        assert_eq!(
            normalised(r#"err=\"dial \\\"a\\\\\\\" \u003cnil\\u003e\""#),
            r#"err="dial "a" <nil>""#
        );
    }

    #[test]
    fn makes_every_kind_of_blank_one_space() {
        assert_eq!(normalised("  a \t b\u{a0}c#011d#012 e\\n\\tf\r"), "a b c d e f");
    }

    #[test]
    fn removes_colour_codes_however_written() {
        assert_eq!(normalised("\x1b[1;31mERRO\x1b[0m #033[36ma\\u001b[0m \\x1b[Kb"), "ERRO a b");
    }

    #[test]
    fn keeps_what_only_looks_like_an_escape() {
        let text = r"issue #42 costs 3£, matches (\\.[a-z]) and \u12 \";
        assert_eq!(normalised(text), text);
    }

    #[test]
    fn maps_offsets_back_to_the_raw_text() {
        let raw = br#"  a   \\\"b\u003e needle"#;
        let normalised = Normalised::of(raw);
        let at = normalised.text().len() - "needle".len();
        assert_eq!(&raw[normalised.raw_offset(at)..], b"needle");
    }
}
