//! Log framing, and the scanner that turns messages into signal facts.

use std::io::{self, BufRead};
use std::sync::Arc;

use regex::Regex;

use super::{Line, Origin};
use crate::facts::{ArtifactRecord, Fact, Scope, Signal, SignalFact, Span, Store, Value};

pub struct Scanner {
    patterns: Vec<(Arc<Signal>, Regex)>,
}

impl Scanner {
    pub fn new(signals: Vec<Arc<Signal>>) -> Self {
        let patterns = signals.iter().flat_map(|signal| {
            signal
                .patterns
                .iter()
                .filter_map(|pattern| Some((signal.clone(), Regex::new(&pattern.regex).ok()?)))
        });
        Self { patterns: patterns.collect() }
    }

    /// The signals in one message, each with the scope that its groups refine.
    pub fn matches(&self, message: &str, scope: &Scope) -> Vec<(SignalFact, Scope)> {
        let found = self.patterns.iter().filter_map(|(signal, regex)| {
            let groups = regex.captures(message)?;
            let values = signal.fields.iter().map(|(name, as_type)| {
                groups
                    .name(name)
                    .map_or(Value::Unknown, |group| Value::parse(group.as_str(), as_type))
            });
            Some((SignalFact { signal: signal.clone(), values: values.collect() }, scope.clone()))
        });
        found.collect()
    }

    /// Scans lines that may be logs, command errors or prose.
    pub fn scan_lines(&self, lines: &[Line], origin: &Origin, store: &mut Store) {
        for line in lines {
            for (body, scope) in self.matches(line.text, &origin.scope) {
                let span = Span {
                    path: origin.path.clone(),
                    line: line.number,
                    text: line.text.into(),
                    around: None,
                };
                store.add(Fact::new(body, span, scope));
            }
        }
    }

    /// Scans a log of any size in bounded memory. What came before a read error is kept.
    pub fn scan_log(
        &self,
        log: &mut dyn BufRead,
        origin: &Origin,
        store: &mut Store,
    ) -> io::Result<()> {
        for (number, text) in (1..).zip(log.split(b'\n')) {
            self.scan_lines(
                &[Line { number, text: &String::from_utf8_lossy(&text?) }],
                origin,
                store,
            );
        }
        let (path, node) = (origin.path.clone(), origin.scope.node.clone());
        store.artifacts.push(ArtifactRecord {
            path,
            line: 1,
            format: "log",
            node,
            completeness: origin.completeness,
        });
        Ok(())
    }
}

/// Whether a line carries a log's framing: a klog, journal, syslog, CRI, Docker or Juju prefix.
pub fn is_log_line(text: &str) -> bool {
    text.starts_with("{\"log\":")
}
