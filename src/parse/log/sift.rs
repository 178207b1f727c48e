//! Goes through consecutive lines and notes what is in them. It keeps nothing from one run of lines
//! to the next, so any thread can take any part of a log.

use std::ops::Range;

use super::frame::{Frame, Severity, Stamp, Unwrapped, Wrapper, unwrap};
use super::normalise::{Normalised, may_hide_literals};
use super::parts::Parts;
use super::patterns::{Patterns, Repeats};
use super::prefilter::Hit;
use super::quote::{RawLine, Spot};
use super::streams::{Stream, Streams};
use super::{quotation, subject};
use crate::facts::{Moment, Scope};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Signal(usize),
    Error { fatal: bool },
}

pub struct Occurrence {
    pub topic: Topic,
    /// An index into `Sifted::streams`.
    pub stream: usize,
    /// Its place in `Sifted::parts`.
    pub parts: Range<usize>,
    pub moment: Option<Moment>,
    pub spot: Spot,
}

#[derive(Default)]
pub struct Sifted {
    /// In the order of their first lines.
    pub streams: Vec<Stream>,
    pub occurrences: Vec<Occurrence>,
    /// In one buffer, because a thread is slow to free what another has allocated.
    pub parts: Vec<u8>,
}

/// Lines to sift, among neighbours that are there to be quoted.
pub struct Run<'a> {
    pub lines: &'a [RawLine<'a>],
    pub own: Range<usize>,
    /// Pieces of a split line that start further than this from its first are left out.
    pub line_limit: usize,
    pub repeats: Repeats,
}

pub struct Sifter<'a> {
    patterns: &'a Patterns,
    origin: &'a Scope,
    run: Run<'a>,
    streams: Streams,
    sifted: Sifted,
    /// Those of the occurrence at hand.
    parts: Parts,
}

impl<'a> Sifter<'a> {
    pub fn new(patterns: &'a Patterns, origin: &'a Scope, run: Run<'a>) -> Self {
        let (streams, sifted, parts) = Default::default();
        Self { patterns, origin, run, streams, sifted, parts }
    }

    /// `raw_hits` gives the literals in a line's raw bytes, if they were sought.
    pub fn sift<'h>(mut self, raw_hits: impl Fn(usize) -> Option<&'h [Hit]>) -> Sifted {
        let lines = self.run.lines;
        let (mut normalised, mut hits, mut joined) =
            (Normalised::default(), Vec::new(), Vec::new());
        let before = self.run.own.start.checked_sub(1);
        let mut after_partial = before.is_some_and(|index| unwrap(lines[index].text).partial);
        for index in self.run.own.clone() {
            let line = unwrap(lines[index].text);
            let continues = after_partial && line.wrapper.is_some();
            after_partial = line.partial;
            if continues || (line.payload.trim_ascii().is_empty() && !line.partial) {
                continue;
            }
            let is_escaped =
                line.wrapper == Some(Wrapper::JsonFile) && line.payload.contains(&b'\\');
            let mut known_hits = raw_hits(index).filter(|_| !line.partial && !is_escaped);
            if let Some(found) = known_hits {
                let mut frame = Frame::of(line.payload);
                self.complete(&mut frame, line.payload, &line);
                if may_hide_literals(&line.payload[frame.padding_end..]) {
                    known_hits = None;
                } else if found.is_empty() && frame.severity < Some(Severity::Error) {
                    self.streams.count(&frame, index, false);
                    continue;
                }
            }
            let mut pieces = Vec::new();
            if line.partial {
                pieces = self.join(index, &mut joined);
            }
            normalised.set(if line.partial { &joined } else { line.payload });
            let found = known_hits.unwrap_or_else(|| {
                self.patterns.prefilter.find(normalised.text(), &mut hits);
                &hits
            });
            let mut frame = Frame::of(normalised.text());
            self.complete(&mut frame, normalised.text(), &line);
            self.examine(normalised.text(), &frame, index, found, |offset| {
                let offset = normalised.raw_offset(offset);
                let piece = pieces.iter().rev().find(|piece: &&Piece| piece.joined_at <= offset);
                match piece {
                    Some(piece) => {
                        Spot { index: piece.index, focus: piece.offset + offset - piece.joined_at }
                    }
                    None => Spot { index, focus: line.offset + offset },
                }
            });
        }
        Sifted { streams: self.streams.finish(self.origin, lines), ..self.sifted }
    }

    /// The runtime's wrapper is the outermost layer. In loose text, a line may have no layer at all.
    #[inline(always)]
    fn complete(&self, frame: &mut Frame, text: &[u8], line: &Unwrapped) {
        frame.stamp = line.stamp.or(frame.stamp);
        frame.framed |= line.wrapper.is_some();
        if self.origin.order.is_some() {
            frame.weigh_wording(text);
        }
    }

    /// Puts a line that the runtime split together again.
    fn join(&self, first: usize, joined: &mut Vec<u8>) -> Vec<Piece> {
        joined.clear();
        let (mut pieces, mut distance) = (Vec::new(), 0);
        for (index, line) in self.run.lines.iter().enumerate().skip(first) {
            let piece = unwrap(line.text);
            if piece.wrapper.is_none() || distance > self.run.line_limit {
                break;
            }
            pieces.push(Piece { index, offset: piece.offset, joined_at: joined.len() });
            joined.extend_from_slice(piece.payload);
            distance += line.text.len();
            if !piece.partial {
                break;
            }
        }
        pieces
    }

    fn examine(
        &mut self,
        text: &[u8],
        frame: &Frame,
        index: usize,
        hits: &[Hit],
        spot: impl Fn(usize) -> Spot,
    ) {
        let mut matches = self.patterns.find(text, frame.starts(), hits, self.run.repeats);
        let found = matches.len();
        matches.retain(|own| {
            !quotation::is_opened_by(&text[frame.message..own.range.start.max(frame.message)])
        });
        let stream = self.streams.count(frame, index, !matches.is_empty());
        let is_error =
            found == 0 && frame.severity >= Some(Severity::Error) && frame.message < text.len();
        if matches.is_empty() && !is_error {
            return;
        }
        let moment = frame.stamp.and_then(Stamp::moment);
        // In a pod's own log, another pod's name does not change whose trouble it is. Only a
        // scheduler speaks for other pods.
        let is_own_log = (self.origin.pod.is_some() || frame.speaker.pod.is_some())
            && !self.origin.component.as_ref().is_some_and(|name| name.contains("scheduler"));
        let pod_near =
            |range: &Range<usize>| (!is_own_log).then(|| subject::pod_near(text, range))?;
        if matches.is_empty() {
            self.parts.set(subject::named(&[], pod_near(&(0..text.len()))));
            self.parts.push_template(&text[frame.message..]);
            let topic = Topic::Error { fatal: frame.severity == Some(Severity::Fatal) };
            return self.note(topic, stream, moment, spot(frame.message));
        }
        for found in &matches {
            let named = subject::named(&found.groups, pod_near(&found.range));
            let values = found.groups[named.len()..].iter().copied();
            let time = self.patterns.signals[found.signal].unfolded.then(|| format!("{moment:?}"));
            let time = time.as_ref().map(|own| Some(own.as_bytes()));
            self.parts.set(named.into_iter().chain(values).chain(time));
            self.note(Topic::Signal(found.signal), stream, moment, spot(found.range.start));
        }
    }

    fn note(&mut self, topic: Topic, stream: usize, moment: Option<Moment>, spot: Spot) {
        let Sifted { occurrences, parts, .. } = &mut self.sifted;
        let start = parts.len();
        parts.extend_from_slice(self.parts.bytes());
        occurrences.push(Occurrence { topic, stream, parts: start..parts.len(), moment, spot });
    }
}

/// One of the lines that a runtime made of a long one.
struct Piece {
    index: usize,
    /// Where its payload starts in its own line.
    offset: usize,
    joined_at: usize,
}
