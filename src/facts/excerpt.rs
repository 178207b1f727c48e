//! The lines around a cited one. They outweigh the facts themselves, and a report shows very few of
//! them, so they are kept in one buffer, and those of a large input compressed.

use std::borrow::Cow;
use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use arcstr::ArcStr;
use foldhash::HashMap;
use thin_vec::ThinVec;
use zstd::bulk::Compressor;

/// Enough to compress well, and few enough to unpack for the sake of one.
const PACKED_TOGETHER: usize = 128;
/// Fewer would not shrink.
const FEWEST_PACKED_BYTES: usize = 256;

/// Consecutive lines with their numbers. Spans that lie close together share one.
#[derive(Debug)]
pub struct Excerpt {
    lines: Kept,
    /// The headers of the tables that the lines are rows of.
    pub headers: ThinVec<Header>,
}

/// Each line is its number, its length and its text.
#[derive(Debug)]
enum Kept {
    Plain(Box<[u8]>),
    /// Several excerpts compressed together, and the place of this one among their bytes.
    Packed(Arc<[u8]>, Range<u32>),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Header {
    pub line: u32,
    pub text: ArcStr,
    pub last_row: u32,
}

impl Excerpt {
    pub fn new<'t>(
        lines: impl Iterator<Item = (u32, &'t str)> + Clone,
        headers: ThinVec<Header>,
    ) -> Self {
        let size = lines.clone().map(|(_, text)| 2 * size_of::<u32>() + text.len()).sum();
        let mut bytes = Vec::with_capacity(size);
        for (number, text) in lines {
            bytes.extend(number.to_le_bytes());
            bytes.extend((text.len() as u32).to_le_bytes());
            bytes.extend(text.as_bytes());
        }
        Self { lines: Kept::Plain(bytes.into()), headers }
    }

    fn bytes(&self) -> Cow<'_, [u8]> {
        match &self.lines {
            Kept::Plain(bytes) => Cow::Borrowed(bytes),
            Kept::Packed(pack, Range { start, end }) => {
                let all = zstd::decode_all(&**pack).expect("`pack` compressed it");
                all[*start as usize..*end as usize].to_vec().into()
            }
        }
    }

    pub fn lines(&self) -> Vec<(u32, Box<str>)> {
        let bytes = self.bytes();
        let mut rest = &*bytes;
        let next = || {
            let (number, after) = rest.split_first_chunk()?;
            let (length, after) = after.split_first_chunk()?;
            let text;
            (text, rest) = after.split_at(u32::from_le_bytes(*length) as usize);
            Some((u32::from_le_bytes(*number), String::from_utf8_lossy(text).into()))
        };
        std::iter::from_fn(next).collect()
    }

    /// Puts a compressed excerpt of the same lines in the place of each of these.
    pub fn pack<'a>(places: impl Iterator<Item = &'a mut Arc<Self>>) {
        thread_local!(static COMPRESSOR: RefCell<Option<Compressor<'static>>> = Compressor::new(1).ok().into());
        let mut places: Vec<_> = places.filter(|own| matches!(own.lines, Kept::Plain(_))).collect();
        let mut packed: HashMap<*const Self, Arc<Self>> = HashMap::default();
        let mut distinct: Vec<Arc<Self>> = Vec::new();
        for own in places.iter_mut() {
            // A log's last line is quoted as that, and for what it says.
            if let Some(same) = distinct.last().filter(|last| *last == &**own) {
                **own = same.clone();
            } else if packed.insert(Arc::as_ptr(own), Arc::clone(own)).is_none() {
                distinct.push(Arc::clone(own));
            }
        }
        for group in distinct.chunks(PACKED_TOGETHER) {
            let each: Vec<_> = group.iter().map(|own| own.bytes()).collect();
            let all = each.concat();
            if !(FEWEST_PACKED_BYTES..u32::MAX as usize).contains(&all.len()) {
                continue;
            }
            let Some(pack) = COMPRESSOR.with_borrow_mut(|own| own.as_mut()?.compress(&all).ok())
            else {
                continue;
            };
            let (pack, mut end) = (Arc::<[u8]>::from(pack), 0);
            for (own, bytes) in group.iter().zip(each) {
                let place = end..end + bytes.len() as u32;
                end = place.end;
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
        (self.bytes(), &self.headers) == (other.bytes(), &other.headers)
    }
}

impl Eq for Excerpt {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_excerpts_have_the_same_lines_and_stay_shared() {
        let excerpt = |first: u32| {
            let texts: Vec<_> =
                (first..first + 5).map(|at| format!("\t\"é\" on\nline {at}")).collect();
            Arc::new(Excerpt::new((first..).zip(texts.iter().map(String::as_str)), [].into()))
        };
        let mut plain: Vec<_> = (0..2 * PACKED_TOGETHER as u32 + 1).map(excerpt).collect();
        plain.push(plain[3].clone());
        let mut packed = plain.clone();
        Excerpt::pack(packed.iter_mut());

        assert!(matches!(packed[PACKED_TOGETHER].lines, Kept::Packed(..)));
        assert_eq!(packed, plain);
        assert_eq!(packed[7].lines()[1], (8, "\t\"é\" on\nline 8".into()));
        assert!(Arc::ptr_eq(&packed[3], packed.last().unwrap()));
    }
}
