//! NetworkPolicies.

use super::Object;
use crate::facts::Cidr;
use crate::facts::kinds::resources::{Policy, PolicyRule};
use crate::parse::Sink;
use crate::parse::kubernetes::view::View;

/// The keys by which a rule names its peers.
pub const PEER_KEYS: [&str; 3] = ["podSelector", "namespaceSelector", "ipBlock"];

/// Where a pasted rule, or a section of rules, belongs in a NetworkPolicy.
pub fn place_of_fragment(view: View) -> Option<&'static str> {
    let is_section = |key| view.at(key).items().any(|rule| place_of_rule(rule).is_some());
    place_of_rule(view).or((is_section("egress") || is_section("ingress")).then_some("spec"))
}

fn place_of_rule(rule: View) -> Option<&'static str> {
    let is_peer = |peer: View| peer.entries().any(|(key, _)| PEER_KEYS.contains(&key));
    [("to", "spec.egress"), ("from", "spec.ingress")]
        .into_iter()
        .find_map(|(key, place)| rule.at(key).items().any(is_peer).then_some(place))
}

pub fn read(object: &Object, sink: &mut Sink) {
    let spec = object.view.at("spec");
    let listed: Vec<String> = spec
        .at("policyTypes")
        .items()
        .filter_map(|item| Some(item.text()?.to_ascii_lowercase()))
        .collect();
    let has_egress = spec.at("egress").items().next().is_some();
    let implied = || {
        ["ingress", "egress"]
            .into_iter()
            .take(1 + usize::from(has_egress))
            .map(str::to_owned)
            .collect()
    };
    let body = Policy {
        name: object.name.to_owned(),
        pod_selector: object
            .view
            .at("printed.podSelector")
            .string()
            .or_else(|| selector(spec.at("podSelector"))),
        directions: if listed.is_empty() { spec.whole.then(implied) } else { Some(listed) },
    };
    object.add(
        sink,
        object.view,
        body,
        &[("pod_selector", spec.at("podSelector")), ("directions", spec.at("policyTypes"))],
    );
    for (direction, peers_key) in [("ingress", "from"), ("egress", "to")] {
        let section = spec.at(direction);
        for rule in section.items().chain(place_of_rule(section).map(|_| section)) {
            let peers = || rule.at(peers_key).items();
            let body = PolicyRule {
                policy: object.name.to_owned(),
                direction,
                ports: rule.at("ports").items().map(port).collect(),
                any_peer: peers().next().is_none(),
                cidrs: peers()
                    .filter_map(|peer| Cidr::parse(peer.at("ipBlock.cidr").text()?))
                    .collect(),
                selectors: peers().filter_map(peer_selectors).collect(),
            };
            object.add(sink, rule, body, &[]);
        }
    }
}

fn port(item: View) -> String {
    item.string().unwrap_or_else(|| {
        let end = item.at("endPort").text().map(|end| format!("-{end}")).unwrap_or_default();
        format!(
            "{}{end}/{}",
            item.at("port").text().unwrap_or("any"),
            item.at("protocol").text().unwrap_or("TCP")
        )
    })
}

fn peer_selectors(peer: View) -> Option<String> {
    let parts: Vec<String> = [("namespaces", "namespaceSelector"), ("pods", "podSelector")]
        .into_iter()
        .filter(|(_, key)| peer.at(key).exists())
        .filter_map(|(word, key)| {
            Some(
                format!("{word} {}", peer.at(key).string().or_else(|| selector(peer.at(key)))?)
                    .trim_end()
                    .to_owned(),
            )
        })
        .collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}

/// As kubectl prints a label selector.
fn selector(selector: View) -> Option<String> {
    let labels = selector
        .at("matchLabels")
        .entries()
        .filter_map(|(key, value)| Some(format!("{key}={}", value.text()?)));
    let expressions = selector.at("matchExpressions").items().filter_map(|item| {
        let key = item.at("key").text()?;
        let values = item.at("values").items().filter_map(View::text).collect::<Vec<_>>().join(",");
        Some(match item.at("operator").text()? {
            "Exists" => key.to_owned(),
            "DoesNotExist" => format!("!{key}"),
            operator => format!("{key} {} ({values})", operator.to_ascii_lowercase()),
        })
    });
    selector.is_known().then(|| labels.chain(expressions).collect::<Vec<_>>().join(","))
}
