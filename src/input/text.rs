//! Tells text from binary data, and turns UTF-16 into UTF-8 without changing the count of lines.

use std::io::{self, BufRead, Read};

use super::Stream;

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
/// How much of a file decides what it is.
const SAMPLE: usize = 4096;

/// The stream as UTF-8 without a byte order mark. Invalid sequences stay as they are.
pub fn decoded(mut stream: Stream) -> Stream {
    let head = stream.head();
    let (unit, mark): (fn([u8; 2]) -> u16, _) = match head {
        _ if head.starts_with(UTF8_MARK) => {
            stream.consume(UTF8_MARK.len());
            return Stream::new(stream);
        }
        [0xff, 0xfe, ..] => (u16::from_le_bytes, 2),
        [0xfe, 0xff, ..] => (u16::from_be_bytes, 2),
        _ if is_widened_ascii(head, u16::from_le_bytes) => (u16::from_le_bytes, 0),
        _ if is_widened_ascii(head, u16::from_be_bytes) => (u16::from_be_bytes, 0),
        _ => return stream,
    };
    stream.consume(mark);
    Stream::new(Utf16 { stream, unit, undecoded: Vec::new(), decoded: io::Cursor::default() })
}

fn is_widened_ascii(head: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let (pairs, _) = head[..head.len().min(SAMPLE)].as_chunks();
    let ascii = pairs.iter().filter(|&&pair| matches!(unit(pair), 9..=13 | 27 | 32..=126)).count();
    pairs.len() >= 4 && ascii * 10 >= pairs.len() * 9
}

pub fn is_journal(head: &[u8]) -> bool {
    head.starts_with(b"LPKSHHRH")
}

/// A few control characters do not make a file binary: terminals and crashes leave them in text.
pub fn is_binary(head: &[u8]) -> bool {
    let sample = &head[..head.len().min(SAMPLE)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=6 | 14..=26 | 28..=31)).count();
    controls * 20 > sample.len() || head.starts_with(b"%PDF-")
}

struct Utf16<'a> {
    stream: Stream<'a>,
    unit: fn([u8; 2]) -> u16,
    /// Half a code unit or half a surrogate pair, left from the last block.
    undecoded: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            if self.stream.by_ref().take(32 << 10).read_to_end(&mut self.undecoded)? == 0 {
                return Ok(0);
            }
            let (pairs, _) = self.undecoded.as_chunks();
            let mut units: Vec<u16> = pairs.iter().copied().map(self.unit).collect();
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.undecoded.drain(..units.len() * 2);
            self.decoded = io::Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        }
        self.decoded.read(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: Vec<u8>) -> String {
        io::read_to_string(decoded(Stream::from(bytes))).unwrap()
    }

    #[test]
    fn surrogate_pairs_survive_block_boundaries() {
        let text = "a\u{1f525}".repeat(30_000);
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        assert_eq!(decode(units().flat_map(u16::to_le_bytes).collect()), text);
        assert_eq!(decode(units().flat_map(u16::to_be_bytes).collect()), text);
    }

    #[test]
    fn utf16_is_recognised_without_a_mark() {
        let text = "default via 10.7.0.1\r\n";
        assert_eq!(decode(text.encode_utf16().flat_map(u16::to_le_bytes).collect()), text);
    }

    #[test]
    fn coloured_text_is_not_binary() {
        assert!(!is_binary(b"\x1b[31mfailed\x1b[0m\x07\r\n"));
        assert!(is_binary(b"\x7fELF\x02\x01\x01\0\0\0\0\0"));
    }
}
