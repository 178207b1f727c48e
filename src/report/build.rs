//! Makes the report from a diagnosis and the facts behind it.

use super::citation::Citations;
use super::entry::{Beginning, Entry};
use super::model::{
    Destructive, Evidence, Failure, Finding, Maker, Neighbour, NextStep, Occurrences, Problem,
    Reading, Report, SCHEMA, Said, Sighting, UnexplainedError,
};
use super::network::Network;
use super::{gaps, redact, sources, words};
use crate::diagnose::trouble::{Trouble, sufferer};
use crate::diagnose::{self, Diagnosis, Status};
use crate::facts::{Moment, Seen, Store};
use crate::parse::log::template_of;
use crate::rules::RuleSet;
use crate::rules::advice::Loss;
use crate::timeline::Timeline;

/// Lines shown on either side of a cited one.
const MARGIN: u32 = 2;

impl Report {
    pub(crate) fn new(diagnosis: Diagnosis, store: &Store, rule_set: &RuleSet) -> Self {
        let Diagnosis { verdict, shortfall, findings, account, exhausted, rules } = diagnosis;
        let cut_short = exhausted.into_iter().map(|id| Problem {
            path: id,
            message:
                "This rule had too many combinations of facts to try, and may have missed something"
                    .to_owned(),
        });
        let overview = || {
            let read = Reading::new(store);
            (
                gaps::find(store, &read.nodes),
                read,
                Network::new(store),
                Timeline::new(rule_set, store),
            )
        };
        let ((sources, needs), (not_covered, read, network, timeline)) =
            rayon::join(|| sources::survey(store, &findings), overview);
        let (calendar, onsets) = (timeline.clocks.calendar, timeline.onsets(&findings));
        let mut active =
            findings.iter().zip(&onsets).filter(|(own, _)| own.status == Status::Active);
        let before = active.find_map(|(own, onset)| Some(timeline.before(own, onset.as_ref()?)));
        let troubles = account.lead.iter().chain(&account.unreachable).chain(&account.unexplained);
        let cited = findings.iter().flat_map(|own| &own.evidence).chain(&account.first_failure);
        let citations = &Citations::new(store, cited.chain(troubles.map(|own| &own.evidence)));
        let findings =
            findings.into_iter().zip(needs).zip(onsets).map(|((own, needs), onset)| Finding {
                began: onset.map(|own| Beginning::new(&own, calendar)),
                ..Finding::new(own, needs, citations)
            });
        let report = Self {
            schema: SCHEMA,
            verdict,
            made_by: Some(Maker {
                netopsy: env!("CARGO_PKG_VERSION").to_owned(),
                rules_digest: format!("{:012x}", rule_set.digest() >> 16),
            }),
            findings: findings.collect(),
            before: before.iter().flatten().map(|own| Entry::new(own, calendar)).collect(),
            problems: Problem::all(store).chain(cut_short).collect(),
            shortfall,
            lead: account.lead.as_ref().map(|own| Failure::new(own, citations)),
            unreachable: account
                .unreachable
                .iter()
                .map(|own| Failure::of_caller(own, citations))
                .collect(),
            first_failure: account
                .first_failure
                .as_ref()
                .map(|own| Sighting::first(own, citations)),
            unexplained: account
                .unexplained
                .iter()
                .map(|own| UnexplainedError::new(own, citations))
                .collect(),
            not_covered,
            read: Reading { sources, rules, ..read },
            network,
            changes: None,
            anonymized: false,
        };
        // A large cluster's sources would take more memory as one tree than all of its facts.
        redact::in_parts(report, " ", |mut report, change| {
            let mut sources = std::mem::take(&mut report.read.sources);
            let mut report = super::rewritten(&report, &mut *change);
            for text in sources.iter_mut().flat_map(sources::Holding::texts_mut) {
                let mut own = std::mem::take(text).into();
                change(&mut own);
                *text = serde_json::from_value(own).expect("a text stays one");
            }
            report.read.sources = sources;
            report
        })
    }
}

impl Problem {
    pub(crate) fn all(store: &Store) -> impl Iterator<Item = Self> {
        store
            .problems
            .iter()
            .map(|own| Self { path: own.path.to_string(), message: own.message.clone() })
    }
}

impl Finding {
    fn new(finding: diagnose::Finding, needs: Vec<sources::Need>, citations: &Citations) -> Self {
        let next = finding.next.into_iter().map(|step| NextStep {
            command: step.command,
            node: step.node,
            why: step.why,
        });
        let destructive = finding.fix.iter().enumerate().filter_map(|(step, fix)| {
            let Loss { loses, backup } = fix.loss.clone()?;
            Some(Destructive { step, loses, backup })
        });
        Self {
            id: finding.id,
            kind: finding.kind,
            confidence: finding.confidence,
            status: finding.status,
            title: finding.title,
            summary: finding.summary,
            also: finding.also,
            nodes: finding.nodes,
            subjects: finding.subjects,
            began: None,
            impact: finding.impact,
            evidence: finding.evidence.iter().map(|own| Evidence::new(own, citations)).collect(),
            explains: finding.explains,
            open: finding.open,
            reported: finding.reported,
            next: next.collect(),
            destructive: destructive.collect(),
            fix: finding.fix.into_iter().map(|step| step.sentence).collect(),
            links: finding.links,
            rests_on: (!needs.is_empty()).then_some(needs),
        }
    }
}

impl Evidence {
    pub(super) fn new(evidence: &diagnose::Evidence, citations: &Citations) -> Self {
        let span = &evidence.span;
        let near = redact::neighbours(span).into_iter();
        let near = near.filter(|(line, _)| line.abs_diff(span.line) <= MARGIN);
        let plain = Self {
            path: span.path.to_string(),
            line: span.line,
            text: redact::Cited::new(span).text(),
            seen: Occurrences::new(evidence.seen),
            around: near.map(|(line, text)| Neighbour { line, text }).collect(),
            ..Self::default()
        };
        citations.explained(span, plain)
    }
}

impl Occurrences {
    fn new(seen: Seen) -> Option<Self> {
        (seen.count > 1 || seen.last.is_some()).then(|| Self {
            count: seen.count,
            first: seen.first.map(moment),
            last: seen.last.map(moment),
            duration: seen.last.zip(seen.first).and_then(|(last, first)| last.since(first)),
            age: seen.age,
        })
    }
}

fn moment(moment: Moment) -> String {
    match moment {
        Moment::At(at) => words::time(at),
        Moment::Local(local) => format!("{local:.0}"),
        Moment::Yearless(local) => local.strftime("%b %d %H:%M:%S").to_string(),
        Moment::Ago(seconds) => format!("{} ago", words::duration(seconds)),
        Moment::Uptime(seconds) => format!("{} after boot", words::duration(seconds)),
    }
}

impl Sighting {
    fn first(evidence: &diagnose::Evidence, citations: &Citations) -> Self {
        Self {
            component: sufferer(&evidence.scope).map(ToString::to_string),
            nodes: evidence.scope.node.iter().map(ToString::to_string).collect(),
            evidence: Evidence::new(evidence, citations),
        }
    }
}

impl UnexplainedError {
    fn new(trouble: &Trouble, citations: &Citations) -> Self {
        let said = Said::new(trouble);
        Self {
            sighting: Sighting::of(trouble, trouble.speaker(), citations),
            template: template_of(&said.message),
            fatal: trouble.failure.fatal,
            failing: trouble.failing,
            said,
        }
    }
}
