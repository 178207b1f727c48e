//! A copy of a line and its neighbours, taken while they are at hand. Most are replaced by a later
//! repeat, so a quote is only a spot until its block is let go, and then one cheap buffer.

use std::borrow::Cow;
use std::sync::Arc;

use arcstr::ArcStr;

use super::frame::Severity;
use super::normalise::colour_code_length;
use super::statement;
use crate::facts::{Excerpt, Span};
use crate::secrets::safe_cut;

/// Lines kept on either side.
pub const MARGIN: usize = 2;
/// Of a neighbour, and of a cited line that needs no more.
const SHORT_BYTES: usize = 400;
/// An error's reason stands at its end, so a cited line runs on this far to reach that.
const CITED_BYTES: usize = 2000;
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
    /// Both ends of the cited line, if it is not quoted whole.
    ends: Option<Box<[u8]>>,
}

impl Quote {
    /// Of a long line, it takes the part around the focus.
    pub fn new(lines: &[RawLine], Spot { index, focus }: Spot) -> Self {
        let first = index.saturating_sub(MARGIN);
        let near = &lines[first..lines.len().min(index + MARGIN + 1)];
        let size = near.iter().map(|line| line.text.len().min(SHORT_BYTES)).sum();
        let mut quote = Self {
            bytes: Vec::with_capacity(size),
            lines: Default::default(),
            count: near.len() as u8,
            cited: (index - first) as u8,
            ends: None,
        };
        for (place, line) in near.iter().enumerate() {
            let is_cited = first + place == index;
            let part = match is_cited {
                true => window(line.text, focus, CITED_BYTES),
                false => window(line.text, 0, SHORT_BYTES),
            };
            if is_cited && part.len() < line.text.len() {
                quote.ends = Some(both_ends(line.text));
            }
            quote.bytes.extend_from_slice(part);
            quote.lines[place] = (line.number, quote.bytes.len() as u16);
        }
        quote
    }

    pub fn line(&self) -> u32 {
        self.lines[usize::from(self.cited)].0
    }

    fn quoted(&self) -> impl Iterator<Item = (u32, &[u8])> {
        let mut start = 0;
        self.lines[..self.count.into()].iter().map(move |&(number, end)| {
            (number, &self.bytes[std::mem::replace(&mut start, end.into())..end.into()])
        })
    }

    /// What the cited line says, and how grave it is.
    pub fn statement(&self) -> (String, Option<Severity>) {
        let lines: Vec<&[u8]> =
            self.quoted().skip(self.cited.into()).map(|(_, text)| text).collect();
        statement::of(self.ends.as_deref().unwrap_or(lines[0]), &lines[1..])
    }

    pub fn span(&self, path: &ArcStr) -> Span {
        let lines: Vec<_> = self.quoted().map(|(number, text)| (number, printable(text))).collect();
        let text = lines[usize::from(self.cited)].1.trim().into();
        Span {
            path: path.clone(),
            line: self.line(),
            text,
            around: Some(Arc::new(Excerpt::new(
                lines.iter().map(|(number, text)| (*number, &**text)),
                [].into(),
            ))),
        }
    }
}

fn both_ends(line: &[u8]) -> Box<[u8]> {
    if line.len() <= 2 * CITED_BYTES {
        return line.into();
    }
    let tail = &line[line.len() - CITED_BYTES..];
    let blank = tail.iter().position(|byte| *byte == b' ').unwrap_or(0);
    let start = safe_cut(line, line.len() - tail.len() + blank);
    [window(line, 0, CITED_BYTES), " …".as_bytes(), &line[start..]].concat().into()
}

fn window(line: &[u8], focus: usize, most: usize) -> &[u8] {
    if line.len() <= SHORT_BYTES {
        return line;
    }
    let start = focus.saturating_sub(LEAD_BYTES).min(line.len() - SHORT_BYTES);
    let end = line.len().min(start + most);
    let mut part = &line[start..end];
    let is_blank = |byte: &u8| *byte == b' ';
    if start > 0 {
        let lead = part.iter().take(LONGEST_WORD).position(is_blank);
        part = &line[safe_cut(line, start + lead.unwrap_or(0)).min(end)..end];
    }
    if end < line.len() {
        let tail = part.iter().rev().take(LONGEST_WORD).position(is_blank);
        part = &part[..part.len() - tail.unwrap_or(0)];
    }
    part
}

/// Without colour codes, control characters and the halves of characters that a cut left.
fn printable(raw: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(raw);
    if raw.iter().all(|byte| matches!(byte, b' '..=b'~')) {
        return text;
    }
    let mut pieces = text.trim_matches(char::REPLACEMENT_CHARACTER).split('\u{1b}');
    let first = pieces.next().into_iter();
    first
        .chain(pieces.map(|piece| &piece[colour_code_length(piece.as_bytes())..]))
        .flat_map(str::chars)
        .map(|c| if (c.is_control() && c != '\t') || c == '\u{a0}' { ' ' } else { c })
        .collect()
}
