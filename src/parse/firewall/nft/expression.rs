//! The two sides of an nftables comparison: what is read from the packet, and what it is held against.

use std::sync::Arc;

use crate::facts::ruleset::Side::{Destination, Source};
use crate::facts::ruleset::{
    Action, Element, Pattern, Selector, Set, SetRef, Side, Test, protocol, state,
};
use crate::parse::firewall::values;
use crate::parse::firewall::words::{Words, unquoted};

/// How the words for a value are to be read.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Of(Selector),
    Icmpv6Type,
    Status,
    Any,
}

/// One or more selectors joined by dots, with the tests that they imply: `tcp dport` is for TCP only.
#[derive(Default)]
pub struct Key {
    pub selectors: Vec<Selector>,
    pub spellings: Vec<Spelling>,
    pub implied: Vec<Test>,
}

pub fn of_type(name: &str) -> Spelling {
    match name {
        "inet_proto" => Spelling::Of(Selector::Protocol),
        "inet_service" => Spelling::Of(Selector::Port(Destination)),
        "ifname" | "iface_index" => Spelling::Of(Selector::InDevice),
        "ct_state" => Spelling::Of(Selector::State),
        "icmp_type" => Spelling::Of(Selector::IcmpType),
        "icmpv6_type" => Spelling::Icmpv6Type,
        _ => Spelling::Any,
    }
}

pub fn key(words: &mut Words) -> Option<Key> {
    let mut key = Key::default();
    loop {
        let start = words.0;
        let selector = selector(words, &mut key.implied)?;
        key.selectors.push(selector);
        key.spellings.push(match start {
            ["icmpv6", ..] => Spelling::Icmpv6Type,
            ["ct", "status", ..] => Spelling::Status,
            _ => Spelling::Of(selector),
        });
        if !words.eat(".") {
            return Some(key);
        }
    }
}

fn side(word: &str) -> Option<Side> {
    match word {
        "saddr" | "sport" | "proto-src" => Some(Source),
        "daddr" | "dport" | "proto-dst" => Some(Destination),
        _ => None,
    }
}

pub fn version_test(family: &str) -> Test {
    Test::is(Selector::Version, Pattern::exactly(if family == "ip" { 4_u8 } else { 6 }), false)
}

fn selector(words: &mut Words, implied: &mut Vec<Test>) -> Option<Selector> {
    let is_protocol = |number: u8| Test::is(Selector::Protocol, Pattern::exactly(number), false);
    words.eat("meta");
    let first = words.take();
    Some(match first {
        "ip" | "ip6" => {
            implied.push(version_test(first));
            match words.take() {
                "protocol" | "nexthdr" => Selector::Protocol,
                field => Selector::Address(side(field)?),
            }
        }
        "tcp" | "udp" | "sctp" | "th" => {
            implied.extend(values::protocol(first).map(is_protocol));
            match words.take() {
                "flags" => Selector::TcpFlags,
                field => Selector::Port(side(field)?),
            }
        }
        "icmp" | "icmpv6" => {
            implied.push(is_protocol(if first == "icmp" {
                protocol::ICMP
            } else {
                protocol::ICMPV6
            }));
            words.eat("type").then_some(Selector::IcmpType)?
        }
        "l4proto" => Selector::Protocol,
        "nfproto" | "protocol" => Selector::Version,
        "iif" | "iifname" => Selector::InDevice,
        "oif" | "oifname" => Selector::OutDevice,
        "mark" => Selector::Mark,
        "pkttype" => Selector::PacketType,
        "ct" => connection_selector(words, implied)?,
        "fib" => route_selector(words)?,
        "numgen" | "jhash" | "symhash" => {
            while !words.is_empty() && words.take() != "mod" {}
            let count = values::number(words.take())?;
            if words.eat("seed") {
                words.take();
            }
            (words.peek() != "offset").then_some(Selector::Random(count))?
        }
        _ => return None,
    })
}

fn connection_selector(words: &mut Words, implied: &mut Vec<Test>) -> Option<Selector> {
    Some(match words.take() {
        "state" | "status" => Selector::State,
        "mark" => Selector::ConnectionMark,
        "direction" => Selector::Direction,
        "original" => {
            if matches!(words.peek(), "ip" | "ip6") {
                implied.push(version_test(words.take()));
            }
            match words.take() {
                field if field.starts_with("proto-") => Selector::OriginalPort(side(field)?),
                field => Selector::OriginalAddress(side(field)?),
            }
        }
        _ => return None,
    })
}

/// `fib daddr type`, or `fib saddr . iif oif`.
fn route_selector(words: &mut Words) -> Option<Selector> {
    let mut inputs = vec![words.take()];
    while words.eat(".") {
        inputs.push(words.take());
    }
    match (inputs.as_slice(), words.take()) {
        ([address], "type") => Some(Selector::AddressType(side(address)?)),
        (["saddr", others @ ..], "oif" | "check") if !others.contains(&"oif") => {
            let (loose, with_mark) = (!others.contains(&"iif"), others.contains(&"mark"));
            Some(Selector::ReversePath { loose, with_mark })
        }
        _ => None,
    }
}

fn pattern(word: &str, spelling: Spelling) -> Pattern {
    let number = values::number(word);
    let named = |names: &[(&str, u8)]| {
        let found = names.iter().find(|(name, _)| name.split(' ').any(|name| name == word));
        found.map(|(_, value)| Pattern::exactly(*value))
    };
    let numbers = || {
        let (low, high) = word.split_once('-').unwrap_or((word, word));
        Some(Pattern::Range(values::number(low)?.into(), values::number(high)?.into()))
    };
    let protocol = || values::protocol(word).map(Pattern::exactly);
    let pattern = match spelling {
        _ if word == "*" => Some(Pattern::Range(0, u128::MAX)),
        Spelling::Icmpv6Type => Some(values::icmp_type(word, true)),
        Spelling::Status => match (word, number) {
            ("snat", _) | (_, Some(0x10)) => Some(Pattern::AnyBit(state::SNAT)),
            ("dnat", _) | (_, Some(0x20)) => Some(Pattern::AnyBit(state::DNAT)),
            _ => None,
        },
        Spelling::Of(selector) => match selector {
            Selector::Address(_) | Selector::OriginalAddress(_) => values::addresses(word),
            Selector::Port(_) | Selector::OriginalPort(_) => Some(values::ports(word)),
            Selector::Protocol => protocol().or_else(numbers),
            Selector::IcmpType => Some(values::icmp_type(word, false)),
            Selector::State => values::state_bit(word).or(number).map(Pattern::AnyBit),
            Selector::TcpFlags => values::tcp_flags(word).map(Pattern::AnyBit),
            Selector::Version => named(&[("ipv4 ip 2 0x0800", 4), ("ipv6 ip6 10 0x86dd", 6)]),
            Selector::Direction => named(&[("original 0", 0), ("reply 1", 1)]),
            Selector::ReversePath { .. } => named(&[("missing 0", 0), ("exists", 1)]),
            Selector::InDevice | Selector::OutDevice => {
                number.is_none().then(|| values::device(unquoted(word), '*'))
            }
            Selector::AddressType(_) if number == Some(2) => Some(Pattern::Name("local".into())),
            Selector::AddressType(_) | Selector::PacketType => number.is_none().then(|| {
                let is_host = selector == Selector::PacketType && word == "unicast";
                Pattern::Name(if is_host { "host" } else { word }.into())
            }),
            _ => numbers(),
        },
        Spelling::Any if word.starts_with('"') => Some(values::device(unquoted(word), '*')),
        Spelling::Any => numbers().or_else(|| values::addresses(word)).or_else(protocol),
    };
    pattern.unwrap_or_else(|| values::unreadable(word))
}

/// Patterns joined by dots.
fn tuple(words: &mut Words, spellings: &[Spelling]) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    loop {
        let spelling = spellings.get(patterns.len()).copied().unwrap_or(Spelling::Any);
        patterns.push(pattern(words.take(), spelling));
        if !words.eat(".") {
            return patterns;
        }
    }
}

pub type ReadValue = fn(&mut Words) -> Option<Action>;

/// Reads from after an opening brace to past the closing one.
pub fn elements(words: &mut Words, spellings: &[Spelling], value: ReadValue) -> Set {
    let mut set = Set::default();
    while !words.eat("}") {
        if words.is_empty() {
            set.open = true;
            break;
        }
        let mut element = Element { key: tuple(words, spellings), action: None, excluded: false };
        while !matches!(words.peek(), "," | "}" | "") {
            if words.take() == ":" {
                let unread = || Action::Unmodelled("a map's value".into());
                element.action = Some(value(words).unwrap_or_else(unread));
            }
        }
        words.eat(",");
        set.elements.push(element);
    }
    set
}

/// `@name` or a set in braces.
pub fn set(words: &mut Words, key: &Key, value: ReadValue) -> Option<SetRef> {
    if words.eat("{") {
        return Some(SetRef::Inline(Arc::new(elements(words, &key.spellings, value))));
    }
    let name = words.peek().strip_prefix('@')?;
    words.take();
    Some(SetRef::Named(name.into()))
}

/// Flags or a number: `syn,ack`, `(syn | ack)`, `0x4000`.
fn bits(words: &mut Words) -> Option<u32> {
    let mut bits = 0;
    loop {
        bits |= values::tcp_flags(words.take().trim_matches(['(', ')']))?;
        if !(words.eat(",") || words.eat("|")) {
            return Some(bits);
        }
    }
}

/// The rest of a test, after its key.
pub fn comparison(words: &mut Words, key: &Key) -> Option<Test> {
    let selector = *key.selectors.first()?;
    let has_bits =
        matches!(selector, Selector::Mark | Selector::ConnectionMark | Selector::TcpFlags);
    let mask = match words.eat("&") || words.eat("and") {
        true => Some(bits(words).filter(|_| has_bits)?),
        false => None,
    };
    let operator = match words.peek() {
        "==" | "!=" | "!" | "<" | ">" | "<=" | ">=" => words.take(),
        _ => "",
    };
    let negated = operator.starts_with('!');
    if operator.starts_with(['<', '>']) {
        let bound = u128::from(values::number(words.take()).filter(|_| mask.is_none())?);
        let inclusive = u128::from(operator.ends_with('='));
        let pattern = match operator.starts_with('<') {
            true => Pattern::Range(0, (bound + inclusive).checked_sub(1)?),
            false => Pattern::Range(bound + 1 - inclusive, u128::MAX),
        };
        return Some(Test::is(selector, pattern, false));
    }
    if mask.is_some() || selector == Selector::TcpFlags {
        let value = bits(words)?;
        let mask = if words.eat("/") { Some(bits(words)?) } else { mask };
        let pattern = match (mask, operator) {
            (None, "" | "!") => Pattern::AnyBit(value),
            _ => Pattern::Bits { mask: mask.unwrap_or(u32::MAX), value },
        };
        return Some(Test::is(selector, pattern, negated));
    }
    match set(words, key, |_| None) {
        Some(SetRef::Inline(set)) if key.selectors.len() == 1 && !set.open => {
            let patterns = set.elements.iter().flat_map(|element| element.key.clone()).collect();
            return Some(Test::Is { selector, patterns, negated });
        }
        Some(set) => return Some(Test::InSet { key: key.selectors.clone(), set, negated }),
        None => {}
    }
    let mut patterns = tuple(words, &key.spellings);
    if key.selectors.len() > 1 {
        let elements = vec![Element { key: patterns, action: None, excluded: false }];
        let set = SetRef::Inline(Arc::new(Set { elements, open: false }));
        return Some(Test::InSet { key: key.selectors.clone(), set, negated });
    }
    while words.eat(",") {
        patterns.extend(tuple(words, &key.spellings));
    }
    (words.peek() != "|").then_some(Test::Is { selector, patterns, negated })
}
