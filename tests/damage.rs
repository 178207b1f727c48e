//! Damages the text of the rule fixtures, which between them hold every format, and analyzes it.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use netopsy::Analyzer;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const INSERTS: &[&str] = &[
    "",
    " ",
    "\n",
    ":",
    "/",
    "|",
    "\"",
    "{",
    "[",
    "-",
    "é",
    "99999999999999999999",
    "\n...\n",
    "x.x",
];

static ANALYZER: LazyLock<Analyzer> = LazyLock::new(Analyzer::new);

fn pastes(folder: &Path) -> Vec<String> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let of_file = |path: &Path| {
        let file: serde_yaml::Value =
            serde_yaml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
        let cases = file["cases"].as_sequence().unwrap().iter();
        cases.filter_map(|case| Some(case["paste"].as_str()?.to_owned())).collect()
    };
    paths.iter().flat_map(|path| if path.is_dir() { pastes(path) } else { of_file(path) }).collect()
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn nothing_panics_and_every_citation_lies_on_its_line(
        mut text in select(pastes(Path::new("fixtures/rules"))),
        edits in prop::collection::vec((any::<Index>(), 0..12_usize, select(INSERTS)), 1..6),
    ) {
        for (place, length, insert) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), insert);
        }
        let report = ANALYZER.analyze_bytes("report.txt", text.as_str()).unwrap();
        for evidence in report.findings.iter().flat_map(|finding| &finding.evidence) {
            let line = text.split('\n').nth(evidence.line as usize - 1).unwrap_or_default();
            let quoted = evidence.text.replace("[redacted]", " ");
            let mut words = quoted.split(|c: char| !c.is_ascii_alphanumeric());
            prop_assert!(!line.trim().is_empty() && words.all(|word| line.contains(word)), "{evidence:?} is not on {line:?}");
        }
    }
}
