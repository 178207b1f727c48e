//! Logs as a whole, and their lines that no signal knows.

use arcstr::ArcStr;
use jiff::Timestamp;

use crate::facts::{Fact, Opaque, SignalFact, facts};

/// How to read a log's times that lack a zone or a year.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LogClock {
    /// Seconds east of UTC.
    pub zone: Option<i64>,
    /// Whether its machine's clock or its container's start shows that zone.
    pub is_zone_shown: bool,
    /// When it was gathered, in seconds since 1970.
    pub capture: Option<i64>,
}

facts! {
    /// Error or fatal lines that no signal matches, folded by their template. It cites the last one.
    LogError = "log.error" on Node {
        /// The message, with `<*>` for numbers, addresses, ids and quoted names.
        template: ArcStr,
        /// What the last of them says, without headers.
        message: ArcStr,
        /// Whether the program stops after writing it: a fatal line or a panic.
        fatal: bool,
    }

    /// What one program wrote to one log. Its `count` is the number of lines, and it cites the last.
    LogStream = "log.stream" on Node {
        first_line: u32,
        /// The last line that has a time.
        last_dated_line: Option<u32>,
        /// Whether it is the log of a container's run before the present one.
        previous: bool,
        /// Whether the collector kept only its last lines.
        tail: bool,
        /// Seconds from its first dated line to its last.
        duration: Option<i64>,
        /// How many of its lines are neither warnings, errors nor known messages.
        routine: u64,
        /// What its last line says, without headers.
        last_words: ArcStr,
        clock: Opaque<LogClock>,
        /// Digests of the names in its lines' headers, by which those lines are known when read again.
        speakers: Opaque<Vec<u64>>,
        /// Its lines stand among other output, as in `systemctl status`.
        embedded: Opaque<bool>,
    }

    /// When the evidence was gathered. It cites the line that tells.
    Capture = "capture" on Cluster {
        time: Timestamp,
        /// `clock` if a collector recorded it. Otherwise it is the newest time in the evidence, which
        /// is that of an `object`, an `event` or a `log`, and the capture may have been later.
        basis: &'static str,
    }
}

/// Whether a fact is a message that a program wrote: a known one, or an error.
pub fn is_logged(fact: &Fact) -> bool {
    fact.get::<SignalFact>().is_some() || fact.get::<LogError>().is_some()
}
