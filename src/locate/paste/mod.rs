//! Cuts text of no known layout into artifacts: a bug report, a terminal transcript, a loose file.

use crate::facts::Store;
use crate::parse::{self, Origin, Scanner};

/// Reads one file. `origin` holds what its name and folder suggest, which the text may overrule.
pub fn read(bytes: &[u8], origin: &Origin, scanner: &Scanner, store: &mut Store) {
    let text = String::from_utf8_lossy(bytes);
    let lines = parse::lines(&text);
    let mut rest = lines.as_slice();
    while !rest.is_empty() {
        let claim = parse::formats()
            .map(|format| (format, (format.claims)(rest)))
            .find(|(_, length)| *length > 0);
        let (piece, after) = rest.split_at(claim.map_or(1, |(_, length)| length));
        match claim {
            Some((format, _)) => parse::parse(format, piece, origin, scanner, store),
            None => scanner.scan_lines(piece, origin, store),
        }
        rest = after;
    }
}
