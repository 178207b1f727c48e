//! Pods.

use super::Object;
use super::template::Template;
use crate::facts::Address;
use crate::facts::kinds::workloads::Pod;
use crate::parse::Sink;
use crate::parse::kubernetes::values;
use crate::parse::kubernetes::view::View;

pub fn read(object: &Object, sink: &mut Sink) {
    if object.is_manifest {
        return read_manifest(object, sink);
    }
    let (spec, status, printed) =
        (object.view.at("spec"), object.view.at("status"), object.view.at("printed"));
    if !object.is_brief {
        Template { object, spec, is_template: false }.read(sink);
    }
    object.read_conditions(sink);
    if object.name.is_empty() {
        return;
    }
    let condition = status.at("conditions").item_with("type", "Ready");
    let counted = printed.at("ready").text().and_then(values::fraction);
    let is_ready = condition.at("status").text().map(|status| status == "True");
    let (shown, shown_at) = printed
        .at("status")
        .string()
        .map_or_else(|| shown_status(object), |text| (Some(text), printed.at("status")));
    let is_pending = status.at("phase").text() == Some("Pending");
    let body = Pod {
        name: object.name.into(),
        ready: is_ready
            .or(counted.map(|(ready, all)| ready == all && all > 0))
            .or(is_pending.then_some(false)),
        ready_since: condition
            .at("lastTransitionTime")
            .text()
            .and_then(values::time)
            .filter(|_| is_ready == Some(true)),
        restarts: printed.at("restarts").parse().or_else(|| restarts(status)),
        restarted_ago: printed.at("restarted").text().and_then(values::age),
        ip: status.at("podIP").text().and_then(Address::parse),
        host_ip: status.at("hostIP").text().and_then(Address::parse),
        host_network: super::template::host_network(spec).parse_or(false),
        labels: object.metadata("labels").labels().map(Into::into),
        created: object.created(),
        phase: status.at("phase").shared(),
        scheduled: spec
            .at("nodeName")
            .string_or("")
            .map(|node| !node.is_empty())
            .or(shown.as_deref().filter(|shown| *shown == "Running").map(|_| true)),
        deleting: shown.as_deref().map(|shown| shown == "Terminating"),
        status: shown.map(Into::into),
        owner: object.owner().map(Into::into),
        workload: None,
        scheduling_events: object.view.at("printed.schedulingEvents").parse(),
    };
    let first_status = status.at("containerStatuses").items().next();
    let fields = [
        ("status", shown_at),
        ("ready", condition.at("status")),
        ("restarts", first_status.map_or(printed.at("restarts"), |first| first.at("restartCount"))),
        ("ip", status.at("podIP")),
        ("host_network", super::template::host_network(spec)),
        ("labels", object.metadata("labels")),
        ("phase", status.at("phase")),
        ("scheduled", spec.at("nodeName")),
        ("scheduling_events", printed.at("schedulingEvents")),
    ];
    object.add(sink, object.view, body, &fields);
    // An evicted pod keeps its message for good, so only the time of its end says whether it is news.
    let changes = status.at("conditions").items().map(|item| item.at("lastTransitionTime"));
    let ended =
        changes.chain([status.at("startTime")]).filter_map(|time| values::time(time.text()?)).max();
    object.scan(sink, status.at("message"), None, ended);
}

/// Every control-plane node has static pods of the same names, which the kubelet tells apart as this does.
fn read_manifest(object: &Object, sink: &mut Sink) {
    let is_static = sink.command().and_then(|command| command.file()).is_some_and(is_static_pod);
    let node = sink.scope().node.clone().filter(|_| is_static);
    let name = node
        .as_ref()
        .map_or_else(|| object.name.to_owned(), |node| format!("{}-{node}", object.name));
    let mut scope = object.scope.clone();
    scope.node = node.or(scope.node);
    let object = Object { name: &name, scope: scope.into(), ..*object };
    Template { object: &object, spec: object.view.at("spec"), is_template: true }.read(sink);
}

fn restarts(status: View) -> Option<u32> {
    let counts = status
        .at("containerStatuses")
        .items()
        .chain(status.at("initContainerStatuses").items().filter(|init| !has_succeeded(*init)));
    let total =
        counts.filter_map(|item| item.at("restartCount").parse()).reduce(u32::saturating_add);
    total.or((status.whole && status.exists()).then_some(0))
}

fn has_succeeded(container: View) -> bool {
    container.at("state.terminated.exitCode").text() == Some("0")
}

/// What kubectl's `STATUS` column would show, and where that stands.
fn shown_status<'a>(object: &Object<'a>) -> (Option<String>, View<'a>) {
    let status = object.view.at("status");
    let phase = status.at("phase");
    let deleted = object.metadata("deletionTimestamp");
    if deleted.exists() && !matches!(phase.text(), Some("Succeeded" | "Failed")) {
        return (Some("Terminating".to_owned()), deleted);
    }
    let reason_of = |container: View<'a>| {
        container.at("state.waiting.reason").or(container.at("state.terminated.reason"))
    };
    let inits = status.at("initContainerStatuses");
    let is_initialized =
        status.at("conditions").item_with("type", "Initialized").at("status").text()
            == Some("True");
    let unfinished = inits
        .items()
        .enumerate()
        .find(|(_, init)| !has_succeeded(*init) && init.at("state").exists());
    if let Some((done, init)) = unfinished.filter(|_| !is_initialized) {
        return match reason_of(init).word().filter(|reason| *reason != "PodInitializing") {
            Some(reason) => (Some(format!("Init:{reason}")), reason_of(init)),
            None => (Some(format!("Init:{done}/{}", inits.items().count())), phase),
        };
    }
    let containers = || status.at("containerStatuses").items();
    let is_running = containers().any(|container| container.at("state.running").exists());
    let reasons = containers().map(reason_of).chain([status.at("reason"), phase]);
    let shown = reasons
        .into_iter()
        .find(|reason| reason.word().is_some_and(|reason| !(is_running && reason == "Completed")));
    (shown.and_then(View::string), shown.unwrap_or(phase))
}

pub fn is_static_pod(path: &str) -> bool {
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
    let stem =
        file.strip_suffix(".yaml").or(file.strip_suffix(".yml")).or(file.strip_suffix(".manifest"));
    let is_control_plane =
        |stem| matches!(stem, "kube-apiserver" | "kube-controller-manager" | "kube-scheduler");
    stem.is_some_and(|stem| {
        folder.ends_with("kubernetes/manifests")
            || folder.ends_with("pod-manifests")
            || is_control_plane(stem)
    })
}
