//! Marks the addresses that a host's firewall rules, sets and virtual servers speak of.
//!
//! A mark holds a rule with its addresses left out, so a list that admits each peer by a line of its
//! own marks them all alike. It also holds how many rules for all come before, so a peer whose line
//! stands behind the closing `DROP` differs. Chains that no packet between two parties can enter, such
//! as those of Services, are not read.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::net::IpAddr;

use foldhash::HashSet;

use super::marks::{Bounds, Marks, Treatment, bounds};
use crate::facts::ruleset::{
    Action, Chain, ChainType, Element, Pattern, Rule, Selector, Set, SetRef, Side, Step, Table,
    Test, address_number, hash_of,
};
use crate::trace::host::Host;
use crate::trace::matching::{Value, any, fits, ipset_key, resolve};
use crate::trace::network::Network;

/// `own` are the host's addresses and those of its parties. Gives a hash of its source translations.
pub fn mark(
    network: &Network,
    host: &Host,
    own: &[IpAddr],
    ports: &[Value],
    marks: &mut Marks,
) -> u64 {
    let pod_devices: Vec<_> = own.iter().filter_map(|own| network.pod_device(host, *own)).collect();
    let own: Vec<_> = own.iter().copied().map(address_number).collect();
    let mut translations = BTreeSet::new();
    for (number, ruleset) in host.firewall.rulesets.iter().enumerate() {
        for translates in [false, true] {
            let mut reader = Reader {
                host,
                table: ruleset.table,
                number,
                translates,
                own: &own,
                pod_devices: &pod_devices,
                ports,
                marks,
                translations: &mut translations,
                ahead: Vec::new(),
                read_sets: HashSet::default(),
            };
            reader.read_table();
        }
    }
    mark_virtual_servers(host, ports, marks);
    hash_of(&translations)
}

fn mark_virtual_servers(host: &Host, ports: &[Value], marks: &mut Marks) {
    let servers = host.ipvs.iter().flat_map(|(table, _)| &table.servers.0);
    for (_, server) in
        servers.filter(|(_, own)| could_be(ports, &Pattern::exactly(own.address.port())))
    {
        let entry = Treatment { inner: 0, visible: hash_of(&server.address) };
        marks.mark(bounds(server.address.ip().into()), entry);
    }
}

fn could_be(values: &[Value], pattern: &Pattern) -> bool {
    values.iter().any(|value| fits(pattern, *value) != Some(false))
}

fn is_address(selector: Selector) -> bool {
    matches!(selector, Selector::Address(_) | Selector::OriginalAddress(_))
}

fn range_of(pattern: &Pattern) -> Option<Bounds> {
    match *pattern {
        Pattern::Range(low, high) => Some((low, high)),
        _ => None,
    }
}

/// Reads one table, from either its nat chains or its others.
struct Reader<'a, 'r, 'm> {
    host: &'a Host<'a>,
    table: &'a Table,
    /// The table's place among the host's.
    number: usize,
    translates: bool,
    own: &'r [u128],
    pod_devices: &'r [&'r str],
    ports: &'r [Value<'r>],
    marks: &'r mut Marks<'m>,
    translations: &'r mut BTreeSet<u64>,
    /// Chains that a packet could enter.
    ahead: Vec<&'a str>,
    read_sets: HashSet<u64>,
}

impl<'a> Reader<'a, '_, '_> {
    fn read_table(&mut self) {
        let bases = self.table.base_chains.iter();
        let bases = bases.filter(|base| (base.chain_type == ChainType::Nat) == self.translates);
        self.ahead = bases.map(|base| base.name.as_str()).collect();
        let mut entered = HashSet::default();
        while let Some(name) = self.ahead.pop() {
            if let Some(chain) = self.table.chain(name).filter(|_| entered.insert(name)) {
                self.read_chain(chain);
            }
        }
    }

    fn read_chain(&mut self, chain: &'a Chain) {
        let mut rules_for_all = 0;
        for (_, rule) in chain.rules() {
            if rule.tests().all(|test| self.could_hold(test)) {
                let mut entry = self.without_addresses(rule);
                entry.note((self.number, &chain.body().name, rules_for_all));
                self.read_rule(rule, entry);
                rules_for_all += usize::from(!rule.tests().any(|test| self.is_for_some(test)));
            }
        }
    }

    fn read_rule(&mut self, rule: &'a Rule, mut entry: Treatment) {
        for step in &rule.steps {
            // The source's test and the destination's must mark differently.
            entry.note("next step");
            match step {
                Step::Test(Test::Is { selector, patterns, .. }) if is_address(*selector) => {
                    for range in patterns.iter().filter_map(range_of) {
                        self.mark(range, entry);
                    }
                }
                Step::Test(Test::InSet { key, set, .. }) | Step::Map { key, map: set } => {
                    self.read_nft_set(key, set, entry);
                }
                Step::Test(Test::InIpSet { name, sides, .. }) => self.read_ipset(name, sides),
                Step::Test(_) => {}
                Step::Act(action) => self.act(action, entry),
            }
        }
    }

    fn act(&mut self, action: &'a Action, entry: Treatment) {
        match action {
            Action::Jump(name) | Action::Goto(name) => self.ahead.push(name),
            Action::Snat(_) | Action::Masquerade => {
                self.translations.insert(entry.visible);
            }
            _ => {}
        }
    }

    fn mark(&mut self, range: Bounds, entry: Treatment) {
        // Of all that a firewall does to a packet that it lets pass, only translations leave the host.
        let visible = if self.translates { entry.visible } else { 0 };
        self.marks.mark(range, Treatment { inner: hash_of(&entry), visible });
    }

    fn read_nft_set(&mut self, key: &[Selector], set: &'a SetRef, of_rule: Treatment) {
        let entry = match set {
            SetRef::Inline(_) => Some(of_rule),
            SetRef::Named(name) => self.first_reading(hash_of(&(name, key))),
        };
        if let Some((set, entry)) = resolve(set, self.table).zip(entry) {
            self.read_set(key, set, entry);
        }
    }

    fn read_ipset(&mut self, name: &str, sides: &[Side]) {
        let set = self.host.ipsets.get(name).copied();
        let Some((set, entry)) = set.zip(self.first_reading(hash_of(&(name, sides)))) else {
            return;
        };
        if let Some(key) = ipset_key(set, sides) {
            return self.read_set(&key, &set.members, entry);
        }
        for element in &set.members.elements {
            if let [Pattern::Name(member)] = &element.key[..] {
                self.read_ipset(member, sides);
            }
        }
    }

    /// Who is in a set does not depend on the rule that asks, so it is read once.
    fn first_reading(&mut self, set: u64) -> Option<Treatment> {
        self.read_sets.insert(set).then_some(Treatment { inner: self.number as u64, visible: set })
    }

    fn read_set(&mut self, key: &[Selector], set: &'a Set, of_set: Treatment) {
        for element in &set.elements {
            let parts = || key.iter().copied().zip(&element.key);
            if !parts().all(|(selector, pattern)| self.could_fit(selector, pattern)) {
                continue;
            }
            let mut entry = self.element_without_addresses(key, element);
            entry.add(of_set);
            for (_, pattern) in parts().filter(|(selector, _)| is_address(*selector)) {
                entry.note("next part");
                range_of(pattern).into_iter().for_each(|range| self.mark(range, entry));
            }
            element.action.iter().for_each(|action| self.act(action, entry));
        }
    }

    fn without_addresses(&self, rule: &Rule) -> Treatment {
        let mut entry = Treatment::default();
        for step in &rule.steps {
            match step {
                Step::Test(Test::Is { selector, patterns, negated }) if is_address(*selector) => {
                    entry.show((selector, negated, self.own_within(patterns)));
                }
                // The names of chains and the addresses translated to differ from host to host.
                Step::Act(action) => {
                    entry.show(discriminant(action));
                    entry.note(action);
                }
                other => entry.show(other),
            }
        }
        entry
    }

    fn element_without_addresses(&self, key: &[Selector], element: &Element) -> Treatment {
        let mut entry = Treatment::default();
        entry.note(&element.action);
        entry.show(element.excluded);
        for (selector, pattern) in key.iter().zip(&element.key) {
            match is_address(*selector) {
                true => entry.show(self.own_within(std::slice::from_ref(pattern))),
                false => entry.show(pattern),
            }
        }
        entry
    }

    /// For each of the host's own addresses, whether it fits. A packet has one at one of its ends.
    fn own_within(&self, patterns: &[Pattern]) -> Vec<Option<bool>> {
        let fit =
            |own: &u128| any(patterns.iter().map(|pattern| fits(pattern, Value::Number(*own))));
        self.own.iter().map(fit).collect()
    }

    /// Whether a test confines its rule to the peers that it marks.
    fn is_for_some(&self, test: &Test) -> bool {
        matches!(test, Test::Is { selector, patterns, negated: false }
            if is_address(*selector) && self.own_within(patterns).iter().all(|own| *own == Some(false)))
    }

    fn could_hold(&self, test: &Test) -> bool {
        match test {
            Test::Is { selector, patterns, negated: false } => {
                patterns.iter().any(|pattern| self.could_fit(*selector, pattern))
            }
            _ => true,
        }
    }

    fn could_fit(&self, selector: Selector, pattern: &Pattern) -> bool {
        match (selector, pattern) {
            (_, &Pattern::Range(low, high)) if is_address(selector) => {
                self.marks.has_any_within((low, high))
            }
            (Selector::Port(Side::Destination), _) => could_be(self.ports, pattern),
            (Selector::InDevice | Selector::OutDevice, Pattern::Name(name)) => {
                !self.is_another_pods(name)
            }
            _ => true,
        }
    }

    fn is_another_pods(&self, device: &str) -> bool {
        Host::is_named_for_containers(device)
            && !self.pod_devices.contains(&device)
            && !self.host.addresses_on(device).any(|own| own.global)
    }
}
