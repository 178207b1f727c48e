//! `netopsy batch` and `netopsy summarize`.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

const BROKEN: &str = include_str!("../fixtures/examples/two-subnets.txt");

fn archive() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    for (name, text) in [("a.txt", BROKEN), ("b/a.txt", BROKEN), ("prose.txt", "It is slow.\n")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::write(
        folder.path().join("list"),
        "\u{feff}a.txt\r\nmissing\r\n\r\nb/a.txt\r\nprose.txt\r\nb",
    )
    .unwrap();
    folder
}

fn netopsy(folder: &Path, arguments: &str) -> String {
    let run =
        cargo_bin_cmd!("netopsy").current_dir(folder).args(arguments.split(' ')).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn column(lines: &str, key: &str) -> Vec<String> {
    let cell =
        |line| serde_json::from_str::<Value>(line).unwrap()[key].as_str().unwrap_or("-").to_owned();
    lines.lines().map(cell).collect()
}

#[test]
fn each_input_gets_its_line_in_order_and_a_bad_one_stops_nothing() {
    let folder = archive();
    let lines = netopsy(folder.path(), "batch --from-list list");
    assert_eq!(column(&lines, "input"), ["a.txt", "missing", "b/a.txt", "prose.txt", "b"]);
    assert_eq!(
        column(&lines, "verdict"),
        ["diagnosed", "-", "diagnosed", "no-evidence", "diagnosed"]
    );
    assert!(column(&lines, "error")[1].starts_with("cannot read missing"));
    assert_eq!(lines, netopsy(folder.path(), "batch --from-list list --jobs 1"));
}

#[test]
fn a_rerun_skips_an_input_until_it_or_the_rules_change() {
    let folder = archive();
    let verdict = |extra: &str| {
        column(&netopsy(folder.path(), &format!("batch b --output-dir out{extra}")), "verdict")
            .remove(0)
    };
    // A stored report that is printed with this mark in it was not made again.
    let mark_stored = || {
        let stored =
            fs::read_dir(folder.path().join("out")).unwrap().next().unwrap().unwrap().path();
        fs::write(
            &stored,
            fs::read_to_string(&stored).unwrap().replace("\"diagnosed\"", "\"kept\""),
        )
        .unwrap();
    };
    assert_eq!(verdict(""), "diagnosed");
    mark_stored();
    assert_eq!(verdict(""), "kept");

    fs::write(folder.path().join("b/a.txt"), BROKEN.replace("rack", "room")).unwrap();
    assert_eq!(verdict(""), "diagnosed");
    mark_stored();
    fs::write(
        folder.path().join("own.yaml"),
        "format: 1\nsignals: [{id: own.note, patterns: [anything]}]\n",
    )
    .unwrap();
    assert_eq!(verdict(" --rules own.yaml"), "diagnosed");
    mark_stored();
    assert_eq!(verdict(" --rules own.yaml --ignore dns.timeout"), "diagnosed");
}

#[test]
fn shards_divide_the_inputs_in_a_way_that_never_changes() {
    let folder = archive();
    let share = |index| {
        column(
            &netopsy(folder.path(), &format!("batch --from-list list --shard {index}/2")),
            "input",
        )
    };
    assert_eq!([share(0), share(1)], [vec!["a.txt", "b/a.txt", "prose.txt"], vec!["missing", "b"]]);
    cargo_bin_cmd!("netopsy").args(["batch", "a.txt", "--shard", "2/2"]).assert().code(2);
}

#[test]
fn a_summary_counts_each_input_once_from_lines_and_from_a_folder() {
    let folder = archive();
    let lines = netopsy(folder.path(), "batch --from-list list --output-dir out");
    fs::write(folder.path().join("twice.jsonl"), format!("{lines}{{\"input\": \"cut\n{lines}"))
        .unwrap();
    let summary = netopsy(folder.path(), "summarize twice.jsonl");
    assert_eq!(
        summary,
        "Incidents: 5 (3 diagnosed, 1 no-evidence, 1 unreadable)\n\n\
         DIAGNOSED  FIRST  CANDIDATE  CAUSE                EXAMPLE\n        \
         3      3          0  bgp.peer-source-nat  a.txt\n"
    );
    assert_eq!(netopsy(folder.path(), "summarize out"), summary);
    let json: Value =
        serde_json::from_str(&netopsy(folder.path(), "summarize --format json twice.jsonl"))
            .unwrap();
    assert!(json["problems"][0].as_str().unwrap().starts_with("twice.jsonl:6: not a result"));
}
