//! Bounds on what is read, and a view of how far reading has come.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use arcstr::ArcStr;

/// Bounds on what is read. An item past one is refused by name, and the rest is read.
#[derive(Debug, Clone)]
pub struct Limits {
    /// How many archives may lie inside one another. A `.tar.gz` counts as one.
    pub nesting: u32,
    /// How many bytes one archive or compressed file may expand to.
    pub expanded_size: u64,
    /// How many files one archive or folder may hold.
    pub file_count: u64,
    /// How many bytes of one line are read.
    pub line_length: usize,
    /// How deeply JSON and YAML may nest. More than 500 levels are never read.
    pub document_depth: usize,
    /// How large a file may be that has to be held in memory whole: anything but a log, a tar
    /// archive or a zip file on disk.
    pub buffered_size: u64,
    /// Where reading reports how far it has come.
    pub progress: Progress,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            nesting: 10,
            expanded_size: 64 << 30,
            file_count: 2_000_000,
            line_length: 1 << 20,
            document_depth: 200,
            buffered_size: 256 << 20,
            progress: Progress::default(),
        }
    }
}

/// Counters that reading updates and another thread may poll. Clones share them.
#[derive(Debug, Clone, Default)]
pub struct Progress {
    bytes: Arc<AtomicU64>,
    current: Arc<Mutex<ArcStr>>,
}

impl Progress {
    /// The bytes taken from disk or standard input so far, before decompression.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// The file that was opened last.
    pub fn current(&self) -> ArcStr {
        self.current.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn start(&self, path: &ArcStr) {
        *self.current.lock().unwrap_or_else(PoisonError::into_inner) = path.clone();
    }

    pub(crate) fn advance(&self, bytes: u64) {
        self.bytes.fetch_add(bytes, Relaxed);
    }

    pub(crate) fn watch<'a, R: Read + 'a>(&'a self, reader: R) -> impl Read + 'a {
        Metered {
            reader,
            meter: |bytes| {
                self.advance(bytes);
                Ok(())
            },
        }
    }
}

/// What is left of the limits for one archive and everything packed inside it.
#[derive(Debug)]
pub struct Allowance {
    bytes: AtomicU64,
    files: AtomicU64,
    byte_limit: u64,
    file_limit: u64,
}

impl Allowance {
    pub fn new(limits: &Limits) -> Self {
        Self {
            bytes: limits.expanded_size.into(),
            files: limits.file_count.into(),
            byte_limit: limits.expanded_size,
            file_limit: limits.file_count,
        }
    }

    pub fn spend_bytes(&self, bytes: u64) -> io::Result<()> {
        spend(&self.bytes, bytes, || {
            format!("the expanded size passes the limit of {} bytes", self.byte_limit)
        })
    }

    pub fn spend_file(&self) -> io::Result<()> {
        spend(&self.files, 1, || {
            format!("the number of files passes the limit of {}", self.file_limit)
        })
    }
}

fn spend(left: &AtomicU64, amount: u64, refusal: impl Fn() -> String) -> io::Result<()> {
    match left.try_update(Relaxed, Relaxed, |left| left.checked_sub(amount)) {
        Ok(_) => Ok(()),
        Err(_) => Err(io::Error::new(io::ErrorKind::QuotaExceeded, refusal())),
    }
}

/// Reports the size of each read to a meter, which may refuse it.
pub(super) struct Metered<R, M> {
    pub reader: R,
    pub meter: M,
}

impl<R: Read, M: FnMut(u64) -> io::Result<()>> Read for Metered<R, M> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(out)?;
        (self.meter)(length as u64)?;
        Ok(length)
    }
}
