//! The whole way through: input, facts, diagnosis, report.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::json;

use crate::authoring::suggest;
use crate::diagnose::Diagnosis;
use crate::facts::{Products, Schemas, Store};
use crate::input::{Input, Limits, Progress, Unreadable};
use crate::parse::Scanner;
use crate::report::{Anonymizer, Format, Learned, Refusal, Report, TraceReport};
use crate::rules::spec::Kind;
use crate::rules::{InvalidRules, Rule, RuleSet};
use crate::trace::{Network, Request};
use crate::{derive, diagnose, locate, parse, secrets};

/// Why no report could be made. Damaged input is no error: it is among the report's problems.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error(transparent)]
#[diagnostic(transparent)]
pub struct Error(Failure);

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum Failure {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Rules(InvalidRules),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Input(Unreadable),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Anonymizing(Refusal),
    #[error("{0}")]
    UnknownRule(String),
}

/// Loaded rules, ready for any number of incidents.
pub struct Analyzer {
    pub(crate) rules: RuleSet,
    pub(crate) limits: Limits,
    pub(crate) scanner: Scanner,
    ignored: BTreeSet<String>,
    reported: BTreeSet<String>,
    anonymizes: bool,
    baseline: Option<Report>,
}

impl Analyzer {
    /// An analyzer with the built-in rules.
    pub fn new() -> Self {
        Self::from_rules(RuleSet::builtin())
    }

    /// An analyzer with the rules in these folders laid over the built-in ones.
    pub fn with_rules(folders: &[PathBuf]) -> Result<Self, Error> {
        RuleSet::load(folders).map(Self::from_rules).map_err(|error| Error(Failure::Rules(error)))
    }

    pub(crate) fn from_rules(rules: RuleSet) -> Self {
        let limits = Limits::default();
        let mut scanner =
            Scanner::new(rules.signals().cloned().collect()).with_line_limit(limits.line_length);
        scanner.products = rules.products.clone();
        scanner.schemas = rules.schemas().clone();
        let (ignored, reported) = Default::default();
        Self { rules, limits, scanner, ignored, reported, anonymizes: false, baseline: None }
    }

    /// Builds the tables that nearly every run needs, in the order in which it needs them. Another
    /// thread can do that while the rules load.
    pub(crate) fn prepare_tables() {
        let _ = Products::default().iter();
        Schemas::default().opened_by(std::iter::empty());
        parse::errors::has_complaint("");
        secrets::prepare();
    }

    /// Silences a rule.
    pub fn ignore(&mut self, id: &str) -> Result<(), Error> {
        self.rules.find(id).map_err(|message| Error(Failure::UnknownRule(message)))?;
        self.ignored.insert(id.to_owned());
        Ok(())
    }

    /// Says what is wrong, by a symptom's id, in place of what the input's prose says. That chooses and
    /// orders the possible causes, and proves none.
    pub fn symptom(&mut self, id: &str) -> Result<(), Error> {
        let symptoms = self.rules.rules().filter(|rule| rule.outline.kind == Kind::Symptom);
        let ids: Vec<&str> = symptoms.map(Rule::id).collect();
        if !ids.contains(&id) {
            let hint = suggest(id, ids.into_iter());
            let message =
                format!("there is no symptom `{id}`{hint}\n`netopsy rules list` shows them all");
            return Err(Error(Failure::UnknownRule(message)));
        }
        self.reported.insert(id.to_owned());
        Ok(())
    }

    /// Whether reports get stand-ins for host names, domains, addresses and MACs. Analyzing then
    /// fails if a report would still show one, in any format.
    pub fn anonymize(&mut self, wanted: bool) {
        self.anonymizes = wanted;
    }

    /// Compares each report with an earlier one, as [`Report::compare_with`] does. That happens before
    /// anonymizing, so the earlier report's nodes are recognised and get stand-ins too.
    pub fn baseline(&mut self, earlier: Option<Report>) {
        self.baseline = earlier;
    }

    /// Analyzes files, folders and archives as one incident.
    pub fn analyze_paths(&self, paths: &[impl AsRef<Path>]) -> Result<Report, Error> {
        self.analyze(
            &paths.iter().map(|path| Input::Path(path.as_ref().to_owned())).collect::<Vec<_>>(),
        )
    }

    /// Analyzes a pasted report, a log or an archive held in memory. Evidence cites it as `name`.
    pub fn analyze_bytes(&self, name: &str, content: impl Into<Vec<u8>>) -> Result<Report, Error> {
        self.analyze(&[Input::Files(vec![(name.to_owned(), content.into())])])
    }

    /// What `netopsy trace --format json` prints for each request, from one reading of the input.
    #[doc(hidden)]
    pub fn trace_each(
        &self,
        path: &Path,
        requests: &[Request],
    ) -> Result<Vec<Result<String, String>>, Error> {
        let store = self.facts(&[Input::Path(path.to_owned())])?;
        let network = Network::new(&store);
        let answer = |request| Ok(TraceReport::answer(request, &store, &network)?.1.json());
        Ok(requests.iter().map(answer).collect())
    }

    /// Everything besides rules and input that decides a report, as text.
    pub(crate) fn settings(&self) -> String {
        format!("{:?} {:?}", Limits { progress: Progress::default(), ..self.limits }, self.ignored)
    }

    pub(crate) fn analyze(&self, inputs: &[Input]) -> Result<Report, Error> {
        let (report, store) = self.report(self.clusters(inputs)?);
        if !self.anonymizes {
            return Ok(report);
        }
        self.anonymized(&report, &store).map_err(|refusal| Error(Failure::Anonymizing(refusal)))
    }

    fn anonymized(&self, report: &Report, store: &Store) -> Result<Report, Refusal> {
        let mut anonymizer = Anonymizer::new(Learned::new(store), &self.documents(report), None)?;
        let report = anonymizer.report(report)?;
        // The caller may render any format, and rendering cannot fail.
        for format in Format::value_variants() {
            anonymizer.render(&report, |own| own.render(*format))?;
        }
        Ok(report)
    }

    /// What an anonymizer must read besides the facts.
    pub(crate) fn documents(&self, report: &Report) -> Vec<serde_json::Value> {
        std::iter::once(report).chain(&self.baseline).map(|own| json!(own)).collect()
    }

    /// The facts of each cluster in the input.
    pub(crate) fn clusters(&self, inputs: &[Input]) -> Result<Vec<Store>, Error> {
        let mut store = locate::gather(inputs, &self.limits, &self.scanner, &self.rules.collectors)
            .map_err(|error| Error(Failure::Input(error)))?;
        store.products = self.rules.products.clone();
        store.schemas = self.rules.schemas().clone();
        store.recoveries = self.rules.signals().flat_map(|own| own.cleared_by.clone()).collect();
        Ok(derive::derive(store))
    }

    /// The facts of all clusters, for listing and not for joining.
    pub(crate) fn facts(&self, inputs: &[Input]) -> Result<Store, Error> {
        Ok(self.clusters(inputs)?.into_iter().collect())
    }

    /// Not anonymized. Also gives the facts back.
    pub(crate) fn report(&self, clusters: Vec<Store>) -> (Report, Store) {
        let diagnoses = clusters
            .iter()
            .map(|own| diagnose::diagnose(&self.rules, own, &self.ignored, &self.reported));
        let diagnosis = diagnoses.reduce(Diagnosis::beside).expect("there is always one cluster");
        let store: Store = clusters.into_iter().collect();
        let mut report = Report::new(diagnosis, &store, &self.rules);
        if let Some(earlier) = &self.baseline {
            report.compare_with(earlier);
        }
        (report, store)
    }
}

impl Default for Analyzer {
    fn default() -> Self {
        Self::new()
    }
}
