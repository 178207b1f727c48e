//! Listening sockets, from `ss` and `netstat`.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::text::{
    between, extent, first_word, has_letter, is_number, judge_listing, opens_with, words,
};
use crate::facts::kinds::host::Listener;
use crate::facts::{Address, Completeness};
use crate::parse::{Command, Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "ss, netstat",
    printed_by: |command| match command.program.as_str() {
        "ss" => !has_letter(command, 's'),
        "netstat" => !['r', 's', 'i', 'g'].iter().any(|letter| has_letter(command, *letter)),
        _ => false,
    },
    claims: |lines| extent(lines, |text| is_header(text) || row(text).is_some(), is_other_family),
    parse,
};

/// The ports that these programs print by name unless told not to.
const SERVICES: &[(&str, u16)] = &[
    ("ssh", 22),
    ("domain", 53),
    ("http", 80),
    ("bgp", 179),
    ("https", 443),
    ("etcd-client", 2379),
    ("etcd-server", 2380),
    ("vxlan", 4789),
    ("geneve", 6081),
    ("sun-sr-https", 6443),
    ("http-alt", 8080),
    ("webcache", 8080),
    ("otv", 8472),
];

pub fn port_named(word: &str) -> Option<u16> {
    word.parse()
        .ok()
        .or_else(|| SERVICES.iter().find(|(name, _)| *name == word).map(|(_, port)| *port))
}

fn is_header(text: &str) -> bool {
    ["Active Internet connections", "Proto Recv-Q", "Netid State", "State Recv-Q"]
        .iter()
        .any(|start| opens_with(text, start))
}

fn is_other_family(text: &str) -> bool {
    let first = first_word(text);
    ["unix", "nl", "raw", "raw6", "icmp6", "Proto"].contains(&first)
        || ["u_", "p_", "skmem:"].iter().any(|start| first.starts_with(start))
        || opens_with(text, "Active UNIX")
}

struct Row<'a> {
    protocol: &'static str,
    local: &'a str,
    is_listening: bool,
    is_v6: bool,
}

/// `ss` has the state before the two queues and may omit the protocol; `netstat` has it after the peer.
fn row(text: &str) -> Option<Row<'_>> {
    let words: Vec<&str> = text.split_whitespace().take(7).collect();
    let queues = (1..=2).find(|&at| {
        words.get(at..at + 2).is_some_and(|pair| pair.iter().all(|word| is_number(word)))
    })?;
    let (local, peer) = (*words.get(queues + 2)?, *words.get(queues + 3)?);
    let protocol = match words[0] {
        "tcp" | "tcp6" | "LISTEN" | "ESTAB" | "TIME-WAIT" | "SYN-SENT" | "CLOSE-WAIT" => "tcp",
        "udp" | "udp6" | "UNCONN" => "udp",
        _ => return None,
    };
    let is_listening = words.contains(&"LISTEN") || (protocol == "udp" && peer.ends_with(":*"));
    (local.contains(':') && peer.contains(':')).then_some(Row {
        protocol,
        local,
        is_listening,
        is_v6: words[0].ends_with('6'),
    })
}

fn owner(text: &str) -> Option<&str> {
    between(text, "users:((\"", "\"").or_else(|| {
        let (_, name) = words(text)
            .into_iter()
            .filter_map(|word| word.split_once('/'))
            .find(|(pid, _)| is_number(pid))?;
        Some(name.trim_end_matches(':'))
    })
}

fn listener(row: &Row, text: &str) -> Option<Listener> {
    let (host, port) = row.local.rsplit_once(':')?;
    let ip = match host.split('%').next()? {
        "*" => IpAddr::from(Ipv4Addr::UNSPECIFIED).into(),
        "localhost" | "ip6-localhost" if row.is_v6 => IpAddr::from(Ipv6Addr::LOCALHOST).into(),
        name if name.starts_with("localhost") => IpAddr::from(Ipv4Addr::LOCALHOST).into(),
        written => Address::parse(written).unwrap_or(Address::Hidden),
    };
    Some(Listener {
        protocol: row.protocol.to_owned(),
        ip,
        port: port_named(port)?,
        process: owner(text).map(str::to_owned),
    })
}

fn cover(command: &Command, sink: &mut Sink) {
    let has = |letter, long| has_letter(command, letter) || command.has(long);
    let is_narrowed = command.operands().next().is_some()
        || has('x', "--unix")
        || has('4', "--ipv4")
        || has('6', "--ipv6");
    if is_narrowed || !(has('l', "--listening") || has('a', "--all")) {
        return;
    }
    match (has('t', "--tcp"), has('u', "--udp")) {
        (true, false) => sink.covers_within::<Listener>("protocol", "tcp"),
        (false, true) => sink.covers_within::<Listener>("protocol", "udp"),
        _ => sink.covers::<Listener>(),
    }
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let mut has_rows = lines.iter().any(|line| is_header(line.text));
    for line in lines {
        let Some(row) = row(line.text).filter(|row| row.is_listening) else { continue };
        has_rows = true;
        match listener(&row, line.text) {
            Some(listener) => _ = sink.add(*line, listener),
            None => sink.limit(Completeness::Truncated),
        }
    }
    judge_listing(lines, sink, has_rows || lines.iter().any(|line| row(line.text).is_some()));
    if let Some(command) = sink.command() {
        cover(command, sink);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::host::testing::{covered, parse_bare, rows};
    use crate::parse::parse_output;

    #[test]
    fn only_listeners_are_kept() {
        let store = parse_bare(
            "tcp6 0 0 :::6443 :::* LISTEN 0 4711 812/kube-apiserve off (0.00/0/0)
tcp 0 0 192.0.2.9:40000 192.0.2.10:179 ESTABLISHED 90/bird
udp 0 0 0.0.0.0:8472 0.0.0.0:* 0 4712 - off (0.00/0/0)
udp UNCONN 0 0 127.0.0.53%lo:domain 0.0.0.0:*
LISTEN 0 8 *:179 *:* users:((\"bird\",pid=90,fd=7))",
        );
        assert_eq!(
            rows::<Listener>(&store, "protocol ip port process"),
            [
                "tcp|::|6443|kube-apiserve",
                "udp|0.0.0.0|8472|?",
                "udp|127.0.0.53|53|?",
                "tcp|0.0.0.0|179|bird"
            ]
        );
    }

    #[test]
    fn coverage_follows_the_options() {
        let text = "tcp LISTEN 0 8 [::]:179 [::]:*";
        assert!(covered::<Listener>(&parse_output("ss -tulpn", text)));
        assert!(!covered::<Listener>(&parse_output("ss -tlpn", text)));
        assert!(parse_output("ss -tn", text).coverage.is_empty());
    }
}
