//! Where a piece of output ends, and how much of it is there.

use std::ops::Range;

use crate::facts::{Completeness, Scope};
use crate::locate::paste::prose::{is_caption, is_ellipsis, is_personal, is_prose, is_remark};
use crate::locate::paste::{Place, Row, claim, hints, indent};
use crate::parse::{Command, Line, Reader, Scanner, is_event_row, log::is_log_line};

/// A fence around fewer lines holds an excerpt, not a whole listing.
const FEWEST_LINES_OF_A_LISTING: usize = 3;

/// The rows of a paste, and the same as parsers see them.
pub struct Page<'a> {
    pub(super) rows: &'a [Row<'a>],
    pub lines: &'a [Line<'a>],
    pub scanner: &'a Scanner,
}

impl Page<'_> {
    pub fn follows_gap(&self, at: usize) -> bool {
        at == 0 || self.rows[at - 1].text.is_empty()
    }

    /// Whether the first row after a command is its output, however much like prose it reads.
    pub fn is_reply(&self, at: usize) -> bool {
        let text = self.lines[at].text;
        let is_remark = text.ends_with(':') || !self.rows[at].code.is_empty() || is_personal(text);
        !self.follows_gap(at) && !is_remark
    }

    /// Whether the author of the report wrote a row.
    pub fn is_authors(&self, at: usize, in_log: bool) -> bool {
        let (row, text) = (&self.rows[at], self.lines[at].text);
        let is_known_caption =
            || hints::caption(&self.scanner.products, text, &Scope::default()).is_some();
        if row.place == Place::Fenced {
            let is_set_off = self.follows_gap(at) && text.ends_with(':');
            return (is_set_off && is_prose(text))
                || ((is_set_off || text.starts_with(['#', '='])) && is_known_caption());
        }
        // Outside a log, one word and a colon is as likely a key or a section's title.
        let introduces = || is_caption(text) && (in_log || text.contains(' '));
        !row.code.is_empty()
            || is_prose(text)
            || is_known_caption()
            || (self.follows_gap(at) && (introduces() || is_remark(text)))
    }

    /// A command's output goes on until prose, a log or another format's output starts. In a file
    /// that is named for the command, nothing is prose.
    pub fn end_of_output(
        &self,
        format: Reader,
        command: &Command,
        rows: Range<usize>,
        is_file: bool,
    ) -> usize {
        let claimed = |at: usize| format.claims(&self.lines[at..rows.end]);
        let opening = claimed(rows.start);
        let is_recognised = opening > 0;
        // Events and unit statuses quote logs.
        let quotes_logs = matches!(command.program.as_str(), "kubectl" | "systemctl");
        let has_comments = matches!(format, Reader::Declared(_)) && command.file().is_some();
        let holds_settings =
            has_comments && matches!(format, Reader::Declared(own) if own.syntax.is_some());
        let is_event = |text: &str| !quotes_logs && !is_file && is_event_row(text);
        let is_other = |at: usize| {
            let follows_gap = self.follows_gap(at);
            let is_log = (is_recognised || (holds_settings && !is_file))
                && (follows_gap || !quotes_logs)
                && is_log_line(self.lines[at].text);
            is_log
                || (!is_file && self.is_authors(at, false))
                || ((is_recognised || follows_gap)
                    && claim(&self.lines[at..rows.end], self.scanner).is_some())
        };
        let mut end = rows.start + opening.max(1);
        let mut at = end;
        while at < rows.end {
            let text = self.lines[at].text;
            if text.is_empty() {
                at += 1;
                continue;
            }
            let own = claimed(at);
            let is_comment = has_comments && text.starts_with('#');
            if own == 0 && (is_event(text) || (indent(text) == 0 && !is_comment && is_other(at))) {
                break;
            }
            at += own.max(1);
            end = at;
        }
        end
    }

    /// Truncated if lines were left out in a piece or next to it.
    pub fn completeness(&self, piece: &Range<usize>) -> Completeness {
        let near = &self.lines[piece.start.saturating_sub(1)..self.lines.len().min(piece.end + 1)];
        if near.iter().any(|line| is_ellipsis(line.text)) {
            Completeness::Truncated
        } else {
            Completeness::Complete
        }
    }

    /// Whether a piece has a file or a fence to itself.
    pub fn stands_alone(&self, piece: &Range<usize>) -> bool {
        let before = self.rows[..piece.start].iter().rfind(|row| !row.is_blank());
        let after = self.rows[piece.end..].iter().find(|row| !row.is_blank());
        match (before.map(|row| row.place), after.map(|row| row.place)) {
            (None, None) => true,
            (Some(Place::FenceStart), Some(Place::FenceEnd)) => {
                piece.len() >= FEWEST_LINES_OF_A_LISTING
            }
            _ => false,
        }
    }
}
