//! A list of objects that is too long to hold, read in pages that any thread can take.

use super::manifests::{self, Listed};
use crate::facts::{Completeness, Coverage, Store};
use crate::parse::{Line, Origin, Scanner, Unparsable, parse_with, sink_for_part};

/// What some consecutive pages gave. Each page is a list of its own, under the opening of the whole.
pub struct Pages {
    store: Store,
    listed: Listed,
    covered: Vec<Coverage>,
    completeness: Completeness,
    outcome: Result<(), Unparsable>,
}

impl Pages {
    /// Any page but the last.
    pub fn read(lines: &[Line], items_before: usize, origin: &Origin, scanner: &Scanner) -> Self {
        let mut store = Store::default();
        let mut listed = Listed { count: items_before, goes_on: true, ..Listed::default() };
        let mut sink = sink_for_part(origin, scanner, &mut store);
        let outcome = manifests::parse_after(&mut listed, lines, &mut sink);
        let (completeness, covered) = (sink.completeness(), sink.into_coverage());
        Self { store, listed, covered, completeness, outcome }
    }

    pub fn append(&mut self, mut next: Self) {
        if self.outcome.is_err() {
            return;
        }
        self.store.absorb(next.store);
        self.listed.namespaces.extend(next.listed.namespaces);
        self.listed.count = next.listed.count;
        self.listed.has_brief |= next.listed.has_brief;
        self.covered.append(&mut next.covered);
        self.completeness = self.completeness.min(next.completeness);
        self.outcome = next.outcome;
    }

    /// Reads the last page, which has the end of the list and whatever follows it.
    pub fn finish(self, lines: &[Line], origin: &Origin, scanner: &Scanner, store: &mut Store) {
        parse_with(manifests::NAME, &[], origin, scanner, store, |sink| {
            sink.include(self.store, self.covered);
            sink.limit(self.completeness);
            self.outcome?;
            manifests::parse_after(&mut Listed { goes_on: false, ..self.listed }, lines, sink)
        });
    }
}

impl Default for Pages {
    fn default() -> Self {
        let (store, listed, covered) = Default::default();
        Self { store, listed, covered, completeness: Completeness::Complete, outcome: Ok(()) }
    }
}
