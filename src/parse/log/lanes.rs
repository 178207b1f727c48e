//! Tests sixteen bytes of a line at a time.

use wide::u8x16;

const WIDTH: usize = 16;
/// Stands for what lies past the end, and so must be a byte that no test looks for.
const FILLER: u8 = b'a';

#[derive(Clone, Copy)]
pub struct Lanes(u8x16);

impl Lanes {
    #[inline(always)]
    pub fn is(self, byte: u8) -> u8x16 {
        self.0.simd_eq(u8x16::splat(byte))
    }

    #[inline(always)]
    pub fn below(self, bound: u8) -> u8x16 {
        self.0.min(u8x16::splat(bound - 1)).simd_eq(self.0)
    }
}

/// The offset of the first byte that passes a test, which also sees the byte after it.
#[inline(always)]
pub fn first_pair(text: &[u8], test: impl Fn(Lanes, Lanes) -> u8x16) -> Option<usize> {
    let mut padded = [FILLER; WIDTH + 1];
    let text = match text.len() {
        ..=WIDTH => {
            padded[..text.len()].copy_from_slice(text);
            padded.as_slice()
        }
        _ => text,
    };
    // The last window overlaps the one before, and leaves only the last byte untested.
    let last_start = text.len() - (WIDTH + 1);
    let mut start = 0;
    loop {
        let window: &[u8; WIDTH + 1] = text[start..].first_chunk()?;
        let (&[bytes @ .., _], &[_, nexts @ ..]) = (window, window);
        let passed = test(Lanes(bytes.into()), Lanes(nexts.into())).to_bitmask();
        if passed != 0 {
            return Some(start + passed.trailing_zeros() as usize);
        }
        if start == last_start {
            let (last, filler) = (Lanes(u8x16::splat(window[WIDTH])), Lanes(u8x16::splat(FILLER)));
            return (test(last, filler).to_bitmask() != 0).then_some(start + WIDTH);
        }
        start = last_start.min(start + WIDTH);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_pair_at_any_place_in_a_text_of_any_length() {
        let find =
            |text: &str| first_pair(text.as_bytes(), |byte, next| byte.is(b'#') & next.below(b'1'));
        for before in 0..40 {
            for after in 0..20 {
                let (start, end) = ("1".repeat(before), "#1".repeat(after));
                assert_eq!(find(&format!("{start}#0{end}#0")), Some(before));
                assert_eq!(find(&format!("{start}{end}#")), None);
                let text = format!("{start}{end}$");
                assert_eq!(
                    first_pair(text.as_bytes(), |byte, _| byte.is(b'$')),
                    Some(text.len() - 1)
                );
            }
        }
    }
}
