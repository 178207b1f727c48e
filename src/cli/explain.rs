//! `netopsy explain`.

use clap::Args;
use miette::miette;

use super::options::RuleOptions;
use crate::report::reference;

/// Describe a rule: what shows it, what rules it out, and the fix
#[derive(Args)]
pub struct Explain {
    /// The id of a finding, such as bgp.peer-source-nat
    id: String,
    /// Print the file that defines it, to start a rule of your own from
    #[arg(long)]
    source: bool,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Explain {
    pub fn run(self) -> miette::Result<u8> {
        let rules = self.rules.analyzer()?.rules;
        let rule = rules.find(&self.id).map_err(|reason| miette!("{reason}"))?;
        super::print(&if self.source {
            rule.file.text.to_string()
        } else {
            reference::rule(&rules, rule, "#")
        })?;
        Ok(0)
    }
}
