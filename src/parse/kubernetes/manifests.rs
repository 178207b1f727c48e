//! Objects in JSON and YAML.

use std::collections::BTreeSet;

use super::brevity::Brevity;
use super::objects::{Object, metadata, policy};
use super::request::{self, Detail, Request, kind_named};
use super::view::{Draft, View};
use crate::facts::Completeness;
use crate::facts::kinds::workloads::is_workload;
use crate::parse::declared::is_built_in;
use crate::parse::document::{self, Content, Node, Piece, Place};
use crate::parse::{Line, Sink, Unparsable, addons};

pub const NAME: &str = crate::facts::declared::OBJECTS;
/// How far into a text its telltale keys are sought.
const OPENING_LINES: usize = 40;
const OPENING_BYTES: usize = 300;

/// A key that gives away a fragment of an object, the kind, and where the fragment belongs in it.
const FRAGMENTS: &[(&str, &str, &str)] = &[
    ("containers", "Pod", "spec"),
    ("hostNetwork", "Pod", "spec"),
    ("dnsPolicy", "Pod", "spec"),
    ("containerStatuses", "Pod", "status"),
    ("qosClass", "Pod", "status"),
    ("template", "Deployment", "spec"),
    ("nodeInfo", "Node", "status"),
    ("podCIDR", "Node", "spec"),
    ("clusterIP", "Service", "spec"),
    ("policyTypes", "NetworkPolicy", "spec"),
    ("Corefile", "ConfigMap", "data"),
    ("net-conf.json", "ConfigMap", "data"),
    ("cni-conf.json", "ConfigMap", "data"),
    ("cni_network_config", "ConfigMap", "data"),
    ("config.conf", "ConfigMap", "data"),
    ("ClusterConfiguration", "ConfigMap", "data"),
];
/// The one place where a fragment is an item of a list.
const CONTAINERS: &str = "spec.containers";

pub fn claims(lines: &[Line]) -> usize {
    let Some(first) = lines.first().map(|line| line.text.trim_start()) else { return 0 };
    let opening = || {
        lines
            .iter()
            .take(OPENING_LINES)
            .map(|line| &line.text[..line.text.floor_char_boundary(OPENING_BYTES)])
    };
    let has = |text: &str| opening().any(|line| line.contains(text));
    let is_object = if first.starts_with(['{', '[']) {
        let is_answer =
            has("audit.k8s.io") || has("\"kind\": \"Status\"") || has("\"kind\":\"Status\"");
        let is_marked = || {
            ["\"apiVersion\"", "\"selfLink\"", "\"resourceVersion\""].iter().any(|key| has(key))
                || (has("\"kind\"") && has("\"metadata\""))
        };
        is_marked() && !is_answer
    } else {
        let first = if first.trim_end() == "---" {
            lines.get(1).map_or("", |line| line.text.trim_start())
        } else {
            first
        };
        let has_key = |key: &str| {
            opening().any(|line| {
                line.trim_start().strip_prefix(key).is_some_and(|rest| rest.starts_with(':'))
            })
        };
        match first.trim_start_matches("- ").split_once(':').map(|(key, _)| key) {
            Some("ports") if has("containerPort:") => true,
            Some("apiVersion") => {
                has_key("kind") || has_key("metadata") || has_key("data") || has_key("items")
            }
            Some("kind") => has_key("apiVersion") || has_key("metadata"),
            Some("metadata" | "spec" | "status" | "data" | "items") => {
                has_key("resourceVersion")
                    || has("type: InternalIP")
                    || FRAGMENTS.iter().any(|(key, ..)| has_key(key))
            }
            Some("ingress" | "egress" | "ports" | "to" | "from" | "podSelector") => {
                policy::PEER_KEYS.iter().any(|key| has(key))
            }
            Some("containers") => has_key("image") || has("- image:"),
            Some(key) => key != "template" && FRAGMENTS.iter().any(|(own, ..)| *own == key),
            None => false,
        }
    };
    if is_object { document::extent(lines) } else { 0 }
}

/// What the items of a list have shown so far.
#[derive(Default)]
pub struct Listed {
    pub namespaces: BTreeSet<String>,
    pub count: usize,
    pub has_brief: bool,
    /// The text ends before the list does, and so vouches for nothing yet.
    pub goes_on: bool,
}

pub fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    parse_after(&mut Listed::default(), lines, sink)
}

pub fn parse_after(listed: &mut Listed, lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let request = Request::in_sink(sink);
    let lines = without_surroundings(lines, sink);
    let Listed { namespaces, count, has_brief, goes_on } = listed;
    let mut brevity = Brevity::new(sink.objects_before());
    let marked: Vec<Line>;
    let lines = match lines.last() {
        Some(&last) if !*goes_on && lacks_its_end(lines) => {
            marked = [lines, &[Line { text: "...", ..last }]].concat();
            &marked
        }
        _ => lines,
    };
    document::stream(lines, |Piece { node, place, intact }| {
        let view = View::new(&node, false);
        let is_list = view.at("items").exists()
            || view.at("kind").text().is_some_and(|kind| kind.ends_with("List"))
            || matches!(node.content, Content::List(_));
        match place {
            Place::Document if is_list => {
                let kind = view.at("kind").text().and_then(listed_kind);
                let kind = kind.or_else(|| linked_kind(view, 0));
                let group = view
                    .at("apiVersion")
                    .text()
                    .and_then(|own| own.split_once('/'))
                    .map_or("", |(own, _)| own);
                let resource = kind.map(|kind| format!("{kind}.{group}"));
                let is_paged = view.at("metadata.continue").word().is_some();
                if !intact || is_paged {
                    sink.limit(Completeness::Truncated);
                }
                if *goes_on {
                    return;
                }
                let namespaces = std::mem::take(namespaces);
                *count = 0;
                cover(
                    resource.as_deref(),
                    &namespaces,
                    if std::mem::take(has_brief) { Detail::Summary } else { Detail::Full },
                    &request,
                    sink,
                );
            }
            place => {
                let listed =
                    if let Place::Item(Some(kind)) = &place { listed_kind(kind) } else { None };
                if let Some(namespace) =
                    metadata(view, "namespace").word().filter(|_| matches!(place, Place::Item(_)))
                    && !namespaces.contains(namespace)
                {
                    namespaces.insert(namespace.to_owned());
                }
                *count += 1;
                let is_brief = brevity.applies_to(view, *count);
                *has_brief |= is_brief;
                read(node, listed, intact, is_brief, &request, sink);
            }
        }
    })
}

/// A list in YAML is valid wherever it is cut, but its kind comes after its items.
fn lacks_its_end(lines: &[Line]) -> bool {
    let opens = |key| lines.iter().take(3).any(|line| line.text.starts_with(key));
    opens("apiVersion:")
        && opens("items:")
        && !lines.iter().any(|line| line.text.starts_with("kind:"))
}

/// Leaves out kubectl's warnings before the document and prose after it, where signals are still sought.
fn without_surroundings<'l, 'a>(lines: &'l [Line<'a>], sink: &mut Sink) -> &'l [Line<'a>] {
    let start = lines.iter().take_while(|line| super::is_chatter(line.text)).count();
    let (chatter, lines) = lines.split_at(start);
    if chatter.iter().any(|line| super::is_error(line.text)) {
        sink.limit(if lines.is_empty() { Completeness::Failed } else { Completeness::Filtered });
    }
    if sink.scope().order.is_none() && !lines.is_empty() {
        sink.scan_nothing_else();
        return lines;
    }
    let extent = document::extent(lines);
    let goes_on = lines[extent..]
        .iter()
        .any(|line| line.text.starts_with("  ") || line.text.starts_with("kind:"));
    let lines = if goes_on { lines } else { &lines[..extent] };
    // Lines that `grep` picked out make no object, so only signals can read them.
    if sink.completeness() != Completeness::Filtered || claims(lines) > 0 {
        sink.skip(lines);
    }
    lines
}

fn cover(
    resource: Option<&str>,
    namespaces: &BTreeSet<String>,
    detail: Detail,
    request: &Request,
    sink: &mut Sink,
) {
    let only = namespaces.first().map(String::as_str).filter(|_| namespaces.len() == 1);
    if !request.kinds.is_empty() || !request.declared.is_empty() {
        return request.cover(only, detail, sink);
    }
    // A typed list is the API server's own answer, for one namespace or for all.
    let Some(resource) = resource else { return };
    let namespace = only.or(sink.scope().namespace.as_deref());
    let is_placed = namespace.is_some() || namespaces.len() > 1;
    let namespace = namespace.filter(|_| namespaces.len() < 2);
    if let Some(kind) =
        kind_named(resource).filter(|kind| is_placed || !request::is_namespaced(kind))
    {
        request::cover(kind, namespace, detail, sink);
    }
    let declared = Request::declarations_named(resource, false, sink).filter(|(own, kind)| {
        is_placed || own.spec.from.namespaced == Some(false) || !request::is_namespaced(kind)
    });
    request::cover_declared(&declared.collect::<Vec<_>>(), namespace, detail, sink);
}

fn read(
    node: Node,
    listed: Option<&str>,
    intact: bool,
    is_brief: bool,
    request: &Request,
    sink: &mut Sink,
) {
    let view = View::new(&node, false);
    let stated = view.at("kind").word();
    let is_whole =
        intact && view.at("metadata").text().is_none() && metadata(view, "name").exists();
    let fragment = fragment(view).filter(|_| stated.is_none());
    let Some(kind) = stated
        .or(listed)
        .or_else(|| linked_kind(view, 1))
        .or(request.only_declared_kind())
        .or(fragment.map(|(kind, _)| kind))
    else {
        return;
    };
    let kind = kind.to_owned();
    let node = match fragment {
        Some((_, Some(path))) => {
            let mut draft = Draft::new(node.line);
            let line = node.line;
            let content = if path == CONTAINERS { Content::List(vec![node]) } else { node.content };
            draft.put(path, line, content);
            draft.0
        }
        _ => node,
    };
    let view = View::new(&node, is_whole);
    // Generated manifests have `status: {loadBalancer: {}}`.
    let has_status = view
        .at("status")
        .entries()
        .any(|(key, value)| key != "loadBalancer" || value.at("ingress").exists());
    let is_live = ["uid", "resourceVersion"].iter().any(|key| metadata(view, key).exists())
        || has_status
        || request.verb == "get";
    // Whoever pastes a live object often stops before its status.
    let is_cut = is_live
        && view.at("spec").exists()
        && !view.at("status").exists()
        && (matches!(&*kind, "Pod" | "Node" | "Service") || is_workload(&kind));
    let view = View::new(&node, is_whole && !is_cut);
    let object = Object {
        is_manifest: !is_live,
        is_brief,
        ..Object::new(&kind, view, node.line, request, sink)
    };
    let group = view
        .at("apiVersion")
        .text()
        .and_then(|version| version.split_once('/'))
        .map_or("", |(group, _)| group);
    if is_built_in(group) || kind_named(&kind).is_none() {
        object.record(sink);
    }
    if sink.products().each(|own| &own.reporting_groups).any(|(_, own)| own == group) {
        object.scan_true_conditions(sink);
    }
    if !(is_built_in(group) && object.read(sink)) {
        addons::object(&kind, &node, sink);
        object.read_conditions(sink);
    }
    object.read_declared(None, sink);
}

/// The kind that an object without one must be, and the path at which it belongs if it is only a part.
fn fragment(view: View) -> Option<(&'static str, Option<&'static str>)> {
    if view.at("status.addresses").item_with("type", "InternalIP").exists() {
        return Some(("Node", None));
    }
    if let Some(place) = policy::place_of_fragment(view) {
        return Some(("NetworkPolicy", Some(place)));
    }
    if view.at("ports").items().any(|port| port.at("containerPort").exists()) {
        return Some(("Pod", Some(CONTAINERS)));
    }
    FRAGMENTS.iter().find_map(|&(key, kind, path)| {
        let has_key = |parent: View| parent.entries().any(|(own, _)| own == key);
        if has_key(view.at(path)) {
            Some((kind, None))
        } else {
            has_key(view).then_some((kind, Some(path).filter(|path| !view.at(path).exists())))
        }
    })
}

fn listed_kind(list: &str) -> Option<&str> {
    list.strip_suffix("List").filter(|kind| !kind.is_empty())
}

/// From the part of `selfLink` that stands so many places from its end.
fn linked_kind(view: View, from_end: usize) -> Option<&'static str> {
    kind_named(metadata(view, "selfLink").text()?.rsplit('/').nth(from_end)?)
}
