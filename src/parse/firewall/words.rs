//! Splits a rule into words, and steps through them.

use nom::branch::alt;
use nom::bytes::complete::{take, take_till1};
use nom::character::complete::multispace0;
use nom::multi::many0;
use nom::sequence::preceded;

use crate::parse::grammar::{Grammar, quoted};

/// The next word. Quotes stay on their word, and a mark of punctuation is a word of its own.
pub fn word<'a>(is_mark: impl Fn(char) -> bool) -> impl Grammar<'a, &'a str> {
    let bare = take_till1(move |c: char| matches!(c, ' ' | '\t' | '\r' | '\n') || is_mark(c));
    preceded(multispace0, alt((quoted, bare, take(1_usize))))
}

/// Splits at blanks outside double quotes.
pub fn split(text: &str) -> Vec<&str> {
    many0(word(|_| false)).read(text).unwrap_or_default()
}

pub fn unquoted(word: &str) -> &str {
    word.trim_matches('"')
}

/// The first word and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    // Whatever is not plain ASCII takes the slower way.
    let plain = text.bytes().position(|byte| !byte.is_ascii_graphic()).unwrap_or(text.len());
    let end = text[plain..].find(char::is_whitespace).map_or(text.len(), |at| plain + at);
    (&text[..end], text[end..].trim_start())
}

#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a [&'a str]);

impl<'a> Words<'a> {
    /// Empty at the end.
    pub fn peek(&self) -> &'a str {
        self.0.first().copied().unwrap_or_default()
    }

    /// Empty at the end.
    pub fn take(&mut self) -> &'a str {
        self.0.split_off_first().copied().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Steps over a word if it comes next.
    pub fn eat(&mut self, word: &str) -> bool {
        self.eat_all(&[word])
    }

    pub fn eat_all(&mut self, words: &[&str]) -> bool {
        let follows = self.0.starts_with(words);
        if follows {
            self.0 = &self.0[words.len()..];
        }
        follows
    }

    /// The word after the first of these names, wherever it stands.
    pub fn value_of(&self, names: &[&str]) -> Option<&'a str> {
        self.0.windows(2).find(|pair| names.contains(&pair[0])).map(|pair| pair[1])
    }

    /// The words taken since `earlier`.
    pub fn since(&self, earlier: Self) -> String {
        earlier.0[..earlier.0.len() - self.0.len()].join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hold_blanks_and_punctuation() {
        assert_eq!(
            many0(word(|c| "{},".contains(c))).read(r#"a {1,2} "x, \"é\" y" "cut\"#).unwrap(),
            ["a", "{", "1", ",", "2", "}", r#""x, \"é\" y""#, r#""cut\"#]
        );
    }
}
