//! Flags that several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use miette::miette;

use super::limits::LimitOptions;
use super::progress;
use crate::Analyzer;
use crate::facts::Store;
use crate::input::{Input, Stream};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlainFormat {
    Text,
    Json,
}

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

    pub fn analyzer_within(&self, limits: &LimitOptions) -> miette::Result<Analyzer> {
        limits.start_threads()?;
        rayon::spawn(Analyzer::prepare_tables);
        let mut analyzer = self.analyzer()?;
        limits.apply(&mut analyzer.limits);
        Ok(analyzer)
    }
}

#[derive(Args)]
pub struct Incident {
    /// Archives, folders and files from one incident, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Incident {
    pub fn inputs(&self) -> Vec<Input> {
        let input = |path: &PathBuf| match path.to_str() {
            Some("-") => Input::Stdin,
            _ => Input::Path(path.clone()),
        };
        self.paths.iter().map(input).collect()
    }

    pub fn analyzer(&self) -> miette::Result<Analyzer> {
        self.rules.analyzer_within(&self.limits)
    }

    pub fn read(&self, analyzer: &Analyzer) -> miette::Result<Vec<Store>> {
        read(&self.inputs(), analyzer)
    }

    /// With standard input held in memory, so that it can be read twice.
    pub fn lasting_inputs(&self, analyzer: &Analyzer) -> miette::Result<Vec<Input>> {
        let limit = analyzer.limits.buffered_size;
        let lasting = |input| {
            let Input::Stdin = input else { return Ok(input) };
            let mut stream = Stream::new(std::io::stdin().lock());
            if !stream.ends_within(limit) {
                return Err(miette!(
                    "standard input passes the limit of {limit} bytes; give it as a file"
                ));
            }
            match stream.into_buffered() {
                (bytes, None) => Ok(Input::Files(vec![("-".to_owned(), bytes)])),
                (_, Some(cause)) => Err(miette!("cannot read standard input: {cause}")),
            }
        };
        self.inputs().into_iter().map(lasting).collect()
    }

    /// Evidence is never written to, and a report inside it would be read as evidence next time.
    pub fn refuse_to_overwrite(&self, output: &Path) -> miette::Result<()> {
        let folder = || std::path::absolute(output).ok()?.parent()?.canonicalize().ok();
        let Some(target) = output.canonicalize().ok().or_else(folder) else { return Ok(()) };
        let holds =
            |input: &&PathBuf| input.canonicalize().is_ok_and(|own| target.starts_with(own));
        self.paths.iter().find(holds).map_or(Ok(()), |input| {
            Err(miette!(
                "cannot write {}: it would be part of the input {}",
                output.display(),
                input.display()
            ))
        })
    }
}

/// Reads the facts of each cluster in the input, showing progress if that takes long.
pub fn read(inputs: &[Input], analyzer: &Analyzer) -> miette::Result<Vec<Store>> {
    Ok(progress::shown_while(inputs, &analyzer.limits.progress, || analyzer.clusters(inputs))?)
}
