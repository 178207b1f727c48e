//! Kubernetes objects, as tables, descriptions, JSON and YAML.

mod brevity;
mod describe;
mod events;
mod manifests;
mod objects;
mod pages;
mod request;
mod tables;
#[cfg(test)]
mod tests;
pub(super) mod values;
mod view;

use super::{Command, Format, Line, Origin, Scanner, Sink, Unparsable};
use crate::facts::Store;
use crate::facts::declared::Declaration;
pub use events::is_event_row;
pub use pages::Pages;
use request::Request;
pub use request::kind_named;

pub const FORMATS: &[Format] = &[
    Format {
        name: manifests::NAME,
        printed_by: |command| {
            let request = Request::of(Some(command));
            (request.verb == "get" && matches!(request.output, "json" | "yaml"))
                || request.verb == "edit"
                || command.file().is_some_and(objects::pod::is_static_pod)
        },
        claims: manifests::claims,
        parse: manifests::parse,
    },
    Format {
        name: "kubectl describe",
        printed_by: |command| has_verb(command, &["describe"]),
        claims: describe::claims,
        parse: describe::parse,
    },
    Format {
        name: "kubectl get",
        printed_by: |command| has_verb(command, &["get", "events"]),
        claims: tables::claims,
        parse: tables::parse,
    },
];

/// The kinds that a kubectl command names, as they were typed.
pub fn resources_asked_for(command: &Command) -> Vec<&str> {
    Request::of(Some(command)).resources
}

/// Whether a program other than kubectl is asked for a declaration's objects.
pub fn is_asked_of_client(declaration: &Declaration, command: &Command) -> bool {
    let from = &declaration.spec.from;
    from.client_request(&command.program, &command.arguments).is_some_and(|arguments| {
        Request::parse(arguments).resources.iter().any(|word| from.kind_named(word).is_some())
    })
}

/// Reads a file of objects in YAML or JSON, of whichever kinds.
pub fn objects_in(lines: &[Line], origin: &Origin, scanner: &Scanner, store: &mut Store) {
    super::parse_with(manifests::NAME, &[], origin, scanner, store, |sink| {
        manifests::parse(lines, sink)
    });
}

/// Reads objects in whichever form a client printed them.
pub fn read_listing(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let is_document = lines.iter().take(3).any(|line| {
        let text = line.text.trim().trim_start_matches("- ");
        text.starts_with(['{', '[']) || text.starts_with("apiVersion:") || text.starts_with("kind:")
    });
    if is_document { manifests::parse(lines, sink) } else { tables::parse(lines, sink) }
}

fn has_verb(command: &Command, verbs: &[&str]) -> bool {
    verbs.contains(&Request::of(Some(command)).verb)
}

/// Whether a line is blank, or one of the warnings that kubectl prints before its output.
fn is_chatter(text: &str) -> bool {
    let is_klog = text.starts_with(['W', 'I', 'E'])
        && text.get(1..5).is_some_and(|day| day.bytes().all(|b| b.is_ascii_digit()));
    text.trim().is_empty() || text.starts_with("Warning: ") || is_klog || is_error(text)
}

/// Whether kubectl says that it could not do what was asked.
fn is_error(text: &str) -> bool {
    [
        "Error from server",
        "error: ",
        "The connection to the server",
        "Unable to connect to the server",
    ]
    .iter()
    .any(|start| text.trim_start().starts_with(start))
}
