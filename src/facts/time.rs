//! When a fact was seen, as exactly as its source says.

use jiff::Timestamp;
use jiff::civil::DateTime;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Moment {
    At(Timestamp),
    /// A date and time without a zone.
    Local(DateTime),
    /// klog and syslog give no year. It is held as 2000, which has a 29 February.
    Yearless(DateTime),
    /// Seconds before the command ran, as in kubectl's `AGE`.
    Ago(i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seen {
    /// How many lines were folded into the fact.
    pub count: u64,
    pub first: Option<Moment>,
    pub last: Option<Moment>,
    /// Seconds from `last` to the capture, once `derive` knows both.
    pub age: Option<i64>,
}

impl Seen {
    pub fn once(moment: Option<Moment>) -> Self {
        Self { count: 1, first: moment, last: moment, age: None }
    }
}

impl Default for Seen {
    fn default() -> Self {
        Self::once(None)
    }
}
