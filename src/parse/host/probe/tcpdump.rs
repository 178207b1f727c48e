//! `tcpdump`, folded into flows.

use foldhash::HashMap;

use super::{classify, operands, tool};
use crate::facts::Address;
use crate::facts::kinds::probe::{Capture, Flow};
use crate::parse::host::text::{between, extent, first_word, mac, words};
use crate::parse::ports;
use crate::parse::{Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "tcpdump",
    printed_by: |command| tool(command, &["tcpdump"]).is_some(),
    claims: |lines| extent(lines, opens, continues),
    parse,
};

const MESSAGES: &[(&str, &str)] = &[
    ("flags [s.", "syn-ack"),
    ("flags [s", "syn"),
    ("flags [r", "reset"),
    ("flags [p", "data"),
    ("echo request", "request"),
    ("echo reply", "reply"),
    ("prohibited", "prohibited"),
    ("need to frag", "too-big"),
    ("unreachable", "unreachable"),
    ("nxdomain", "nxdomain"),
    ("servfail", "servfail"),
    ("? ", "query"),
];
/// Client ports start here on most systems; a server's may lie higher, but is then the lower one.
const FIRST_CLIENT_PORT: u16 = 1024;

fn is_timed(text: &str) -> bool {
    let clock = first_word(text).as_bytes();
    clock.len() > 8 && clock[2] == b':' && clock[5] == b':' && clock[8] == b'.'
}

fn opens(text: &str) -> bool {
    let is_packet = || {
        text.contains(" IP ")
            || text.contains(" IP6 ")
            || text.contains(" ARP, ")
            || text.contains(", ethertype ")
    };
    (text.contains("listening on ") && text.contains("link-type"))
        || text.starts_with("tcpdump: verbose output")
        || (is_timed(text)
            && is_packet()
            && (text.contains(" > ") || text.contains("(tos ") || text.contains("ARP, ")))
        || (mac(first_word(text)).is_some() && text.contains(", ethertype "))
        || (text.contains(" > ") && (text.contains(" cksum ") || text.contains(": Flags [")))
}

fn continues(text: &str) -> bool {
    let first = first_word(text);
    matches!(first, "IP" | "IP6" | "ARP," | "^C" | "tcpdump:")
        || first.starts_with("0x")
        || text.split_whitespace().nth(1) == Some(">")
        || summary(text).is_some()
}

/// The figure and the verb of `12 packets captured`.
fn summary(text: &str) -> Option<(u64, &str)> {
    let mut words = text.trim_start_matches("^C").split_whitespace();
    let count = words.next()?.parse().ok()?;
    words.next().filter(|word| word.starts_with("packet"))?;
    Some((count, words.next()?))
}

/// Splits `10.0.0.1.53`, `fd00::1.53` or `web.https`. Whether a name ends in a port shows only in
/// the protocol.
fn host_and_port(written: &str, has_ports: bool) -> (&str, Option<u16>) {
    match written.rsplit_once('.').filter(|_| has_ports && Address::parse(written).is_none()) {
        Some((host, port)) => (host, ports::port(port)),
        None => (written, None),
    }
}

fn ip_packet(from: &str, to: &str, detail: &str, header: &str) -> Flow {
    let is_icmp = detail.starts_with("ICMP");
    let is_ipip = first_word(detail) == "IP";
    let (source_host, source_port) = host_and_port(from, !is_icmp && !is_ipip);
    let (destination_host, destination_port) = host_and_port(to, !is_icmp && !is_ipip);
    let is_udp = header.contains("proto UDP")
        || ["UDP", "udp", "VXLAN", "OTV", "Geneve"].iter().any(|word| detail.contains(word))
        || [source_port, destination_port].contains(&Some(53));
    let protocols = [
        (is_icmp, "icmp"),
        (is_ipip, "ipip"),
        (detail.starts_with("Flags ["), "tcp"),
        (is_udp, "udp"),
    ];
    Flow {
        source: Address::parse(source_host),
        destination: Address::parse(destination_host),
        source_host: source_host.to_owned(),
        destination_host: destination_host.to_owned(),
        source_port,
        destination_port,
        protocol: protocols.iter().find(|(holds, _)| *holds).map(|(_, name)| *name),
        bad_checksum: !is_ipip
            && (detail.contains("bad udp cksum") || detail.contains("(incorrect")),
        messages: classify(detail, MESSAGES).filter(|_| !is_ipip).into_iter().collect(),
        ..Flow::default()
    }
}

fn arp_packet(text: &str) -> Option<Flow> {
    let (from, to, message) = match between(text, "who-has ", " ") {
        Some(wanted) => (between(text, " tell ", ",")?, wanted, "request"),
        None => (between(text, "Reply ", " is-at")?, "", "reply"),
    };
    Some(Flow {
        source: Address::parse(from),
        destination: Address::parse(to),
        source_host: from.to_owned(),
        destination_host: to.to_owned(),
        protocol: Some("arp"),
        messages: vec![message],
        ..Flow::default()
    })
}

/// The packets on a line, outermost first. Under `-v`, their IP header is on the line before.
fn packets(text: &str, header: &str) -> Vec<Flow> {
    const DEEPEST: usize = 3;
    let arrows = text.match_indices(" > ").take(DEEPEST).filter_map(|(at, arrow)| {
        let from = text[..at].rsplit(' ').next()?;
        let (to, detail) = text[at + arrow.len()..].split_once(": ")?;
        (!to.contains(' ') && mac(from).is_none())
            .then(|| ip_packet(from.trim(), to, detail.trim_start(), header))
    });
    arrows.chain(arp_packet(text)).collect()
}

/// A tunnel's source port varies by design, and so does the higher port of a conversation.
fn service_port(flow: &Flow, is_tunnel: bool) -> Option<u16> {
    match (flow.source_port, flow.destination_port) {
        (Some(from), Some(to))
            if !is_tunnel && to >= FIRST_CLIENT_PORT && !flow.messages.contains(&"syn") =>
        {
            Some(from.min(to))
        }
        (_, to) => to,
    }
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let command = sink.command();
    let announced = lines.iter().find_map(|line| between(line.text, "listening on ", ","));
    let device = announced
        .or(command.and_then(|command| command.value_of(&["-i", "-ni", "-nni", "--interface"])));
    let mut flows: Vec<(Line, Flow, u64)> = Vec::new();
    let mut places = HashMap::default();
    let (mut header, mut in_tunnel, mut shown) = ("", false, 0);
    for &line in lines {
        in_tunnel &= !is_timed(line.text);
        // With `-i any`, each packet names its device and direction.
        let own_device = |text| match *words(text) {
            [_, device, "In" | "Out" | "P" | "B" | "M", ..] => Some(device),
            _ => None,
        };
        for mut flow in packets(line.text, header) {
            let is_tunnel = flow.protocol == Some("ipip")
                || [" VXLAN,", " OTV,", " Geneve,"].iter().any(|word| line.text.contains(word));
            let is_tunnel = is_tunnel && !(in_tunnel && line.text.matches(" > ").count() > 1);
            flow.inner = in_tunnel && !is_tunnel;
            flow.device =
                own_device(line.text).or(own_device(header)).or(device).map(str::to_owned);
            shown += u64::from(!flow.inner);
            in_tunnel = is_tunnel;
            let hosts =
                (flow.source_host.clone(), flow.destination_host.clone(), flow.device.clone());
            let place = *places
                .entry((hosts, flow.protocol, flow.inner, service_port(&flow, is_tunnel)))
                .or_insert(flows.len());
            let Some((cited, folded, count)) = flows.get_mut(place) else {
                flows.push((line, flow, 1));
                continue;
            };
            *count += 1;
            if flow.bad_checksum && !folded.bad_checksum {
                (*cited, folded.bad_checksum) = (line, true);
            }
            flow.messages.retain(|message| !folded.messages.contains(message));
            folded.messages.append(&mut flow.messages);
        }
        header = if line.text.contains("(tos ") { line.text } else { "" };
    }
    let captured = lines.iter().find_map(|line| {
        Some((*line, summary(line.text).filter(|(_, verb)| *verb == "captured")?.0))
    });
    let opening = lines.iter().find(|line| opens(line.text)).map(|line| (*line, shown));
    if let Some((line, packets)) = captured.or(opening) {
        let filter =
            command.map(|command| operands(command, "cCFiGrswWyZ", &["interface"]).join(" "));
        sink.add(line, Capture { device: device.map(str::to_owned), filter, packets });
    }
    for (line, flow, count) in flows {
        sink.add(line, flow).seen.count = count;
    }
    Ok(())
}
