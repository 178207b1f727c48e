//! Finds the few patterns that could match, by the literals that each requires.
//!
//! The automaton holds only the end of each literal, which keeps it small and quick to build; a hit
//! is then compared in full. For `unexpected connect from unknown address` it seeks
//! ` unknown address`, and looks back from there.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::dfa::{self, DFA};
use aho_corasick::nfa::noncontiguous::NFA;

const NEEDLE_BYTES: usize = 16;
/// A DFA is several times faster, but building it takes as long as scanning this much without it.
const BYTES_WORTH_A_DFA: usize = 1 << 20;
/// Each step of an automaton waits for the one before, so a processor can walk several parts of a
/// block in the time of one.
const LANES: usize = 4;

/// A literal found in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// The offset of its last byte.
    pub at: usize,
    pub pattern: usize,
}

pub struct Prefilter {
    /// Each with the index of the pattern that requires it.
    literals: Vec<(Box<[u8]>, usize)>,
    nfa: OnceLock<Option<NFA>>,
    dfa: OnceLock<Option<DFA>>,
    bytes_scanned: AtomicUsize,
}

impl Prefilter {
    /// No literal may be empty or hold a line break.
    pub fn new(literals: Vec<(Box<[u8]>, usize)>) -> Self {
        Self { literals, nfa: OnceLock::new(), dfa: OnceLock::new(), bytes_scanned: 0.into() }
    }

    /// Replaces `hits` with those in `text`, in order.
    pub fn find(&self, text: &[u8], hits: &mut Vec<Hit>) {
        hits.clear();
        if self.literals.is_empty() {
            return;
        }
        let Some(nfa) = self.nfa.get_or_init(|| self.build_nfa()) else { return };
        match self.dfa_if_worthwhile(nfa, text.len()) {
            Some(dfa) => self.walk(dfa, text, hits),
            None => self.walk(nfa, text, hits),
        };
        hits.sort_unstable();
    }

    /// Fails only with billions of states.
    fn build_nfa(&self) -> Option<NFA> {
        let needles = self
            .literals
            .iter()
            .map(|(literal, _)| &literal[literal.len().saturating_sub(NEEDLE_BYTES)..]);
        NFA::builder()
            .ascii_case_insensitive(true)
            .prefilter(false)
            .dense_depth(2)
            .build(needles)
            .ok()
    }

    fn dfa_if_worthwhile(&self, nfa: &NFA, bytes: usize) -> Option<&DFA> {
        if self.dfa.get().is_none()
            && self.bytes_scanned.fetch_add(bytes, Ordering::Relaxed) + bytes < BYTES_WORTH_A_DFA
        {
            return None;
        }
        self.dfa.get_or_init(|| dfa::Builder::new().build_from_noncontiguous(nfa).ok()).as_ref()
    }

    fn walk(&self, automaton: &impl Automaton, text: &[u8], hits: &mut Vec<Hit>) -> Option<()> {
        let mut states = [automaton.start_state(Anchored::No).ok()?; LANES];
        let bounds = lane_bounds(text);
        let together = bounds.windows(2).map(|lane| lane[1] - lane[0]).min()?;
        let lanes: [&[u8]; LANES] = std::array::from_fn(|lane| &text[bounds[lane]..][..together]);
        for step in 0..together {
            for ((state, bytes), start) in states.iter_mut().zip(lanes).zip(bounds) {
                *state = automaton.next_state(Anchored::No, *state, bytes[step]);
                if automaton.is_special(*state) {
                    self.confirm(automaton, *state, &text[..=start + step], hits);
                }
            }
        }
        for (mut state, lane) in states.into_iter().zip(bounds.windows(2)) {
            for at in lane[0] + together..lane[1] {
                state = automaton.next_state(Anchored::No, state, text[at]);
                if automaton.is_special(state) {
                    self.confirm(automaton, state, &text[..=at], hits);
                }
            }
        }
        Some(())
    }

    #[cold]
    fn confirm(
        &self,
        automaton: &impl Automaton,
        state: StateID,
        read: &[u8],
        hits: &mut Vec<Hit>,
    ) {
        if !automaton.is_match(state) {
            return;
        }
        for index in 0..automaton.match_len(state) {
            let (literal, pattern) =
                &self.literals[automaton.match_pattern(state, index).as_usize()];
            let start = read.len().checked_sub(literal.len());
            if start.is_some_and(|start| read[start..].eq_ignore_ascii_case(literal)) {
                hits.push(Hit { at: read.len() - 1, pattern: *pattern });
            }
        }
    }
}

/// Cuts text into parts of about one size, at line breaks.
fn lane_bounds(text: &[u8]) -> [usize; LANES + 1] {
    std::array::from_fn(|lane| match text.len() * lane / LANES {
        0 => 0,
        from => memchr::memchr(b'\n', &text[from..]).map_or(text.len(), |at| from + at),
    })
}
