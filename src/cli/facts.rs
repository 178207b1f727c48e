//! `netopsy facts`.

use clap::Args;
use miette::miette;

use super::options::Incident;
use crate::report::fact_json;
use crate::rules::FactFilter;

/// Print the facts that rules see, as JSON Lines
#[derive(Args)]
pub struct Facts {
    #[command(flatten)]
    incident: Incident,
    /// Only this kind of fact or signal; `host.*` for all that start so
    #[arg(long, value_name = "KIND")]
    kind: Vec<String>,
    /// Only facts for which this CEL condition holds, as in "fact.mtu < 1500"
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
}

impl Facts {
    pub fn run(self) -> miette::Result<u8> {
        let analyzer = self.incident.analyzer()?;
        let kinds = analyzer.rules.fact_kinds(&self.kind).map_err(|reason| miette!("{reason}"))?;
        let filter = FactFilter::compile(self.condition.as_deref().unwrap_or("true"), &kinds)
            .map_err(|reason| miette!("--where: {reason}"))?;
        let store = self.incident.read(&analyzer)?;
        for kind in &kinds {
            let facts = store.of_kind(kind.name()).iter().filter(|fact| filter.accepts(fact));
            super::print(
                &facts.map(|fact| format!("{}\n", fact_json(fact, kind))).collect::<String>(),
            )?;
        }
        Ok(0)
    }
}
