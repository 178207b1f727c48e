//! A byte stream whose beginning can be looked at, and what that beginning says it holds.

use std::io::{self, BufRead, Read};
use std::thread::Scope;

use super::ahead::Ahead;
use super::limits::{Allowance, Limits, Metered};

/// The size of the head, and of each later refill.
const BLOCK: usize = 64 << 10;
const LEAST_FOR_A_THREAD: u64 = 256 << 10;
/// `xz -9` needs 65 MiB to decompress. A header may ask for 4 GiB.
pub(super) const XZ_MEMORY: u64 = 300 << 20;
pub(super) const SEVEN_ZIP: &[u8; 6] = b"7z\xbc\xaf\x27\x1c";

pub struct Stream<'a> {
    buffer: Vec<u8>,
    position: usize,
    /// An error met while filling the buffer. It is due once the bytes before it are consumed.
    failure: Option<io::Error>,
    rest: Option<Box<dyn Read + 'a>>,
    /// Zero if it is not known.
    likely_size: u64,
    /// How many layers of compression have been taken off.
    layers: u32,
}

/// What a stream holds, once its compression is taken off.
pub enum Content<'a> {
    Tar(Stream<'a>),
    /// A zip or 7z archive, whose index is at its end.
    Indexed(Stream<'a>),
    Plain(Stream<'a>),
}

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Xz,
    Zstd,
    Bzip2,
}

impl<'a> Stream<'a> {
    pub fn new(reader: impl Read + 'a) -> Self {
        let mut stream = Self { rest: Some(Box::new(reader)), ..Self::from(Vec::new()) };
        stream.refill();
        stream
    }

    /// What a compressed reader holds, which a thread of its own decompresses.
    pub fn decompressed_ahead<'s>(
        scope: &'s Scope<'s, '_>,
        reader: impl Read + Send + 's,
    ) -> io::Result<Self> {
        let ahead = Ahead::new(scope, || {
            let stream = Stream::new(reader);
            let compression = compression(stream.head()).ok_or(io::ErrorKind::InvalidData)?;
            stream.decompressed(compression)
        })?;
        Ok(Self { layers: 1, ..Self::new(ahead) })
    }

    /// Spares a long stream the copies of growing, should it be read whole.
    pub fn of_size(self, size: impl FnOnce() -> u64) -> Self {
        Self { likely_size: if self.rest.is_some() { size() } else { 0 }, ..self }
    }

    /// The first 64 KiB, as long as nothing has been read.
    pub fn head(&self) -> &[u8] {
        &self.buffer[..self.buffer.len().min(BLOCK)]
    }

    fn refill(&mut self) {
        self.buffer.clear();
        self.buffer.shrink_to(2 * BLOCK);
        self.position = 0;
        let Some(rest) = &mut self.rest else { return };
        match rest.take(BLOCK as u64).read_to_end(&mut self.buffer) {
            Ok(BLOCK) => {}
            outcome => (self.failure, self.rest) = (outcome.err(), None),
        }
    }

    /// Reads ahead up to `limit` bytes in all, and says whether the stream ends within them.
    pub fn ends_within(&mut self, limit: u64) -> bool {
        let missing = limit.saturating_add(1).saturating_sub(self.buffer.len() as u64);
        if let Some(rest) = &mut self.rest {
            if self.likely_size <= limit {
                self.buffer.reserve((self.likely_size as usize).saturating_sub(self.buffer.len()));
            }
            match rest.take(missing).read_to_end(&mut self.buffer) {
                Ok(length) if length as u64 == missing => {}
                outcome => (self.failure, self.rest) = (outcome.err(), None),
            }
        }
        self.buffer.len() as u64 <= limit
    }

    /// All that was read ahead, and the error that ended it early, if one did.
    pub fn into_buffered(self) -> (Vec<u8>, Option<io::Error>) {
        (self.buffer, self.failure)
    }

    /// Takes off every layer of compression. `depth` counts the archives around the stream.
    pub fn unpack(
        mut self,
        depth: u32,
        limits: &Limits,
        allowance: &'a Allowance,
    ) -> io::Result<Content<'a>> {
        let mut layers = self.layers;
        let within_limit = |levels: u32| {
            if depth.saturating_add(levels) <= limits.nesting {
                return Ok(());
            }
            let refusal = format!("the nesting of archives passes the limit of {}", limits.nesting);
            Err(io::Error::new(io::ErrorKind::QuotaExceeded, refusal))
        };
        while let Some(compression) = compression(self.head()) {
            // One layer is free, so that a rotated log may lie in the innermost archive.
            if layers > 0 {
                within_limit(layers)?;
            }
            layers += 1;
            self = self.decompressed(compression)?;
        }
        if is_tar(self.head()) {
            within_limit(layers.max(1)).map(|()| Content::Tar(self))
        } else if is_indexed(self.head()) {
            within_limit(layers.max(1)).map(|()| Content::Indexed(self))
        } else if layers > 0 {
            let meter = |bytes| allowance.spend_bytes(bytes);
            Ok(Content::Plain(Self::new(Metered { reader: self, meter })))
        } else {
            Ok(Content::Plain(self))
        }
    }

    fn decompressed(self, compression: Compression) -> io::Result<Self> {
        Ok(match compression {
            Compression::Gzip => Self::new(flate2::bufread::MultiGzDecoder::new(self)),
            Compression::Bzip2 => Self::new(bzip2::bufread::MultiBzDecoder::new(self)),
            Compression::Zstd => Self::new(zstd::Decoder::with_buffer(self)?),
            Compression::Xz => {
                use liblzma::stream::{CONCATENATED, Stream as Lzma};
                let state = Lzma::new_stream_decoder(XZ_MEMORY, CONCATENATED)?;
                Self::new(liblzma::bufread::XzDecoder::new_stream(self, state))
            }
        })
    }

    /// Whether this is an archive or a compressed file.
    pub fn is_packed(head: &[u8]) -> bool {
        compression(head).is_some() || is_tar(head) || is_indexed(head)
    }

    /// Whether it is compressed, and long enough to repay a thread.
    pub fn is_slow(&self) -> bool {
        self.likely_size >= LEAST_FOR_A_THREAD && compression(self.head()).is_some()
    }

    pub fn is_indexed(&self) -> bool {
        is_indexed(self.head())
    }
}

impl From<Vec<u8>> for Stream<'_> {
    fn from(buffer: Vec<u8>) -> Self {
        Self { buffer, position: 0, failure: None, rest: None, likely_size: 0, layers: 0 }
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.position == self.buffer.len()
            && out.len() >= BLOCK
            && let Some(rest) = &mut self.rest
        {
            return rest.read(out);
        }
        let length = self.fill_buf()?.read(out)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for Stream<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position == self.buffer.len() {
            self.refill();
            if let Some(failure) = self.failure.take_if(|_| self.buffer.is_empty()) {
                return Err(failure);
            }
        }
        Ok(&self.buffer[self.position..])
    }

    fn consume(&mut self, amount: usize) {
        self.position = self.buffer.len().min(self.position + amount);
    }
}

fn compression(head: &[u8]) -> Option<Compression> {
    match head {
        [0x1f, 0x8b, 8, ..] => Some(Compression::Gzip),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Compression::Xz),
        // pzstd starts with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Some(Compression::Zstd)
        }
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, 0x59, ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, 0x45, ..] => Some(Compression::Bzip2),
        _ => None,
    }
}

fn is_indexed(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04")
        || head.starts_with(b"PK\x05\x06")
        || head.starts_with(SEVEN_ZIP)
}

/// The oldest tar format has no magic number, so the header's checksum decides.
fn is_tar(head: &[u8]) -> bool {
    const CHECKSUM: std::ops::Range<usize> = 148..156;
    let Some(block) = head.get(..512).filter(|block| block.contains(&0)) else { return false };
    let sum = |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>();
    let expected = sum(block) - sum(&block[CHECKSUM]) + sum(&[b' '; 8]);
    tar::Header::from_byte_slice(block).cksum().is_ok_and(|stated| stated == expected)
}
