//! `kubectl describe`, whole or in fragments.

mod containers;
mod custom;
mod entries;
mod fields;
mod networking;

use super::events::{self, Context};
use super::objects::Object;
use super::request::{Detail, Request};
use super::view::{Draft, View};
use crate::facts::Completeness;
use crate::facts::kinds::workloads::is_workload;
use crate::parse::document::{indentation, is_omission};
use crate::parse::{Line, Sink, Unparsable};
use entries::{Entry, entries, split_key};

/// Keys that tell a kind. The first that an object has wins.
const SIGNATURES: &[(&str, &[&str])] = &[
    ("Deployment", &["StrategyType", "NewReplicaSet"]),
    ("DaemonSet", &["Desired Number of Nodes Scheduled"]),
    ("StatefulSet", &["Update Strategy"]),
    ("CronJob", &["Schedule"]),
    ("Job", &["Completions"]),
    ("ReplicaSet", &["Pods Status"]),
    ("Deployment", &["Pod Template"]),
    ("Node", &["Roles", "Taints", "Unschedulable", "Allocatable", "System Info", "PodCIDR"]),
    (
        "Pod",
        &[
            "Containers",
            "Init Containers",
            "Node",
            "QoS Class",
            "Restart Count",
            "Last State",
            "State",
            "Container ID",
            "Environment",
        ],
    ),
    ("Endpoints", &["Subsets"]),
    ("EndpointSlice", &["AddressType"]),
    ("Service", &["Session Affinity", "TargetPort"]),
    ("Ingress", &["Rules", "Default backend"]),
    ("NetworkPolicy", &["PodSelector"]),
    ("PersistentVolume", &["Reclaim Policy"]),
    ("PersistentVolumeClaim", &["Used By", "Mounted By", "VolumeMode"]),
    ("StorageClass", &["IsDefaultClass"]),
    ("ServiceAccount", &["Mountable secrets"]),
];

/// How far into a text the keys that tell its kind are sought.
const OPENING_LINES: usize = 60;

pub fn claims(lines: &[Line]) -> usize {
    let Some((key, value)) = lines.first().and_then(|line| split_key(line.text)) else { return 0 };
    let text_at = |index: usize| lines.get(index).map_or("", |line| line.text.trim());
    let next_key = split_key(text_at(1)).map_or("", |(key, _)| key);
    let opens = match key {
        "Name" => matches!(
            next_key,
            "Namespace" | "Roles" | "Role" | "Labels" | "IsDefaultClass" | "Selector"
        ),
        "Events" => events::is_header(text_at(1)) || events::Row::parse(text_at(1)).is_some(),
        "Conditions" => text_at(1).starts_with("Type ") && text_at(1).contains(" Status"),
        "State" | "Last State" => matches!(value, "Running" | "Waiting" | "Terminated"),
        "Containers" | "Init Containers" => {
            value.is_empty()
                && matches!(split_key(text_at(2)), Some(("Container ID" | "Image" | "State", _)))
        }
        "Container ID" => next_key == "Image",
        "Taints" => next_key == "Unschedulable" || value.contains(":No"),
        "Namespace" | "Labels" | "Annotations" | "Status" | "Node" | "Selector" => {
            let opening = entries(&lines[..lines.len().min(OPENING_LINES)]);
            signed_kind(&opening[..opening.len().min(12)]).is_some()
                && extent(&lines[..lines.len().min(4)]) == 4
        }
        _ => false,
    };
    if opens { extent(lines) } else { 0 }
}

fn extent(lines: &[Line]) -> usize {
    let margin = lines.first().map_or(0, |line| indentation(line.text));
    let (mut index, mut end, mut section) = (0, 0, "");
    while let Some(line) = lines.get(index) {
        let text = line.text.trim();
        let key = split_key(text).map(|(key, _)| key);
        let follows = end == index;
        let is_listed = !text.contains(' ')
            || text
                .split(' ')
                .next()
                .is_some_and(|word| word.ends_with(':') || word.contains(['/', '=']));
        let is_row = matches!(
            section,
            "Conditions"
                | "Non-terminated Pods"
                | "Allocated resources"
                | "Data"
                | "Args"
                | "Command"
        );
        if events::Row::parse(text).is_some() {
            index += events::row_length(&lines[index..]);
            (end, section) = (index, "Events");
            continue;
        } else if text.is_empty() || is_omission(text) {
            index += 1;
            end += usize::from(follows && !text.is_empty());
            continue;
        } else if section == "Events"
            && key != Some("Name")
            && !events::is_header(text)
            && !text.starts_with("--")
        {
            break;
        } else if key.is_some() || matches!(text, "Data" | "BinaryData") {
            section = if section == "Data" && key != Some("Events") {
                section
            } else {
                key.unwrap_or("Data")
            };
        } else if !(indentation(line.text) > margin
            || section == "Data"
            || (follows
                && (is_listed
                    || is_row
                    || events::is_header(text)
                    || text.starts_with("--")
                    || text.starts_with("Resource "))))
        {
            break;
        }
        index += 1;
        end = index;
    }
    end
}

pub fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let request = Request::in_sink(sink);
    let entries = entries(lines);
    let margin = entries.iter().map(|entry| indentation(entry.line.text)).min().unwrap_or(0);
    // A ConfigMap volume has a `Name` too.
    let is_next_object = |before: &Entry, entry: &Entry| {
        entry.key == "Name"
            && indentation(entry.line.text) <= margin
            && !(before.key == "Type" && before.value.starts_with("ConfigMap"))
    };
    let mut objects = 0;
    for object in entries.chunk_by(|before, entry| !is_next_object(before, entry)) {
        let last = &object[object.len() - 1];
        let place = |line: &Line| lines.partition_point(|own| own.number < line.number);
        let own = &lines[place(&object[0].line)..=place(last.below.last().unwrap_or(&last.line))];
        objects += usize::from(read(object, own, &request, sink));
    }
    // Rows of events may have been pasted without their heading.
    let before = entries
        .first()
        .map_or(lines.len(), |first| lines.partition_point(|line| line.number < first.line.number));
    if let Some(&line) = lines.first().filter(|_| before > 0) {
        let draft = Draft::new(line);
        read_events(
            &lines[..before],
            &Object::new(
                request.only_kind().unwrap_or_default(),
                View::new(&draft.0, false),
                line,
                &request,
                sink,
            ),
            sink,
        );
    }
    if lines.iter().any(|line| is_omission(line.text)) {
        sink.limit(Completeness::Truncated);
    }
    if objects > 0 {
        request.cover(None, Detail::Summary, sink);
    } else if lines.iter().any(|line| super::is_error(line.text)) {
        sink.limit(Completeness::Failed);
    }
    Ok(())
}

fn signed_kind(entries: &[Entry]) -> Option<&'static str> {
    let has = |key: &str| entries.iter().any(|entry| entry.key == key);
    let has_line = |text: &str| {
        entries.iter().flat_map(|entry| entry.below).any(|line| line.text.contains(text))
    };
    let signed =
        SIGNATURES.iter().find(|(_, keys)| keys.iter().any(|key| has(key))).map(|(kind, _)| *kind);
    signed.or_else(|| match () {
        () if has("Data") => Some(if has("Type") { "Secret" } else { "ConfigMap" }),
        () if has_line("LastHeartbeatTime") => Some("Node"),
        () if has_line("PodScheduled") => Some("Pod"),
        () => (has_line(" Used ") && has_line(" Hard")).then_some("ResourceQuota"),
    })
}

/// Says whether the entries began an object with a name.
fn read(entries: &[Entry], lines: &[Line], request: &Request, sink: &mut Sink) -> bool {
    let is_custom = entries.iter().any(|entry| entry.key == "API Version");
    let kind = request
        .only_kind()
        .or_else(|| {
            signed_kind(entries)
                .filter(|_| request.declared.is_empty() || !request.kinds.is_empty())
        })
        .filter(|_| !is_custom)
        .unwrap_or_default();
    let line = entries[0].line;
    let mut draft = Draft::new(line);
    // What follows the template's heading describes the pods, and not the workload.
    let (own, template) = entries.split_at(
        entries.iter().position(|entry| entry.key == "Pod Template").unwrap_or(entries.len()),
    );
    // kubectl's own failure to fetch a node's lease says nothing that the node's conditions do not.
    entries.iter().filter(|entry| entry.key == "Lease").for_each(|entry| sink.skip(&[entry.line]));
    fields::rebuild(kind, own, &mut draft);
    fields::rebuild_conditions(entries, &mut draft);
    match kind {
        "Pod" => containers::rebuild(own, "", &mut draft),
        _ if is_workload(kind) => containers::rebuild(template, "spec.template.", &mut draft),
        _ => networking::rebuild(kind, own, &mut draft),
    }
    let object = Object::new(kind, View::new(&draft.0, false), line, request, sink);
    if !kind.is_empty() {
        object.record(sink);
        object.read(sink);
        object.read_declared(None, sink);
    } else {
        if is_custom {
            custom::read_conditions(entries, request, sink);
        }
        custom::read_declared(lines, request, sink);
    }
    for entry in entries {
        match entry.key {
            "Events" => read_events(entry.below, &object, sink),
            "Annotations" | "Command" | "Args" | "Environment" | "Data" | "Message"
                if !kind.is_empty() =>
            {
                let blank = entry
                    .below
                    .iter()
                    .position(|line| line.text.trim().is_empty())
                    .filter(|_| entry.key != "Data");
                sink.skip(&entry.below[..blank.unwrap_or(entry.below.len())]);
            }
            _ => {}
        }
    }
    entries[0].key == "Name"
}

fn read_events(lines: &[Line], object: &Object, sink: &mut Sink) {
    let context = Context {
        object: Some((object.kind, object.name)).filter(|(kind, _)| !kind.is_empty()),
        scope: object.scope.clone(),
    };
    let mut index = 0;
    while index < lines.len() {
        index += events::read_row(&lines[index..], &context, sink).max(1);
    }
}
