//! What the `juju` client and its hook tools print.

mod network_get;
mod show_relation;
mod show_unit;
mod status_document;
mod status_table;

use arcstr::ArcStr;

use super::{Command, Format, Line, Sink, Unparsable};
use crate::facts::{Fact, Kind, Scope, Seen};

pub const FORMATS: &[Format] = &[
    network_get::FORMAT,
    Format { parse: parse_status, ..status_table::FORMAT },
    status_document::FORMAT,
    show_unit::FORMAT,
    show_relation::FORMAT,
];

/// A file's name does not say which form it holds.
fn parse_status(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let is_document = (status_document::FORMAT.claims)(lines) > 0;
    (if is_document { status_document::FORMAT } else { status_table::FORMAT }.parse)(lines, sink)
}

/// The client's options that take a value.
const VALUED_OPTIONS: &[&str] =
    &["-m", "--model", "--format", "-o", "--output", "--watch", "-c", "--controller"];

/// The subcommand of a call of the client, and then its operands.
fn client_words(command: &Command) -> Vec<&str> {
    if command.program != "juju" && !command.program.ends_with(".juju") {
        return Vec::new();
    }
    let mut words = Vec::new();
    let mut arguments = command.arguments.iter().map(String::as_str);
    while let Some(word) = arguments.next() {
        if VALUED_OPTIONS.contains(&word) {
            arguments.next();
        } else if !word.starts_with('-') {
            words.push(word);
        }
    }
    words
}

fn is_subcommand(command: &Command, names: &[&str]) -> bool {
    client_words(command)
        .first()
        .is_some_and(|word| names.contains(&word.trim_start_matches("list-")))
}

fn asks_for_document(command: &Command) -> bool {
    matches!(command.value_of(&["--format"]), Some("yaml" | "json"))
}

/// Whether the command lists a whole model, and not only what a pattern selects.
fn lists_whole_model(command: Option<&Command>) -> bool {
    command.is_some_and(|command| client_words(command) == ["status"])
}

/// The application of a unit such as `etcd/0`.
fn application_of(unit: &str) -> Option<&str> {
    let (application, number) = unit.split_once('/')?;
    (is_name(application) && super::host::text::is_number(number)).then_some(application)
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word
            .bytes()
            .all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'-' || b == b'_')
}

/// A sink that knows which model the output is about.
struct ModelSink<'s, 'a> {
    sink: &'s mut Sink<'a>,
    model: Option<ArcStr>,
}

impl<'s, 'a> ModelSink<'s, 'a> {
    fn new(sink: &'s mut Sink<'a>) -> Self {
        // The option is `[controller:][owner/]model`.
        let named = sink.command().and_then(|command| command.value_of(&["-m", "--model"]));
        let model = named.and_then(|name| name.rsplit([':', '/']).next()).map(Into::into);
        Self { model: model.or_else(|| sink.scope().model.clone()), sink }
    }

    fn add<K: Kind>(&mut self, line: Line, body: K) -> &mut Fact {
        self.add_with_fields(line, body, &[])
    }

    fn add_with_fields<K: Kind>(
        &mut self,
        line: Line,
        body: K,
        fields: &[(&'static str, Line)],
    ) -> &mut Fact {
        let fact = self.sink.add_with_fields(line, body, fields);
        fact.scope.model.clone_from(&self.model);
        fact.scope.unit = None;
        fact
    }

    /// Seeks signals in a status message, which is not about the machine that the client ran on.
    fn scan(&mut self, line: Line, message: &str, unit: Option<&str>) {
        let scope = Scope {
            model: self.model.clone(),
            unit: unit.map(Into::into),
            order: self.sink.scope().order,
            ..Scope::default()
        };
        self.sink.scan(line, message, &scope, Seen::default());
    }

    fn covers<K: Kind>(&mut self) {
        match &self.model {
            Some(model) => self.sink.covers_within::<K>("model", model),
            None => self.sink.covers::<K>(),
        }
    }
}
