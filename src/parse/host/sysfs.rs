//! The files under `/sys/class/net` that people read by hand: a device's MAC, its MTU, and a bridge
//! port's hairpin mode.

use super::text::{extent_of_rows, judge_listing, mac};
use crate::facts::kinds::network::Link;
use crate::parse::{Command, Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "/sys/class/net",
    printed_by: |command| command.file().and_then(attribute).is_some(),
    claims: |lines| extent_of_rows(lines, |text| grepped(text).is_some()),
    parse,
};

/// The device, its bridge if the path names one, and the attribute.
fn attribute(path: &str) -> Option<(&str, Option<&str>, &str)> {
    let (_, rest) = path.strip_prefix("/sys/")?.split_once("/net/")?;
    match *rest.split('/').collect::<Vec<_>>() {
        [device, name @ ("address" | "mtu")] | [device, "brport", name @ "hairpin_mode"] => {
            Some((device, None, name))
        }
        [bridge, "brif", port, name @ "hairpin_mode"] => Some((port, Some(bridge), name)),
        _ => None,
    }
}

fn link(path: &str, value: &str) -> Option<Link> {
    let (device, bridge, name) = attribute(path)?;
    let link =
        Link { name: device.to_owned(), master: bridge.map(str::to_owned), ..Link::default() };
    Some(match name {
        "address" => Link { mac: Some(mac(value)?), ..link },
        "mtu" => Link { mtu: Some(value.parse().ok()?), ..link },
        _ => Link { hairpin: Some(value.parse::<u8>().ok()? != 0), ..link },
    })
}

fn grepped(text: &str) -> Option<Link> {
    let (path, value) = text.trim().split_once(':')?;
    link(path, value.trim())
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let path = sink.command().and_then(Command::file).unwrap_or_default();
    let read = |text: &str| grepped(text).or_else(|| link(path, text.trim()));
    let mut found: Vec<(Line, Link)> =
        lines.iter().filter_map(|line| Some((*line, read(line.text)?))).collect();
    judge_listing(lines, sink, !found.is_empty());
    // Under a wildcard, values do not say whose they are. They count if all agree, for the device `*`.
    found.dedup_by(|(_, link), (_, earlier)| link == earlier);
    if found.len() > 1 {
        found.retain(|(_, link)| !link.name.contains('*'));
    }
    for (line, link) in found {
        sink.add(line, link);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::host::testing::{parse_bare, rows};
    use crate::parse::parse_output;

    #[test]
    fn a_wildcard_counts_only_where_all_ports_agree() {
        let read = |text| {
            rows::<Link>(
                &parse_output("cat /sys/class/net/br0/brif/*/hairpin_mode", text),
                "name master hairpin",
            )
        };
        assert_eq!(read("0\n0"), ["*|br0|false"]);
        assert!(read("0\n1").is_empty());
    }

    #[test]
    fn grep_names_the_device() {
        let store = parse_bare(
            "/sys/class/net/ens4/mtu:1400\n/sys/devices/virtual/net/vx.1/address:6a:00:11:22:33:44",
        );
        assert_eq!(
            rows::<Link>(&store, "name mtu mac"),
            ["ens4|1400|?", "vx.1|?|6a:00:11:22:33:44"]
        );
    }
}
