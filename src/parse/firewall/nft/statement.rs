//! One nftables rule.

use super::expression::{self, Key, comparison, version_test};
use crate::facts::ruleset::{Action, MarkChange, Rule, Selector, SetRef, Step, Target, Test};
use crate::parse::firewall::iptables::target_action;
use crate::parse::firewall::values;
use crate::parse::firewall::words::{Words, split, unquoted};

/// Words at which reading resumes after something that is not understood.
const OPENERS: [&str; 37] = [
    "accept",
    "comment",
    "continue",
    "counter",
    "ct",
    "dnat",
    "drop",
    "fib",
    "fwd",
    "goto",
    "icmp",
    "icmpv6",
    "iif",
    "iifname",
    "ip",
    "ip6",
    "jump",
    "limit",
    "log",
    "masquerade",
    "meta",
    "notrack",
    "numgen",
    "oif",
    "oifname",
    "queue",
    "redirect",
    "reject",
    "return",
    "sctp",
    "snat",
    "synproxy",
    "tcp",
    "tproxy",
    "udp",
    "xt",
    "XT",
];
/// Words after which an opener only continues the expression.
const JOINERS: [&str; 17] = [
    ".", ",", "|", "!=", "==", "ether", "geneve", "gre", "in", "original", "out", "reply", "rt",
    "set", "status", "type", "vxlan",
];

pub fn parse(text: &str) -> Rule {
    let all = split(text, b"{},");
    let mut words = Words(&all);
    let mut rule = Rule::default();
    while !words.is_empty() {
        let start = words;
        let steps = rule.steps.len();
        if statement(&mut words, &mut rule).is_none() {
            words = start;
            rule.steps.truncate(steps);
            rule.steps.extend(unread(&mut words));
        }
    }
    if !matches!(rule.action(), Some(Action::Drop | Action::Reject(_))) {
        rule.packets = None;
    }
    rule
}

fn statement(words: &mut Words, rule: &mut Rule) -> Option<()> {
    let start = *words;
    if let Some(action) = verdict(words) {
        rule.steps.push(Step::Act(action));
        return Some(());
    }
    *words = start;
    let step = match words.take() {
        "counter" => {
            if words.eat("packets") {
                rule.packets = values::counter(words.take());
            }
            if words.eat("bytes") || words.eat("name") {
                words.take();
            }
            None
        }
        "comment" => {
            rule.comment = Some(unquoted(words.take()).into());
            None
        }
        "continue" => None,
        "log" => {
            skip_log_options(words);
            None
        }
        // The lines that remember a client do not decide about this packet.
        "add" | "update" if !words.0.contains(&"limit") && !words.0.contains(&"count") => {
            words.take();
            words.eat("{").then(|| skip_braces(words))?;
            None
        }
        "notrack" => Some(Step::Act(Action::NoTrack)),
        "reject" => Some(Step::Act(Action::Reject(reject_answer(words).into()))),
        "masquerade" => {
            skip_until_comment(words);
            Some(Step::Act(Action::Masquerade))
        }
        "redirect" => {
            let port = match words.eat("to") {
                true => Some(values::port(words.take().trim_start_matches(':'))?),
                false => None,
            };
            skip_until_comment(words);
            Some(Step::Act(Action::Redirect(port)))
        }
        kind @ ("dnat" | "snat") => Some(translation(kind == "dnat", words, rule)?),
        "xt" | "XT" => extension(words)?,
        "meta" if words.eat("random") => {
            skip_expression(words, "");
            Some(Step::Test(Test::Chance))
        }
        _ => {
            *words = start;
            let key = expression::key(words)?;
            rule.steps.extend(key.implied.iter().cloned().map(Step::Test));
            Some(keyed_step(words, key)?)
        }
    };
    rule.steps.extend(step);
    Some(())
}

pub fn verdict(words: &mut Words) -> Option<Action> {
    let chain = |words: &mut Words| {
        Some(words.take()).filter(|name| !matches!(*name, "" | "{")).map(unquoted).map(Box::from)
    };
    Some(match words.take() {
        "accept" => Action::Accept,
        "drop" => Action::Drop,
        "return" => Action::Return,
        "jump" => Action::Jump(chain(words)?),
        "goto" => Action::Goto(chain(words)?),
        _ => return None,
    })
}

fn keyed_step(words: &mut Words, key: Key) -> Option<Step> {
    if words.eat("vmap") {
        let map = expression::set(words, &key, verdict)?;
        return Some(Step::Map { key: key.selectors, map });
    }
    if !words.eat("set") {
        return comparison(words, &key).map(Step::Test);
    }
    let of_connection = match key.selectors[..] {
        [Selector::Mark] => false,
        [Selector::ConnectionMark] => true,
        _ => return None,
    };
    mark_change(words, of_connection).map(|change| Step::Act(Action::Mark(change)))
}

/// A number, or a mark with constants applied to it: `ct mark & 0xff | 0x100`.
fn mark_change(words: &mut Words, of_connection: bool) -> Option<MarkChange> {
    if let Some(flip) = values::number(words.peek()) {
        words.take();
        return Some(MarkChange { of_connection, keep: 0, copy: 0, flip });
    }
    let from_connection = words.eat("ct");
    words.eat("meta");
    words.eat("mark").then_some(())?;
    let (mut mask, mut flip) = (u32::MAX, 0);
    while matches!(words.peek(), "&" | "and" | "|" | "or" | "^" | "xor" | "<<" | ">>" | "map") {
        let (operator, operand) = (words.take(), values::number(words.take())?);
        (mask, flip) = match operator {
            "&" | "and" => (mask & operand, flip & operand),
            "|" | "or" => (mask & !operand, flip | operand),
            "^" | "xor" => (mask, flip ^ operand),
            _ => return None,
        };
    }
    let (keep, copy) = if from_connection == of_connection { (mask, 0) } else { (0, mask) };
    Some(MarkChange { of_connection, keep, copy, flip })
}

/// `dnat ip to 10.0.0.1:80`, or `dnat ip addr . port to KEY map { 0 : 10.0.0.1 . 80 }`.
fn translation(of_destination: bool, words: &mut Words, rule: &mut Rule) -> Option<Step> {
    fn mapped(words: &mut Words) -> Option<Target> {
        let mut target = values::target(words.take())?;
        if words.eat(".") {
            target.port = Some(values::port(words.take())?);
        }
        Some(target)
    }
    if matches!(words.peek(), "ip" | "ip6") {
        rule.steps.push(Step::Test(version_test(words.take())));
    }
    words.eat_all(&["addr", ".", "port"]);
    words.eat("to").then_some(())?;
    let direct = match of_destination {
        true => values::target(words.peek()).map(Action::Dnat),
        false => values::source_target(words.peek()).map(Action::Snat),
    };
    let step = match direct {
        Some(action) => Step::Act(action),
        None => {
            let key = expression::key(words)?;
            words.eat("map").then_some(())?;
            let value: expression::ReadValue = match of_destination {
                true => |words| mapped(words).map(Action::Dnat),
                false => |words| mapped(words).map(Action::Snat),
            };
            let map = expression::set(words, &key, value)
                .filter(|map| matches!(map, SetRef::Inline(_)))?;
            rule.steps.extend(key.implied.into_iter().map(Step::Test));
            Step::Map { key: key.selectors, map }
        }
    };
    skip_until_comment(words);
    Some(step)
}

/// An iptables extension that nft could not translate: `xt match "set"`.
fn extension(words: &mut Words) -> Option<Option<Step>> {
    let (kind, name) = (words.take(), unquoted(words.take()));
    words.eat_all(&["not", "found"]);
    Some(match (kind, name) {
        ("match", "comment" | "nfacct") => None,
        ("match", "statistic") => Some(Step::Test(Test::Chance)),
        ("match", _) => Some(Step::Test(Test::Unmodelled(format!("xt match {name}").into()))),
        ("target", _) => untranslated_target(name).map(Step::Act),
        _ => return None,
    })
}

/// Such a target's options are not shown, so only one that needs none is known.
fn untranslated_target(name: &str) -> Option<Action> {
    match target_action(name, Words(&[])) {
        action @ Some(Action::Reject(_) | Action::Masquerade | Action::NoTrack) => action,
        None if name != "CT" => None,
        _ => Some(Action::Unmodelled(format!("xt target {name}").into())),
    }
}

/// The answer in iptables' spelling.
fn reject_answer(words: &mut Words) -> String {
    if !words.eat("with") {
        return "icmp-port-unreachable".to_owned();
    }
    let protocol = words.take();
    words.eat("type");
    let code = words.take();
    match protocol {
        "tcp" => "tcp-reset".to_owned(),
        "icmpv6" => format!("icmp6-{code}"),
        _ => format!("icmp-{code}"),
    }
}

fn skip_log_options(words: &mut Words) {
    const OPTIONS: [&str; 6] = ["prefix", "level", "group", "snaplen", "queue-threshold", "flags"];
    while OPTIONS.contains(&words.peek()) {
        let (option, value) = (words.take(), words.take());
        if option == "flags" && matches!(value, "tcp" | "ip") {
            words.take();
            if words.eat(",") {
                words.take();
            }
        }
    }
}

fn skip_until_comment(words: &mut Words) {
    while !matches!(words.peek(), "comment" | "") {
        words.take();
    }
}

/// Steps past the brace that closes one already open.
fn skip_braces(words: &mut Words) {
    let mut depth = 1_usize;
    while depth > 0 && !words.is_empty() {
        match words.take() {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
    }
}

fn skip_expression<'a>(words: &mut Words<'a>, mut previous: &'a str) {
    while !words.is_empty() && (!OPENERS.contains(&words.peek()) || JOINERS.contains(&previous)) {
        previous = words.take();
        if previous == "{" {
            skip_braces(words);
        }
    }
}

/// Steps over what is not understood, and gives the most that it could do.
fn unread(words: &mut Words) -> Option<Step> {
    const ACTS: [&str; 9] =
        ["dnat", "snat", "redirect", "queue", "tproxy", "synproxy", "fwd", "jump", "goto"];
    const STEERING: [&str; 5] = ["mark", "saddr", "daddr", "sport", "dport"];
    let start = *words;
    let first = words.take();
    // The word after `meta` or `ct` belongs to it, even where it could open an expression.
    skip_expression(words, if matches!(first, "meta" | "ct" | "fib") { "." } else { first });
    let text = words.since(start);
    let skipped = &start.0[..start.0.len() - words.0.len()];
    let assigned = skipped.windows(2).find(|pair| pair[1] == "set").map(|pair| pair[0]);
    match (skipped, assigned) {
        // Releases before 1.0.6 print extensions as remarks.
        (["#", "xt_comment"], _) => None,
        (["#", name, ..], _)
            if name.strip_prefix("xt_").is_some_and(|n| n.starts_with(char::is_uppercase)) =>
        {
            untranslated_target(&name[3..]).map(Step::Act)
        }
        (["#", ..], _) if words.is_empty() => Some(Step::Act(Action::Unmodelled(text.into()))),
        (["flow" | "dup", ..], _) => None,
        (_, Some(field)) if !STEERING.contains(&field) => None,
        _ if assigned.is_some() || ACTS.contains(&first) || skipped.contains(&"vmap") => {
            Some(Step::Act(Action::Unmodelled(text.into())))
        }
        _ => Some(Step::Test(Test::Unmodelled(text.into()))),
    }
}
