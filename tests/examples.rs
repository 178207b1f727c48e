//! The examples that users are pointed to.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let readme = fs::read_to_string("README.md").unwrap();
    let command = readme.lines().find_map(|line| line.strip_prefix("cargo run -q -- ")).unwrap();
    let arguments = command.split('#').next().unwrap().split_whitespace();
    let run = cargo_bin_cmd!("netopsy").args(arguments).assert().code(1);
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.get_output().stdout), shown);
}
