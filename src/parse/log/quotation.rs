//! Text that only quotes a message, and so is no evidence that it was logged.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

/// These hold what is sought between quotes: searches, and the queries of alerts.
const SEARCHES: &[&str] =
    &["grep ", "| rg ", "findstr ", "Select-String ", " |= ", " |~ ", "=~", "expr: "];
/// The rest of the line after these is a command, as sudo and the audit log record it.
const RECORDS: &[&str] = &[" COMMAND=", "type=EXECVE "];
const QUOTES: &[u8] = b"\"'`";
/// Flags may stand between a search and its text.
const FURTHEST_QUOTE: usize = 24;

/// Whether a match that follows this text in its line is only quoted.
pub fn is_opened_by(before: &[u8]) -> bool {
    static OPENINGS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        // Only a leftmost search is vectorised.
        let mut builder = AhoCorasick::builder();
        builder.match_kind(MatchKind::LeftmostFirst);
        builder.build(SEARCHES.iter().chain(RECORDS)).expect("the lists are small")
    });
    OPENINGS.find_iter(before).any(|opening| {
        let after = &before[opening.end()..];
        let is_open = |quote: &u8| !memchr::memchr_iter(*quote, after).count().is_multiple_of(2);
        let starts_near = after.iter().take(FURTHEST_QUOTE).any(|byte| QUOTES.contains(byte));
        opening.pattern().as_usize() >= SEARCHES.len()
            || (starts_near && QUOTES.iter().any(is_open))
    })
}
