//! The examples that users are pointed to.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

/// Without a report's last line, which changes with every rule.
fn printed(folder: &str, command: &str) -> String {
    let arguments = command.split('#').next().unwrap().split_whitespace();
    let output = cargo_bin_cmd!("netopsy").current_dir(folder).args(arguments).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command}: {output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.split("By netopsy ").next().unwrap().to_owned()
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let readme = fs::read_to_string("README.md").unwrap();
    let command = readme
        .lines()
        .find_map(|line| line.strip_prefix("cargo run -q --profile quick -- "))
        .unwrap();
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(printed(".", command), shown);
}

/// A line of `...` stands for any lines.
#[test]
fn the_walk_through_shows_what_its_commands_print() {
    let page = fs::read_to_string("docs/investigating.md").unwrap();
    let steps: Vec<_> = page.split("```console\n$ netopsy ").skip(1).collect();
    assert!(steps.len() >= 5);
    for step in steps {
        let (command, shown) = step.split("```").next().unwrap().split_once('\n').unwrap();
        let parts: Vec<_> = shown.split("...\n").map(regex::escape).collect();
        let pattern = regex::Regex::new(&format!("^{}$", parts.join("(?:.*\n)*"))).unwrap();
        let printed = printed("fixtures/examples", command);
        assert!(pattern.is_match(&printed), "`netopsy {command}` prints:\n{printed}");
    }
}
