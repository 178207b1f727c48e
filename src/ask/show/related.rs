//! The tables that several answers share: findings and events.

use std::collections::HashSet;

use super::Shown;
use crate::ask::Case;
use crate::ask::sheet::{Row, Table};
use crate::facts::Fact;
use crate::facts::kinds::kubernetes::Event;
use crate::report::{Finding, When, redact};

pub fn findings(case: &Case, concerns: impl Fn(&Finding) -> bool) -> Table {
    let rows = case.findings().filter(|own| concerns(own)).filter_map(|own| {
        let since = own.began.as_ref().map(|own| own.when.marked()).unwrap_or_default();
        let cited = own.evidence.first()?;
        Some(Row::at([&own.id, &own.label(), &since, &own.title], &cited.path, cited.line))
    });
    Table::new("Findings", &["ID", "KIND", "SINCE", "TITLE"], rows)
}

/// Whether a finding blames an object or takes it down.
pub fn names(finding: &Finding, is_meant: impl Fn(&str) -> bool) -> bool {
    finding
        .subjects
        .iter()
        .chain(finding.impact.iter().map(|own| &own.object))
        .any(|own| is_meant(own))
}

/// A finding's evidence, and all that it takes down.
pub fn finding(finding: &Finding) -> Shown {
    let cited = finding.evidence.iter().map(|own| {
        Row::at([own.text.clone(), own.context().unwrap_or_default()], &own.path, own.line)
    });
    let affected = finding.evidence.iter().take(1).flat_map(|first| {
        finding.impact.iter().map(|own| {
            let extent = if own.down { "down" } else { "degraded" };
            Row::at(
                [&own.object, extent, &own.condition, &own.pods.join(" ")],
                &first.path,
                first.line,
            )
        })
    });
    let tables = [
        Table::new("Affected", &["OBJECT", "IS", "WITH", "PODS"], affected),
        Table::new("Evidence", &[], cited),
    ];
    let mut shown = Shown::new(&format!("{}: {}", finding.id, finding.summary), tables);
    shown
        .remarks
        .notes
        .extend(finding.began.iter().map(|own| format!("Since {}.", own.phrase(false))));
    shown
}

/// In order of their last times. One that several files hold is given once.
pub fn events(case: &Case, concerns: impl Fn(&Event, &Fact) -> bool) -> Table {
    let (store, clocks) = (&case.store, case.timeline().clocks);
    let events = store.each::<Event>().filter(|(event, fact)| concerns(event, fact));
    let mut events: Vec<_> = events
        .map(|(event, fact)| (clocks.seen(fact).map(|[_, last]| last), event, fact))
        .collect();
    events.sort_by_key(|(last, ..)| last.map(|own| own.guess));
    let mut seen = HashSet::new();
    events.retain(|(_, own, fact)| {
        seen.insert((&fact.scope.namespace, &own.object, &own.reason, &own.message))
    });
    events.sort_by_key(|(last, ..)| *last);
    let rows = events.into_iter().map(|(last, event, fact)| {
        let cells = [
            last.map(|own| When::new(own, clocks.calendar).marked()).unwrap_or_default(),
            if event.warning { "Warning" } else { "Normal" }.to_owned(),
            event.reason.to_string(),
            fact.seen.count.to_string(),
            store.object_of(fact).unwrap_or_default(),
            redact::Cited::new(&fact.span).part(&event.message),
        ];
        Row::new(cells, &fact.span)
    });
    Table::new("Events", &["LAST SEEN", "TYPE", "REASON", "COUNT", "OBJECT", "MESSAGE"], rows)
}

/// What the mark after a time means, if a table has one.
pub fn explain_marks(shown: &mut Shown) {
    let mut cells = shown.tables.iter().flat_map(|table| &table.rows).flat_map(|row| &row.cells);
    if cells.any(|cell| cell.ends_with('~') && cell.contains(':')) {
        shown
            .remarks
            .note("Times are in UTC. One with ~ is partly guessed; `netopsy timeline` says how.");
    }
}
