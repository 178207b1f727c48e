//! One line of evidence that tries everything.

use super::*;

pub const TOKEN: &str = "k3x9ab.q8w7e6r5t4y3u2i1";

/// A bundle whose journal names a volume, which the rules copy into a summary, a reason, a command
/// and a fix. `edit` has the last word on the journal's text.
pub fn bundle(edit: fn(String) -> String) -> tempfile::TempDir {
    let volume = format!(
        "<script>alert(1)</script> ``` \u{1b}]0;title\u{7}\u{1b}[2J\u{202e} @octocat \
         '$(touch pwned)' \"; touch pwned; `touch pwned` [link](//evil.example) {TOKEN} end"
    );
    let prefix = "2026-03-03T10:15:07+0000 tern-2 depotd[811]: depot:";
    let journal = format!("{prefix} joined with {TOKEN}\n{prefix} mount of {volume} stalled\n");
    let bundle = tempfile::tempdir().unwrap();
    let logs = bundle.path().join("sos_commands/logs");
    std::fs::create_dir_all(&logs).unwrap();
    std::fs::write(logs.join("journalctl_--no-pager"), edit(journal)).unwrap();
    bundle
}

fn output(command: &str, arguments: &[&str]) -> String {
    let bundle = bundle(|journal| journal);
    let output = netopsy(command, &[arguments, &[bundle.path().to_str().unwrap()]].concat());
    assert!(stdout(&output).contains("octocat"), "{command} lacks the line: {}", stdout(&output));
    stdout(&output).to_owned()
}

#[test]
fn no_output_holds_the_token_or_a_control_character() {
    let reports = FORMATS.map(|format| output("analyze", &["--format", format]));
    let others = [
        output("facts", &[]),
        output("collect-script", &[]),
        output("analyze", &["--why", "depot.disk-slow"]),
    ];
    for text in reports.iter().chain(&others) {
        assert!(text.contains("redacted"), "{text}");
        assert!(!text.contains(&TOKEN[7..]), "{text}");
        assert!(
            !text.contains(['\u{1b}', '\u{7}', '\u{202e}']) && !text.contains("\\u001b"),
            "{text}"
        );
    }
}

#[test]
fn the_page_gains_no_element_and_loads_nothing() {
    let page = output("analyze", &["--format", "html"]);
    for active in ["<script", "<img", "<link", " src=", "url(", "@import", "href=\"//"] {
        assert!(!page.contains(active), "{active}");
    }
}

#[test]
fn in_a_comment_it_stands_only_in_code() {
    let comment = output("analyze", &["--format", "markdown"]);
    let outside = outside_code(&comment);
    assert!(outside.ends_with("</sub>"), "a fence is left open: {comment}");
    for active in ["@", "<script", "](", "$(", "evil.example"] {
        assert!(!outside.contains(active), "{active} in {outside}");
    }
}

/// What CommonMark leaves outside fences and code spans.
fn outside_code(markdown: &str) -> String {
    let ticks = |text: &str| text.len() - text.trim_start_matches('`').len();
    let (mut outside, mut fence) = (String::new(), None);
    for line in markdown.lines() {
        let opening = ticks(line.trim_start());
        match fence {
            Some(length) => {
                fence = fence.filter(|_| opening < length || opening < line.trim().len())
            }
            None if opening >= 3 && !line.trim_start()[opening..].contains('`') => {
                fence = Some(opening)
            }
            None => {
                let bytes: Vec<&[u8]> =
                    line.as_bytes().chunk_by(|a, b| (*a == b'`') == (*b == b'`')).collect();
                let mut runs = bytes.as_slice();
                while let [run, rest @ ..] = runs {
                    let closing = rest.iter().position(|other| run[0] == b'`' && other == run);
                    outside.extend(closing.is_none().then(|| String::from_utf8_lossy(run)));
                    runs = &rest[closing.map_or(0, |place| place + 1)..];
                }
            }
        }
    }
    outside
}

#[test]
fn the_suggested_command_only_prints_it() {
    let report: serde_json::Value =
        serde_json::from_str(&output("analyze", &["--format", "json"])).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let command = report["findings"][0]["next"][0]["command"].as_str().unwrap();
    let output = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
    assert!(stdout(&output).contains("'$(touch pwned)'"), "{command}");
    assert!(!folder.path().join("pwned").exists());
}
