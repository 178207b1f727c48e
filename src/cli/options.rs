//! Flags that several commands share.

use std::path::PathBuf;

use clap::Args;

use crate::Analyzer;
use crate::input::Input;

#[derive(Args)]
pub struct RuleOptions {
    /// Add the rules in this folder; one with a built-in id replaces that rule
    #[arg(long = "rules", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
}

impl RuleOptions {
    pub fn analyzer(&self) -> miette::Result<Analyzer> {
        Ok(if self.folders.is_empty() {
            Analyzer::new()
        } else {
            Analyzer::with_rules(&self.folders)?
        })
    }
}

#[derive(Args)]
pub struct Incident {
    /// Archives, folders and files from one incident, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Incident {
    pub fn inputs(&self) -> Vec<Input> {
        self.paths
            .iter()
            .map(
                |path| {
                    if path.as_os_str() == "-" { Input::Stdin } else { Input::Path(path.clone()) }
                },
            )
            .collect()
    }

    pub fn analyzer(&self) -> miette::Result<Analyzer> {
        self.rules.analyzer()
    }
}
