//! The results of tests that somebody ran: lookups, pings, requests. With `pod` set, a test ran in
//! that pod.

use crate::facts::{Address, facts};

facts! {
    /// A DNS query by `nslookup`, `dig` or `host`.
    Lookup = "probe.lookup" on Node {
        tool: &'static str,
        /// The name asked for, as typed.
        name: Option<String>,
        /// The server asked.
        server: Option<Address>,
        /// `answered`; `nxdomain`, `empty` (no record of that type), `servfail` or `refused` from
        /// the server; `timeout` or `unreachable` (no route, or a closed port) without a reply; or
        /// `failed` where BusyBox does not say which.
        outcome: &'static str,
        /// The name that was answered, with its search suffix and without a final dot.
        answered_name: Option<String>,
        addresses: Vec<Address>,
        /// The names, with their suffixes, for which the server had no record of that type.
        empty_names: Vec<String>,
        /// From `time`, or else dig's own figure.
        elapsed_ms: Option<u64>,
    }

    /// A run of `ping` or `arping`.
    Ping = "probe.ping" on Node {
        tool: &'static str,
        /// The name or address as typed.
        target: Option<String>,
        /// The name that ping printed, which shows a search suffix if one was used.
        resolved_name: Option<String>,
        ip: Option<Address>,
        /// `answered` (at least once), `lost`, `unreachable`, `prohibited`, `no-route`, `too-big` or
        /// `unresolved`. Unknown if the output stops after its first line.
        outcome: Option<&'static str>,
        sent: Option<u64>,
        received: Option<u64>,
        /// The whole IP packet in bytes: 84 by default.
        packet_size: Option<u32>,
        /// The MTU that an error message names.
        mtu: Option<u32>,
        /// Who sent the error or the redirect.
        reported_by: Option<Address>,
        /// Whether a redirect came back.
        redirected: bool,
        /// The distinct MAC addresses that answered `arping`.
        macs: Vec<String>,
    }

    /// A connection by `curl`, `wget`, `nc` or `telnet`.
    Request = "probe.request" on Node {
        tool: &'static str,
        /// The name or address asked for.
        host: Option<String>,
        /// The address dialled.
        ip: Option<Address>,
        port: Option<u16>,
        /// `tcp` or `udp`.
        protocol: &'static str,
        /// `answered` (whatever the HTTP status), `refused`, `timeout`, `stalled` (connected, then
        /// timed out), `no-route`, `reset`, `unresolved` or `tls`. Unknown where the output does
        /// not say, as for UDP that was merely sent.
        outcome: Option<&'static str>,
        http_status: Option<u16>,
        /// Whether the output shows that a proxy was used. `ip` is then unknown or the target's.
        proxied: bool,
        /// From `time`, or the tool's own message.
        elapsed_ms: Option<u64>,
    }

    /// A run of `tcpdump`.
    Capture = "probe.capture" on Node {
        device: Option<String>,
        /// The filter expression, without quotes.
        filter: Option<String>,
        /// How many packets it shows, or says that it captured.
        packets: u64,
    }

    /// The packets of a capture that go one way between two addresses, to one port. `count` is
    /// their number. Replies to many client ports are one flow.
    Flow = "probe.flow" on Node {
        device: Option<String>,
        /// Unknown where tcpdump printed a name.
        source: Option<Address>,
        destination: Option<Address>,
        /// As printed, name or address.
        source_host: String,
        /// As printed, name or address.
        destination_host: String,
        /// Of the first packet.
        source_port: Option<u16>,
        /// Of the first packet.
        destination_port: Option<u16>,
        /// `tcp`, `udp`, `icmp`, `ipip` or `arp`.
        protocol: Option<&'static str>,
        /// Whether these packets were inside a tunnel's.
        inner: bool,
        /// Whether any had a wrong checksum, which on their sender is normal.
        bad_checksum: bool,
        /// What was seen: `syn`, `syn-ack`, `reset`, `data`, `request`, `reply`, `unreachable`,
        /// `prohibited`, `too-big`, `query`, `nxdomain`, `servfail`.
        messages: Vec<&'static str>,
    }
}
