//! `calicoctl get` and `kubectl get` of add-on resources: tables, YAML and JSON.

use super::text::{boolean, extent, first, is_calicoctl, range};
use super::{metallb, tree};
use crate::facts::kinds::addons::{CalicoNode, CalicoPool, MetallbAdvertisement, MetallbPool};
use crate::facts::kinds::bgp::{BgpNeighbour, BgpSpeaker};
use crate::facts::{Address, Cidr, Completeness};
use crate::parse::document::{Node, is_omission};
use crate::parse::{Command, Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "add-on resources",
    printed_by: |command| request(command).is_some(),
    claims,
    parse,
};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Resource {
    Nodes,
    Pools,
    Peers,
    BgpConfigurations,
    AddressPools,
    Advertisements(&'static str),
    /// Read from YAML and JSON only.
    Other,
}

struct Request {
    resources: Vec<Resource>,
    /// Whether names or labels choose among the objects.
    is_narrowed: bool,
}

fn request(command: &Command) -> Option<Request> {
    const VALUED: &[&str] =
        &["-n", "--namespace", "-o", "--output", "--kubeconfig", "--context", "-l"];
    let is_calico = is_calicoctl(command);
    if !is_calico && command.program != "kubectl" {
        return None;
    }
    let mut words = command.arguments.iter().skip_while(|word| *word != "get").skip(1);
    let mut operands = Vec::new();
    while let Some(word) = words.next() {
        if VALUED.contains(&word.as_str()) {
            words.next();
        } else if !word.starts_with('-') {
            operands.push(word);
        }
    }
    let types = operands.first()?;
    let resources =
        types.split(',').map(|name| resource(name, is_calico)).collect::<Option<_>>()?;
    let is_narrowed = operands.len() > 1
        || types.contains('/')
        || command.value_of(&["-l", "--selector"]).is_some();
    Some(Request { resources, is_narrowed })
}

fn resource(name: &str, is_calico: bool) -> Option<Resource> {
    let name = name.split(['.', '/']).next()?.to_ascii_lowercase();
    Some(match name.strip_suffix('s').unwrap_or(&name) {
        "node" | "no" if is_calico => Resource::Nodes,
        "ippool" | "ipp" | "pool" => Resource::Pools,
        "bgppeer" | "bgpp" => Resource::Peers,
        "bgpconfig" | "bgpconfiguration" => Resource::BgpConfigurations,
        "ipaddresspool" => Resource::AddressPools,
        "l2advertisement" => Resource::Advertisements("layer2"),
        "bgpadvertisement" => Resource::Advertisements("bgp"),
        "installation" | "felixconfig" | "felixconfiguration" => Resource::Other,
        _ => return None,
    })
}

/// What a table lists, and whether its first column is the namespace.
fn header(text: &str) -> Option<(Resource, bool)> {
    let mut words = text.split_whitespace().peekable();
    let namespaced = words.next_if_eq(&"NAMESPACE").is_some();
    words.next_if_eq(&"NAME")?;
    let resource = match (words.next()?, words.next()?) {
        ("ASN", "IPV4") => Resource::Nodes,
        ("CIDR", "NAT" | "SELECTOR" | "VXLAN") => Resource::Pools,
        ("PEERIP", _) | ("ADDRESS", "ASN") => Resource::Peers,
        ("LOGSEVERITY", _) => Resource::BgpConfigurations,
        ("AUTO", "ASSIGN") => Resource::AddressPools,
        ("IPADDRESSPOOLS", _) if text.contains("INTERFACES") => Resource::Advertisements("layer2"),
        ("IPADDRESSPOOLS", _) => Resource::Advertisements("bgp"),
        _ => return None,
    };
    Some((resource, namespaced))
}

/// Whether a line has the shape of a table's row, and is not prose.
fn is_row(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let is_name = |word: &str| {
        word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b"-./".contains(&b))
    };
    words.next().is_some_and(is_name)
        && (words.clone().next().is_none()
            || words.any(|word| {
                word.contains(|c: char| c.is_ascii_digit() || c == '[')
                    || word == "true"
                    || word == "false"
            }))
}

fn claims(lines: &[Line]) -> usize {
    if header(first(lines)).is_none() {
        return 0;
    }
    1 + extent(&lines[1..], is_row)
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let request = sink.command().and_then(request);
    let is_document = lines.iter().take(3).any(|line| {
        let text = line.text.trim().trim_start_matches("- ");
        text.starts_with(['{', '[']) || text.starts_with("apiVersion:") || text.starts_with("kind:")
    });
    let is_listed = if is_document {
        for node in tree::documents(lines, sink)? {
            objects(&node, sink);
        }
        sink.scan_nothing_else();
        true
    } else {
        tables(lines, sink)
            || lines.iter().any(|line| line.text.trim().starts_with("No resources found"))
    };
    let Some(request) = request.filter(|request| is_listed && !request.is_narrowed) else {
        return Ok(());
    };
    // MetalLB reads only its own namespace, so a listing of another says nothing.
    let sees_metallb = sink.command().is_some_and(|command| {
        command.has("-A")
            || command.arguments.iter().any(|word| word.starts_with("--all-namespaces"))
            || command.value_of(&["-n", "--namespace"]).is_some_and(|name| name.contains("metallb"))
    });
    let advertisements = ["layer2", "bgp"].map(Resource::Advertisements);
    if sees_metallb && advertisements.iter().all(|sort| request.resources.contains(sort)) {
        sink.covers::<MetallbAdvertisement>();
    }
    for resource in request.resources {
        match resource {
            Resource::Nodes => sink.covers::<CalicoNode>(),
            Resource::Pools => sink.covers::<CalicoPool>(),
            Resource::AddressPools if sees_metallb => sink.covers::<MetallbPool>(),
            Resource::Advertisements(mode) if sees_metallb => {
                sink.covers_within::<MetallbAdvertisement>("mode", mode);
            }
            _ => {}
        }
    }
    Ok(())
}

fn objects(node: &Node, sink: &mut Sink) {
    for item in node.get("items").unwrap_or(node).items() {
        objects(item, sink);
    }
    super::object(node.text_at("kind").unwrap_or_default(), node, sink);
}

/// Says whether there was a table of a known sort.
fn tables(lines: &[Line], sink: &mut Sink) -> bool {
    let lists_names = sink
        .command()
        .and_then(request)
        .is_some_and(|request| request.resources == [Resource::Nodes]);
    let mut table = None;
    for &line in lines {
        if let Some(found) = header(line.text) {
            table = Some(found);
        } else if lists_names && line.text.trim() == "NAME" {
            table = Some((Resource::Nodes, false));
        } else if is_omission(line.text) {
            sink.limit(Completeness::Filtered);
        } else if let Some((resource, namespaced)) = table.filter(|_| is_row(line.text)) {
            let words: Vec<_> = line.text.split_whitespace().skip(namespaced.into()).collect();
            if let [name, cells @ ..] = &words[..] {
                row(resource, name.rsplit('/').next().unwrap_or(name), cells, line, sink);
            }
        }
    }
    table.is_some()
}

/// Cells are known by their shape, because empty ones vanish from a squeezed table.
fn row(resource: Resource, name: &str, cells: &[&str], line: Line, sink: &mut Sink) {
    let number = || cells.iter().find_map(|cell| cell.trim_matches(['(', ')']).parse().ok());
    let flag = |nth| cells.iter().filter_map(|cell| boolean(cell)).nth(nth);
    let name = name.to_owned();
    match resource {
        Resource::Nodes => {
            let (v6, v4): (Vec<_>, Vec<_>) =
                cells.iter().copied().partition(|cell| cell.contains(':'));
            let address =
                |cells: &[&str]| Some(cells.iter().find_map(|cell| Cidr::parse(cell))?.address);
            let node = Some(name.as_str().into());
            let cidr = v4.iter().find_map(|cell| range(cell));
            let body =
                CalicoNode { name, ip: address(&v4), cidr, ipv6: address(&v6), asn: number() };
            sink.add(line, body).scope.node = node;
        }
        Resource::Pools => {
            let Some(cidr) = cells.first().and_then(|cell| range(cell)) else { return };
            let is_mode = |cell: &str| matches!(cell, "Always" | "CrossSubnet" | "Never");
            let mut modes = cells.iter().filter(|cell| is_mode(cell)).map(|cell| cell.to_string());
            let selector: Vec<_> = cells[1..]
                .iter()
                .copied()
                .skip_while(|cell| is_mode(cell) || boolean(cell).is_some())
                .collect();
            let body = CalicoPool {
                name: Some(name),
                cidr,
                ipip_mode: modes.next(),
                vxlan_mode: modes.next(),
                nat_outgoing: flag(0),
                disabled: flag(1),
                node_selector: Some(selector.join(" ")).filter(|text| !text.is_empty()),
                ..CalicoPool::default()
            };
            // kubectl's own table has other columns, in another order.
            let is_calicoctl = sink.command().is_none_or(is_calicoctl)
                && cells.get(1).is_none_or(|cell| !is_mode(cell));
            sink.add(
                line,
                if is_calicoctl {
                    body
                } else {
                    CalicoPool { name: body.name, cidr, ..CalicoPool::default() }
                },
            );
        }
        Resource::Peers => {
            let is_metallb = cells.get(1).is_some_and(|cell| cell.parse::<u32>().is_ok());
            let body = BgpNeighbour {
                origin: if is_metallb { "metallb" } else { "calico" },
                name,
                ip: cells.first().and_then(|cell| Some(Address::parse_with_port(cell)?.0)),
                peer_as: number().filter(|number| *number != 0),
                multihop: flag(0),
                ..BgpNeighbour::default()
            };
            sink.add(line, body).scope.node = None;
        }
        Resource::BgpConfigurations => {
            let body = BgpSpeaker {
                origin: "calico",
                local_as: number(),
                mesh: flag(0),
                ..BgpSpeaker::default()
            };
            sink.add(line, body).scope.node = name.strip_prefix("node.").map(Into::into);
        }
        Resource::AddressPools => {
            sink.add(
                line,
                MetallbPool {
                    auto_assign: flag(0),
                    ..metallb::pool_of(name, first_list(line.text))
                },
            );
        }
        Resource::Advertisements(mode) => {
            // With two columns of lists, one list alone may be either.
            sink.add(
                line,
                MetallbAdvertisement {
                    name,
                    mode,
                    pools: first_list(line.text),
                    all_pools: cells.is_empty().then_some(true),
                    interfaces: None,
                },
            );
        }
        Resource::Other => {}
    }
}

/// The strings of the first `["a","b"]` in a row.
fn first_list(text: &str) -> Vec<String> {
    let list = text.find('[').and_then(|start| text.get(start..=start + text[start..].find(']')?));
    list.and_then(|list| serde_json::from_str(list).ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::super::testing::{cidr, claimed, ip, read};
    use super::*;
    use crate::parse::parse_output;

    #[test]
    fn node_rows_survive_empty_cells() {
        let text =
            "NAME ASN IPV4 IPV6\nfir-1 (64512) 10.6.1.3/24\nfir-2\nthe second has no address\n";
        let nodes = read::<CalicoNode>("calicoctl get nodes -o wide", text);
        assert_eq!((nodes[0].ip, nodes[0].asn), (Some(ip("10.6.1.3")), Some(64512)));
        assert_eq!((nodes.len(), nodes[1].ip), (2, None));
        assert_eq!(claimed(&FORMAT, text), 3);
    }

    #[test]
    fn a_wide_pool_row_gives_its_modes() {
        let text = "NAME CIDR NAT IPIPMODE VXLANMODE DISABLED DISABLEBGPEXPORT SELECTOR\nblue 10.52.0.0/16 false CrossSubnet Never true false zone == \"a\"\n";
        let pool = &read::<CalicoPool>("calicoctl get ippool -o wide", text)[0];
        assert_eq!(
            (pool.cidr, pool.nat_outgoing, pool.disabled),
            (cidr("10.52.0.0/16"), Some(false), Some(true))
        );
        assert_eq!(pool.ipip_mode.as_deref(), Some("CrossSubnet"));
        assert_eq!(pool.node_selector.as_deref(), Some("zone == \"a\""));
    }

    #[test]
    fn only_a_listing_that_sees_metallb_shows_absence() {
        let covered = |command| parse_output(command, "No resources found\n").coverage.len();
        assert_eq!(covered("kubectl get l2advertisements.metallb.io -n metallb-system"), 1);
        assert_eq!(covered("kubectl get l2advertisement,bgpadvertisement -A"), 3);
        assert_eq!(covered("kubectl get l2advertisements"), 0);
        assert_eq!(covered("kubectl get l2advertisements -A lan"), 0);
    }
}
