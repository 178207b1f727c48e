//! Claims, volumes and storage classes.

use super::Object;
use crate::facts::kinds::resources::{Claim, StorageClass, Volume};
use crate::parse::Sink;
use crate::parse::kubernetes::values;
use crate::parse::kubernetes::view::View;

pub fn read_claim(object: &Object, sink: &mut Sink) {
    let (spec, phase) = (object.view.at("spec"), object.view.at("status.phase"));
    let body = Claim {
        name: object.name.to_owned(),
        phase: phase.string(),
        storage_class: spec.at("storageClassName").string_or(""),
        volume: spec.at("volumeName").string_or(""),
        requested: spec.at("resources.requests.storage").text().and_then(values::quantity),
        access_modes: access_modes(spec),
        selector: spec.at("selector.matchLabels").labels(),
    };
    let fields = [
        ("phase", phase),
        ("storage_class", spec.at("storageClassName")),
        ("requested", spec.at("resources.requests.storage")),
    ];
    object.add(sink, object.view, body, &fields);
}

pub fn read_volume(object: &Object, sink: &mut Sink) {
    let (spec, phase) = (object.view.at("spec"), object.view.at("status.phase"));
    let body = Volume {
        name: object.name.to_owned(),
        phase: phase.string(),
        storage_class: spec.at("storageClassName").string_or(""),
        capacity: spec.at("capacity.storage").text().and_then(values::quantity),
        access_modes: access_modes(spec),
        claim: spec.at("claimRef.name").string_or(""),
        labels: object.metadata("labels").labels(),
    };
    let fields = [
        ("phase", phase),
        ("storage_class", spec.at("storageClassName")),
        ("capacity", spec.at("capacity.storage")),
    ];
    object.add(sink, object.view, body, &fields);
}

pub fn read_class(object: &Object, sink: &mut Sink) {
    let annotated = object.annotations().map(|all| {
        all.iter().any(|(key, value)| key.ends_with("/is-default-class") && value == "true")
    });
    let body = StorageClass {
        name: object.name.to_owned(),
        provisioner: object.view.at("provisioner").string(),
        binding_mode: object.view.at("volumeBindingMode").string_or("Immediate"),
        is_default: object.view.at("printed.default").parse().or(annotated),
    };
    object.add(sink, object.view, body, &[]);
}

/// Tables and descriptions leave them blank until a claim is bound.
fn access_modes(spec: View) -> Option<Vec<String>> {
    let abbreviated = |mode: View| {
        Some(mode.text()?.replace("Many", "X").chars().filter(char::is_ascii_uppercase).collect())
    };
    spec.at("accessModes").list(abbreviated).filter(|modes| !modes.is_empty())
}
