use std::io::{self, BufReader, Read};

use super::super::fold::MOST_VARIANTS;
use super::*;
use crate::facts::kinds::log::{LogError, LogStream};
use crate::facts::{Fact, Scope};
use crate::parse::lines;

fn fields(facts: &[Fact], names: &[&str]) -> Vec<String> {
    let row =
        |fact: &Fact| names.iter().map(|name| fact.field(name).to_string()).collect::<Vec<_>>();
    facts.iter().map(|fact| row(fact).join(" ")).collect()
}

fn pasted(text: &str) -> Store {
    let mut store = Store::default();
    let mut origin = origin();
    origin.scope.order = Some(1);
    scanner().scan_lines(&lines(text), &origin, &mut store);
    store
}

#[test]
fn folds_repeats_by_values_and_scope_and_cites_the_last() {
    let store = scanned(
        &scanner(),
        "Mar 04 05:00:00 oak kubelet[1]: dial 10.0.0.1:443: refused
Mar 04 05:00:10 elm kubelet[1]: dial 10.0.0.1:443: refused
Mar 04 05:00:20 oak kubelet[1]: dial [fd00::1]:53: refused
Mar 04 05:00:30 oak kubelet[2]: dial 10.0.0.1:443: refused
Mar 04 05:00:40 oak snapd[3]: idle",
    );
    let facts = store.of_kind("refused");
    assert_eq!(
        fields(facts, &["node", "component", "peer", "count", "line"]),
        ["elm kubelet 10.0.0.1 1 2", "oak kubelet fd00::1 1 3", "oak kubelet 10.0.0.1 2 4"]
    );
    assert_eq!(facts[2].seen.last.unwrap().since(facts[2].seen.first.unwrap()), Some(30));
    let around = facts[2].span.lines_around();
    assert_eq!(around.iter().map(|(number, _)| *number).collect::<Vec<_>>(), [2, 3, 4, 5]);
    assert_eq!(
        fields(store.of_kind("log.stream"), &["node", "component", "count", "duration"]),
        ["oak kubelet 3 30", "elm kubelet 1 0", "oak snapd 1 0"]
    );
}

#[test]
fn an_anchor_matches_after_any_header_and_nowhere_else() {
    let store = scanned(
        &scanner(),
        r#"Mar 04 05:00:00 oak kernel: [ 1.000000] table full
Mar 04 05:00:00 oak kernel: not table full
E0304 05:00:00.000000 1 a.go:1] "table full"
Mar 04 05:00:00 oak k3s[1]: F0304 05:00:00.000000    1 boot.go:1] x"#,
    );
    assert_eq!(fields(store.of_kind("full"), &["line", "count"]), ["1 1", "3 1"]);
    assert_eq!(fields(store.of_kind("sourced"), &["line"]), ["4"]);
}

#[test]
fn matches_through_escapes_colours_and_blanks_but_cites_the_original() {
    let docker = r#"{"log":"err=\"volume \\\"data\\\" of\u0009node elm\"\n","stream":"stderr","time":"2024-03-04T05:06:07Z"}"#;
    let log = format!("{docker}\nunexpected\u{a0} \x1b[31mconnect\x1b[0m from 10.0.x.x\r\n");
    let store = scanned(&scanner(), log);
    assert_eq!(fields(store.of_kind("quoted"), &["node", "text"]), [format!("elm {docker}")]);
    assert_eq!(fields(store.of_kind("stranger"), &["text"]), ["unexpected  connect from 10.0.x.x"]);
}

#[test]
fn joins_split_lines_and_cites_the_piece_where_the_match_starts() {
    let store = scanned(
        &scanner(),
        r#"2024-03-04T05:06:07Z stderr P filler
2024-03-04T05:06:07Z stderr P  unexpected con
2024-03-04T05:06:07Z stderr F nect from 10.0.0.7
{"log":"dial 10.0.0.8:1: ref","stream":"stdout","time":"2024-03-04T05:06:08Z"}
{"log":"used\n","stream":"stdout","time":"2024-03-04T05:06:08Z"}"#,
    );
    assert_eq!(fields(store.of_kind("stranger"), &["peer", "line"]), ["10.0.0.7 2"]);
    assert_eq!(fields(store.of_kind("refused"), &["peer", "line"]), ["10.0.0.8 4"]);
}

#[test]
fn cites_the_part_of_a_long_line_around_the_match() {
    let filler = r#"é \"x\"   "#.repeat(300);
    let line = format!("{filler}dial 10.0.0.1:443: refused {filler}");
    let store = scanned(&scanner(), &line);
    let text = &*store.of_kind("refused")[0].span.text;
    assert!(text.contains("dial 10.0.0.1:443: refused") && text.len() <= 2000, "{text}");
    assert!(line.contains(text));
}

#[test]
fn a_paste_without_line_breaks_gives_every_match() {
    let line = "unexpected connect from 10.0.0.1 unexpected connect from 10.0.0.2";
    assert_eq!(fields(pasted(line).of_kind("stranger"), &["peer"]), ["10.0.0.1", "10.0.0.2"]);
    assert_eq!(scanner().matches(line, &Scope::default()).len(), 2);
}

#[test]
fn a_named_pod_sets_the_scope_except_in_another_pods_log() {
    let line = r#""Probe failed" err="dial 10.0.0.1:80: refused" pod="shop/cart-0""#;
    let pod_of = |scope: &Scope| scanner().matches(line, scope).remove(0).1.pod;
    assert_eq!(pod_of(&Scope::default()).as_deref(), Some("cart-0"));
    assert_eq!(
        pod_of(&Scope { pod: Some("own".into()), ..Scope::default() }).as_deref(),
        Some("own")
    );
}

#[test]
fn a_collectors_node_outranks_the_journals_host() {
    let mut origin = origin();
    origin.scope.node = Some("oak.example".into());
    let mut store = Store::default();
    let log = "Mar 04 05:00:00 ubuntu microk8s.daemon-kubelite[1]: table full";
    scanner().scan_log(&mut log.as_bytes(), &origin, &mut store).unwrap();
    assert_eq!(fields(store.of_kind("full"), &["node", "component"]), ["oak.example kubelite"]);
}

#[test]
fn folds_errors_that_no_signal_knows_and_leaves_prose_alone() {
    let store = pasted(
        "E0304 05:00:00.000000 1 a.go:1] lease 17 lost
E0304 05:00:01.000000 1 a.go:1] lease 18 lost
E0304 05:00:02.000000 1 a.go:1] dial 10.0.0.1:443: refused
W0304 05:00:03.000000 1 a.go:1] an error, but only a warning
panic: nil map
Error from server (Gone): too old
Error: I cannot make my cluster work
Error:
The error: it fails",
    );
    assert_eq!(
        fields(store.of_kind("log.error"), &["count", "fatal", "template"]),
        [
            "2 false lease <*> lost",
            "1 false Error from server (Gone): too old",
            "1 true panic: nil map"
        ]
    );
    assert_eq!(pasted("just words").each::<LogStream>().count(), 0);
}

#[test]
fn the_complaint_of_a_collectors_command_is_no_unexplained_error() {
    let mut store = Store::default();
    scanner().scan_lines(&lines("error: no such resource type"), &origin(), &mut store);
    assert_eq!(store.each::<LogError>().count(), 0);
}

#[test]
fn a_flood_of_variants_keeps_the_latest_and_the_most_frequent() {
    let word =
        |number: usize| number.to_string().bytes().map(|b| char::from(b + 55)).collect::<String>();
    let mut log = "error: often\n".repeat(9);
    log.extend((0..5000).map(|number| format!("error: {}\n", word(number))));
    let store = scanned(&scanner(), log + "error: last");
    let count_of = |template: &str| {
        let mut errors = store.each::<LogError>();
        errors.find(|(error, _)| error.template == template).map(|(_, fact)| fact.seen.count)
    };
    assert!(store.each::<LogError>().count() <= MOST_VARIANTS);
    assert_eq!((count_of("error: often"), count_of("error: last")), (Some(9), Some(1)));
}

#[test]
fn an_overlong_line_is_reported_and_the_rest_is_read() {
    let mut log = BufReader::new(io::repeat(b'x').take(20 << 20).chain(&b"\ntable full\n"[..]));
    let mut store = Store::default();
    scanner().with_line_limit(1000).scan_log(&mut log, &origin(), &mut store).unwrap();
    assert_eq!(fields(store.of_kind("full"), &["line"]), ["2"]);
    assert_eq!(&*store.problems[0].path, "test.log");
    assert!(store.problems[0].message.starts_with("Line 1 is longer than the limit of 1000 bytes"));
}

#[test]
fn keeps_what_came_before_a_read_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("cut short"))
        }
    }
    let mut store = Store::default();
    let mut log = BufReader::new(b"table full\n".chain(Broken));
    assert!(scanner().scan_log_from(41, &mut log, &origin(), &mut store).is_err());
    assert_eq!(fields(store.of_kind("full"), &["line"]), ["41"]);
}

#[test]
fn a_large_log_gives_one_result_in_a_pool_of_one_or_of_many() {
    let mut log =
        "Mar 04 05:00:00 oak kubelet[1]: all is well, and nothing here is of note\n".repeat(15_000);
    log += "Mar 04 05:00:01 oak kubelet[1]: unexpected connect from 10.0.0.1\n";
    let [one, many] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| scanned(&scanner(), &log))
    });
    assert_eq!(fields(one.of_kind("stranger"), &["line"]), ["15001"]);
    assert_eq!(format!("{one:?}"), format!("{many:?}"));
}
