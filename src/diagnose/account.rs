//! What can be said without knowing a cause: what fails first and why, who cannot reach whom, and
//! which errors no rule explains.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use arcstr::ArcStr;

use super::lead;
use super::trouble::{Trouble, lines_of, speaker, starts_before, sufferer};
use super::{Evidence, Finding, Status, Verdict};
use crate::facts::kinds::failure::Failure;
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Fact, Scope, Seen, Store};
use crate::parse::log::template_of;
use crate::rules::spec::{Confidence, Kind};

const MOST_ERRORS: usize = 20;
/// So that one noisy program leaves room for the others.
const MOST_PER_COMPONENT: usize = 4;
/// Beside a cause that is only likely, an error that no rule knows may be what lies behind it.
const MOST_BESIDE_A_CAUSE: usize = 3;
const MOST_LINKS: usize = 10;
/// A healthy program fails to connect now and then.
const PERSISTENT: u64 = 3;

#[derive(Debug, Default)]
pub struct Account {
    /// The failure to start from.
    pub lead: Option<Trouble>,
    pub first_failure: Option<Evidence>,
    pub unreachable: Vec<Trouble>,
    /// Those of failing components first.
    pub unexplained: Vec<Trouble>,
}

impl Account {
    pub fn new(store: &Store, findings: &[Finding], verdict: Verdict) -> Self {
        let active = || findings.iter().filter(|finding| finding.status == Status::Active);
        let is_settled = |finding: &&Finding| match finding.kind {
            Kind::Cause => finding.confidence.is_firm(),
            Kind::Symptom => !finding.open,
            Kind::Risk | Kind::Harmless => true,
        };
        let settled = lines_of(active().filter(is_settled));
        let shown = lines_of(active().filter(|finding| !finding.last_resort));
        let failing = Failing::new(store, findings);
        let is_open = verdict != Verdict::Diagnosed || active().any(|finding| finding.open);
        let troubles: Vec<Trouble> = (store.each::<Failure>())
            .filter(|(_, fact)| !settled.contains(&(&*fact.span.path, fact.span.line)))
            .map(|(failure, fact)| Trouble::new(failure, fact, &failing))
            .collect();

        let is_shown =
            |own: &Trouble| shown.contains(&(&*own.evidence.span.path, own.evidence.span.line));
        let is_unexplained = |own: &&Trouble| {
            let (failure, is_new) = (&own.failure, !is_shown(own));
            match failure.source {
                _ if failure.fatal => true,
                "pod" => false,
                "condition" | "workload" | "claim" => is_new && !failing.has_object(failure),
                _ => is_open && is_new && (failure.is_telling() || failure.source != "container"),
            }
        };
        let mut account =
            Self { unexplained: errors(troubles.iter().filter(is_unexplained)), ..Self::default() };
        if !is_open && !active().any(is_confirmed_cause) {
            let is_lead = |own: &&Trouble| {
                let (failure, is_new) = (&own.failure, !is_shown(own));
                is_new && failure.source == "log" && !failure.fatal && failure.has_own_reason()
            };
            let leads = errors(troubles.iter().filter(is_lead));
            account.unexplained.extend(leads.into_iter().take(MOST_BESIDE_A_CAUSE));
        }
        if is_open && matches!(verdict, Verdict::Diagnosed | Verdict::Undetermined) {
            account.lead = lead::find(store, findings, &troubles).cloned();
            account.first_failure = first_failure(findings, &account.unexplained).cloned();
            account.unreachable = unreachable(&troubles);
        }
        account
    }

    /// Adds another cluster's.
    pub fn absorb(&mut self, other: Self) {
        self.lead = self.lead.take().or(other.lead);
        self.first_failure = self.first_failure.take().or(other.first_failure);
        self.unreachable.extend(other.unreachable);
        self.unexplained.extend(other.unexplained);
    }
}

impl Trouble {
    fn new(failure: &Failure, fact: &Fact, failing: &Failing) -> Self {
        let is_state = !matches!(failure.source, "log" | "command" | "event" | "unit");
        Self {
            failure: failure.clone(),
            failing: failure.fatal
                || is_state
                || failure.healthy == Some(false)
                || failing.includes(&fact.scope),
            nodes: fact.scope.node.iter().cloned().collect(),
            evidence: Evidence {
                span: fact.span.clone(),
                seen: *fact.seen,
                scope: fact.scope.clone(),
            },
        }
    }
}

fn is_confirmed_cause(finding: &Finding) -> bool {
    finding.kind == Kind::Cause && finding.confidence == Confidence::Confirmed
}

fn folded<'t, K: Ord>(
    troubles: impl Iterator<Item = &'t Trouble>,
    key: impl Fn(&'t Trouble) -> K,
) -> Vec<Trouble> {
    let mut folded: BTreeMap<K, Trouble> = BTreeMap::new();
    for trouble in troubles {
        let include = |known: &mut Trouble| {
            known.evidence.seen = together(known.evidence.seen, trouble.evidence.seen);
            known.nodes.extend(trouble.nodes.iter().cloned());
        };
        folded.entry(key(trouble)).and_modify(include).or_insert_with(|| trouble.clone());
    }
    let mut troubles: Vec<Trouble> = folded.into_values().collect();
    troubles.sort_by_key(|own| {
        let Trouble { failure, failing, evidence, .. } = own;
        (!failing, !failure.fatal, !failure.has_own_reason(), Reverse(evidence.seen.count))
    });
    troubles
}

fn errors<'t>(troubles: impl Iterator<Item = &'t Trouble>) -> Vec<Trouble> {
    let mut errors =
        folded(troubles, |own| (!own.failing, own.speaker(), template_of(&own.failure.message)));
    let mut shown = BTreeMap::new();
    errors.retain(|error| {
        let count = shown.entry(error.speaker().map(str::to_owned)).or_insert(0);
        *count += 1;
        // In a paste, the lines of no known program may be those of many.
        *count <= MOST_PER_COMPONENT || error.speaker().is_none()
    });
    errors.truncate(MOST_ERRORS);
    errors
}

fn unreachable(troubles: &[Trouble]) -> Vec<Trouble> {
    let links = troubles.iter().filter(|own| {
        let Evidence { seen, scope, .. } = &own.evidence;
        let matters = own.failing || scope.order.is_some() || seen.count >= PERSISTENT;
        matters && own.failure.is_of_connection() && own.failure.target.is_some()
    });
    let mut links = folded(links, |own| (own.speaker(), &own.failure.target, own.failure.class));
    links.truncate(MOST_LINKS);
    links
}

/// The earliest sign of failure whose source is known. Without times, it is the evidence of the open
/// symptom furthest upstream.
fn first_failure<'a>(findings: &'a [Finding], errors: &'a [Trouble]) -> Option<&'a Evidence> {
    let open = findings.iter().filter(|finding| finding.open && finding.status == Status::Active);
    open.flat_map(|finding| &finding.evidence)
        .chain(errors.iter().filter(|error| error.failing).map(|error| &error.evidence))
        .filter(|own| speaker(&own.scope).is_some())
        .reduce(|best, next| {
            let is_better_dated = best.seen.first.is_none() && next.seen.first.is_some();
            if is_better_dated || starts_before(next.seen, best.seen) { next } else { best }
        })
}

/// The sources that the findings cite as showing harm, and the pods that are not ready.
struct Failing<'a> {
    pods: BTreeSet<&'a str>,
    /// Programs outside pods, each with its node.
    programs: BTreeSet<(&'a ArcStr, &'a Option<ArcStr>)>,
    /// The findings' subjects, and the workloads of their pods.
    objects: BTreeSet<String>,
}

impl<'a> Failing<'a> {
    fn new(store: &'a Store, findings: &'a [Finding]) -> Self {
        let harm = findings
            .iter()
            .filter(|finding| finding.kind == Kind::Symptom && finding.status == Status::Active);
        let scopes = || harm.clone().flat_map(|finding| &finding.evidence).map(|own| &own.scope);
        let unready = store
            .each::<Pod>()
            .filter(|(pod, fact)| fact.is_current() && pod.ready == Some(false) && !pod.is_done());
        let faults = findings.iter().filter(|own| own.status == Status::Active && !own.last_resort);
        let mut objects: BTreeSet<_> = faults.flat_map(|own| own.subjects.clone()).collect();
        let named: BTreeSet<_> = objects.iter().filter_map(|own| own.rsplit('/').next()).collect();
        let owners = store.each::<Pod>().filter(|(pod, _)| named.contains(&*pod.name));
        let owners: Vec<_> = owners.filter_map(|(pod, _)| pod.workload.as_deref()).collect();
        objects.extend(owners.into_iter().map(str::to_owned));
        Self {
            objects,
            pods: scopes()
                .filter_map(|scope| scope.pod.as_deref())
                .chain(unready.map(|(pod, _)| pod.name.as_str()))
                .collect(),
            programs: scopes().filter_map(|scope| Some((sufferer(scope)?, &scope.node))).collect(),
        }
    }

    fn has_object(&self, failure: &Failure) -> bool {
        failure.who.as_ref().is_some_and(|who| self.objects.contains(who))
    }

    fn includes(&self, scope: &Scope) -> bool {
        scope.pod.as_deref().is_some_and(|pod| self.pods.contains(pod))
            || speaker(scope).is_some_and(|name| self.programs.contains(&(name, &scope.node)))
    }
}

fn together(one: Seen, other: Seen) -> Seen {
    let ends_later = other.last.zip(one.last).is_some_and(|(a, b)| a.since(b) > Some(0));
    let last = if ends_later { other } else { one };
    Seen {
        count: one.count.saturating_add(other.count),
        first: if starts_before(other, one) { other.first } else { one.first },
        ..last
    }
}
