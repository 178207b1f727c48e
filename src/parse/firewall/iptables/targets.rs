//! What iptables' targets do.

use crate::facts::ruleset::{Action, MarkChange};
use crate::parse::firewall::values;
use crate::parse::firewall::words::Words;

/// Targets that change nothing which decides a packet's path.
const PASSIVE: [&str; 16] = [
    "",
    "AUDIT",
    "CHECKSUM",
    "CLASSIFY",
    "CONNSECMARK",
    "DSCP",
    "ECN",
    "IDLETIMER",
    "LOG",
    "NFLOG",
    "SECMARK",
    "TCPMSS",
    "TEE",
    "TOS",
    "TRACE",
    "ULOG",
];
const UNMODELLED: [&str; 12] = [
    "CLUSTERIP",
    "DNPT",
    "HL",
    "HMARK",
    "NETMAP",
    "NFQUEUE",
    "QUEUE",
    "SET",
    "SNPT",
    "SYNPROXY",
    "TPROXY",
    "TTL",
];

pub fn is_passive(target: &str) -> bool {
    PASSIVE.contains(&target)
}

/// A target's action, given its options as `iptables-save` spells them. `None` if it does nothing.
pub fn action(target: &str, options: Words) -> Option<Action> {
    let option = |name| options.value_of(&[name]);
    let known = match target {
        _ if is_passive(target) => return None,
        "CT" if !options.0.contains(&"--notrack") => return None,
        "CT" | "NOTRACK" => Some(Action::NoTrack),
        "ACCEPT" => Some(Action::Accept),
        "DROP" => Some(Action::Drop),
        "RETURN" => Some(Action::Return),
        "REJECT" => {
            Some(Action::Reject(option("--reject-with").unwrap_or("icmp-port-unreachable").into()))
        }
        "MASQUERADE" => Some(Action::Masquerade),
        "DNAT" => option("--to-destination").and_then(values::target).map(Action::Dnat),
        "SNAT" => option("--to-source").and_then(values::source_target).map(Action::Snat),
        "REDIRECT" => match option("--to-ports") {
            Some(port) => values::port(port).map(|port| Action::Redirect(Some(port))),
            None => Some(Action::Redirect(None)),
        },
        "MARK" | "CONNMARK" => mark_change(target == "CONNMARK", options).map(Action::Mark),
        _ if UNMODELLED.contains(&target) => None,
        chain => Some(Action::Jump(chain.into())),
    };
    Some(known.unwrap_or_else(|| Action::Unmodelled(format!("the target {target}").into())))
}

fn mark_change(of_connection: bool, options: Words) -> Option<MarkChange> {
    let mask = |name| options.value_of(&[name, "--mask"]).map_or(Some(u32::MAX), values::number);
    if options.0.contains(&"--save-mark") {
        let (keep, copy) = (!mask("--ctmask")?, mask("--nfmask")?);
        return Some(MarkChange { of_connection: true, keep, copy, flip: 0 });
    }
    if options.0.contains(&"--restore-mark") {
        let (keep, copy) = (!mask("--nfmask")?, mask("--ctmask")?);
        return Some(MarkChange { of_connection: false, keep, copy, flip: 0 });
    }
    let [operation, operand, ..] = options.0 else {
        return None;
    };
    let (value, mask) = values::masked(operand)?;
    let (keep, flip) = match *operation {
        "--set-xmark" => (!mask, value),
        "--set-mark" => (!(mask | value), value),
        "--or-mark" => (!value, value),
        "--and-mark" => (value, 0),
        "--xor-mark" => (u32::MAX, value),
        _ => return None,
    };
    Some(MarkChange { of_connection, keep, copy: 0, flip })
}
