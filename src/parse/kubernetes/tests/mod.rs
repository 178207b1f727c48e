mod descriptions;
mod documents;
mod tables;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::FORMATS;
use crate::facts::{Completeness, Store};
use crate::parse::{Origin, Scanner, lines, parse, parse_output};

/// Some fields of every fact of a kind, a row each.
pub fn rows(store: &Store, kind: &str, fields: &str) -> Vec<String> {
    let row = |fact: &crate::facts::Fact| {
        fields.split(' ').map(|field| fact.field(field).to_string()).collect::<Vec<_>>().join("|")
    };
    store.of_kind(kind).iter().map(row).collect()
}

/// Parses text that comes without a command, as far as a format claims it.
fn recognised(text: &str) -> Store {
    let lines = lines(text);
    let mut claims = FORMATS.iter().map(|format| (format, (format.claims)(&lines)));
    let (format, length) =
        claims.find(|(_, length)| *length > 0).expect("no format claims the text");
    let mut store = Store::default();
    parse(
        format,
        &lines[..length],
        &Origin::new("test.txt".into()),
        &Scanner::new(Vec::new()),
        &mut store,
    );
    store
}

fn squeezed(text: &str) -> String {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

/// The namespaces for which a kind is completely covered; `*` for all.
fn covered(store: &Store, kind: &str) -> Vec<String> {
    let records = store
        .coverage
        .iter()
        .filter(|record| record.kind == kind && record.completeness == Completeness::Complete);
    records
        .map(|record| record.within.as_ref().map_or("*".to_owned(), |(_, value)| value.to_string()))
        .collect()
}

#[test]
fn versions_are_read_in_every_spelling() {
    let store = recognised(
        "Client Version: v1.30.2\nKustomize Version: v5.0.4\nServer Version: version.Info{Major:\"1\", GitVersion:\"v1.29.4+k3s1\"}",
    );
    assert_eq!(
        rows(&store, "k8s.version", "side release"),
        ["client|v1.30.2", "server|v1.29.4+k3s1"]
    );
    let store = parse_output("kubectl version -o yaml", "serverVersion:\n  gitVersion: v1.27.1");
    assert_eq!(rows(&store, "k8s.version", "side version"), ["server|1.27.1"]);
}

#[test]
fn prose_and_other_programs_are_not_claimed() {
    for text in [
        "Name: intranet.example.org\nAddress: 10.4.0.9",
        "Warning this is going to be long",
        "status: it is still broken",
        "NAME   MAJ:MIN RM SIZE\nsda    8:0     0  40G",
        "Server Version: 24.0.5",
        "about 1/2 Of the pods fail",
        "State: running\nJobs: 0 queued",
    ] {
        assert!(FORMATS.iter().all(|format| (format.claims)(&lines(text)) == 0), "{text}");
    }
}

const SAMPLES: [&str; 6] = [
    descriptions::POD,
    descriptions::NODE,
    descriptions::POLICY,
    documents::POD,
    tables::ALL,
    tables::EVENTS,
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_output_is_cited_by_its_own_lines(
        sample in 0..SAMPLES.len(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..120usize, "[é:/(\" \n-]{0,3}"), 0..8),
    ) {
        let mut text = SAMPLES[sample].to_owned();
        for (place, length, insert) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), &insert);
        }
        let lines = lines(&text);
        for format in FORMATS {
            prop_assert!((format.claims)(&lines) <= lines.len());
            let mut store = Store::default();
            parse(format, &lines, &Origin::new("test.txt".into()), &Scanner::new(Vec::new()), &mut store);
            for span in store.all().flat_map(|fact| fact.field_spans.iter().map(|(_, span)| span).chain([&fact.span])) {
                prop_assert!(lines[span.line as usize - 1].text.contains(&*span.text));
            }
        }
    }
}
