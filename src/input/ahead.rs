//! Reads a stream on a thread of its own, a little ahead of its reader.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread::Scope;

const BLOCK: usize = 256 << 10;
const BLOCKS_AHEAD: usize = 16;

pub struct Ahead {
    blocks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
}

impl Ahead {
    /// The thread ends with the stream, with its first error, or when this is dropped.
    pub fn new<'s, R: Read>(
        scope: &'s Scope<'s, '_>,
        open: impl FnOnce() -> io::Result<R> + Send + 's,
    ) -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        std::thread::Builder::new().spawn_scoped(scope, move || {
            let outcome = open().and_then(|mut reader| {
                loop {
                    let mut block = Vec::with_capacity(BLOCK);
                    let length = (&mut reader).take(BLOCK as u64).read_to_end(&mut block);
                    if sender.send(Ok(block)).is_err() || length? < BLOCK {
                        return Ok(());
                    }
                }
            });
            outcome.or_else(|error| sender.send(Err(error))).ok()
        })?;
        Ok(Self { blocks, current: Cursor::default() })
    }
}

impl Read for Ahead {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.current.position() == self.current.get_ref().len() as u64 {
            let Ok(block) = self.blocks.recv() else { break };
            self.current = Cursor::new(block?);
        }
        self.current.read(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_came_before_an_error_arrives() {
        let bytes: Vec<u8> = (0..3 * BLOCK + 5).map(|at| (at % 251) as u8).collect();
        let mut packed = zstd::encode_all(bytes.as_slice(), 1).unwrap();
        packed.extend(b"no frame");
        let mut read = Vec::new();
        let outcome = std::thread::scope(|scope| {
            Ahead::new(scope, || zstd::Decoder::new(packed.as_slice()))?.read_to_end(&mut read)
        });
        assert!(outcome.is_err() && read == bytes);
    }

    #[test]
    fn an_endless_stream_ends_with_its_reader() {
        let mut start = [0; 3];
        std::thread::scope(|scope| Ahead::new(scope, || Ok(io::repeat(7)))?.read_exact(&mut start))
            .unwrap();
        assert_eq!(start, [7; 3]);
    }
}
