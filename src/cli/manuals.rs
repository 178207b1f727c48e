//! The commands with which netopsy describes itself.

use std::path::PathBuf;

use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;
use miette::{IntoDiagnostic, WrapErr};

use super::Arguments;
use crate::{Report, report};

#[derive(Subcommand)]
pub enum Manual {
    /// Print the JSON Schema of `analyze --format json`
    Schema,
    /// Print a completion script for a shell
    Completions { shell: Shell },
    /// Print the man page, or write one for every command into a folder
    Man {
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
}

impl Manual {
    pub fn run(self) -> miette::Result<u8> {
        let mut command = Arguments::command();
        let mut text = Vec::new();
        match self {
            Self::Schema => text = report::pretty(&schemars::schema_for!(Report)).into_bytes(),
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut command, "netopsy", &mut text);
            }
            Self::Man { folder: None } => {
                clap_mangen::Man::new(command).render(&mut text).into_diagnostic()?;
            }
            Self::Man { folder: Some(folder) } => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(command, &folder))
                .into_diagnostic()
                .wrap_err_with(|| format!("cannot write into {}", folder.display()))?,
        }
        super::print(&String::from_utf8_lossy(&text))?;
        Ok(0)
    }
}
