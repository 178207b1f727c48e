//! Offline root-cause analysis for broken Kubernetes clusters.
#![allow(dead_code, unused_imports)]

pub mod cli;
mod derive;
mod facts;
mod input;
mod locate;
mod parse;
mod trace;
