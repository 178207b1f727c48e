//! Turns an artifact's text into facts. No parser knows which bundle or paste its text came from.

mod addons;
mod choose;
mod command;
mod declared;
pub mod document;
pub mod errors;
mod extent;
mod firewall;
pub mod grammar;
mod headers;
mod host;
mod juju;
mod kubernetes;
pub mod log;
mod origin;
mod ports;
mod respelled;
mod samples;
mod sink;
pub mod table;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use choose::read_output;
pub use choose::{Reader, parse};
pub use command::Command;
pub use kubernetes::{Pages, is_event_row, kind_named, objects_in};
pub use log::Scanner;
pub use origin::Origin;
pub use samples::try_samples;
pub use sink::Sink;

use crate::facts::{ArtifactRecord, Problem, Store};

/// A line of cleaned text. Where a paste lost its line breaks, several share one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line<'a> {
    /// From 1, in the original file.
    pub number: u32,
    pub text: &'a str,
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| Line { number, text }).collect()
}

/// Why text that should be in a format is not, in words for the user.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unparsable(pub String);

/// One kind of artifact.
pub struct Format {
    /// As `inspect` and the docs show it: `ip route`, `resolv.conf`.
    pub name: &'static str,
    /// Whether a command prints this format. A copied file is `cat` of its path on the host.
    pub printed_by: fn(&Command) -> bool,
    /// How many lines, from the first, are unmistakably in this format; 0 if the first line does
    /// not open it. This is how text without a command is recognised, and it is tried at every
    /// line of a paste, so it must refuse at once.
    pub claims: fn(&[Line]) -> usize,
    /// Skips lines that it does not understand: prose and damage may lie anywhere.
    pub parse: fn(&[Line], &mut Sink) -> Result<(), Unparsable>,
}

/// Where several formats fit, the earlier wins.
pub fn formats<'s>() -> impl Iterator<Item = &'s Format> {
    [addons::FORMATS, kubernetes::FORMATS, juju::FORMATS, firewall::FORMATS, host::FORMATS]
        .into_iter()
        .flatten()
}

/// For one of the parts in which a long artifact is read.
fn sink_for_part<'a>(origin: &'a Origin, scanner: &'a Scanner, store: &'a mut Store) -> Sink<'a> {
    Sink::new(&[], origin, scanner, store, choose::read_output)
}

/// `lines` are those that the sink quotes from and scans.
fn parse_with(
    format: &'static str,
    lines: &[Line],
    origin: &Origin,
    scanner: &Scanner,
    store: &mut Store,
    parse: impl FnOnce(&mut Sink) -> Result<(), Unparsable>,
) {
    let mut sink = Sink::new(lines, origin, scanner, store, choose::read_output);
    let outcome = parse(&mut sink);
    let completeness = sink.finish(outcome.is_ok());
    if let Err(cause) = outcome {
        let message = format!("Not readable as {format}: {cause}");
        store.problems.push(Problem::unread(origin.path.clone(), message));
    }
    store.artifacts.push(ArtifactRecord {
        path: origin.path.clone(),
        line: lines.first().map_or(1, |line| line.number),
        format,
        node: origin.scope.node.clone(),
        completeness,
    });
}

/// Runs raw text through the format that a command prints.
#[cfg(any(test, fuzzing))]
pub fn parse_output(command: &str, text: &str) -> Store {
    let command = Command::parse(command);
    let (scanner, lines) = (Scanner::new(Vec::new()), lines(text));
    let reader = scanner.reader_of(&command, &lines).expect("no format for the command");
    let origin = Origin { command: Some(command), ..Origin::new("test.txt".into()) };
    let mut store = Store::default();
    parse(reader, &lines, &origin, &scanner, &mut store);
    store
}
