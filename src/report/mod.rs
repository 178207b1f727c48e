//! Turns a diagnosis into output, one file per format.

mod facts;
mod model;
pub mod reference;

pub use facts::fact_line;
pub use model::{Evidence, Finding, NextStep, Problem, Report};
