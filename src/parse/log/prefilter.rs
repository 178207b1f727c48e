//! Finds the few patterns that could match, by the literals that each requires.
//!
//! An automaton over a thousand literals takes a slow step for every byte. This samples the text
//! instead. Wherever `unexpected connect` stands, one of `nexpecte`, `expected`, `xpected ` and
//! `pected c` starts at a multiple of four, so it is enough to look up every fourth position in a
//! table of such pieces, and to compare the whole literal at a hit. Shorter literals need shorter
//! pieces and closer samples.

/// The bytes in a piece and the bytes between samples, for long literals first.
const SHAPES: [(usize, usize); 4] = [(8, 4), (4, 4), (3, 2), (1, 1)];
/// The bytes whose samples are tested together.
const RUN: usize = 64;
/// The bits of a hash that index the table which refuses nearly every sample.
const FILTER_BITS: u32 = 20;
const BUCKET_BITS: u32 = 14;
const SHARER_BITS: u32 = 16;

/// A literal found in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// The offset of its last byte.
    pub at: usize,
    pub pattern: usize,
}

/// With the index of the pattern that requires it.
type Literal = (Box<[u8]>, usize);

pub struct Prefilter {
    samplers: Vec<Sampler>,
}

impl Prefilter {
    /// No literal may be empty or hold a line break. ASCII case is ignored.
    pub fn new(mut literals: Vec<Literal>) -> Self {
        let samplers = SHAPES.into_iter().filter_map(|(width, stride)| {
            let fitting: Vec<Literal> =
                literals.extract_if(.., |(text, _)| text.len() >= width + stride - 1).collect();
            (!fitting.is_empty()).then(|| Sampler::new(fitting, width, stride))
        });
        Self { samplers: samplers.collect() }
    }

    /// Replaces `hits` with those in `text`, in order.
    pub fn find(&self, text: &[u8], hits: &mut Vec<Hit>) {
        hits.clear();
        for sampler in &self.samplers {
            match sampler.stride {
                4 => sampler.find::<4>(text, hits),
                2 => sampler.find::<2>(text, hits),
                _ => sampler.find::<1>(text, hits),
            }
        }
        hits.sort_unstable();
    }
}

struct Piece {
    bytes: u64,
    literal: usize,
    /// Where in its literal it starts.
    offset: usize,
    /// The far end of the literal, which refutes nearly every chance hit without a look at the literal.
    witness: Witness,
}

struct Witness {
    bytes: u64,
    mask: u64,
    offset: usize,
}

impl Witness {
    fn far_from(piece: usize, literal: &[u8]) -> Self {
        let width = literal.len().min(8);
        let (mask, last) = (mask_of(width), literal.len() - width);
        let offset = if 2 * piece < last { last } else { 0 };
        Self { bytes: folded(word(&literal[offset..]), mask), mask, offset }
    }

    fn is_in(&self, text: &[u8]) -> bool {
        folded(word(text.get(self.offset..).unwrap_or_default()), self.mask) == self.bytes
    }
}

struct Sampler {
    literals: Vec<Literal>,
    stride: usize,
    /// Keeps the bytes of a word that belong to a piece.
    mask: u64,
    /// One bit for each hash.
    filter: Box<[u64; 1 << (FILTER_BITS - 6)]>,
    /// Sorted by bucket, which `bucket_starts` indexes.
    pieces: Vec<Piece>,
    bucket_starts: Vec<u32>,
}

/// Up to eight bytes from the start of a text.
fn word(text: &[u8]) -> u64 {
    match text.first_chunk() {
        Some(bytes) => u64::from_le_bytes(*bytes),
        None => text.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte)),
    }
}

/// Setting one bit makes letters lower case. It confuses some punctuation, which comparing mends.
fn folded(word: u64, mask: u64) -> u64 {
    (word | 0x2020_2020_2020_2020) & mask
}

fn mask_of(width: usize) -> u64 {
    u64::MAX >> (64 - 8 * width)
}

fn hash(piece: u64, bits: u32) -> usize {
    (piece.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
}

impl Sampler {
    fn new(literals: Vec<Literal>, width: usize, stride: usize) -> Self {
        let mask = mask_of(width);
        let pieces_of = |text: &[u8]| {
            text.windows(width).map(|piece| folded(word(piece), mask)).collect::<Vec<_>>()
        };
        let all: Vec<Vec<u64>> = literals.iter().map(|(text, _)| pieces_of(text)).collect();
        // What many literals share, such as `failed t`, is common in logs too.
        let mut sharers = vec![0_u8; 1 << SHARER_BITS];
        for piece in all.iter().flatten() {
            let count = &mut sharers[hash(*piece, SHARER_BITS)];
            *count = count.saturating_add(1);
        }

        let mut pieces = Vec::new();
        for (literal, own) in all.iter().enumerate() {
            let shared: Vec<u32> =
                own.iter().map(|piece| sharers[hash(*piece, SHARER_BITS)].into()).collect();
            let rarest =
                shared.windows(stride).enumerate().min_by_key(|(_, run)| run.iter().sum::<u32>());
            let first = rarest.map_or(0, |(first, _)| first);
            pieces.extend((first..first + stride).map(|offset| Piece {
                bytes: own[offset],
                literal,
                offset,
                witness: Witness::far_from(offset, &literals[literal].0),
            }));
        }
        pieces.sort_unstable_by_key(|piece| hash(piece.bytes, BUCKET_BITS));

        let mut filter = Box::new([0; _]);
        let mut bucket_starts = vec![0; (1 << BUCKET_BITS) + 1];
        for piece in &pieces {
            let bit = hash(piece.bytes, FILTER_BITS);
            filter[bit / 64] |= 1 << (bit % 64);
            bucket_starts[hash(piece.bytes, BUCKET_BITS) + 1] += 1;
        }
        for bucket in 1..bucket_starts.len() {
            bucket_starts[bucket] += bucket_starts[bucket - 1];
        }
        Self { literals, stride, mask, filter, pieces, bucket_starts }
    }

    fn find<const STRIDE: usize>(&self, text: &[u8], hits: &mut Vec<Hit>) {
        let mut start = 0;
        // A whole run of samples is tested without a branch, which is what makes this quick.
        while let Some(run) = text[start..].first_chunk::<{ RUN + 8 }>() {
            let mut passed = 0_u64;
            for at in (0..RUN).step_by(STRIDE) {
                passed |= u64::from(self.passes(&run[at..at + 8])) << at;
            }
            while passed != 0 {
                self.confirm(text, start + passed.trailing_zeros() as usize, hits);
                passed &= passed - 1;
            }
            start += RUN;
        }
        for at in (start..text.len()).step_by(STRIDE) {
            if self.passes(&text[at..]) {
                self.confirm(text, at, hits);
            }
        }
    }

    fn passes(&self, text: &[u8]) -> bool {
        let bit = hash(self.piece(text), FILTER_BITS);
        self.filter[bit / 64] >> (bit % 64) & 1 == 1
    }

    fn piece(&self, text: &[u8]) -> u64 {
        folded(word(text), self.mask)
    }

    #[inline(never)]
    fn confirm(&self, text: &[u8], at: usize, hits: &mut Vec<Hit>) {
        let bytes = self.piece(&text[at..]);
        let bucket = hash(bytes, BUCKET_BITS);
        let pieces = &self.pieces
            [self.bucket_starts[bucket] as usize..self.bucket_starts[bucket + 1] as usize];
        for piece in pieces.iter().filter(|piece| piece.bytes == bytes) {
            let start = at.checked_sub(piece.offset);
            let Some(start) = start.filter(|start| piece.witness.is_in(&text[*start..])) else {
                continue;
            };
            let (literal, pattern) = &self.literals[piece.literal];
            if text
                .get(start..start + literal.len())
                .is_some_and(|found| found.eq_ignore_ascii_case(literal))
            {
                hits.push(Hit { at: start + literal.len() - 1, pattern: *pattern });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_finds_what_an_automaton_finds(text in "[aAb@`]{0,80}", cuts in prop::collection::vec((0..80_usize, 1..24_usize), 1..12)) {
            let literals: Vec<&str> = cuts.iter().map(|(at, length)| text.get(*at..at + length).unwrap_or("ab@")).collect();
            let oracle = aho_corasick::AhoCorasick::builder().ascii_case_insensitive(true).build(&literals).unwrap();
            let found = oracle.find_overlapping_iter(&text).map(|found| Hit { at: found.end() - 1, pattern: found.pattern().as_usize() });
            let mut expected: Vec<Hit> = found.collect();
            expected.sort();
            expected.dedup();

            let mut hits = Vec::new();
            let numbered = literals.iter().enumerate().map(|(pattern, literal)| (literal.as_bytes().into(), pattern));
            Prefilter::new(numbered.collect()).find(text.as_bytes(), &mut hits);
            prop_assert_eq!(hits, expected);
        }
    }
}
