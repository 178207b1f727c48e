//! Which devices a network manager has taken charge of: `networkctl` and `nmcli device`.

use super::text::{
    add_rows, between, extent, first_word, is_number, judge_listing, opens_with, skip_words, words,
};
use crate::facts::kinds::network::ManagedLink;
use crate::parse::{Format, Line, Sink, Unparsable};

pub const NETWORKCTL: Format = Format {
    name: "networkctl",
    printed_by: |command| {
        command.program == "networkctl"
            && matches!(command.operands().next(), None | Some("list" | "status"))
    },
    claims: |lines| {
        let opens = |text: &str| {
            opens_with(text, "IDX LINK TYPE")
                || listed_link(text).is_some()
                || status_header(text).is_some()
        };
        let is_status = lines.first().is_some_and(|line| status_header(line.text).is_some());
        extent(lines, opens, |text| is_status && (text.starts_with(' ') || is_property(text)))
    },
    parse: parse_networkctl,
};

pub const NMCLI: Format = Format {
    name: "nmcli device",
    printed_by: |command| {
        let mut operands = command.operands();
        command.program == "nmcli"
            && operands.next().is_some_and(|object| "device".starts_with(object))
            && operands.next().is_none_or(|verb| "status".starts_with(verb))
    },
    claims: |lines| {
        extent(
            lines,
            |text| opens_with(text, "DEVICE TYPE STATE") || device_row(text).is_some(),
            |_| false,
        )
    },
    parse: |lines, sink| {
        add_rows(lines, sink, device_row);
        sink.covers::<ManagedLink>();
        Ok(())
    },
};

const SETUP_STATES: &[&str] =
    &["pending", "initialized", "configuring", "configured", "unmanaged", "failed", "linger"];
const DEVICE_TYPES: &[&str] = &[
    "ethernet",
    "bridge",
    "vxlan",
    "iptunnel",
    "dummy",
    "tun",
    "veth",
    "loopback",
    "bond",
    "vlan",
    "wifi",
    "wifi-p2p",
    "wireguard",
    "team",
    "macvlan",
    "openvswitch",
    "geneve",
];
const DEVICE_STATES: &[&str] =
    &["connected", "connecting", "disconnected", "deactivating", "unavailable", "unmanaged"];

fn networkd_link(device: &str, setup: &str, profile: Option<&str>) -> Option<ManagedLink> {
    SETUP_STATES.contains(&setup).then(|| ManagedLink {
        device: device.to_owned(),
        manager: "systemd-networkd",
        state: setup.to_owned(),
        managed: matches!(setup, "configuring" | "configured" | "failed"),
        profile: profile.map(|file| if file == "n/a" { "" } else { file }.to_owned()),
    })
}

fn listed_link(text: &str) -> Option<ManagedLink> {
    let [index, device, _, _, setup] = *words(text) else { return None };
    networkd_link(device, setup, None).filter(|_| is_number(index))
}

/// The device in `● 7: eth0`.
fn status_header(text: &str) -> Option<&str> {
    let ["●" | "*", index, device] = *words(text) else { return None };
    is_number(index.strip_suffix(':')?).then_some(device)
}

fn is_property(text: &str) -> bool {
    text.split_once(": ").is_some_and(|(key, _)| {
        key.split(' ').all(|word| word.starts_with(|c: char| c.is_uppercase() || c == '('))
    })
}

fn parse_networkctl(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let (mut device, mut profile, mut has_rows) = (None, None, false);
    for &line in lines {
        let text = line.text.trim_start();
        if let Some(named) = status_header(text) {
            (device, profile) = (Some(named), None);
        } else if text.starts_with("Network File:") {
            profile = Some(line);
        }
        let stated = || {
            let setup = between(text.strip_prefix("State:")?, "(", ")")?;
            networkd_link(device?, setup, profile.map(|line| skip_words(line.text, 2)))
        };
        if let Some(link) = listed_link(text).or_else(stated) {
            let fields: Vec<_> = profile.map(|line| ("profile", line)).into_iter().collect();
            sink.add_with_fields(line, link, &fields);
            has_rows = true;
        }
    }
    judge_listing(lines, sink, has_rows);
    Ok(())
}

fn device_row(text: &str) -> Option<ManagedLink> {
    let mut words = text.split_whitespace();
    let (device, device_type, state) = (words.next()?, words.next()?, words.next()?);
    if !DEVICE_TYPES.contains(&device_type) || !DEVICE_STATES.contains(&state) {
        return None;
    }
    let rest = skip_words(text, 3);
    let remark = if rest.starts_with('(') { &rest[..=rest.find(')')?] } else { "" };
    let profile = rest[remark.len()..].trim();
    // Before 1.26, a device that was merely adopted showed as connected, by a profile of its own name.
    let is_adopted = remark == "(externally)"
        || (state == "connected" && profile == device && device_type != "ethernet");
    (!profile.is_empty()).then(|| ManagedLink {
        device: device.to_owned(),
        manager: "NetworkManager",
        state: format!("{state} {remark}").trim_end().to_owned(),
        managed: !is_adopted && !matches!(state, "unmanaged" | "unavailable"),
        profile: Some(if first_word(profile) == "--" { "" } else { profile }.to_owned()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::host::testing::{parse_bare, rows};

    const FIELDS: &str = "device state managed profile";

    #[test]
    fn networkd_is_read_as_a_list_and_as_status() {
        let store =
            parse_bare("IDX LINK TYPE OPERATIONAL SETUP\n  4 pod1 ether degraded unmanaged");
        assert_eq!(rows::<ManagedLink>(&store, FIELDS), ["pod1|unmanaged|false|?"]);
        let store = parse_bare(
            "● 4: pod1\nNetwork File: /etc/systemd/network/all.network\nState: degraded (configuring)",
        );
        assert_eq!(
            rows::<ManagedLink>(&store, FIELDS),
            ["pod1|configuring|true|/etc/systemd/network/all.network"]
        );
    }

    #[test]
    fn a_device_that_is_only_watched_is_not_managed() {
        let store = parse_bare(
            "DEVICE TYPE STATE CONNECTION\n\
             pod1 ethernet connecting (getting IP configuration) Wired connection 2\n\
             br0 bridge connected (externally) br0\n\
             lo loopback unmanaged --",
        );
        assert_eq!(
            rows::<ManagedLink>(&store, FIELDS),
            [
                "pod1|connecting (getting IP configuration)|true|Wired connection 2",
                "br0|connected (externally)|false|br0",
                "lo|unmanaged|false|"
            ]
        );
    }
}
