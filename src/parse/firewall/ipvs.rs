//! `ipvsadm -Ln`.

use std::collections::BTreeSet;
use std::net::SocketAddr;

use super::{found_nothing, is_ellipsis, run_length, values};
use crate::facts::kinds::firewall::IpvsTable;
use crate::facts::ruleset::{Pool, RealServer, VirtualServer};
use crate::facts::{Address, Completeness};
use crate::parse::{Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "ipvsadm -Ln",
    printed_by: |command| {
        let other_view = |word: &String| {
            ["--stats", "--rate", "--timeout", "--connection", "--save"].contains(&word.as_str())
                || (!word.starts_with("--") && word.starts_with('-') && word.contains(['c', 'S']))
        };
        command.program == "ipvsadm" && !command.arguments.iter().any(other_view)
    },
    claims,
    parse,
};

static SERVERS: Pool<VirtualServer> = Pool::new();

const SCHEDULERS: [&str; 14] =
    ["rr", "wrr", "lc", "wlc", "lblc", "lblcr", "dh", "sh", "sed", "nq", "fo", "ovf", "mh", "twos"];

fn is_title(text: &str) -> bool {
    text.starts_with("IP Virtual Server version") || text.starts_with("Prot LocalAddress:Port")
}

/// The protocol, address and scheduler of `TCP  10.96.0.1:443 rr`.
fn virtual_server(text: &str) -> Option<(&str, &str, &str)> {
    let mut words = text.split_whitespace();
    let protocol = words.next().filter(|word| ["TCP", "UDP", "SCTP", "FWM"].contains(word))?;
    Some((protocol, words.next()?, words.next().filter(|word| SCHEDULERS.contains(word))?))
}

fn socket(text: &str) -> Option<SocketAddr> {
    let (address, port) = text.rsplit_once(':')?;
    Some(SocketAddr::new(Address::parse(address)?.ip()?, values::port(port)?))
}

fn claims(lines: &[Line]) -> usize {
    let opens = |text: &str| is_title(text) || virtual_server(text).is_some();
    match lines.first().is_some_and(|line| opens(line.text.trim())) {
        true => run_length(lines, |text| opens(text) || text.starts_with("->")),
        false => 0,
    }
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let is_own = |line: &&Line| is_title(line.text.trim()) || virtual_server(line.text).is_some();
    let Some(&first) = lines.iter().find(is_own) else {
        return found_nothing(lines, sink);
    };
    let mut table = IpvsTable::default();
    let mut schedulers = BTreeSet::new();
    let mut whole = !lines.iter().any(|line| is_ellipsis(line.text));
    for (index, line) in lines.iter().enumerate() {
        let Some((protocol, address, scheduler)) = virtual_server(line.text) else { continue };
        let below = lines[index + 1..].iter().take_while(|line| line.text.trim().starts_with("->"));
        let backends: Vec<_> = below.filter_map(|below| real_server(*below, line.number)).collect();
        table.virtual_servers += 1;
        table.without_backends += u64::from(backends.is_empty());
        schedulers.insert(scheduler);
        match (values::protocol(protocol), socket(address), backends.into_iter().collect()) {
            (Some(protocol), Some(address), Some(backends)) => {
                let text = line.text.trim().into();
                let server = SERVERS.intern(VirtualServer { protocol, address, text, backends });
                table.servers.0.push((line.number, server));
            }
            _ => whole = false,
        }
    }
    table.schedulers = schedulers.into_iter().map(str::to_owned).collect();
    sink.add(first, table);
    sink.covers::<IpvsTable>();
    if !whole || sink.command().is_some_and(|command| command.operands().next().is_some()) {
        sink.limit(Completeness::Filtered);
    }
    Ok(())
}

/// `-> 10.0.0.5:6443 Masq 1 0 0`. The outer `None` is for one without weight; the inner for one
/// whose address is not numeric.
fn real_server(line: Line, above: u32) -> Option<Option<RealServer>> {
    let text = line.text.trim();
    let words: Vec<&str> = text.split_whitespace().collect();
    let [_, address, method, weight, ..] = words[..] else {
        return Some(None);
    };
    // Up to the method, the line is the same on every node.
    let cited = text.split_inclusive(method).next().unwrap_or(text);
    (weight != "0").then(|| {
        Some(RealServer {
            address: socket(address)?,
            masquerades: method == "Masq",
            offset: line.number.saturating_sub(above),
            text: cited.into(),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::parse_output;

    #[test]
    fn backends_without_weight_take_no_connections() {
        let store = parse_output(
            "ipvsadm -Ln",
            "IP Virtual Server version 1.2.1 (size=4096)\nProt LocalAddress:Port Scheduler Flags\n\
             -> RemoteAddress:Port Forward Weight ActiveConn InActConn\n\
             TCP  10.80.0.1:443 rr\n  -> 172.22.0.4:6443  Masq 1 3 0\n  -> 172.22.0.5:6443 Masq 0 1 0\n\
             UDP  [fd80::a]:53 wlc persistent 10800\n",
        );
        let (table, _) = store.each::<IpvsTable>().next().unwrap();
        assert_eq!((table.virtual_servers, table.without_backends), (2, 1));
        assert_eq!(table.schedulers, ["rr", "wlc"]);
        let (line, server) = &table.servers.0[0];
        assert_eq!((*line, server.backends.len()), (4, 1));
        assert_eq!(&*server.backends[0].text, "-> 172.22.0.4:6443  Masq");
    }
}
