//! Flat facts about each node's packet filters, with a table counted once however often it is listed.

mod gist;

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv6Addr};

use foldhash::{HashMap, HashSet};
use gist::{Gist, Gists};
use ipnet::IpNet;
use rayon::prelude::*;

use crate::facts::kinds::firewall::{
    ClosedPort, FirewallChain, FirewallOwner, FirewallRule, FirewallTable, NoEndpoints,
};
use crate::facts::ruleset::{
    Action, Backend, BaseChain, Chain, ChainType, Family, Hook, Pattern, Rule, Selector, Side,
    Table, Test, protocol,
};
use crate::facts::{
    Body, Cidr, Completeness, Coverage, Fact, Kind, Products, Span, Standing, Store,
};
use crate::trace::{Host, Network, Probe, Ruleset, Survey, names_a_port};

/// For each table and sort of rule, so that a network policy's many drops crowd out no other sort.
const MOST_RULES_OF_A_SORT: usize = 200;
/// A port that no rule is likely to name.
const ORDINARY_PORT: u16 = 28_391;

/// For a chain that is no product's, the first prefix that fits its name tells who made it.
const CHAIN_OWNERS: [(&str, &str); 4] = [
    ("KUBE-KUBELET-", "kubelet"),
    ("KUBE-IPTABLES-HINT", "kubelet"),
    ("KUBE-", "kube-proxy"),
    ("CNI-", "cni"),
];

/// Empty for a chain that no known component made.
pub fn owner_of(products: &Products, table: &Table, chain: &str) -> &'static str {
    if table.name.starts_with("kube-proxy") {
        return "kube-proxy";
    }
    let own = || CHAIN_OWNERS.iter().find(|(prefix, _)| chain.starts_with(prefix));
    let product = products.of_chain(&table.name, chain).map(|product| product.id.as_str());
    product.or_else(|| Some(own()?.1)).unwrap_or_default()
}

pub fn summarise(store: &Store, network: &Network, pod_ranges: &[IpNet]) -> Store {
    let mut pasted: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (table, fact) in store
        .each::<FirewallTable>()
        .filter(|(_, fact)| fact.scope.order.is_some() && fact.scope.pod.is_none())
    {
        pasted
            .entry(fact.scope.node.as_deref().unwrap_or_default())
            .or_default()
            .push((table, fact));
    }
    let of_hosts = |hosts: &[Host]| {
        let (mut gists, mut each) = (Gists::new(&store.products), Vec::new());
        for host in hosts {
            let facts = each.push_mut(of_rulesets(&mut gists, &host.firewall.rulesets, pod_ranges));
            for (table, fact) in pasted.get(host.name).into_iter().flatten() {
                facts.extend(of_other_listing(&store.products, host, table, fact, pod_ranges));
            }
        }
        each
    };
    let share = network.hosts.len().div_ceil(rayon::current_num_threads()).max(1);
    let facts: Vec<Vec<Fact>> = network.hosts.par_chunks(share).flat_map_iter(of_hosts).collect();
    let mut summary = Store::default();
    summary.coverage =
        network.hosts.iter().zip(&facts).flat_map(|(host, own)| coverage(host, own)).collect();
    let mut refused = BTreeSet::new();
    summary.extend(facts.into_iter().flatten().filter(|fact| {
        fact.get::<NoEndpoints>().is_none_or(|own| {
            own.local
                || refused.insert((
                    fact.scope.namespace.clone(),
                    own.service.clone(),
                    own.port_name.clone(),
                    own.ip,
                    fact.is_current(),
                ))
        })
    }));
    summary
}

/// A pasted listing that another one replaces: an earlier state of a named node, or any node's.
fn of_other_listing(
    products: &Products,
    host: &Host,
    listing: &FirewallTable,
    fact: &Fact,
    pod_ranges: &[IpNet],
) -> Vec<Fact> {
    let (kept, table) = (&host.firewall.rulesets, listing.contents.0.as_ref());
    let later = kept
        .iter()
        .filter(|own| own.table.name == table.name)
        .filter_map(|own| own.fact.scope.order)
        .max();
    let standing = match later.filter(|later| Some(*later) > fact.scope.order) {
        _ if kept.iter().any(|own| std::ptr::eq(own.fact, fact)) => return Vec::new(),
        _ if host.name.is_empty() => fact.standing,
        Some(later) => Standing::Superseded(later),
        None => return Vec::new(),
    };
    let facts = of_rulesets(
        &mut Gists::new(products),
        &[Ruleset { table, fact, backend: table.backend }],
        pod_ranges,
    );
    facts.into_iter().map(|fact| Fact { standing, ..fact }).collect()
}

fn coverage(host: &Host, facts: &[Fact]) -> Vec<Coverage> {
    let rules = facts.iter().filter_map(Fact::get::<FirewallRule>).count();
    let has_all_rules = rules < MOST_RULES_OF_A_SORT;
    let has = |table| !host.firewall.lacks(Family::Ip, table);
    let kinds = [
        (FirewallChain::SCHEMA.name, has("filter")),
        (ClosedPort::SCHEMA.name, has("filter")),
        (FirewallOwner::SCHEMA.name, has("filter") && has("nat")),
        (FirewallRule::SCHEMA.name, has("filter") && has("nat") && has_all_rules),
    ];
    let node = (!host.name.is_empty()).then(|| host.name.into());
    let covered = kinds.into_iter().filter(|(_, covered)| *covered);
    covered
        .map(|(kind, _)| Coverage {
            path: None,
            kind,
            node: node.clone(),
            within: None,
            completeness: Completeness::Complete,
        })
        .collect()
}

fn of_rulesets<'a>(
    gists: &mut Gists<'a>,
    rulesets: &[Ruleset<'a>],
    pod_ranges: &[IpNet],
) -> Vec<Fact> {
    let rulesets: Vec<_> = rulesets.iter().map(|own| (own, gists.of(own.table))).collect();
    let (products, mut facts) = (gists.products, owners(&rulesets));
    for (ruleset, chains) in rulesets
        .iter()
        .filter(|(own, _)| matches!(own.table.family, Family::Ip | Family::Ip6 | Family::Inet))
    {
        let filters = |base: &&BaseChain| {
            base.chain_type == ChainType::Filter
                && matches!(base.hook, Hook::Input | Hook::Forward | Hook::Output)
        };
        for base in ruleset.table.base_chains.iter().filter(filters) {
            facts.push(chain(ruleset, base, pod_ranges));
            if base.hook == Hook::Input && ruleset.table.family != Family::Ip6 {
                facts.extend(closed_ports(products, ruleset, base, pod_ranges));
            }
        }
        facts.extend(notable_rules(products, ruleset, chains));
    }
    facts
}

fn fact_at(ruleset: &Ruleset, span: Span, body: impl Body) -> Fact {
    Fact { span, ..ruleset.fact.derive(body) }
}

fn refusal_word(rule: &Rule) -> &'static str {
    if matches!(rule.action(), Some(Action::Reject(_))) { "reject" } else { "drop" }
}

pub fn reject_answer(rule: &Rule) -> String {
    match rule.action() {
        Some(Action::Reject(answer)) => answer.to_string(),
        _ => String::new(),
    }
}

fn chain(ruleset: &Ruleset, base: &BaseChain, pod_ranges: &[IpNet]) -> Fact {
    let table = ruleset.table;
    let probe = Probe { protocol: protocol::TCP, port: ORDINARY_PORT, of_pods: true, pod_ranges };
    let survey = Survey::new(table, base, &probe);
    let policy = base.drops.map(|drops| if drops { "drop" } else { "accept" });
    let rule = survey.refusal.map(|refusal| refusal.rule);
    let body = FirewallChain {
        table: table.name.clone(),
        chain: base.name.clone(),
        hook: base.hook.name(),
        family: table.family.name(),
        backend: ruleset.backend.map(Backend::name),
        policy,
        policy_packets: base.policy_packets,
        fallback: rule.map(refusal_word).or(survey.accepted.then_some("accept")).or(policy),
        catch_all: rule.is_some() || survey.accepted,
        reject_with: rule.map(reject_answer).unwrap_or_default(),
        fallback_packets: rule.map_or(base.policy_packets, |rule| rule.packets),
        accepts_pods: survey.could_accept,
        accept_shadowed: survey.accept_shadowed,
        hidden_accepts: survey.hidden_accepts,
        unseen_chains: survey.unseen_chains.iter().map(|name| (*name).to_owned()).collect(),
    };
    let mut fact = fact_at(ruleset, base.span.clone(), body);
    fact.field_spans.extend(survey.refusal.map(|own| ("fallback", table.span(own.line, own.rule))));
    fact
}

fn closed_ports(
    products: &Products,
    ruleset: &Ruleset,
    base: &BaseChain,
    pod_ranges: &[IpNet],
) -> Vec<Fact> {
    let closed = products.ports().filter_map(|wanted| {
        let probe = Probe {
            protocol: wanted.protocol.number(),
            port: wanted.port,
            of_pods: false,
            pod_ranges,
        };
        let survey = Survey::new(ruleset.table, base, &probe);
        if survey.could_accept || (survey.could_fall_through && base.drops != Some(true)) {
            return None;
        }
        let rule = survey.refusal.map(|refusal| refusal.rule);
        let body = ClosedPort {
            protocol: protocol::name(wanted.protocol.number()),
            port: wanted.port,
            purpose: &wanted.purpose,
            chain: survey.refusal.map_or(base.name.as_str(), |own| own.chain).to_owned(),
            action: rule.map_or("drop", refusal_word),
            specific: rule.is_some_and(names_a_port),
            packets: rule.map_or(base.policy_packets, |rule| rule.packets),
            certain: survey.hidden_accepts == 0 && survey.unseen_chains.is_empty(),
        };
        let span = survey
            .refusal
            .map_or_else(|| base.span.clone(), |own| ruleset.table.span(own.line, own.rule));
        Some(fact_at(ruleset, span, body))
    });
    closed.collect()
}

fn owners(rulesets: &[(&Ruleset, Vec<(&Chain, Gist)>)]) -> Vec<Fact> {
    let mut found: BTreeMap<_, Fact> = BTreeMap::new();
    for (ruleset, chains) in rulesets {
        let (backend, family) = (ruleset.backend.map(Backend::name), ruleset.table.family.name());
        let runs = chains.chunk_by(|(_, one), (_, next)| one.owner == next.owner);
        for (owner, run) in
            runs.map(|run| (run[0].1.owner, run)).filter(|(owner, _)| !owner.is_empty())
        {
            let new = || ruleset.fact.derive(FirewallOwner { owner, backend, family, rules: 0 });
            let fact = found.entry((owner, backend, family)).or_insert_with(new);
            let Some(body) = fact.get_mut::<FirewallOwner>() else { continue };
            let first =
                run.iter().find_map(|(chain, _)| chain.rules().next()).filter(|_| body.rules == 0);
            body.rules += run.iter().map(|(_, gist)| gist.rules).sum::<u64>();
            if let Some((line, rule)) = first {
                fact.span = ruleset.table.span(line, rule);
            }
        }
    }
    found.into_values().collect()
}

/// A rule that is worth a fact.
struct Notable {
    action: &'static str,
    marks_outside: Option<Cidr>,
}

impl Notable {
    fn of(rule: &Rule) -> Option<Self> {
        let (action, marks_outside) = match rule.action()? {
            Action::Drop | Action::Reject(_) => (refusal_word(rule), None),
            Action::Masquerade => ("masquerade", None),
            Action::Snat(_) => ("snat", None),
            Action::Jump(target) if &**target == "KUBE-MARK-MASQ" => {
                ("mark-masquerade", Some(range(rule, Side::Source, true)?))
            }
            _ => return None,
        };
        Some(Self { action, marks_outside })
    }
}

fn notable_rules(products: &Products, ruleset: &Ruleset, chains: &[(&Chain, Gist)]) -> Vec<Fact> {
    let table = ruleset.table;
    let mut facts = Vec::new();
    let mut seen: HashMap<_, usize> = HashMap::default();
    // kube-proxy repeats its pod range for every Service, and once is enough.
    let mut unmarked = HashSet::default();
    for (chain, gist) in chains {
        if !gist.has_other_notable && gist.marks_outside.is_none_or(|pods| unmarked.contains(&pods))
        {
            continue;
        }
        for (line, rule) in chain.rules() {
            let Some(Notable { action, marks_outside }) = Notable::of(rule) else { continue };
            if marks_outside.is_some_and(|pods| !unmarked.insert(pods)) {
                continue;
            }
            if let Some((namespace, body)) = no_endpoints(rule) {
                facts.push_mut(fact_at(ruleset, table.span(line, rule), body)).scope.namespace =
                    Some(namespace.into());
                continue;
            }
            let count =
                seen.entry((action, is_unconditional(rule), reject_answer(rule))).or_default();
            *count += 1;
            if *count <= MOST_RULES_OF_A_SORT {
                facts.push(fact_at(
                    ruleset,
                    table.span(line, rule),
                    describe(products, ruleset, &chain.body().name, rule, action),
                ));
            }
        }
    }
    facts
}

fn is_unconditional(rule: &Rule) -> bool {
    rule.tests().all(|test| *test == Test::HiddenInterfaces)
}

fn describe(
    products: &Products,
    ruleset: &Ruleset,
    chain: &str,
    rule: &Rule,
    action: &'static str,
) -> FirewallRule {
    let number =
        single_values(rule, Selector::Protocol).first().and_then(|own| u8::try_from(*own).ok());
    FirewallRule {
        table: ruleset.table.name.clone(),
        chain: chain.to_owned(),
        backend: ruleset.backend.map(Backend::name),
        owner: owner_of(products, ruleset.table, chain),
        action,
        reject_with: reject_answer(rule),
        unconditional: is_unconditional(rule),
        protocol: number.map(protocol::name).unwrap_or_default(),
        ports: single_values(rule, Selector::Port(Side::Destination)),
        source: range(rule, Side::Source, false),
        not_source: range(rule, Side::Source, true),
        destination: range(rule, Side::Destination, false),
        not_destination: range(rule, Side::Destination, true),
        comment: rule.comment.as_deref().unwrap_or_default().to_owned(),
        packets: rule.packets,
    }
}

/// From kube-proxy's comment, `NAMESPACE/NAME[:PORT] has no [local] endpoints`.
fn no_endpoints(rule: &Rule) -> Option<(&str, NoEndpoints)> {
    let (subject, lack) = rule.comment.as_deref()?.split_once(" has no ")?;
    let (namespace, rest) = subject.split_once('/').filter(|_| lack.ends_with("endpoints"))?;
    let (service, port_name) = rest.split_once(':').unwrap_or((rest, ""));
    let body = NoEndpoints {
        service: service.to_owned(),
        port_name: port_name.to_owned(),
        local: lack.starts_with("local"),
        ip: range(rule, Side::Destination, false).map(|range| range.address),
        port: single_values(rule, Selector::Port(Side::Destination)).first().copied(),
        packets: rule.packets,
    };
    Some((namespace, body))
}

fn patterns(rule: &Rule, wanted: Selector, wanted_negated: bool) -> &[Pattern] {
    let found = rule.tests().find_map(|test| match test {
        Test::Is { selector, patterns, negated }
            if (*selector, *negated) == (wanted, wanted_negated) =>
        {
            Some(patterns)
        }
        _ => None,
    });
    found.map_or(&[], Vec::as_slice)
}

fn single_values(rule: &Rule, selector: Selector) -> Vec<u16> {
    let single = |pattern: &Pattern| match *pattern {
        Pattern::Range(low, high) if low == high => u16::try_from(low).ok(),
        _ => None,
    };
    patterns(rule, selector, false).iter().filter_map(single).collect()
}

fn range(rule: &Rule, side: Side, negated: bool) -> Option<Cidr> {
    let [Pattern::Range(low, high)] = *patterns(rule, Selector::Address(side), negated) else {
        return None;
    };
    let address = |number| IpAddr::from(Ipv6Addr::from_bits(number)).to_canonical();
    let prefix =
        IpNet::from(address(low)).prefix_len().checked_sub((low ^ high).count_ones() as u8)?;
    let net = IpNet::new(address(low), prefix).ok()?;
    (net.network() == address(low) && net.broadcast() == address(high)).then(|| net.into())
}
