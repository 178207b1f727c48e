//! Kubernetes objects, as tables, descriptions, JSON and YAML.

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
mod version;
mod view;

use super::{Command, Format};
pub use pages::Pages;
use request::Request;

pub const FORMATS: &[Format] = &[
    Format {
        name: manifests::NAME,
        printed_by: |command| {
            let request = Request::of(Some(command));
            (request.verb == "get" && matches!(request.output, "json" | "yaml"))
                || request.verb == "edit"
                || command.file().is_some_and(manifests::is_static_pod)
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
    Format {
        name: "kubectl version",
        printed_by: |command| has_verb(command, &["version"]),
        claims: version::claims,
        parse: version::parse,
    },
];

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
