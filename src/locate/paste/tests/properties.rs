//! Any text is read without a panic, and is cited where it stands.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Parts that steer the cutter into each of its branches.
const PARTS: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "    ",
    "> ",
    "```",
    "`",
    "**",
    "<br>",
    "<pre>",
    "<!--",
    "-->",
    "&lt;",
    "\\",
    "|",
    "--|--",
    "+---+---+",
    "...",
    "é",
    "—",
    "\u{a0}",
    "\"",
    "'",
    "&&",
    "$",
    "#",
    "ops@oak:~$",
    "/ #",
    "➜",
    "ip r",
    "kubectl exec web-0 --",
    "k logs",
    "ssh",
    "juju run -u",
    "sudo",
    "cat /etc/resolv.conf",
    "grep",
    "On elm-2:",
    "I think that it is so.",
    "NAME READY STATUS",
    "1/1",
    "Type Reason Age From Message",
    "Warning Failed 3s",
    "[plugins.x]",
    "a_b = c",
    "--flag",
    "Calico v3.1",
    "apiVersion: v1",
    "{",
    TIMEOUT,
    ROUTES,
];

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_span_lies_on_its_line(parts in prop::collection::vec(prop::sample::select(PARTS), 0..60)) {
        let text = parts.join(" ").replace("\n ", "\n");
        prop_assert_eq!(misquoted(&read(&text), &text), [""; 0]);
    }

    #[test]
    fn fused_parts_and_stray_bytes_are_cited_within_the_file(
        parts in prop::collection::vec((prop::sample::select(PARTS), any::<Option<u8>>()), 0..60),
    ) {
        let bytes: Vec<u8> = parts.iter().flat_map(|(part, stray)| part.bytes().chain(*stray)).collect();
        let lines = 1..=1 + bytes.iter().filter(|byte| **byte == b'\n').count();
        prop_assert!(read(&bytes).all().all(|fact| lines.contains(&(fact.span.line as usize))));
    }
}
