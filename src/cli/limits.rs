//! Flags that bound how much is read, and by how many threads.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use clap::Args;
use miette::{IntoDiagnostic, WrapErr};

use crate::input::Limits;

const HEADING: &str = "Limits (an item past one is refused by name, and the rest is read)";
const UNITS: [(&str, u32); 5] = [("T", 40), ("G", 30), ("M", 20), ("K", 10), ("", 0)];

#[derive(Args)]
pub struct LimitOptions {
    /// Archives inside one another
    #[arg(long, help_heading = HEADING, value_name = "N", default_value_t = Limits::default().nesting)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100))]
    max_nesting: u32,
    /// What one archive or compressed file expands to
    #[arg(long, help_heading = HEADING, value_name = "SIZE", default_value_t = Size(Limits::default().expanded_size))]
    max_expanded_size: Size,
    /// Files in one archive or folder
    #[arg(long, help_heading = HEADING, value_name = "N", default_value_t = Limits::default().file_count)]
    max_files: u64,
    /// The part of one line that is read
    #[arg(long, help_heading = HEADING, value_name = "SIZE", default_value_t = Size(Limits::default().line_length as u64))]
    max_line_length: Size,
    /// Nesting in JSON and YAML
    #[arg(long, help_heading = HEADING, value_name = "N", default_value_t = Limits::default().document_depth)]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=512))]
    max_document_depth: usize,
    /// A file that must be held in memory whole; logs and tar archives never are
    #[arg(long, help_heading = HEADING, value_name = "SIZE", default_value_t = Size(Limits::default().buffered_size))]
    max_buffered_size: Size,
    /// Threads that parse [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl LimitOptions {
    pub fn apply(&self, limits: &mut Limits) {
        *limits = Limits {
            nesting: self.max_nesting,
            expanded_size: self.max_expanded_size.0,
            file_count: self.max_files,
            line_length: usize::try_from(self.max_line_length.0).unwrap_or(usize::MAX),
            document_depth: self.max_document_depth,
            buffered_size: self.max_buffered_size.0,
            progress: limits.progress.clone(),
        };
    }

    pub fn start_threads(&self) -> miette::Result<()> {
        let Some(jobs) = self.jobs else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get());
        pool.build_global()
            .into_diagnostic()
            .wrap_err_with(|| format!("cannot start {jobs} threads"))
    }
}

/// Bytes, written as `4096`, `512K`, `64M` or `2GiB`.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Size(u64);

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_ascii_uppercase();
        let text = text.trim_end_matches('B').trim_end_matches('I');
        let bytes = UNITS.iter().find_map(|(unit, shift)| {
            text.strip_suffix(unit)?.parse::<u64>().ok()?.checked_mul(1 << shift)
        });
        bytes
            .filter(|bytes| *bytes > 0)
            .map(Self)
            .ok_or("expected a size such as 4096, 512K, 64M or 2G")
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let largest = UNITS.into_iter().find(|(_, shift)| self.0.trailing_zeros() >= *shift);
        let (unit, shift) = largest.unwrap_or_default();
        write!(f, "{}{unit}", self.0 >> shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_units() {
        assert_eq!("2GiB".parse(), Ok(Size(2 << 30)));
        assert_eq!("1500".parse(), Ok(Size(1500)));
        assert_eq!(Size(3 << 20).to_string(), "3M");
        assert!(
            ["0", "1.5G", "99999999999T", "G"].iter().all(|text| text.parse::<Size>().is_err())
        );
    }
}
