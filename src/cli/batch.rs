//! `netopsy batch`.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use miette::{IntoDiagnostic, WrapErr};

use super::limits::LimitOptions;
use super::options::RuleOptions;
use crate::batch::{Batch as Run, Shard};
use crate::input::text::as_utf8;

/// Diagnose each path as an incident of its own, and print one JSON line for each
#[derive(Args)]
#[command(after_help = "Exit codes: 0 every input has its line, whatever that says; 2 error")]
pub struct Batch {
    /// An archive, folder or file for each incident
    #[arg(value_name = "PATH", required_unless_present = "from_list")]
    paths: Vec<PathBuf>,
    /// Also take the paths in this file, one a line, or - for standard input
    #[arg(long, value_name = "FILE")]
    from_list: Option<PathBuf>,
    /// Store each report here, and skip inputs whose stored report has the same input and rules
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
    /// Take only share I of N, counting from 0
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    shard: Shard,
    /// Silence a rule
    #[arg(long, value_name = "ID")]
    ignore: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Batch {
    pub fn run(self) -> miette::Result<u8> {
        let mut analyzer = self.rules.analyzer_within(&self.limits)?;
        self.ignore.iter().try_for_each(|id| analyzer.ignore(id))?;
        let list = self.from_list.as_deref().map(|list| {
            listed(list)
                .into_diagnostic()
                .wrap_err_with(|| format!("cannot read {}", list.display()))
        });
        let inputs = self.paths.into_iter().map(Ok).chain(list.transpose()?.into_iter().flatten());
        if let Some(folder) = &self.output_dir {
            fs::create_dir_all(folder)
                .into_diagnostic()
                .wrap_err_with(|| format!("cannot create {}", folder.display()))?;
        }
        let share =
            inputs.filter(|input| input.as_ref().map_or(true, |path| self.shard.takes(path)));
        let mut stdout = io::stdout().lock();
        match Run::new(&analyzer, self.output_dir.as_deref())
            .run(share, |line| stdout.write_all(line.as_bytes()))
        {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).into_diagnostic(),
            _ => Ok(0),
        }
    }
}

/// The paths in a list, read as they are needed. Blank lines are skipped.
fn listed(list: &Path) -> io::Result<impl Iterator<Item = io::Result<PathBuf>> + Send + use<>> {
    let source: Box<dyn Read + Send> =
        if list.as_os_str() == "-" { Box::new(io::stdin()) } else { Box::new(File::open(list)?) };
    let name = list.display().to_string();
    let paths = (1..).zip(BufReader::new(as_utf8(source)).split(b'\n')).map(
        move |(number, line)| match line {
            Ok(line) if line.contains(&0) => Err(io::Error::other(format!(
                "{name}:{number}: not a path; save the list as UTF-8, one path a line"
            ))),
            Ok(line) => Ok(PathBuf::from(String::from_utf8_lossy(&line).trim())),
            Err(cause) => Err(io::Error::other(format!("cannot read {name}: {cause}"))),
        },
    );
    Ok(paths.filter(|path| !path.as_ref().is_ok_and(|path| path.as_os_str().is_empty())))
}
