//! Turns a diagnosis into output. `model` is the JSON contract, and every format renders from it.

mod anonymize;
mod baseline;
mod build;
mod citation;
pub mod collect;
mod entry;
mod entry_words;
mod facts;
mod failure;
mod file;
mod gaps;
mod html;
mod inspect;
mod markdown;
mod model;
mod network;
mod outline;
mod reading;
pub mod redact;
pub mod reference;
mod sarif;
mod sources;
mod text;
mod trace;
pub mod words;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

pub use anonymize::{Anonymizer, Keeper, Learned, Mapping, Refusal, Revealer};
pub use entry::{Entry, When};
pub use entry_words::guesses;
pub use facts::facts_json;
pub use file::write_atomically;
pub use gaps::find as gaps_of;
pub use inspect::Inventory;
pub use model::{Evidence, Finding, NextStep, Problem, Report};
pub use reading::nodes;
pub use text::page::{self, Terminal};
pub use trace::TraceReport;

/// The ways to write a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// For a terminal
    Text,
    /// For programs; `netopsy schema` describes it
    Json,
    /// A comment for a GitHub issue
    Markdown,
    /// One page that loads nothing
    Html,
    /// SARIF 2.1.0
    Sarif,
}

impl Report {
    /// The report as `netopsy analyze` prints it to a file.
    pub fn render(&self, format: Format) -> String {
        self.render_for(format, Terminal::default())
    }

    pub(crate) fn render_for(&self, format: Format, terminal: Terminal) -> String {
        match format {
            Format::Text => text::render(self, terminal),
            Format::Json => pretty(self),
            Format::Markdown => markdown::render(self),
            Format::Html => html::render(self),
            Format::Sarif => pretty(&sarif::document(self)),
        }
    }
}

pub fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is text") + "\n"
}

/// Passes a whole value through a change to its strings, so that no field is forgotten.
pub fn rewritten<T: Serialize + DeserializeOwned>(value: &T, change: impl FnOnce(&mut Json)) -> T {
    let mut document = serde_json::json!(value);
    change(&mut document);
    serde_json::from_value(document).expect("only free text was changed")
}

#[cfg(test)]
mod tests;
