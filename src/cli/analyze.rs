//! `netopsy analyze`.

use clap::{Args, ValueEnum};
use miette::{IntoDiagnostic, miette};

use super::options::Incident;
use crate::{Verdict, diagnose};

/// Diagnose one incident
#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 no fault found, 1 diagnosed or undetermined, 2 error, 3 no evidence"
)]
pub struct Analyze {
    #[command(flatten)]
    incident: Incident,
    /// The report's format
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Silence a rule
    #[arg(long, value_name = "ID")]
    ignore: Vec<String>,
    /// Instead of the report, show which clauses of this rule held, failed or lacked evidence
    #[arg(long, value_name = "ID", conflicts_with = "format")]
    why: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Analyze {
    pub fn run(self) -> miette::Result<u8> {
        let mut analyzer = self.incident.analyzer()?;
        self.ignore.iter().try_for_each(|id| analyzer.ignore(id))?;
        let asked = self
            .why
            .as_deref()
            .map(|id| analyzer.rules.find(id))
            .transpose()
            .map_err(|reason| miette!("{reason}"))?;
        let store = analyzer.facts(&self.incident.inputs())?;
        let report = analyzer.report(&store);
        let output = match (asked, self.format) {
            (Some(rule), _) => {
                let place =
                    report.findings.iter().enumerate().find(|(_, finding)| finding.id == rule.id());
                let outcome = place.map_or("not reported".to_owned(), |(place, finding)| {
                    format!(
                        "{} {}, {}, ranked {}",
                        finding.confidence,
                        finding.kind,
                        finding.status,
                        place + 1
                    )
                });
                format!(
                    "{}: {outcome}\n\n{}",
                    rule.id(),
                    diagnose::why(&analyzer.rules, &store, rule)
                )
            }
            (None, Format::Json) => serde_json::to_string_pretty(&report).into_diagnostic()? + "\n",
            (None, Format::Text) => report
                .findings
                .iter()
                .map(|f| {
                    format!("{} {} {} {}: {}\n", f.status, f.confidence, f.kind, f.id, f.summary)
                })
                .collect(),
        };
        super::print(&output)?;
        Ok(match report.verdict {
            Verdict::NoFaultFound => 0,
            Verdict::Diagnosed | Verdict::Undetermined => 1,
            Verdict::NoEvidence => 3,
        })
    }
}
