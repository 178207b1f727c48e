//! Runs programs, and fails loudly when they do.

use std::io::Write;
use std::process::{Command, Stdio};

pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    let path = std::env::var("PATH").unwrap_or_default();
    command.env("PATH", format!("{path}:/usr/sbin:/sbin")).env("LC_ALL", "C");
    command
}

pub fn inside(namespace: &str) -> Command {
    let mut command = command("ip");
    command.args(["netns", "exec", namespace]);
    command
}

pub fn output(command: &mut Command, input: &str) -> String {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("input is read");
    let done = child.wait_with_output().expect("the program ends");
    let errors = String::from_utf8_lossy(&done.stderr);
    assert!(done.status.success(), "{command:?} failed: {errors}\n{input}");
    String::from_utf8_lossy(&done.stdout).into_owned()
}

pub fn script(namespace: &str, script: &str) -> String {
    output(inside(namespace).args(["sh", "-e"]), script)
}
