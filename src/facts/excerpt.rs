//! The lines around a cited one. They outweigh the facts themselves, and a report shows very few of
//! them, so those of a large input are kept compressed.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use foldhash::HashMap;

type Lines = Vec<(u32, Box<str>)>;

/// Enough to compress well, and few enough to unpack for the sake of one.
const PACKED_TOGETHER: usize = 32;
/// Fewer would not shrink.
const FEWEST_PACKED_BYTES: usize = 512;

/// Consecutive lines with their numbers. Spans that lie close together share one.
#[derive(Debug)]
pub struct Excerpt {
    lines: Kept,
    /// The headers of the tables that the lines are rows of.
    pub headers: Vec<Header>,
}

#[derive(Debug)]
enum Kept {
    Plain(Lines),
    /// A list of excerpts' lines as compressed JSON, and the place of these in it.
    Packed(Arc<[u8]>, u8),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Header {
    pub line: u32,
    pub text: Arc<str>,
    pub last_row: u32,
}

impl Excerpt {
    pub fn new(lines: Lines, headers: Vec<Header>) -> Self {
        Self { lines: Kept::Plain(lines), headers }
    }

    pub fn lines(&self) -> Cow<'_, [(u32, Box<str>)]> {
        match &self.lines {
            Kept::Plain(lines) => lines.into(),
            Kept::Packed(pack, place) => {
                let json = zstd::decode_all(&**pack).expect("`pack` compressed it");
                let mut all: Vec<Lines> = serde_json::from_slice(&json).expect("`pack` wrote it");
                all.swap_remove(usize::from(*place)).into()
            }
        }
    }

    /// Puts a compressed excerpt of the same lines in the place of each of these.
    pub fn pack<'a>(places: impl Iterator<Item = &'a mut Arc<Self>>) {
        let mut places: Vec<_> = places.filter(|own| matches!(own.lines, Kept::Plain(_))).collect();
        let mut packed: HashMap<*const Self, Arc<Self>> = HashMap::default();
        let distinct: Vec<Arc<Self>> = (places.iter())
            .filter(|own| packed.insert(Arc::as_ptr(own), Arc::clone(own)).is_none())
            .map(|own| Arc::clone(own))
            .collect();
        for group in distinct.chunks(PACKED_TOGETHER) {
            let lines: Vec<_> = group.iter().map(|own| own.lines()).collect();
            let json =
                serde_json::to_vec(&lines).ok().filter(|own| own.len() >= FEWEST_PACKED_BYTES);
            let Some(Ok(pack)) = json.map(|own| zstd::bulk::compress(&own, 1)) else { continue };
            let pack: Arc<[u8]> = pack.into();
            for (place, own) in (0..).zip(group) {
                let (lines, headers) = (Kept::Packed(pack.clone(), place), own.headers.clone());
                packed.insert(Arc::as_ptr(own), Arc::new(Self { lines, headers }));
            }
        }
        places.iter_mut().for_each(|own| **own = packed[&Arc::as_ptr(own)].clone());
    }
}

/// By content, since which excerpts are packed depends on the threads.
impl Ord for Excerpt {
    fn cmp(&self, other: &Self) -> Ordering {
        if std::ptr::eq(self, other) {
            return Ordering::Equal;
        }
        (self.lines(), &self.headers).cmp(&(other.lines(), &other.headers))
    }
}

impl PartialOrd for Excerpt {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Excerpt {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Excerpt {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_excerpts_have_the_same_lines_and_stay_shared() {
        let excerpt = |first: u32| {
            let lines = (first..first + 5).map(|at| (at, format!("\t\"é\" on line {at}").into()));
            Arc::new(Excerpt::new(lines.collect(), Vec::new()))
        };
        let mut plain: Vec<_> = (0..2 * PACKED_TOGETHER as u32 + 1).map(excerpt).collect();
        plain.push(plain[3].clone());
        let mut packed = plain.clone();
        Excerpt::pack(packed.iter_mut());

        assert!(matches!(packed[PACKED_TOGETHER].lines, Kept::Packed(..)));
        assert_eq!(packed, plain);
        assert!(Arc::ptr_eq(&packed[3], packed.last().unwrap()));
    }
}
