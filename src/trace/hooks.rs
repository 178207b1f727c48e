//! One netfilter hook: its base chains, connection tracking and address translation, in the kernel's order.

use std::mem::discriminant;
use std::rc::Rc;

use super::chains::{Decision, Walk};
use super::choices::{Choices, Doubt, explore};
use super::host::Host;
use super::journey::{Journey, Step};
use super::matching::Place;
use super::outcome::{Obstacle, Verdict};
use super::packet::{Connection, Packet, Tracking};
use super::passages::{Passage, Passages};
use super::rulesets::Ruleset;
use crate::facts::ruleset::{
    Backend, BaseChain, ChainType, Family, Hook, Selector, Side, Test, protocol,
};

const CONNTRACK_PRIORITY: i32 = -200;
const MOST_WAYS_THROUGH_A_STAGE: usize = 1024;

type Attached<'a> = (Ruleset<'a>, &'a BaseChain);

/// What runs at one priority of a hook.
pub enum Stage<'a> {
    Track,
    /// All nat chains, whatever their own priority.
    Translate(Vec<Attached<'a>>),
    Filter(Vec<Attached<'a>>),
}

fn family_of(packet: &Packet) -> Family {
    if packet.tuple.is_v6() { Family::Ip6 } else { Family::Ip }
}

fn attached<'a>(host: &'a Host<'a>, hook: Hook, family: Family, device: &str) -> Vec<Attached<'a>> {
    let mut found = Vec::new();
    for ruleset in &host.firewall.rulesets {
        let table = ruleset.table;
        let applies = |base: &&BaseChain| match hook {
            Hook::Ingress | Hook::Egress => {
                base.span.text.contains(&format!("\"{device}\""))
                    || base.span.text.split([' ', ',']).any(|word| word == device)
            }
            _ => table.family == family || table.family == Family::Inet,
        };
        let is_idle = |base: &BaseChain| {
            base.drops == Some(false)
                && table
                    .chain(&base.name)
                    .is_some_and(|chain| chain.whole && chain.body().rules.is_empty())
        };
        let own = table.base_chains.iter().filter(|base| base.hook == hook && !is_idle(base));
        found.extend(own.filter(applies).map(|base| (*ruleset, base)));
    }
    found.sort_by_key(|(_, base)| base.priority);
    found
}

pub fn stages<'a>(host: &'a Host<'a>, place: &Place, packet: &Packet) -> Vec<Stage<'a>> {
    let hook = place.hook;
    let device = if hook == Hook::Egress { place.out_device } else { place.in_device };
    let (nat, others): (Vec<_>, Vec<_>) = attached(host, hook, family_of(packet), device)
        .into_iter()
        .partition(|(_, base)| base.chain_type == ChainType::Nat);
    let mut stages: Vec<(i32, Stage)> = others
        .chunk_by(|(_, a), (_, b)| a.priority == b.priority)
        .map(|tied| (tied[0].1.priority, Stage::Filter(tied.to_vec())))
        .collect();
    if matches!(hook, Hook::Prerouting | Hook::Output) {
        stages.push((CONNTRACK_PRIORITY, Stage::Track));
    }
    if Hook::of_iptables("nat").contains(&hook) {
        stages.push((hook.iptables_priority("nat"), Stage::Translate(nat)));
    }
    stages.sort_by_key(|(priority, _)| *priority);
    stages.into_iter().map(|(_, stage)| stage).collect()
}

impl Stage<'_> {
    /// Whether the kernel routes one of its own packets again after this change.
    pub fn reroutes(&self, before: &Packet, after: &Packet) -> bool {
        match self {
            Self::Track => false,
            Self::Translate(_) => before.destination() != after.destination(),
            Self::Filter(chains) => {
                before.mark != after.mark
                    && chains.iter().any(|(_, base)| base.chain_type == ChainType::Route)
            }
        }
    }
}

impl<'a> Journey<'a, '_> {
    pub fn hook(&mut self, place: Place<'a>, packet: &mut Packet) -> Step<'a, ()> {
        self.note_uncollected_tables(place.hook, packet);
        for stage in stages(self.host(), &place, packet) {
            self.stage(&stage, place, packet)?;
        }
        if matches!(place.hook, Hook::Input | Hook::Postrouting) {
            self.remember(packet);
        }
        Ok(())
    }

    pub fn stage(
        &mut self,
        stage: &Stage<'a>,
        place: Place<'a>,
        packet: &mut Packet,
    ) -> Step<'a, ()> {
        let chains = match stage {
            Stage::Filter(chains) => chains,
            Stage::Track => {
                self.track(packet);
                return Ok(());
            }
            Stage::Translate(chains) => {
                let side = translated_side(place.hook);
                let index = usize::from(side == Side::Source);
                match packet.tracking {
                    Tracking::Original(connection) if !connection.settled[index] => {}
                    Tracking::Reply(connection) => {
                        self.translate_back(side, &connection, packet);
                        return Ok(());
                    }
                    _ => return Ok(()),
                }
                let before = packet.tuple.destination;
                self.pass(chains, place, packet)?;
                packet.connection_mut().into_iter().for_each(|own| own.settled[index] = true);
                if packet.tuple.destination != before {
                    self.note_backend(packet);
                }
                return Ok(());
            }
        };
        self.pass(chains, place, packet)
    }

    pub fn note_uncollected_tables(&mut self, hook: Hook, packet: &Packet) {
        let (host, family) = (self.host(), family_of(packet));
        let firewall = &host.firewall;
        let tests_marks = || {
            let chains = firewall
                .rulesets
                .iter()
                .filter(|own| own.table.name == "filter")
                .flat_map(|own| &own.table.chains);
            let mut tests =
                chains.flat_map(|chain| chain.rules()).flat_map(|(_, rule)| rule.tests());
            tests.any(|test| matches!(test, Test::Is { selector: Selector::Mark, .. }))
        };
        for table in ["raw", "mangle", "nat", "filter"] {
            let is_met =
                Hook::of_iptables(table).contains(&hook) && !(table == "nat" && packet.answers);
            if is_met && firewall.lacks(family, table) {
                let reason =
                    format!("table {table} of {} was not collected in full", family.iptables());
                self.gap(reason, table == "nat" || (table == "mangle" && tests_marks()));
            }
        }
        let may_be_legacy = |own: &Ruleset| own.backend != Some(Backend::Nft);
        if firewall.lists_all("nft") && !firewall.rulesets.iter().any(may_be_legacy) {
            self.assume(format!(
                "{} has no legacy iptables rules besides those of nftables",
                host.label()
            ));
        }
        if !firewall.lists_all("nft") && !firewall.rulesets.is_empty() {
            self.assume(format!(
                "{} has no nftables rules besides those of iptables",
                host.label()
            ));
        }
        let bridges = firewall.rulesets.iter().filter(|own| own.table.family == Family::Bridge);
        if hook == Hook::Forward && bridges.into_iter().any(|own| !own.table.is_idle()) {
            self.gap("tables of the bridge family are not modelled".to_owned(), false);
        }
    }

    fn track(&mut self, packet: &mut Packet) {
        if packet.tracking != Tracking::Pending {
            return;
        }
        let tuple = packet.tuple;
        let known = self.connections.iter().rev().filter(|(host, _)| *host == self.at);
        packet.tracking = known
            .into_iter()
            .find_map(|(_, connection)| match tuple {
                _ if tuple == connection.translated.reversed() => {
                    Some(Tracking::Reply(*connection))
                }
                _ => None,
            })
            .unwrap_or(match packet.answers && tuple.protocol != protocol::UDP {
                true => Tracking::Invalid,
                false => Tracking::Original(Connection {
                    original: tuple,
                    translated: tuple,
                    mark: 0,
                    settled: [false; 2],
                }),
            });
    }

    pub fn remember(&mut self, packet: &Packet) {
        if let Tracking::Original(connection) = packet.tracking {
            self.connections.push((self.at, connection));
        }
    }

    fn translate_back(&mut self, side: Side, connection: &Connection, packet: &mut Packet) {
        let (end, name, restored) = match side {
            Side::Source => (&mut packet.tuple.source, "source", connection.original.destination),
            Side::Destination => {
                (&mut packet.tuple.destination, "destination", connection.original.source)
            }
        };
        if *end != restored {
            let detail = format!("connection tracking turns the {name} {end} back into {restored}");
            *end = restored;
            let action =
                if side == Side::Source { ["dnat", "balance"] } else { ["snat", "masquerade"] };
            let node = self.host().name;
            let cause = self.hops.iter().rfind(|hop| {
                hop.node == node && hop.tunnel == self.tunnel && action.contains(&hop.action)
            });
            let evidence = cause.map(|hop| hop.evidence.clone()).unwrap_or_default();
            self.hop("undo-nat", detail, &evidence);
        }
    }

    fn pass(
        &mut self,
        chains: &[Attached<'a>],
        place: Place<'a>,
        packet: &mut Packet,
    ) -> Step<'a, ()> {
        if chains.is_empty() {
            return Ok(());
        }
        self.stages_passed += 1;
        let host = self.host();
        let key = (self.choices.so_far(), self.stages_passed);
        let passages = self
            .known_stages
            .entry(key)
            .or_insert_with(|| Rc::new(passages(host, chains, place, *packet)))
            .clone();
        let passage = &passages.distinct
            [self.choices.choose(passages.distinct.len(), passages.doubt.clone())];
        *packet = passage.packet;
        for (action, detail, span) in &passage.notes {
            self.hop(action, detail.clone(), [span]);
        }
        match passage.decision {
            Decision::Accept => Ok(()),
            Decision::Drop(barrier) => {
                Err(Self::ending(Verdict::Dropped, Obstacle::Firewall(barrier), ""))
            }
            Decision::Reject(barrier) => {
                Err(Self::ending(Verdict::Rejected, Obstacle::Firewall(barrier), ""))
            }
            Decision::Unknown => Err(Self::UNKNOWN),
            Decision::GaveUp => Err(Self::ending(Verdict::Unknown, Obstacle::GaveUp, "")),
        }
    }
}

fn translated_side(hook: Hook) -> Side {
    if matches!(hook, Hook::Prerouting | Hook::Output) { Side::Destination } else { Side::Source }
}

/// Explores a stage by itself, so that doubts which make no difference here do not multiply later ones.
fn passages<'a>(
    host: &'a Host<'a>,
    chains: &[Attached<'a>],
    place: Place<'a>,
    packet: Packet,
) -> Passages<'a> {
    let runs =
        explore(MOST_WAYS_THROUGH_A_STAGE, |choices| walk(host, chains, place, packet, choices));
    let mut distinct: Vec<Passage> = Vec::new();
    let mut doubt = None;
    for (choices, passage) in runs.results {
        let is_same = |other: &Passage| {
            discriminant(&other.decision) == discriminant(&passage.decision)
                && (other.packet == passage.packet || !matches!(passage.decision, Decision::Accept))
        };
        if !distinct.iter().any(is_same) {
            let supposed = choices.into_iter().rev().filter(|choice| choice.taken > 0);
            doubt = doubt.or(supposed.into_iter().find_map(|choice| choice.doubt));
            distinct.push(passage);
        }
    }
    if !runs.exhaustive {
        let span = chains[0].1.span.clone();
        let reason = format!("too many rules in chain {} cannot be decided", chains[0].1.name);
        doubt.get_or_insert(Doubt {
            node: host.name.to_owned(),
            reason: reason.clone(),
            evidence: Some(span.clone()),
        });
        distinct.push(Passage {
            decision: Decision::GaveUp,
            packet,
            notes: vec![("unknown", reason, span)],
        });
    }
    Passages { distinct, doubt }
}

fn walk<'a>(
    host: &'a Host<'a>,
    chains: &[Attached<'a>],
    place: Place<'a>,
    mut packet: Packet,
    choices: &mut Choices,
) -> Passage<'a> {
    let mut order = chains.to_vec();
    for tied in
        order.chunk_by_mut(|(_, a), (_, b)| a.priority == b.priority).filter(|tied| tied.len() > 1)
    {
        let reason = "chains of equal priority run in an order that no listing shows".to_owned();
        let doubt =
            Doubt { node: host.name.to_owned(), reason, evidence: Some(tied[0].1.span.clone()) };
        let first = choices.choose(tied.len(), Some(doubt));
        tied.rotate_left(first);
    }
    let mut notes = Vec::new();
    let settled = |packet: &Packet| packet.connection().map(|connection| connection.settled);
    let before = settled(&packet);
    for (ruleset, base) in order {
        let walk = Walk {
            host,
            ruleset,
            base,
            place,
            packet: &mut packet,
            choices,
            notes: &mut notes,
            jumps: 0,
        };
        match walk.run() {
            Decision::Accept if settled(&packet) == before => {}
            decision => return Passage { decision, packet, notes },
        }
    }
    Passage { decision: Decision::Accept, packet, notes }
}
