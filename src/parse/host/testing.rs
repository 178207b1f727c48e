//! Shorthand for the tests of host and Juju formats.

use crate::facts::{Completeness, Kind, Store};
use crate::parse::{Origin, Scanner, formats, lines, parse};

/// Runs text through the first format that claims all of it, as a paste without prompts would be.
pub fn parse_bare(text: &str) -> Store {
    let lines = lines(text);
    let format = formats().find(|format| (format.claims)(&lines) > 0).expect("nothing claims it");
    assert_eq!((format.claims)(&lines), lines.len(), "lines claimed by {}", format.name);
    let mut store = Store::default();
    let origin = Origin { completeness: Completeness::Filtered, ..Origin::new("test.txt".into()) };
    parse(format, &lines, &origin, &Scanner::new(Vec::new()), &mut store);
    store
}

/// Each fact of a kind as the values of some fields, joined by `|`. An unknown value is `?`.
pub fn rows<K: Kind>(store: &Store, fields: &str) -> Vec<String> {
    let shown = store.each::<K>().map(|(_, fact)| {
        let values = fields.split(' ').map(|name| fact.field(name));
        let texts: Vec<String> = values
            .map(|value| if value.is_known() { value.to_string() } else { "?".into() })
            .collect();
        texts.join("|")
    });
    shown.collect()
}

/// Whether rules may conclude from the absence of a fact of this kind.
pub fn covered<K: Kind>(store: &Store) -> bool {
    store.coverage.iter().any(|record| {
        record.kind == K::SCHEMA.name
            && record.within.is_none()
            && record.completeness == Completeness::Complete
    })
}
