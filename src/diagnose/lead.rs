//! The failure from which an engineer would start.
//!
//! It is the most telling word of whatever the topmost symptoms are about. If that cannot reach
//! something which is failing itself, the other's own reason leads.

use foldhash::HashSet;

use super::trouble::{Trouble, lines_of, starts_before, sufferer};
use super::{Finding, Status};
use crate::facts::Store;
use crate::facts::kinds::relations::Backend;
use crate::rules::spec::Kind;

/// No cluster has a longer chain of components that need each other.
const MOST_HOPS: usize = 6;

pub fn find<'t>(
    store: &Store,
    findings: &[Finding],
    troubles: &'t [Trouble],
) -> Option<&'t Trouble> {
    let is_open =
        |own: &&Finding| own.kind == Kind::Symptom && own.status == Status::Active && own.open;
    let open = || findings.iter().filter(is_open);
    let is_topmost = |own: &&Finding| {
        !open().any(|other| other.explains.contains(&own.id) && !own.explains.contains(&other.id))
    };
    let [topmost, any] = [Concern::of(open().filter(is_topmost)), Concern::of(open())];
    let rank = |own: &Trouble| {
        let is_chosen = own.evidence.scope.order.is_some();
        let nearness = [topmost.includes(own), any.includes(own), is_chosen];
        let failure = &own.failure;
        let is_sound = failure.healthy == Some(true);
        let is_bare = failure.operation.is_none();
        let place = nearness.iter().position(|is_near| *is_near)?;
        Some((!failure.is_telling(), !failure.fatal, place, is_sound, is_bare, !failure.known))
    };
    let mut lead = best(troubles.iter(), rank)?;
    for _ in 0..MOST_HOPS {
        let backends = backends_of(store, lead);
        let peers = troubles.iter().filter(|other| {
            other.failing && other.failure.is_telling() && is_peer_of(lead, &backends, other)
        });
        match best(peers, |own| Some((!own.failure.fatal, !own.failure.has_own_reason()))) {
            Some(next) => lead = next,
            None => break,
        }
    }
    Some(lead)
}

/// The least in rank, and of those the earliest.
fn best<'t, R: Ord>(
    troubles: impl Iterator<Item = &'t Trouble>,
    rank: impl Fn(&Trouble) -> Option<R>,
) -> Option<&'t Trouble> {
    let ranked = troubles.filter_map(|own| Some((rank(own)?, own)));
    let best = ranked.reduce(|best, next| {
        let is_earlier =
            next.0 == best.0 && starts_before(next.1.evidence.seen, best.1.evidence.seen);
        if next.0 < best.0 || is_earlier { next } else { best }
    });
    best.map(|(_, trouble)| trouble)
}

/// The lines, pods and programs of some symptoms.
struct Concern<'f> {
    lines: HashSet<(&'f str, u32)>,
    sufferers: HashSet<&'f str>,
    subjects: HashSet<&'f str>,
}

impl<'f> Concern<'f> {
    fn of(symptoms: impl Iterator<Item = &'f Finding> + Clone) -> Self {
        let scopes = symptoms.clone().flat_map(|own| &own.evidence).map(|own| &own.scope);
        Self {
            sufferers: scopes.filter_map(sufferer).map(|name| &**name).collect(),
            subjects: symptoms.clone().flat_map(|own| &own.subjects).map(String::as_str).collect(),
            lines: lines_of(symptoms),
        }
    }

    fn includes(&self, Trouble { failure, evidence, .. }: &Trouble) -> bool {
        self.lines.contains(&(&*evidence.span.path, evidence.span.line))
            || failure.who.as_deref().is_some_and(|who| self.subjects.contains(who))
            || sufferer(&evidence.scope).is_some_and(|name| self.sufferers.contains(&**name))
    }
}

/// The pods behind the Service that `caller` cannot reach.
fn backends_of<'s>(store: &'s Store, caller: &Trouble) -> HashSet<&'s str> {
    let service = caller.failure.peer.as_deref().and_then(|peer| peer.strip_prefix("service/"));
    let name = service.and_then(|path| path.rsplit('/').next());
    let backends = store.each::<Backend>().filter(|(own, _)| Some(&*own.service) == name);
    backends.filter_map(|(_, fact)| fact.scope.pod.as_deref()).collect()
}

/// Whether `other` comes from what `caller` cannot reach.
fn is_peer_of(caller: &Trouble, backends: &HashSet<&str>, other: &Trouble) -> bool {
    let (failure, scope) = (&caller.failure, &other.evidence.scope);
    if !failure.is_of_connection() || failure.who == other.failure.who {
        return false;
    }
    let peer = failure.peer.as_deref().unwrap_or_default();
    let (kind, name) = peer.split_once('/').unwrap_or_default();
    let name = name.rsplit('/').next().unwrap_or(name);
    let runs = |program| sufferer(scope).is_some_and(|own| own.starts_with(program));
    match (kind, failure.peer_program) {
        ("pod", _) => scope.pod.as_deref() == Some(name),
        ("node", Some(program)) => {
            runs(program) && scope.node.as_deref().is_none_or(|own| own == name)
        }
        ("service", None | Some("dns")) => {
            scope.pod.as_deref().is_some_and(|pod| backends.contains(pod))
        }
        (_, program) => program.is_some_and(runs),
    }
}
