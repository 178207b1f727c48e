//! `ip link` and `ip addr`, in their long, one-line and brief forms.

use foldhash::HashMap;

use super::Invocation;
use super::service_addresses::Overflow;
use crate::facts::kinds::network::{InterfaceAddress, Link};
use crate::facts::{Address, Cidr, Completeness};
use crate::parse::document::is_omission;
use crate::parse::host::text::{
    after, extent, first_word, is_number, judge_listing, mac, number_after, words,
};
use crate::parse::{Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "ip addr, ip link",
    printed_by: |command| Invocation::shows(command, &["address", "link"]),
    claims,
    parse,
};

const TUNNELS: &[&str] =
    &["vxlan", "geneve", "ipip", "sit", "gre", "gretap", "ip6tnl", "ip6gre", "vti"];
const OTHER_TYPES: &[&str] = &[
    "bridge",
    "veth",
    "dummy",
    "bond",
    "vlan",
    "macvlan",
    "macvtap",
    "ipvlan",
    "tun",
    "wireguard",
    "openvswitch",
    "vrf",
    "team",
    "netkit",
    "ifb",
];
const DETAILS: &[&str] = &[
    "inet",
    "inet6",
    "valid_lft",
    "altname",
    "alias",
    "RX:",
    "TX:",
    "RX",
    "TX",
    "addrgenmode",
    "numtxqueues",
    "promiscuity",
    "vf",
    "prog/xdp",
];
const STATES: &[&str] = &["UP", "DOWN", "UNKNOWN", "LOWERLAYERDOWN", "DORMANT"];

/// Splits `3: eth0: <UP> ...` or `3: eth0 inet ...` into the name and the rest.
fn numbered(text: &str) -> Option<(&str, &str)> {
    let (index, rest) = text.trim_start().split_once(": ")?;
    let (name, rest) = rest.trim_start().split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    // Markdown swallows the flags as if they were a tag.
    let fits = ["<", "mtu ", "inet ", "inet6 "].iter().any(|start| rest.starts_with(start));
    (is_number(index) && fits).then(|| (name.trim_end_matches(':'), rest))
}

fn is_brief(words: &[&str]) -> bool {
    matches!(words, [_, state, rest @ ..] if STATES.contains(state)
        && rest.first().is_none_or(|w| w.starts_with('<') || w.contains(':') || Cidr::parse(w).is_some()))
}

fn opens(text: &str) -> bool {
    let start: Vec<&str> = text.split_whitespace().take(3).collect();
    numbered(text).is_some()
        || (is_brief(&start) && start.get(2).is_some_and(|w| w.contains('/') || mac(w).is_some()))
}

/// Where the first device comes again, another listing has begun.
fn claims(lines: &[Line]) -> usize {
    let header = |line: &Line| {
        Some(numbered(line.text).filter(|(_, rest)| !rest.starts_with("inet"))?.0.to_owned())
    };
    let first = lines.first().and_then(header);
    let seen = std::cell::Cell::new(false);
    let is_again = |text: &str| {
        first.is_some() && header(&Line { number: 0, text }) == first && seen.replace(true)
    };
    extent(lines, |text| opens(text) && !is_again(text), is_detail)
}

fn is_detail(text: &str) -> bool {
    let first = first_word(text);
    first.starts_with("link/")
        || first.ends_with("_slave")
        || DETAILS.contains(&first)
        || (is_type(first)
            && (text.starts_with([' ', '\t'])
                || text.contains(" numtxqueues ")
                || text.trim() == first))
        || text.split_whitespace().all(is_number)
        || is_brief(&words(text))
}

fn is_type(word: &str) -> bool {
    TUNNELS.contains(&word) || OTHER_TYPES.contains(&word)
}

struct Interface<'a> {
    line: Line<'a>,
    link: Link,
    fields: Vec<(&'static str, Line<'a>)>,
    /// The heading of the counters on the next line.
    counters: Vec<&'a str>,
}

impl<'a> Interface<'a> {
    fn new(line: Line<'a>, name: &str, words: &[&str]) -> Self {
        let flags = words.iter().find(|word| word.starts_with('<'));
        let has = |flag| flags.map(|flags| flags.split(['<', ',', '>']).any(|own| own == flag));
        let (name, peer) = name.split_once('@').unwrap_or((name, ""));
        let state = after(words, "state");
        let link = Link {
            name: name.to_owned(),
            peer: Some(if peer == "NONE" { "" } else { peer }.to_owned()),
            mtu: number_after(words, "mtu"),
            up: has("UP"),
            carrier: has("LOWER_UP"),
            state: state.map(str::to_owned),
            master: after(words, "master").or(state.map(|_| "")).map(str::to_owned),
            ..Link::default()
        };
        Self { line, link, fields: Vec::new(), counters: Vec::new() }
    }

    fn read_detail(&mut self, line: Line<'a>, words: &[&'a str]) {
        let heading = std::mem::take(&mut self.counters);
        let link = &mut self.link;
        let filled: &[&'static str] = match *words {
            ["link/ether", address, ..] => {
                link.mac = mac(address);
                &["mac"]
            }
            ["link/ipip", ..] => {
                link.link_type = Some("ipip".to_owned());
                &[]
            }
            ["bridge_slave", ..] => {
                link.hairpin = after(words, "hairpin").map(|mode| mode == "on");
                &["hairpin"]
            }
            [tunnel, ..] if TUNNELS.contains(&tunnel) => {
                link.link_type = Some(tunnel.to_owned());
                link.vxlan_id = number_after(words, "id");
                link.vxlan_port = number_after(words, "dstport");
                link.tunnel_local = after(words, "local").and_then(Address::parse);
                link.tunnel_remote = after(words, "remote").and_then(Address::parse);
                link.tunnel_device = after(words, "dev").map(str::to_owned);
                &[
                    "link_type",
                    "vxlan_id",
                    "vxlan_port",
                    "tunnel_local",
                    "tunnel_remote",
                    "tunnel_device",
                ]
            }
            [other, ..] if OTHER_TYPES.contains(&other) => {
                link.link_type = Some(other.to_owned());
                &["link_type"]
            }
            ["RX:" | "TX:", ..] => {
                self.counters = words.to_vec();
                &[]
            }
            _ => match heading.split_first() {
                Some((direction, names)) => {
                    let count =
                        |name| words.get(names.iter().position(|n| *n == name)?)?.parse().ok();
                    let counts = (count("packets"), count("errors"), count("dropped"));
                    if *direction == "RX:" {
                        (link.rx_packets, link.rx_errors, link.rx_dropped) = counts;
                        &["rx_packets", "rx_errors", "rx_dropped"]
                    } else {
                        (link.tx_packets, link.tx_errors, link.tx_dropped) = counts;
                        &["tx_packets", "tx_errors", "tx_dropped"]
                    }
                }
                None => &[],
            },
        };
        self.fields.extend(filled.iter().map(|field| (*field, line)));
    }
}

#[derive(Default)]
struct Listing<'a> {
    interfaces: Vec<Interface<'a>>,
    addresses: Vec<(Line<'a>, InterfaceAddress)>,
    /// The device whose lines are being read.
    device: Option<&'a str>,
    damaged: bool,
}

impl<'a> Listing<'a> {
    fn read(&mut self, line: Line<'a>) {
        let mut details = line.text;
        if let Some((name, rest)) = numbered(line.text) {
            self.device = name.split('@').next();
            details = rest;
            if !rest.starts_with("inet") {
                let (header, rest) = rest.split_once('\\').unwrap_or((rest, ""));
                self.interfaces.push(Interface::new(line, name, &words(header)));
                details = rest;
            }
        } else if is_brief(&words(line.text)) {
            return self.read_brief(line, &words(line.text));
        } else if is_omission(line.text) || line.text.contains(" qdisc ") {
            // What follows belongs to a device whose header is lost.
            self.device = None;
            self.damaged = true;
        }
        // `-o` writes a backslash for each line break.
        for detail in details.split('\\').map(words).filter(|detail| !detail.is_empty()) {
            if matches!(detail[0], "inet" | "inet6") {
                self.read_address(line, &detail);
            } else if let Some(interface) = self.interfaces.last_mut()
                && self.device == Some(interface.link.name.as_str())
            {
                interface.read_detail(line, &detail);
            }
        }
    }

    fn read_address(&mut self, line: Line<'a>, words: &[&str]) {
        // An IPv4 line ends with its label, which survives a grep that drops the header.
        let label = words.last().filter(|last| {
            words[0] == "inet" && after(words, "scope").is_some_and(|scope| scope != **last)
        });
        let label = label
            .filter(|label| !["dynamic", "secondary", "noprefixroute"].contains(label))
            .and_then(|label| label.split(':').next());
        // A label is cut at 15 bytes and may be free text, so the header wins if it is in sight.
        let device = match (self.device, label) {
            (Some(device), Some(label))
                if !label.starts_with(device) && !device.starts_with(label) =>
            {
                Some(label)
            }
            (device, label) => device.or(label),
        };
        let (Some(device), Some(cidr)) = (device, words.get(1).and_then(|w| Cidr::parse(w))) else {
            self.damaged = true;
            return;
        };
        let address = InterfaceAddress {
            ip: cidr.address,
            cidr,
            device: device.to_owned(),
            address_scope: after(words, "scope").map(str::to_owned),
            dynamic: words.contains(&"dynamic"),
            position: 0,
        };
        self.addresses.push((line, address));
    }

    fn read_brief(&mut self, line: Line<'a>, words: &[&'a str]) {
        let mut interface = Interface::new(line, words[0], words);
        interface.link.state = Some(words[1].to_owned());
        interface.link.mac = words.get(2).and_then(|word| mac(word)).filter(|_| words[0] != "lo");
        self.interfaces.push(interface);
        self.device = words[0].split('@').next();
        for written in words[2..].iter().filter(|word| word.contains('/')) {
            self.read_address(line, &["inet", written]);
        }
    }
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let mut listing = Listing::default();
    lines.iter().for_each(|line| listing.read(*line));
    let Listing { interfaces, addresses, damaged, .. } = listing;
    let (has_links, has_addresses) = (!interfaces.is_empty(), !addresses.is_empty());
    for Interface { line, link, fields, .. } in interfaces {
        sink.add_with_fields(line, link, &fields);
    }
    let mut counts = HashMap::default();
    let mut overflow = Overflow::default();
    for (line, address) in addresses {
        if overflow.takes(line, &address.device, address.cidr) {
            continue;
        }
        let is_v6 = address.ip.ip().is_some_and(|ip| ip.is_ipv6());
        let count = counts.entry((address.device.clone(), is_v6)).or_insert(0);
        sink.add(line, InterfaceAddress { position: *count, ..address });
        *count += 1;
    }
    overflow.finish(sink);
    judge_listing(lines, sink, has_links || has_addresses);
    let call = sink.command().and_then(Invocation::of);
    if damaged {
        sink.limit(Completeness::Truncated);
    }
    if call.as_ref().is_some_and(|call| !call.selectors.is_empty()) {
        sink.limit(Completeness::Filtered);
    }
    let has_option = |option| call.as_ref().is_some_and(|call| call.has_option(option));
    // With a family, `ip addr` leaves out the devices that have no such address.
    if has_links && !has_option("4") && !has_option("6") {
        sink.covers::<Link>();
    }
    if has_addresses && !has_option("6") {
        sink.covers::<InterfaceAddress>();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::{parse_bare, rows};

    #[test]
    fn tunnel_details_and_counters_are_cited_on_their_lines() {
        let store = parse_bare(
            "5: vx.1: <BROADCAST,UP,LOWER_UP> mtu 1450 qdisc noqueue state UNKNOWN mode DEFAULT
    link/ether 6A:00:11:22:33:44 brd ff:ff:ff:ff:ff:ff promiscuity 0
    vxlan id 1 local 192.0.2.9 dev ens4 srcport 0 0 dstport 8472 nolearning
    RX:  bytes packets errors dropped  missed   mcast
             0       0      0       0       0       0
    TX:  bytes packets errors dropped carrier collsns
           840      10      0       3       0       0
6: veth1@if2: <NO-CARRIER,BROADCAST,UP> mtu 1500 qdisc noqueue master br0 state DOWN
    veth
    bridge_slave state forwarding hairpin off",
        );
        assert_eq!(
            rows(
                &store,
                "host.link",
                "name peer carrier master mac link_type vxlan_port tunnel_local rx_packets tx_dropped hairpin"
            ),
            [
                "vx.1||true||6a:00:11:22:33:44|vxlan|8472|192.0.2.9|0|3|?",
                "veth1|if2|false|br0|?|veth|?|?|?|?|false"
            ]
        );
        assert_eq!(store.each::<Link>().next().unwrap().1.span_of("vxlan_port").line, 3);
    }
}
