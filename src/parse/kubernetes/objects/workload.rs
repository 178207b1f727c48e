//! The objects that make pods.

use super::Object;
use super::template::Template;
use crate::facts::kinds::workloads::Workload;
use crate::parse::Sink;

pub fn read(object: &Object, sink: &mut Sink) {
    let status = object.view.at("status");
    let spec = object.view.at("spec.jobTemplate.spec").or(object.view.at("spec"));
    let (desired, ready) = match object.kind {
        "DaemonSet" => (status.at("desiredNumberScheduled"), status.at("numberReady")),
        "Job" => (spec.at("completions"), status.at("succeeded")),
        _ => (spec.at("replicas"), status.at("readyReplicas")),
    };
    let (desired, ready) =
        (object.view.at("printed.desired").or(desired), object.view.at("printed.ready").or(ready));
    let has_replicas = !matches!(object.kind, "DaemonSet" | "CronJob");
    let selector = spec.at("selector.matchLabels");
    let selector = if object.kind == "ReplicationController" {
        selector.or(spec.at("selector"))
    } else {
        selector
    };
    let labels = spec.at("template.metadata.labels").or(spec.at("template.labels"));
    let body = Workload {
        name: object.name.into(),
        kind: object.kind.into(),
        workload: None,
        desired: if has_replicas { desired.parse_or(1) } else { desired.parse() },
        ready: if object.is_manifest { None } else { ready.parse_or(0) },
        selector: selector.labels(),
        template_labels: labels.labels(),
        owner: object.owner().map(Into::into),
        created: object.created(),
    };
    // A ReplicaSet without replicas is an old revision, whose template no longer counts.
    if object.kind != "ReplicaSet" || body.desired != Some(0) {
        let spec = object.view.at("spec.template.spec").or(spec.at("template.spec"));
        Template { object, spec, is_template: true }.read(sink);
    }
    if !object.name.is_empty() {
        let fields = [
            ("desired", desired),
            ("ready", ready),
            ("selector", selector),
            ("template_labels", labels),
        ];
        object.add(sink, object.view, body, &fields);
    }
    object.read_conditions(sink);
}
