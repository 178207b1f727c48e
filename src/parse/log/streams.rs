//! Counts each speaker's lines, and notes when they begin and end.

use foldhash::HashMap;

use super::frame::{Frame, Speaker, Stamp};
use super::parts::Parts;
use super::quote::{Quote, RawLine, Spot};
use super::subject::speaker_scope;
use crate::facts::Scope;

/// A time, with the index or number of its line.
type Dated = Option<(usize, Stamp)>;

#[derive(Debug, Clone, Copy, Default)]
pub struct Extent {
    pub lines: u64,
    pub first: Dated,
    pub last: Dated,
    /// Whether any of the lines has a log's header.
    pub framed: bool,
}

pub struct Stream {
    pub scope: Scope,
    pub extent: Extent,
    pub first_line: u32,
    pub last_line: Quote,
}

impl Stream {
    /// Takes in other lines of the same scope, which may lie before, among or after its own.
    pub fn absorb(&mut self, other: Self) {
        let (own, more) = (&mut self.extent, other.extent);
        own.lines += more.lines;
        own.first = own.first.into_iter().chain(more.first).min_by_key(|(line, _)| *line);
        own.last = own.last.into_iter().chain(more.last).max_by_key(|(line, _)| *line);
        own.framed |= more.framed;
        self.first_line = self.first_line.min(other.first_line);
        if other.last_line.line() >= self.last_line.line() {
            self.last_line = other.last_line;
        }
    }
}

#[derive(Default)]
pub struct Streams {
    places: HashMap<Parts, usize>,
    counts: Vec<Count>,
    /// The speaker of the line before, who most often writes the next one too.
    current: usize,
    speaker: Parts,
}

struct Count {
    speaker: Parts,
    extent: Extent,
    first_index: usize,
    last_index: usize,
}

impl Streams {
    /// Counts the line at `index`, and gives the place of its stream.
    pub fn count(&mut self, frame: &Frame, index: usize) -> usize {
        let Speaker { host, program, unit, pod, container } = frame.speaker;
        let names = [host, program, unit, pod, container];
        if self.counts.get(self.current).is_none_or(|count| !count.speaker.are(names)) {
            self.speaker.set(names);
            self.current = self.places.get(&self.speaker).copied().unwrap_or(self.counts.len());
        }
        if self.current == self.counts.len() {
            self.places.insert(self.speaker.clone(), self.current);
            let (speaker, extent) = (self.speaker.clone(), Extent::default());
            self.counts.push(Count { speaker, extent, first_index: index, last_index: index });
        }
        let Count { extent, last_index, .. } = &mut self.counts[self.current];
        let dated = frame.stamp.map(|stamp| (index, stamp));
        *last_index = index;
        extent.lines += 1;
        extent.first = extent.first.or(dated);
        extent.last = dated.or(extent.last);
        extent.framed |= frame.framed;
        self.current
    }

    pub fn finish(self, origin: &Scope, lines: &[RawLine]) -> Vec<Stream> {
        let numbered = |dated: Dated| dated.map(|(index, at)| (lines[index].number as usize, at));
        let stream = |Count { speaker, extent, first_index, last_index }| {
            let ([host, program, unit, pod, container], _) = speaker.split();
            Stream {
                scope: speaker_scope(origin, &Speaker { host, program, unit, pod, container }),
                extent: Extent {
                    first: numbered(extent.first),
                    last: numbered(extent.last),
                    ..extent
                },
                first_line: lines[first_index].number,
                last_line: Quote::new(lines, Spot { index: last_index, focus: 0 }),
            }
        };
        self.counts.into_iter().map(stream).collect()
    }
}
