//! The descriptions of Services, Endpoints, Ingresses and NetworkPolicies.

use super::entries::Entry;
use crate::parse::Line;
use crate::parse::kubernetes::values::{listed, shown};
use crate::parse::kubernetes::view::Draft;

pub fn rebuild<'a>(kind: &str, entries: &[Entry<'_, 'a>], draft: &mut Draft<'a>) {
    match kind {
        "Service" => service(entries, draft),
        "Endpoints" => endpoints(entries, draft),
        "EndpointSlice" => slice(entries, draft),
        "Ingress" => ingress(entries, draft),
        "NetworkPolicy" => policy(entries, draft),
        _ => {}
    }
}

fn service<'a>(entries: &[Entry<'_, 'a>], draft: &mut Draft<'a>) {
    let with_key = |key: &'static str| entries.iter().filter(move |entry| entry.key == key);
    let ports = entries
        .chunk_by(|_, next| next.key != "Port")
        .filter(|port| port[0].key == "Port")
        .map(service_port);
    draft.set_list("spec.ports", entries[0].line, ports);
    if let Some(first) = with_key("Endpoints").next() {
        draft.set_list(
            "printed.subsets",
            first.line,
            with_key("Endpoints").map(|entry| Draft::subset(entry.line, listed(entry.value))),
        );
    }
    // The addresses are printed only if there are any, between the type and the ports.
    if let (Some(kind), Some(_)) = (with_key("Type").next(), with_key("Port").next())
        && !entries.iter().any(Entry::has_omission)
    {
        let addresses = with_key("LoadBalancer Ingress")
            .chain(with_key("External IPs"))
            .flat_map(|entry| listed(entry.value));
        let items = addresses
            .map(|text| Draft::of(kind.line, &[("ip", text.split(' ').next().unwrap_or(text))]));
        draft.set_list("status.loadBalancer.ingress", kind.line, items);
    }
}

/// `Port: http  80/TCP`, and the entries after it.
fn service_port<'a>(entries: &[Entry<'_, 'a>]) -> Draft<'a> {
    let mut draft = Draft::new(entries[0].line);
    for entry in entries {
        let (name, port) =
            entry.value.rsplit_once(char::is_whitespace).unwrap_or(("", entry.value));
        let Some((number, protocol)) = port.split_once('/') else { continue };
        if matches!(entry.key, "Port" | "TargetPort" | "NodePort") {
            draft.set(entry.key, entry.line, number);
        }
        if entry.key == "Port" {
            draft.set("name", entry.line, shown(name.trim()));
            draft.set("protocol", entry.line, protocol);
        }
    }
    draft
}

fn endpoints<'a>(entries: &[Entry<'_, 'a>], draft: &mut Draft<'a>) {
    let Some(start) = entries.iter().find(|entry| entry.key == "Subsets") else { return };
    let subsets = entries.iter().filter_map(|entry| {
        let line = entry.line;
        let items: Vec<_> = match entry.key {
            "Addresses" | "NotReadyAddresses" => {
                listed(entry.value).map(|ip| Draft::of(line, &[("ip", ip)])).collect()
            }
            "Ports" => port_rows(entry),
            _ => return None,
        };
        let mut subset = Draft::new(line);
        subset.set_list(entry.key, line, items);
        Some(subset)
    });
    draft.set_list("subsets", start.line, subsets);
}

fn slice<'a>(entries: &[Entry<'_, 'a>], draft: &mut Draft<'a>) {
    let Some(start) = entries.iter().find(|entry| entry.key == "Endpoints") else { return };
    let mut endpoints: Vec<Draft> = Vec::new();
    for line in all_lines(entries) {
        match (line.text.trim().split_once(':'), endpoints.last_mut()) {
            (Some(("- Addresses", addresses)), _) => {
                endpoints.push_mut(Draft::new(line)).set_texts(
                    "addresses",
                    line,
                    listed(addresses),
                );
            }
            (Some(("Ready", ready)), Some(endpoint)) => {
                endpoint.set("conditions.ready", line, ready.trim())
            }
            _ => {}
        }
    }
    draft.set_list("endpoints", start.line, endpoints);
    let ports = entries.iter().filter(|entry| entry.key == "Ports").flat_map(port_rows);
    draft.set_list("ports", start.line, ports);
}

/// The rows under `Name Port Protocol`.
fn port_rows<'a>(entry: &Entry<'_, 'a>) -> Vec<Draft<'a>> {
    let ports =
        entry.values().filter_map(|(line, row)| Some((line, row.split_whitespace().nth(1)?)));
    ports.map(|(line, port)| Draft::of(line, &[("port", port)])).collect()
}

fn all_lines<'a>(entries: &[Entry<'_, 'a>]) -> Vec<Line<'a>> {
    entries
        .iter()
        .flat_map(|entry| std::iter::once(&entry.line).chain(entry.below))
        .copied()
        .collect()
}

/// A backend reads `web:80`, and is followed by its endpoints or an error in brackets.
fn ingress<'a>(entries: &[Entry<'_, 'a>], draft: &mut Draft<'a>) {
    let with_key = |key| entries.iter().find(|entry| entry.key == key);
    if let Some(class) = with_key("Ingress Class") {
        draft.set("spec.ingressClassName", class.line, shown(class.value));
    }
    if let Some(address) = with_key("Address") {
        let first = Draft::of(address.line, &[("ip", listed(address.value).next().unwrap_or(""))]);
        draft.set_list("status.loadBalancer.ingress", address.line, [first]);
    }
    let Some(rules) = with_key("Rules") else { return };
    let paths = rules.below.iter().filter_map(|&line| {
        let (service, port) =
            line.text.split(" (").next()?.split_whitespace().last()?.split_once(':')?;
        let is_placeholder = service == "default-http-backend";
        (!is_placeholder).then(|| {
            Draft::of(line, &[("backend.serviceName", service), ("backend.servicePort", port)])
        })
    });
    let mut rule = Draft::new(rules.line);
    rule.set_list("http.paths", rules.line, paths);
    draft.set_list("spec.rules", rules.line, [rule]);
}

fn policy<'a>(entries: &[Entry<'_, 'a>], draft: &mut Draft<'a>) {
    let lines = all_lines(entries);
    let is_heading = |line: &Line| line.text.trim().starts_with("Allowing ");
    for section in
        lines.chunk_by(|_, next| !is_heading(next)).filter(|section| is_heading(&section[0]))
    {
        let (path, peers) = if section[0].text.contains("ingress") {
            ("spec.ingress", "from")
        } else {
            ("spec.egress", "to")
        };
        let rules = section[1..]
            .split(|line| line.text.trim().starts_with("-----"))
            .filter_map(|lines| policy_rule(lines, peers));
        draft.set_list(path, section[0], rules);
    }
    if let Some(entry) = entries.iter().find(|entry| entry.key == "PodSelector") {
        draft.set(
            "printed.podSelector",
            entry.line,
            if entry.value.starts_with('<') { "" } else { entry.value },
        );
    }
    if let Some(entry) = entries.iter().find(|entry| entry.key == "Policy Types") {
        draft.set_texts("spec.policyTypes", entry.line, listed(entry.value));
    }
}

fn policy_rule<'a>(lines: &[Line<'a>], peers_key: &str) -> Option<Draft<'a>> {
    let first = *lines.first().filter(|line| line.text.trim().starts_with("To Port"))?;
    let (mut ports, mut peers) = (Vec::new(), Vec::new());
    for &line in lines {
        let Some((key, value)) =
            line.text.trim().split_once(':').map(|(key, value)| (key, value.trim()))
        else {
            continue;
        };
        match (key, peers.last_mut()) {
            _ if value.starts_with("<any>") => {}
            ("To Port" | "To Port Range", _) => ports.push(value),
            ("From" | "To", _) => peers.push(Draft::new(line)),
            ("NamespaceSelector" | "PodSelector", Some(peer)) => peer.set(key, line, shown(value)),
            ("CIDR", Some(peer)) => peer.set("ipBlock.cidr", line, value),
            _ => {}
        }
    }
    let mut rule = Draft::new(first);
    rule.set_texts("ports", first, ports);
    rule.set_list(peers_key, first, peers);
    Some(rule)
}
