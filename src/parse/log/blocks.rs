//! Cuts a stream into blocks of whole lines that can be sifted apart.
//!
//! Each block repeats the lines just before and after its own, so that a quote at its edge has its
//! neighbours. A line that the container runtime split stays in one block.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use memchr::{memchr_iter, memrchr};
use smallvec::SmallVec;

use super::frame::unwrap;
use super::patterns::{Patterns, Repeats};
use super::prefilter::Hit;
use super::quote::{MARGIN, Quote, RawLine, Spot};
use super::sift::{Run, Sifted, Sifter};
use crate::facts::Scope;

#[derive(Debug, Clone, Copy)]
pub struct Sizes {
    pub block: usize,
    pub line: usize,
    /// How many lines before its own a block repeats.
    pub lead: usize,
}

pub struct Block {
    /// Whole lines, each with its line break.
    bytes: Vec<u8>,
    own: Range<usize>,
    /// The number of the first line in `bytes`.
    first_line: u32,
    line_limit: usize,
    /// Where each line's break is, once that is known.
    line_ends: Vec<usize>,
}

pub struct Blocks<'a> {
    input: &'a mut dyn BufRead,
    sizes: Sizes,
    /// The start of the next block, where its own lines begin, and the number of its first line.
    carried: Vec<u8>,
    own_start: usize,
    first_line: u32,
    ended: bool,
    /// Buffers that have been sifted. Fresh memory costs more than reading into it.
    spare: Vec<Vec<u8>>,
    pub error: Option<io::Error>,
}

impl<'a> Blocks<'a> {
    pub fn new(input: &'a mut dyn BufRead, sizes: Sizes, first_line: u32) -> Self {
        let (carried, spare, error) = Default::default();
        Self { input, sizes, carried, own_start: 0, first_line, ended: false, spare, error }
    }

    pub fn recycle(&mut self, block: Block) {
        // One that grew for a long line is let go.
        if block.bytes.capacity() <= 4 * self.sizes.block {
            self.spare.push(block.bytes);
        }
    }

    /// Reads on, and says whether there may be more.
    fn fill(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        // Reading as much as is held keeps the cost of going over it again linear.
        let wanted = self.sizes.block.max(bytes.len());
        if (&mut *self.input).take(wanted as u64).read_to_end(bytes)? < wanted {
            return Ok(false);
        }
        let open_line = line_start(bytes, bytes.len());
        // One byte over the limit, and one for a carriage return, show that the line was cut.
        let kept = self.sizes.line.saturating_add(2);
        if bytes.len() - open_line > kept {
            bytes.truncate(open_line + kept);
            bytes.push(b'\n');
            self.input.skip_until(b'\n')?;
        }
        Ok(true)
    }

    /// Where a block's own lines may end, given that it has whole lines up to `end`.
    fn own_end(&self, bytes: &[u8], end: usize) -> usize {
        let latest = lines_back(bytes, end, MARGIN);
        let (mut cut, mut joined) = (latest, 0);
        while cut > self.own_start {
            let start = line_start(bytes, cut - 1);
            let line = within_limit(&bytes[start..cut - 1], self.sizes.line);
            if !unwrap(line).partial {
                break;
            }
            joined += line.len();
            if joined > self.sizes.line {
                return latest;
            }
            cut = start;
        }
        cut
    }
}

impl Iterator for Blocks<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        if self.ended {
            return None;
        }
        let mut bytes = self.spare.pop().unwrap_or_default();
        bytes.clear();
        // Most logs end within their first block, and need no more room than they have bytes.
        if !self.carried.is_empty() {
            bytes.reserve_exact(self.sizes.block + self.carried.len().max(self.sizes.block / 8));
        }
        bytes.append(&mut self.carried);
        let (own_start, first_line, line_limit) =
            (self.own_start, self.first_line, self.sizes.line);
        let block = |own_end, bytes| Block {
            bytes,
            own: own_start..own_end,
            first_line,
            line_limit,
            line_ends: Vec::new(),
        };
        loop {
            let more = self.fill(&mut bytes).unwrap_or_else(|error| {
                self.error = Some(error);
                false
            });
            if !more {
                self.ended = true;
                if bytes.last().is_some_and(|last| *last != b'\n') {
                    bytes.push(b'\n');
                }
                return Some(block(bytes.len(), bytes));
            }
            let end = line_start(&bytes, bytes.len());
            let own_end = self.own_end(&bytes, end);
            if own_end > own_start {
                let next_start = lines_back(&bytes, own_end, self.sizes.lead);
                let passed = memchr_iter(b'\n', &bytes[..next_start]).count();
                self.first_line = first_line.saturating_add(passed.try_into().unwrap_or(u32::MAX));
                self.own_start = own_end - next_start;
                self.carried.extend_from_slice(&bytes[next_start..]);
                bytes.truncate(end);
                return Some(block(own_end, bytes));
            }
        }
    }
}

impl Block {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn find_lines(&mut self) {
        self.line_ends.extend(memchr_iter(b'\n', &self.bytes));
    }

    /// All that were found, and the places of its own among them.
    pub fn lines(&self) -> (Vec<RawLine<'_>>, Range<usize>) {
        let index_at = |offset| self.line_ends.partition_point(|end| *end < offset);
        let lines = (0..self.line_ends.len()).map(|index| self.line(index));
        (lines.collect(), index_at(self.own.start)..index_at(self.own.end))
    }

    /// Its own lines that were found, from the last.
    pub fn backwards(&self) -> impl Iterator<Item = RawLine<'_>> {
        let end = self.line_ends.partition_point(|end| *end < self.own.end);
        (0..end).rev().map(|index| self.line(index))
    }

    /// Also gives the numbers of its lines that were longer than the limit.
    pub fn sift(&mut self, patterns: &Patterns, origin: &Scope) -> (Sifted, Vec<u32>) {
        self.find_lines();
        let (lines, own) = self.lines();
        let is_overlong = |index: &usize| self.whole_line(*index).len() > self.line_limit;
        let overlong = own.clone().filter(is_overlong).map(|index| lines[index].number).collect();

        let mut hits = Vec::new();
        patterns.prefilter.find(&self.bytes, &mut hits);
        let mut rest = hits.as_slice();
        let hits_by_line: Vec<&[Hit]> = (self.line_ends.iter())
            .map(|end| {
                let count = rest.iter().take_while(|hit| hit.at < *end).count();
                rest.split_off(..count).unwrap_or_default()
            })
            .collect();
        let run = Run { lines: &lines, own, line_limit: self.line_limit, repeats: Repeats::Once };
        (Sifter::new(patterns, origin, run).sift(|index| Some(hits_by_line[index])), overlong)
    }

    pub fn quote(&self, spot: Spot) -> Quote {
        let near =
            spot.index.saturating_sub(MARGIN)..self.line_ends.len().min(spot.index + MARGIN + 1);
        let index = spot.index - near.start;
        let lines: SmallVec<[RawLine; 2 * MARGIN + 1]> =
            near.map(|index| self.line(index)).collect();
        Quote::new(&lines, Spot { index, ..spot })
    }

    fn line(&self, index: usize) -> RawLine<'_> {
        let whole = self.whole_line(index);
        let number = self.first_line.saturating_add(index.try_into().unwrap_or(u32::MAX));
        RawLine { number, text: &whole[..whole.len().min(self.line_limit)] }
    }

    fn whole_line(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.line_ends[before] + 1);
        within_limit(&self.bytes[start..self.line_ends[index]], usize::MAX)
    }
}

fn within_limit(line: &[u8], limit: usize) -> &[u8] {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    &line[..line.len().min(limit)]
}

/// The start of the line that `offset` lies in.
fn line_start(bytes: &[u8], offset: usize) -> usize {
    memrchr(b'\n', &bytes[..offset]).map_or(0, |at| at + 1)
}

/// The start of the line `count` before the one that starts at `offset`.
fn lines_back(bytes: &[u8], offset: usize, count: usize) -> usize {
    (0..count).fold(offset, |offset, _| line_start(bytes, offset.saturating_sub(1)))
}
