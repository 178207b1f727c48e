//! Arguments in, an exit code out. Each command has a file that holds its flags.

mod analyze;
mod explain;
mod facts;
mod options;
mod rules;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use miette::{IntoDiagnostic, WrapErr};

/// The exit code for wrong usage, an unreadable path or an invalid rule.
const FAILURE: u8 = 2;

/// Names the root cause in what was gathered from a broken Kubernetes cluster, offline.
#[derive(Parser)]
#[command(name = "netopsy", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Analyze(analyze::Analyze),
    Facts(facts::Facts),
    Explain(explain::Explain),
    #[command(subcommand)]
    Rules(rules::Rules),
}

pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Analyze(command) => command.run(),
        Command::Facts(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Rules(command) => command.run(),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "{error:?}");
        FAILURE
    }))
}

/// Writes to standard output. A reader that has gone away is no error.
fn print(text: &str) -> miette::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.into_diagnostic().wrap_err("cannot write to standard output"),
    }
}
