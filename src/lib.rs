//! Offline root-cause analysis for broken Kubernetes clusters.
#![allow(dead_code, unused_imports)]

mod analyzer;
mod batch;
#[doc(hidden)]
pub mod cli;
mod derive;
mod diagnose;
mod facts;
mod fixture;
mod input;
mod locate;
mod parse;
mod report;
mod rules;
mod trace;

pub use analyzer::{Analyzer, Error};
pub use diagnose::{Status, Verdict};
pub use report::{Evidence, Finding, Format, NextStep, Problem, Report};
pub use rules::spec::{Confidence, Kind};
