//! The containers and volumes in the description of a pod or of a workload's template.

use super::entries::Entry;
use super::fields::set_pairs;
use crate::parse::Line;
use crate::parse::kubernetes::values::{listed, pairs};
use crate::parse::kubernetes::view::Draft;

/// Any of these shows that a fragment describes a container.
const CONTAINER_KEYS: &[&str] = &["Image", "State", "Last State", "Environment", "Restart Count"];

/// `prefix` is the path of the pod in the object.
pub fn rebuild<'a>(entries: &[Entry<'_, 'a>], prefix: &str, draft: &mut Draft<'a>) {
    let path = |rest: &str| format!("{prefix}{rest}");
    let is_section = |entry: &Entry| {
        matches!(
            entry.key,
            "Init Containers"
                | "Containers"
                | "Ephemeral Containers"
                | "Conditions"
                | "Volumes"
                | "Events"
        )
    };
    for section in entries.chunk_by(|_, next| !is_section(next)) {
        let line = section[0].line;
        let parts = section.chunk_by(|_, next| !next.is_heading);
        let (specs, statuses) = match section[0].key {
            "Volumes" => {
                draft.set_list(
                    &path("spec.volumes"),
                    line,
                    parts.filter(|part| part[0].is_heading).map(volume),
                );
                continue;
            }
            "Init Containers" => ("spec.initContainers", "status.initContainerStatuses"),
            "Ephemeral Containers" | "Conditions" | "Events" => continue,
            _ => ("spec.containers", "status.containerStatuses"),
        };
        let parts: Vec<_> = parts
            .filter(|part| part.iter().any(|entry| CONTAINER_KEYS.contains(&entry.key)))
            .collect();
        if !parts.is_empty() {
            draft.set_list(&path(specs), line, parts.iter().map(|part| container(part)));
            draft.set_list(&path(statuses), line, parts.iter().map(|part| status(part)));
        }
    }
    for entry in entries {
        let line = entry.line;
        match entry.key {
            "Labels" if !prefix.is_empty() => set_pairs(draft, &path("metadata.labels"), entry),
            "Service Account" => draft.set(&path("spec.serviceAccountName"), line, entry.value),
            "Node-Selectors" => draft.set_map(
                &path("spec.nodeSelector"),
                line,
                entry.values().flat_map(|(_, text)| pairs(text)),
            ),
            "Tolerations" => {
                let keys = entry.values().map(|(_, text)| {
                    if text.starts_with("op=") {
                        ""
                    } else {
                        text.split([':', '=', ' ']).next().unwrap_or("")
                    }
                });
                draft.set_list(
                    &path("spec.tolerations"),
                    line,
                    keys.map(|key| Draft::of(line, &[("key", key)])),
                );
            }
            _ => {}
        }
    }
}

fn named<'a>(entries: &[Entry<'_, 'a>]) -> Draft<'a> {
    let first = entries
        .iter()
        .find(|entry| entry.is_heading || CONTAINER_KEYS.contains(&entry.key))
        .unwrap_or(&entries[0]);
    Draft::of(first.line, &[("name", if first.is_heading { first.key } else { "" })])
}

fn container<'a>(entries: &[Entry<'_, 'a>]) -> Draft<'a> {
    let mut draft = named(entries);
    let find = |keys: &[&str]| entries.iter().find(|entry| keys.contains(&entry.key));
    // kubectl prints these only if they are set, between the image and the mounts.
    if let (Some(image), Some(_), false) =
        (find(&["Image"]), find(&["Mounts"]), entries.iter().any(Entry::has_omission))
    {
        draft.set_list("command", image.line, []);
        for path in ["resources.requests", "resources.limits"] {
            draft.set_map(path, image.line, []);
        }
    }
    for entry in entries {
        let line = entry.line;
        let words = || entry.values().map(|(line, text)| Draft::text(line, text));
        match entry.key {
            "Image" => draft.set("image", line, entry.value),
            "Command" => draft.set_list("command", line, words()),
            "Args" => draft.set_list("args", line, words()),
            "Port" | "Ports" => {
                draft.set_list("ports", line, ports(entry, find(&["Host Port", "Host Ports"])))
            }
            "Requests" => set_pairs(&mut draft, "resources.requests", entry),
            "Limits" => set_pairs(&mut draft, "resources.limits", entry),
            "Liveness" | "Readiness" | "Startup" => {
                draft.put(&format!("{}Probe", entry.key), line, probe(line, entry.value).0.content)
            }
            "Environment" => draft.set_list(
                "env",
                line,
                entry.pairs().map(|(line, name, value)| variable(line, name, value)),
            ),
            "Environment Variables from" => draft.set_list(
                "envFrom",
                line,
                entry.values().filter_map(|(line, text)| source(line, text)),
            ),
            "Mounts" => draft.set_list(
                "volumeMounts",
                line,
                entry.values().filter_map(|(line, text)| mount(line, text)),
            ),
            _ => {}
        }
    }
    draft
}

fn status<'a>(entries: &[Entry<'_, 'a>]) -> Draft<'a> {
    let mut draft = named(entries);
    let mut state = None;
    for entry in entries {
        let (line, value) = (entry.line, entry.value);
        let key = match entry.key {
            "State" | "Last State" => {
                let path = format!("{}.{}", entry.key.replace(' ', ""), value.to_ascii_lowercase());
                draft.set_map(&path, line, []);
                state = Some(path);
                continue;
            }
            "Ready" => {
                draft.set("ready", line, &value.to_ascii_lowercase());
                continue;
            }
            "Restart Count" => {
                draft.set("restartCount", line, value);
                continue;
            }
            "Reason" => "reason",
            "Message" => "message",
            "Exit Code" => "exitCode",
            "Started" => "startedAt",
            "Finished" => "finishedAt",
            _ => continue,
        };
        if let Some(state) = &state {
            let lines = if key == "message" { usize::MAX } else { 1 };
            let text =
                entry.values().take(lines).map(|(_, text)| text).collect::<Vec<_>>().join("\n");
            draft.set(&format!("{state}.{key}"), line, &text);
        }
    }
    draft
}

/// `53/UDP, 8080/TCP (metrics)`.
fn ports<'a>(entry: &Entry<'_, 'a>, on_host: Option<&Entry>) -> Vec<Draft<'a>> {
    let mut on_host =
        listed(on_host.map_or("", |entry| entry.value)).filter_map(|port| port.split('/').next());
    let ports = listed(entry.value).filter_map(|text| {
        let (port, name) = text
            .split_once(" (")
            .map_or((text, None), |(port, name)| (port, Some(name.trim_end_matches(')'))));
        let (number, protocol) = port.split_once('/')?;
        let mut draft = Draft::of(entry.line, &[("containerPort", number), ("protocol", protocol)]);
        for (path, text) in [("name", name), ("hostPort", on_host.next())] {
            if let Some(text) = text {
                draft.set(path, entry.line, text);
            }
        }
        Some(draft)
    });
    ports.collect()
}

/// `http-get http://:8080/ready delay=0s timeout=1s period=10s #success=1 #failure=3`.
fn probe<'a>(line: Line<'a>, text: &str) -> Draft<'a> {
    let mut words = text.split_whitespace();
    let (handler, target) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let port_of = |host: &str| host.rsplit(':').next().unwrap_or_default().to_owned();
    let mut draft = match (handler, target.split_once("://")) {
        ("http-get", Some((scheme, rest))) => {
            let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            Draft::of(
                line,
                &[
                    ("httpGet.scheme", scheme),
                    ("httpGet.port", &port_of(host)),
                    ("httpGet.path", path),
                ],
            )
        }
        ("tcp-socket", _) => Draft::of(line, &[("tcpSocket.port", &port_of(target))]),
        ("grpc", _) => Draft::of(line, &[("grpc.port", &port_of(target))]),
        _ => Draft::of(line, &[("exec.command", target)]),
    };
    for (key, value) in words.filter_map(|word| word.split_once('=')) {
        let path = match key {
            "delay" => "initialDelaySeconds",
            "timeout" => "timeoutSeconds",
            "period" => "periodSeconds",
            "#failure" => "failureThreshold",
            _ => continue,
        };
        draft.set(path, line, value.trim_end_matches('s'));
    }
    draft
}

/// A value, `<set to the key 'k' in secret 's'>  Optional: false`, or one that ends in `(v1:spec.nodeName)`.
fn variable<'a>(line: Line<'a>, name: &str, value: &str) -> Draft<'a> {
    match value.split('\'').collect::<Vec<_>>()[..] {
        ["<set to the key ", key, kind, object, rest] => {
            let mut draft = Draft::of(line, &[("name", name)]);
            let reference = Draft::of(
                line,
                &[
                    ("name", object),
                    ("key", key),
                    ("optional", rest.rsplit(' ').next().unwrap_or_default()),
                ],
            );
            let path = if kind.contains("secret") {
                "valueFrom.secretKeyRef"
            } else {
                "valueFrom.configMapKeyRef"
            };
            draft.put(path, line, reference.0.content);
            draft
        }
        _ if ["(v1:", "(limits.", "(requests."].iter().any(|mark| value.contains(mark)) => {
            Draft::of(line, &[("name", name)])
        }
        _ => Draft::of(line, &[("name", name), ("value", value)]),
    }
}

/// `settings  ConfigMap  Optional: false`.
fn source<'a>(line: Line<'a>, text: &str) -> Option<Draft<'a>> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let [name, kind @ ("Secret" | "ConfigMap"), .., optional] = words[..] else { return None };
    Some(Draft::of(
        line,
        &[(&format!("{kind}Ref.name"), name), (&format!("{kind}Ref.optional"), optional)],
    ))
}

/// `/data from store (rw)`.
fn mount<'a>(line: Line<'a>, text: &str) -> Option<Draft<'a>> {
    let (path, rest) = text.split_once(" from ")?;
    let (name, options) = rest.split_once(" (")?;
    Some(Draft::of(
        line,
        &[
            ("mountPath", path),
            ("name", name),
            ("readOnly", &options.starts_with("ro").to_string()),
        ],
    ))
}

fn volume<'a>(entries: &[Entry<'_, 'a>]) -> Draft<'a> {
    let mut draft = named(entries);
    let Some(kind) = entries.get(1).and_then(|entry| entry.value.split(' ').next()) else {
        return draft;
    };
    draft.set_map(kind, entries[1].line, []);
    for entry in entries[2..].iter().filter(|entry| {
        matches!(entry.key, "Path" | "ClaimName" | "Name" | "SecretName" | "Optional")
    }) {
        draft.set(&format!("{kind}.{}", entry.key), entry.line, entry.value);
    }
    draft
}
