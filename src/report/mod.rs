//! Turns a diagnosis into output. `model` is the JSON contract, and every format renders from it.

mod baseline;
mod build;
mod facts;
mod file;
mod gaps;
mod inspect;
mod model;
mod network;
mod outline;
mod reading;
pub mod redact;
pub mod reference;
mod text;
mod trace;
mod words;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

pub use facts::fact_json;
pub use file::write_atomically;
pub use inspect::Inventory;
pub use model::{Evidence, Finding, NextStep, Problem, Report};
pub use text::page::Terminal;

/// The ways to write a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// For a terminal
    Text,
    /// For programs; `netopsy schema` describes it
    Json,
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
        }
    }
}

pub fn pretty(value: &impl Serialize) -> String {
    format!("{:#}\n", serde_json::json!(value))
}

/// Passes a whole value through a change to its strings, so that no field is forgotten.
pub fn rewritten<T: Serialize + DeserializeOwned>(value: &T, change: impl FnOnce(&mut Json)) -> T {
    let mut document = serde_json::json!(value);
    change(&mut document);
    serde_json::from_value(document).expect("only free text was changed")
}
pub use trace::TraceReport;
