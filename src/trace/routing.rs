//! Policy rules and routing tables.

use std::net::IpAddr;

use super::host::{Cited, Host};
use crate::facts::kinds::network::{PolicyRule, Route};
use crate::facts::{Cidr, Kind, Span};

/// What the kernel asks its tables.
#[derive(Debug, Clone, Copy)]
pub struct Lookup<'a> {
    pub to: IpAddr,
    pub from: Option<IpAddr>,
    pub mark: u32,
    /// `lo` for the host's own packets.
    pub in_device: &'a str,
    pub protocol: Option<u8>,
    pub port: Option<u16>,
}

impl Lookup<'_> {
    pub fn to(to: IpAddr) -> Self {
        Self { to, from: None, mark: 0, in_device: "lo", protocol: None, port: None }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct NextHop<'a> {
    pub via: Option<IpAddr>,
    pub device: &'a str,
    pub route: &'a Route,
    pub span: &'a Span,
}

#[derive(Debug, Clone)]
pub enum Answer<'a> {
    /// With the source address that the host would use for itself.
    Local(IpAddr, &'a Span),
    /// Several for a multipath route.
    Via(Vec<NextHop<'a>>),
    /// A route or rule of a type such as `blackhole`.
    Refused(&'a str, &'a Span),
    Nothing,
    Unknown(String, Option<&'a Span>),
}

#[derive(Debug, Clone)]
pub struct Routed<'a> {
    pub answer: Answer<'a>,
    /// The policy rule that chose the table, unless it is one of the default three.
    pub rule: Option<&'a Span>,
}

impl<'a> Host<'a> {
    pub fn route(&self, lookup: &Lookup) -> Routed<'a> {
        let rules: Vec<_> = self.rules_for(lookup.to).collect();
        if rules.is_empty() {
            let found =
                ["local", "main", "default"].iter().find_map(|table| self.ask(table, lookup, None));
            return Routed { answer: found.unwrap_or(Answer::Nothing), rule: None };
        }
        let mut skip_to = 0;
        for (rule, fact) in rules {
            let table = rule.table.as_deref().unwrap_or_default();
            let answer = match (selects(rule, lookup), rule.action.as_str()) {
                _ if rule.priority < skip_to => None,
                (Some(false), _) | (_, "nop") => None,
                (Some(true), "goto") => {
                    skip_to = table.parse().unwrap_or(0);
                    None
                }
                (Some(true), "lookup") => {
                    self.ask(table_name(table), lookup, rule.suppress_prefixlength)
                }
                (Some(true), refusal) => Some(Answer::Refused(refusal, &fact.span)),
                (None, "lookup")
                    if self
                        .ask(table_name(table), lookup, rule.suppress_prefixlength)
                        .is_none() =>
                {
                    None
                }
                (None, _) => Some(Answer::Unknown(
                    "a policy rule has a selector that is not modelled".to_owned(),
                    Some(&fact.span),
                )),
            };
            if let Some(answer) = answer {
                let is_default =
                    matches!(rule.priority, 0 | 32766 | 32767) || rule.action != "lookup";
                return Routed { answer, rule: (!is_default).then_some(&fact.span) };
            }
        }
        Routed { answer: Answer::Nothing, rule: None }
    }

    pub fn rules_for(&self, address: IpAddr) -> impl Iterator<Item = Cited<'a, PolicyRule>> {
        let family = if address.is_ipv6() { 6 } else { 4 };
        self.policy_rules.iter().copied().filter(move |(rule, _)| rule.family == family)
    }

    pub fn lists_table(&self, table: &str) -> bool {
        let lists = |within| self.lists(Route::SCHEMA.name, within);
        lists(Some("all")) || lists(Some(table)) || (table == "main" && lists(None))
    }

    /// `None` if the table has nothing to say, and the next rule is to be tried.
    fn ask(&self, table: &str, lookup: &Lookup, suppress: Option<u8>) -> Option<Answer<'a>> {
        let routes = self.best_routes(table, lookup);
        let Some(&(route, fact)) = routes.first() else {
            return match table {
                "local" => self.local_by_address(lookup.to),
                "main" | "default" => None,
                _ if self.lists_table(table) || self.routes.contains_key(table) => None,
                _ => {
                    Some(Answer::Unknown(format!("routing table {table} was not collected"), None))
                }
            };
        };
        let span = &fact.span;
        Some(match route.route_type.as_str() {
            "throw" => return None,
            "blackhole" | "unreachable" | "prohibit" => Answer::Refused(&route.route_type, span),
            _ if suppress.is_some_and(|length| route.destination.prefix <= length) => return None,
            "local" => {
                Answer::Local(route.source.and_then(|own| own.ip()).unwrap_or(lookup.to), span)
            }
            "unicast" => Answer::Via(next_hops(route, span)),
            other => Answer::Unknown(format!("{other} routes are not modelled"), Some(span)),
        })
    }

    /// Stands in for the local table, which few people list.
    fn local_by_address(&self, address: IpAddr) -> Option<Answer<'a>> {
        let in_loopback = || {
            self.addresses.iter().find(|own| address.is_loopback() && own.net.contains(&address))
        };
        let own = in_loopback().copied().or_else(|| self.own(address))?;
        Some(Answer::Local(own.net.addr(), own.span))
    }

    /// The routes with the longest prefix that holds the destination, the lowest metric first.
    pub fn best_routes(&self, table: &str, lookup: &Lookup) -> Vec<Cited<'a, Route>> {
        let routes = self.routes.get(table).map_or(&[][..], Vec::as_slice);
        let fitting = || routes.iter().filter(|(net, _)| net.contains(&lookup.to));
        let longest = fitting().map(|(net, _)| net.prefix_len()).max();
        let mut best: Vec<_> = fitting()
            .filter(|(net, _)| Some(net.prefix_len()) == longest)
            .map(|(_, route)| *route)
            .collect();
        best.sort_by_key(|(route, _)| route.metric);
        best
    }

    /// As netfilter's `addrtype` and `fib` have it.
    pub fn address_type(&self, address: IpAddr) -> &'a str {
        if address.is_multicast() {
            return "multicast";
        }
        match self.best_routes("local", &Lookup::to(address)).first() {
            Some((route, _)) => &route.route_type,
            None if self.local_by_address(address).is_some() => "local",
            None => "unicast",
        }
    }
}

fn table_name(table: &str) -> &str {
    match table {
        "255" => "local",
        "254" => "main",
        "253" => "default",
        other => other,
    }
}

fn next_hops<'a>(route: &'a Route, span: &'a Span) -> Vec<NextHop<'a>> {
    let hop = |via: Option<crate::facts::Address>, device| NextHop {
        via: via.and_then(|via| via.ip()),
        device,
        route,
        span,
    };
    match &route.next_hops.0[..] {
        [] => vec![hop(route.via, &route.device)],
        several => several.iter().map(|(via, device)| hop(*via, device)).collect(),
    }
}

/// `None` if it depends on a selector that is not modelled.
fn selects(rule: &PolicyRule, lookup: &Lookup) -> Option<bool> {
    let within = |range: Option<Cidr>, address: Option<IpAddr>| match (range, address) {
        (None, _) => Some(true),
        (Some(range), Some(address)) => range.contains(address.into()),
        (Some(range), None) => Some(range.prefix == 0),
    };
    let mut tests = vec![
        within(rule.from, lookup.from),
        within(rule.to, Some(lookup.to)),
        Some(
            rule.fwmark
                .is_none_or(|mark| (mark ^ lookup.mark) & rule.fwmask.unwrap_or(u32::MAX) == 0),
        ),
        Some(rule.iif.as_ref().is_none_or(|device| device == lookup.in_device)),
        // Only a socket that is bound to a device has one before it is routed.
        Some(rule.oif.is_none()),
    ];
    tests.extend(rule.other.chunks(2).map(|selector| other_selector(selector, lookup)));
    match tests.contains(&Some(false)) {
        true => Some(rule.inverted),
        false => (!tests.contains(&None)).then_some(!rule.inverted),
    }
}

fn other_selector(words: &[String], lookup: &Lookup) -> Option<bool> {
    let [name, value] = words else { return None };
    match name.as_str() {
        "ipproto" if matches!(value.as_str(), "tcp" | "udp") => {
            Some(crate::facts::ruleset::protocol::name(lookup.protocol?) == *value)
        }
        "dport" => {
            let (low, high) = value.split_once('-').unwrap_or((value, value));
            Some((low.parse().ok()?..=high.parse().ok()?).contains(&lookup.port?))
        }
        _ => None,
    }
}
