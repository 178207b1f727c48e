//! A copy of a line and its neighbours, taken while they are at hand. Most are replaced by a later
//! repeat, so a quote is only a spot until its block is let go, and then one cheap buffer.

use std::sync::Arc;

use super::normalise::colour_code_length;
use crate::facts::{Excerpt, Span};

/// Lines kept on either side.
pub const MARGIN: usize = 2;
const CITED_BYTES: usize = 400;
/// How much of a long line is shown before the match.
const LEAD_BYTES: usize = 80;
/// How far a cut moves to avoid falling inside a word.
const LONGEST_WORD: usize = 40;

#[derive(Debug, Clone, Copy)]
pub struct RawLine<'a> {
    pub number: u32,
    pub text: &'a [u8],
}

/// What a quote is about: the index of a line, and an offset in it.
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub index: usize,
    pub focus: usize,
}

#[derive(Debug)]
pub struct Quote {
    bytes: Vec<u8>,
    /// The number of each line, and where it ends in `bytes`.
    lines: [(u32, u16); 2 * MARGIN + 1],
    count: u8,
    cited: u8,
}

impl Quote {
    /// Of a long line, it takes the part around the focus.
    pub fn new(lines: &[RawLine], Spot { index, focus }: Spot) -> Self {
        let first = index.saturating_sub(MARGIN);
        let near = &lines[first..lines.len().min(index + MARGIN + 1)];
        let size = near.iter().map(|line| line.text.len().min(CITED_BYTES)).sum();
        let mut quote = Self {
            bytes: Vec::with_capacity(size),
            lines: Default::default(),
            count: near.len() as u8,
            cited: (index - first) as u8,
        };
        for (place, line) in near.iter().enumerate() {
            let focus = if first + place == index { focus } else { 0 };
            quote.bytes.extend_from_slice(window(line.text, focus));
            quote.lines[place] = (line.number, quote.bytes.len() as u16);
        }
        quote
    }

    pub fn line(&self) -> u32 {
        self.lines[usize::from(self.cited)].0
    }

    pub fn span(&self, path: &Arc<str>) -> Span {
        let mut start = 0;
        let lines: Vec<(u32, Box<str>)> = (self.lines[..self.count.into()].iter())
            .map(|&(number, end)| {
                let text = &self.bytes[std::mem::replace(&mut start, end.into())..end.into()];
                (number, printable(text).into())
            })
            .collect();
        let text = lines[usize::from(self.cited)].1.trim().into();
        Span { path: path.clone(), line: self.line(), text, around: Some(Arc::new(Excerpt(lines))) }
    }
}

fn window(line: &[u8], focus: usize) -> &[u8] {
    if line.len() <= CITED_BYTES {
        return line;
    }
    let start = focus.saturating_sub(LEAD_BYTES).min(line.len() - CITED_BYTES);
    let mut part = &line[start..start + CITED_BYTES];
    let is_blank = |byte: &u8| *byte == b' ';
    if start > 0 {
        let lead = part.iter().take(LONGEST_WORD).position(is_blank);
        part = &part[lead.unwrap_or(0)..];
    }
    if start + CITED_BYTES < line.len() {
        let tail = part.iter().rev().take(LONGEST_WORD).position(is_blank);
        part = &part[..part.len() - tail.unwrap_or(0)];
    }
    part
}

/// Without colour codes, control characters and the halves of characters that a cut left.
fn printable(raw: &[u8]) -> String {
    let text = String::from_utf8_lossy(raw);
    if raw.iter().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into_owned();
    }
    let mut pieces = text.trim_matches(char::REPLACEMENT_CHARACTER).split('\u{1b}');
    let first = pieces.next().into_iter();
    first
        .chain(pieces.map(|piece| &piece[colour_code_length(piece.as_bytes())..]))
        .flat_map(str::chars)
        .map(|c| if (c.is_control() && c != '\t') || c == '\u{a0}' { ' ' } else { c })
        .collect()
}
