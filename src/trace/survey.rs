//! Judges one base chain by its own rules, for input that is too partial to replay.
//!
//! The packet is only described: new, of one protocol and port, from a pod or from another node. Two
//! walks are made. One supposes that no open test holds, and finds the chain's fallback. The other
//! supposes that any could, and finds whether something might accept the packet first.

use std::collections::BTreeSet;

use foldhash::HashMap;
use ipnet::IpNet;

use super::host::Host;
use super::matching::{Subject, Value, all, element_fits, holds, resolve};
use crate::facts::ruleset::{
    Action, BaseChain, Family, Hook, IpSet, Pattern, Rule, Selector, Side, Step, Table, Test,
    address_number, state,
};

const SPECIAL_RANGES: [&str; 7] =
    ["127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/3", "::1/128", "::/128", "fe80::/10", "ff00::/8"];
const DEEPEST_JUMP: usize = 64;

pub struct Probe<'a> {
    pub protocol: u8,
    /// 0 for a protocol without ports.
    pub port: u16,
    /// Whether it is pods' traffic, and not another node's.
    pub of_pods: bool,
    pub pod_ranges: &'a [IpNet],
}

/// A rule that drops or rejects.
#[derive(Clone, Copy)]
pub struct Refusal<'a> {
    pub chain: &'a str,
    pub line: u32,
    pub rule: &'a Rule,
}

#[derive(Default)]
pub struct Survey<'a> {
    /// The rule that refuses the packet if nothing singles it out.
    pub refusal: Option<Refusal<'a>>,
    /// Whether a rule accepts the packet if nothing singles it out.
    pub accepted: bool,
    pub could_accept: bool,
    /// Whether the packet could reach the policy.
    pub could_fall_through: bool,
    pub accept_shadowed: bool,
    pub hidden_accepts: u32,
    pub unseen_chains: BTreeSet<&'a str>,
}

impl<'a> Survey<'a> {
    pub fn new(table: &'a Table, base: &'a BaseChain, probe: &Probe) -> Self {
        let special = SPECIAL_RANGES.iter().filter_map(|range| range.parse().ok()).collect();
        let survey = Self::default();
        let mut walker = Walker {
            table,
            base,
            probe,
            special,
            marked: false,
            returns: HashMap::default(),
            survey,
        };
        walker.survey.could_fall_through = walker.reach(&base.name, 0);
        walker.returns.clear();
        walker.fall_back(&base.name, 0);
        if let Some(refusal) = walker.survey.refusal {
            // Not by line: in JSON, all rules may stand on one.
            let rules = table.chain(refusal.chain).into_iter().flat_map(|chain| chain.rules());
            let mut behind =
                rules.skip_while(|(_, rule)| !std::ptr::eq(*rule, refusal.rule)).skip(1);
            walker.survey.accept_shadowed =
                behind.any(|(_, rule)| walker.could_lead_to_accept(rule));
        }
        walker.survey
    }
}

/// Whether a rule is confined to some destination ports, or to a protocol that has none.
pub fn names_a_port(rule: &Rule) -> bool {
    let is_portless = |pattern: &Pattern| ![6_u8, 17].map(Pattern::exactly).contains(pattern);
    rule.tests().any(|test| match test {
        Test::Is { selector: Selector::Protocol, patterns, negated: false } => {
            patterns.iter().all(is_portless)
        }
        Test::Is { selector: Selector::Port(Side::Destination), negated, .. }
        | Test::EitherPort { negated, .. } => !negated,
        Test::InSet { key, negated: false, .. } => key.contains(&Selector::Port(Side::Destination)),
        _ => false,
    })
}

fn hides_interfaces(rule: &Rule) -> bool {
    rule.tests().any(|test| *test == Test::HiddenInterfaces)
}

struct Walker<'a, 'p> {
    table: &'a Table,
    base: &'a BaseChain,
    probe: &'p Probe<'p>,
    special: Vec<IpNet>,
    /// Whether a rule on the way could have marked the packet.
    marked: bool,
    /// For each chain already walked, whether the packet comes back from it.
    returns: HashMap<&'a str, bool>,
    survey: Survey<'a>,
}

impl<'a> Walker<'a, '_> {
    /// Whether a rule's tests hold, its hidden interfaces aside.
    fn applies(&self, rule: &Rule) -> Option<bool> {
        all(rule.tests().map(|test| match test {
            Test::HiddenInterfaces => Some(true),
            Test::Is { selector, patterns, negated } => {
                let is_excluded = |pattern: &Pattern| self.is_excluded(*selector, pattern);
                match !patterns.is_empty() && patterns.iter().all(is_excluded) {
                    true => Some(*negated),
                    false => holds(test, self.table, self),
                }
            }
            _ => holds(test, self.table, self),
        }))
    }

    /// Whether a pattern names devices or addresses that the packet cannot have.
    fn is_excluded(&self, selector: Selector, pattern: &Pattern) -> bool {
        let bounds = |net: &IpNet| (address_number(net.network()), address_number(net.broadcast()));
        match (selector, pattern) {
            (
                Selector::InDevice | Selector::OutDevice,
                Pattern::Name(name) | Pattern::Prefix(name),
            ) => &**name == "lo" || Host::is_bystander(name),
            (Selector::Address(side), &Pattern::Range(low, high)) => {
                let within = |net| bounds(net).0 <= low && high <= bounds(net).1;
                let apart = |net| high < bounds(net).0 || bounds(net).1 < low;
                let pods = self.probe.pod_ranges;
                self.special.iter().any(within)
                    || match self.probe.of_pods {
                        true if side == Side::Destination && self.base.hook == Hook::Input => false,
                        true => !pods.is_empty() && pods.iter().all(apart),
                        false => pods.iter().any(within),
                    }
            }
            _ => false,
        }
    }

    /// What a rule could do, each with whether it surely does.
    fn actions(&self, rule: &'a Rule) -> Vec<(&'a Action, bool)> {
        let applies = self.applies(rule);
        let mut actions = Vec::new();
        for step in rule.steps.iter().filter(|_| applies != Some(false)) {
            match step {
                Step::Test(_) => {}
                Step::Act(action) => actions.push((action, applies.is_some())),
                Step::Map { key, map } => {
                    let values: Vec<_> = key.iter().map(|selector| self.value(*selector)).collect();
                    for element in
                        resolve(map, self.table).into_iter().flat_map(|map| &map.elements)
                    {
                        let excluded = key
                            .iter()
                            .zip(&element.key)
                            .any(|(own, pattern)| self.is_excluded(*own, pattern));
                        let found = all([applies, element_fits(element, &values), Some(!excluded)]);
                        actions.extend(
                            element
                                .action
                                .iter()
                                .filter(|_| found != Some(false))
                                .map(|own| (own, found.is_some())),
                        );
                    }
                }
            }
        }
        actions
    }

    /// With its interfaces hidden, a refusal may be a container engine's for its own bridges. Only
    /// the answer or the place of a stock catch-all vouches for it.
    fn is_believable(&self, chain: &str, line: u32, rule: &Rule) -> bool {
        let is_last = || {
            self.table
                .chain(chain)
                .and_then(|own| own.rules().last())
                .is_some_and(|(last, _)| last == line)
        };
        !hides_interfaces(rule)
            || names_a_port(rule)
            || match rule.action() {
                Some(Action::Reject(answer)) => answer.ends_with("prohibited"),
                _ => chain == self.base.name && is_last(),
            }
    }

    fn is_blanket(rule: &Rule) -> bool {
        hides_interfaces(rule) && rule.tests().count() == 1
    }

    /// Notes what could accept the packet in a chain, and says whether it could come back.
    fn reach(&mut self, name: &'a str, depth: usize) -> bool {
        if let Some(returns) = self.returns.get(name) {
            return *returns;
        }
        self.returns.insert(name, true);
        let chain = self.table.chain(name).filter(|_| depth < DEEPEST_JUMP);
        if !chain.is_some_and(|chain| chain.whole) {
            self.survey.unseen_chains.insert(name);
        }
        let (mut returns, mut goes_on) = (false, true);
        for (line, rule) in chain.into_iter().flat_map(|chain| chain.rules()) {
            for (action, sure) in self.actions(rule) {
                let stops = match action {
                    Action::Accept if Self::is_blanket(rule) => {
                        self.survey.hidden_accepts += 1;
                        false
                    }
                    Action::Accept | Action::Unmodelled(_) => {
                        self.survey.could_accept = true;
                        !hides_interfaces(rule)
                    }
                    Action::Drop | Action::Reject(_) => self.is_believable(name, line, rule),
                    Action::Return => {
                        returns = true;
                        !hides_interfaces(rule)
                    }
                    Action::Jump(target) => !self.reach(target, depth + 1),
                    Action::Goto(target) => {
                        returns |= self.reach(target, depth + 1);
                        !hides_interfaces(rule)
                    }
                    _ => {
                        self.marked |= matches!(action, Action::Mark(_));
                        false
                    }
                };
                goes_on &= !(stops && sure);
            }
            if !goes_on {
                break;
            }
        }
        self.returns.insert(name, returns || goes_on);
        returns || goes_on
    }

    /// Follows only what surely applies, and says whether the packet comes back from the chain.
    fn fall_back(&mut self, name: &'a str, depth: usize) -> bool {
        let is_new = self.returns.insert(name, true).is_none() && depth < DEEPEST_JUMP;
        for (line, rule) in
            self.table.chain(name).filter(|_| is_new).into_iter().flat_map(|chain| chain.rules())
        {
            for (action, _) in self.actions(rule).into_iter().filter(|(_, sure)| *sure) {
                match action {
                    Action::Accept if !Self::is_blanket(rule) => self.survey.accepted = true,
                    Action::Drop | Action::Reject(_) if self.is_believable(name, line, rule) => {
                        self.survey.refusal = Some(Refusal { chain: name, line, rule });
                    }
                    Action::Jump(target) if !self.fall_back(target, depth + 1) => {}
                    Action::Goto(target) => return self.fall_back(target, depth + 1),
                    Action::Return => return true,
                    _ => continue,
                }
                return false;
            }
        }
        true
    }

    fn could_lead_to_accept(&self, rule: &'a Rule) -> bool {
        let accepts =
            |rule| self.actions(rule).iter().any(|(action, _)| **action == Action::Accept);
        self.actions(rule).iter().any(|(action, _)| match action {
            Action::Jump(name) => self
                .table
                .chain(name)
                .is_some_and(|chain| chain.rules().any(|(_, rule)| accepts(rule))),
            other => **other == Action::Accept,
        })
    }
}

impl Subject for Walker<'_, '_> {
    fn value(&self, selector: Selector) -> Value<'_> {
        let number = |number: u32| Value::Number(number.into());
        match selector {
            Selector::Version => number(if self.table.family == Family::Ip6 { 6 } else { 4 }),
            Selector::Protocol => number(self.probe.protocol.into()),
            Selector::Port(_) if self.probe.port == 0 => Value::Absent,
            Selector::Port(Side::Source) => Value::EphemeralPort,
            Selector::Port(Side::Destination) => number(self.probe.port.into()),
            Selector::TcpFlags => number(0x02),
            Selector::State => number(state::NEW),
            Selector::Mark if !self.marked => number(0),
            Selector::Direction | Selector::Ipvs => number(0),
            Selector::AddressType(Side::Destination) if self.base.hook == Hook::Input => {
                Value::Name("local")
            }
            Selector::AddressType(_) if self.base.hook != Hook::Output => Value::Name("unicast"),
            Selector::PacketType => Value::Name("host"),
            Selector::ReversePath { .. } => number(1),
            _ => Value::Unknown,
        }
    }

    fn ipset(&self, _name: &str) -> Option<&IpSet> {
        None
    }
}
