//! The signals' patterns, each compiled when a line first has its literal.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use regex::bytes::{Regex, RegexBuilder};

use super::prefilter::{Hit, Prefilter};
use crate::facts::Signal;

pub struct Patterns {
    pub signals: Vec<Arc<Signal>>,
    pub prefilter: Prefilter,
    /// In the order of the signals.
    patterns: Vec<Pattern>,
    /// Patterns without a usable literal, which every line must be tried against.
    unfiltered: Vec<usize>,
}

struct Pattern {
    signal: usize,
    index: usize,
    compiled: OnceLock<Option<Compiled>>,
}

struct Compiled {
    regex: Regex,
    has_anchor: bool,
    /// The index of the group for each scope part, and then for each field.
    groups: Vec<Option<usize>>,
}

pub struct Match<'t> {
    pub signal: usize,
    pub range: Range<usize>,
    /// The text of each of `Signal::SCOPE_GROUPS`, and then of each of the signal's fields.
    pub groups: Vec<Option<&'t [u8]>>,
}

/// How often one signal may be found in one line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    Once,
    /// A paste may have lost its line breaks.
    All,
}

impl Patterns {
    pub fn new(signals: Vec<Arc<Signal>>) -> Self {
        let (mut patterns, mut literals, mut unfiltered) = (Vec::new(), Vec::new(), Vec::new());
        for (signal, declared) in signals.iter().enumerate() {
            for (index, pattern) in declared.patterns.iter().enumerate() {
                let id = patterns.len();
                patterns.push(Pattern { signal, index, compiled: OnceLock::new() });
                if pattern.literals.is_empty() || pattern.literals.iter().any(String::is_empty) {
                    unfiltered.push(id);
                } else {
                    literals
                        .extend(pattern.literals.iter().map(|text| (text.as_bytes().into(), id)));
                }
            }
        }
        Self { signals, prefilter: Prefilter::new(literals), patterns, unfiltered }
    }

    pub fn may_match(&self, hits: &[Hit]) -> bool {
        !hits.is_empty() || !self.unfiltered.is_empty()
    }

    /// The matches in a normalised line, by signal. Where two patterns of a signal match the same
    /// words, the earlier pattern counts. `^` matches at each of `starts`.
    pub fn find<'t>(
        &self,
        text: &'t [u8],
        starts: &[usize],
        hits: &[Hit],
        repeats: Repeats,
    ) -> Vec<Match<'t>> {
        let mut candidates: Vec<usize> =
            hits.iter().map(|hit| hit.pattern).chain(self.unfiltered.iter().copied()).collect();
        candidates.sort_unstable();
        candidates.dedup();
        let mut found: Vec<Match> = Vec::new();
        for pattern in candidates.into_iter().map(|id| &self.patterns[id]) {
            let first = found.partition_point(|earlier| earlier.signal < pattern.signal);
            if repeats == Repeats::Once && first < found.len() {
                continue;
            }
            let signal = &self.signals[pattern.signal];
            let compiled = pattern.compiled.get_or_init(|| Compiled::new(signal, pattern.index));
            let Some(compiled) = compiled else { continue };
            let mut fresh = compiled.find(pattern.signal, text, starts, repeats);
            fresh.retain(|new| !overlaps(&found[first..], &new.range));
            found.append(&mut fresh);
            found[first..].sort_by_key(|one| one.range.start);
        }
        found
    }
}

/// `matches` are in order and apart.
fn overlaps(matches: &[Match], range: &Range<usize>) -> bool {
    let next = matches.partition_point(|other| other.range.end <= range.start);
    matches.get(next).is_some_and(|other| other.range.start < range.end)
}

impl Compiled {
    /// The rule loader has reported any pattern that does not compile.
    fn new(signal: &Signal, index: usize) -> Option<Self> {
        let source = &signal.patterns[index].regex;
        let build = |unicode| RegexBuilder::new(source).unicode(unicode).build();
        let regex = build(false).or_else(|_| build(true)).ok()?;
        let fields = signal.fields.iter().map(|(name, _)| name.as_str());
        let groups = Signal::SCOPE_GROUPS
            .iter()
            .copied()
            .chain(fields)
            .map(|name| regex.capture_names().position(|group| group == Some(name)))
            .collect();
        let has_anchor =
            source.match_indices('^').any(|(at, _)| !source[..at].ends_with(['[', '\\']));
        Some(Self { regex, has_anchor, groups })
    }

    fn find<'t>(
        &self,
        signal: usize,
        text: &'t [u8],
        starts: &[usize],
        repeats: Repeats,
    ) -> Vec<Match<'t>> {
        let starts = if self.has_anchor { starts } else { &[] };
        let most = if repeats == Repeats::Once { 1 } else { usize::MAX };
        for start in std::iter::once(0).chain(starts.iter().copied().filter(|start| *start > 0)) {
            let found: Vec<Match> = (self.regex.captures_iter(&text[start..]).take(most))
                .map(|captures| {
                    let whole = captures.get_match();
                    let group = |index: &Option<usize>| Some(captures.get((*index)?)?.as_bytes());
                    Match {
                        signal,
                        range: start + whole.start()..start + whole.end(),
                        groups: self.groups.iter().map(group).collect(),
                    }
                })
                .collect();
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }
}
