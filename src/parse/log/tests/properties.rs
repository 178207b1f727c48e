use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use regex::Regex;

use super::*;

const HEADERS: &[&str] = &[
    "",
    "Mar  4 05:00:00 oak kubelet[1]: ",
    "Mar 14 05:00:09 elm k3s[1]: E0314 05:00:09.000000       1 a.go:1] ",
    "2024-03-04T05:06:07Z stdout F ",
    "[ERROR] ",
];
const WORDS: &[&str] = &[
    "dial 10.0.0.1:443: refused",
    "dial  10.0.0.2:53:\trefused",
    "dial 10.0.0.1:x: refused",
    "unexpected connect from 10.0.0.3",
    "unexpected   connect from",
    "UNEXPECTED connect from 10.0.0.4",
    r#"volume \"a\" of node elm"#,
    r#"volume \\\"a\\\"  of node oak"#,
    "volume a of node oak",
    "é",
    "lease",
];
const ODDITIES: &[&str] = &[
    "2024-03-04T05:06:07Z stdout P ",
    r#"{"log":""#,
    r#"","stream":"x"}"#,
    r#"{"level":"error","msg":""#,
    "time=\"2024-03-04T05:06:07Z\" level=",
    "<27>1 ",
    "unit-a-0: 05:06:07 ERROR ",
    "table full",
    "panic: ",
    "\\",
    "\\u00",
    "\x1b[",
    "\"",
    "\0",
    "\r",
    "\n",
    "\n",
    "\n",
    "\n",
];

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

fn plain_line() -> impl Strategy<Value = String> {
    (select(HEADERS), vec(select(WORDS), 0..4))
        .prop_map(|(header, words)| format!("{header}{}", words.join(" ")))
}

fn damaged_log() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        3 => select(HEADERS).prop_map(|header| format!("\n{header}").into_bytes()),
        2 => Just(b"\n2024-03-04T05:06:07Z stdout P ".to_vec()),
        4 => select(WORDS).prop_map(Vec::from),
        4 => select(ODDITIES).prop_map(Vec::from),
        1 => vec(any::<u8>(), 0..4),
    ];
    vec(piece, 0..120).prop_map(|pieces| pieces.concat())
}

#[test]
fn finds_what_plain_regexes_find_line_by_line() {
    let scanner = scanner();
    let [quotes, blanks] = [r#"\\+""#, r"[ \t]+"].map(|regex| Regex::new(regex).unwrap());
    let oracles: Vec<_> = (scanner.patterns.signals.iter())
        .map(|signal| (&signal.id, Regex::new(&signal.patterns[0].regex).unwrap()))
        .collect();
    proptest!(config(), |(lines in vec(plain_line(), 0..30))| {
        let store = scanned(&scanner, lines.join("\n"));
        for (id, oracle) in &oracles {
            let expected: Vec<u32> = (1..)
                .zip(&lines)
                .filter(|(_, line)| oracle.is_match(&blanks.replace_all(&quotes.replace_all(line, "\""), " ")))
                .map(|(number, _)| number)
                .collect();
            let facts = store.of_kind(id);
            prop_assert_eq!(facts.iter().map(|fact| fact.seen.count).sum::<u64>(), expected.len() as u64);
            prop_assert_eq!(facts.last().map(|fact| fact.span.line), expected.last().copied());
            for span in facts.iter().map(|fact| &fact.span) {
                prop_assert!(lines[span.line as usize - 1].contains(&*span.text));
            }
        }
    });
}

#[test]
fn block_size_changes_nothing() {
    proptest!(config(), |(log in damaged_log(), block in 1..200_usize, limit in select(&[60, 150, 1 << 20][..]))| {
        let mut scanner = scanner().with_line_limit(limit);
        let whole = scanned(&scanner, &log);
        scanner.sizes.block = block;
        prop_assert_eq!(format!("{whole:?}"), format!("{:?}", scanned(&scanner, &log)));
    });
}
