use super::*;

fn entries(question: &[&str]) -> Json {
    json(&ask_example(&[&["timeline", "--format", "json"], question].concat()))["entries"].take()
}

#[test]
fn all_sources_are_in_one_order_and_a_finding_is_marked_where_it_begins() {
    let entries = entries(&["--since", "09:30"]);
    let kinds = ["package", "log", "boot", "condition", "condition", "event", "log"];
    assert_eq!(each(&entries, "kind"), kinds);
    assert_eq!(entries[4]["findings"][0], "host.ip-forward-off");
    assert_eq!(
        (&entries[6]["count"], &entries[6]["last"]),
        (&json!(7), &json!("2026-03-03T09:59:54Z"))
    );
}

#[test]
fn a_question_narrows_it() {
    for (question, kinds) in [
        (["--node", "worker-1", "--since", "09:30"].as_slice(), [].as_slice()),
        (&["--about", "deployment/checkout", "--since", "1h"], &["condition", "event", "log"]),
        (&["--failing", "--until", "2026-03-03T11:41:30+02:00"], &["condition"]),
        (&["--since", "2026-03-03", "--until", "2026-03-03", "--kind", "boot"], &["boot"]),
        (&["--kind", "boot,package"], &["package", "boot"]),
        (&["--around", "host.ip-forward-off", "--within", "9s"], &["condition", "condition"]),
    ] {
        assert_eq!(each(&entries(question), "kind"), kinds, "{question:?}");
    }
}

#[test]
fn nodes_in_different_zones_merge_in_utc_and_a_guess_is_named() {
    let line = |time, host| format!("{time} {host} depotd[8]: E0101 depot.go:1] {host} failed\n");
    let bundle = Bundle::of(&[
        ("sosreport-auk/hostname", "auk\n"),
        ("sosreport-auk/sos_commands/date/date", "Fri Jan  2 09:00:00 +0900 2026\n"),
        (&format!("sosreport-auk/{JOURNAL}"), &line("Jan 01 08:30:00", "auk")),
        ("sosreport-tern/hostname", "tern\n"),
        (&format!("sosreport-tern/{JOURNAL}"), &line("2025-12-31T18:45:00-0500", "tern")),
    ]);
    let lines = bundle.ask(&["logs"])["lines"].take();
    assert_eq!(each(&lines, "time"), ["2025-12-31T23:30:00Z", "2025-12-31T23:45:00Z"]);
    assert_eq!(each(&lines, "guessed"), [r#"["year"]"#, "null"]);
}

#[test]
fn a_rare_repeat_stays_out_of_a_window_that_it_only_spans() {
    let failures = |times: &[String], word| -> String {
        let line = |time| {
            format!("2026-03-03T{time}:00Z auk depotd[8]: level=error msg=\"{word} failed\"\n")
        };
        times.iter().map(line).collect()
    };
    let rare = ["01:00", "02:00", "23:00"].map(str::to_owned);
    let frequent: Vec<_> = (0..60).map(|minute| format!("10:{minute:02}")).collect();
    let journal = failures(&rare, "backup") + &failures(&frequent, "sync");
    let answer = Bundle::of(&[(JOURNAL, &journal)]).ask(&["timeline", "--around", "10:30"]);
    assert_eq!(each(&answer["entries"], "text"), ["sync failed"]);
}

#[test]
fn a_rule_file_adds_entries_of_its_own() {
    let rules = "format: 1
signals: [{id: depot.promoted, patterns: ['promoted to (?<role>\\w+)']}]
timeline: [{fact: depot.promoted, kind: unit, says: 'is now {it.role}'}]";
    let journal = "2026-03-03T10:00:00Z auk depotd[8]: promoted to leader\n";
    let (rules, bundle) = (Bundle::of(&[("depot.yaml", rules)]), Bundle::of(&[(JOURNAL, journal)]));
    let answer = bundle.ask(&["timeline", "--rules", rules.path()]);
    assert_eq!(each(&answer["entries"], "text"), ["is now leader"]);
}
