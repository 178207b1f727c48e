//! The binary as its users run it. The rules in `rules/` here describe a made-up product, so that
//! these tests do not depend on the built-in rules' wording.

mod anonymize;
mod asking;
mod baseline;
mod bot;
mod bot_install;
mod collect;
mod command_line;
mod hostile;
mod sarif;
mod schema;
mod secrets;
mod verdicts;

use std::io::Write;
use std::process::{Command, Output};

const NETOPSY: &str = env!("CARGO_BIN_EXE_netopsy");
const RULES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reports/rules");
const SYMPTOMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reports/inputs/symptoms.txt");
const PROOF: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reports/inputs/proof.txt");
const HEALTHY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reports/inputs/healthy.txt");
const FORMATS: [&str; 5] = ["text", "json", "markdown", "html", "sarif"];

/// Runs a command that reads an incident, with the tests' rules.
fn netopsy(command: &str, arguments: &[&str]) -> Output {
    Command::new(NETOPSY).args([command, "--rules", RULES]).args(arguments).output().unwrap()
}

fn stdout(output: &Output) -> &str {
    str::from_utf8(&output.stdout).unwrap()
}

fn stderr(output: &Output) -> &str {
    str::from_utf8(&output.stderr).unwrap()
}

fn json(output: &Output) -> serde_json::Value {
    serde_json::from_str(stdout(output)).unwrap_or_else(|_| panic!("{}", stderr(output)))
}

/// Says so past the harness, which hides what a passing test prints.
fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {reason}");
}

/// Whether one of the programs is missing, in which case the test is skipped.
fn lacks(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_absent =
        |name: &&&str| !std::env::split_paths(&path).any(|own| own.join(name).is_file());
    programs
        .iter()
        .find(is_absent)
        .inspect(|name| skip(&format!("{name} is not installed")))
        .is_some()
}
