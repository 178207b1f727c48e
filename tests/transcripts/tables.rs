//! What `kubectl get` prints.

use super::{App, Cluster, Node, Pod};

/// Aligns rows whose cells are separated by `|`.
pub fn table(header: &str, rows: impl IntoIterator<Item = String>) -> String {
    let rows: Vec<String> = [header.to_owned()].into_iter().chain(rows).collect();
    let width =
        |column| rows.iter().filter_map(|row| row.split('|').nth(column)).map(str::len).max();
    let aligned = |row: &String| {
        let cells = row.split('|').enumerate();
        let line: String =
            cells.map(|(column, cell)| format!("{cell:0$}   ", width(column).unwrap())).collect();
        format!("{}\n", line.trim_end())
    };
    rows.iter().map(aligned).collect()
}

fn pod_row(app: &App, pod: &Pod) -> String {
    let restarts = match pod.restarts {
        0 => "0".to_owned(),
        1 => "1 (2m ago)".to_owned(),
        many => format!("{many} (20s ago)"),
    };
    format!("{}|{}/1|{}|{restarts}|3m", app.pod_name(), u8::from(pod.ready), pod.status)
}

fn node_row(node: &Node) -> String {
    let ready = if node.ready[0] == "True" { "Ready" } else { "NotReady" };
    let cordon = if node.cordoned { ",SchedulingDisabled" } else { "" };
    let role = if node.is_control_plane() { "control-plane" } else { "<none>" };
    format!("{}|{ready}{cordon}|{role}|90d|v1.30.1", node.name)
}

pub fn all(cluster: &Cluster) -> Vec<(String, String)> {
    let wide_pods = cluster.pods().map(|(app, pod)| {
        let ip = pod.node.map_or("<none>".into(), |_| app.pod_ip());
        format!("{}|{ip}|{}|<none>|<none>", pod_row(app, pod), pod.node.unwrap_or("<none>"))
    });
    let labelled_pods = cluster.pods().map(|(app, pod)| {
        format!("{}|app={},pod-template-hash=6d5f8c7b9", pod_row(app, pod), app.name)
    });
    let services = cluster.services().map(|(app, service)| {
        let (ip, port) = (app.service_ip(), format!("{}/{}", app.port, service.protocol));
        format!("{}|ClusterIP|{ip}|<none>|{port}|3m|{}", app.name, service.selector)
    });
    let endpoints = cluster
        .services()
        .map(|(app, service)| format!("{}|{}|3m", app.name, app.endpoints(service)));
    let deployments = cluster.apps.iter().map(|app| {
        let (name, ready, made) = (app.name, u8::from(app.is_ready()), u8::from(app.pod.is_some()));
        format!("{name}|{ready}/1|{made}|{ready}|3m|app|registry.example/{name}:4|app={name}")
    });
    let wide_nodes = cluster.nodes.iter().enumerate().map(|(number, node)| {
        let system = "Debian GNU/Linux 12|6.1.0-18-amd64|containerd://1.7.13";
        format!("{}|192.168.7.1{number}|<none>|{system}", node_row(node))
    });
    let labelled_nodes = cluster.nodes.iter().map(|node| {
        format!("{}|kubernetes.io/hostname={},kubernetes.io/os=linux", node_row(node), node.name)
    });
    let quotas = cluster.quota.map(|[what, used, hard]| format!("team|3m|{what}: {used}/{hard}|"));

    let (pod, node) = ("NAME|READY|STATUS|RESTARTS|AGE", "NAME|STATUS|ROLES|AGE|VERSION");
    let placement = "IP|NODE|NOMINATED NODE|READINESS GATES";
    let system = "INTERNAL-IP|EXTERNAL-IP|OS-IMAGE|KERNEL-VERSION|CONTAINER-RUNTIME";
    let service = "NAME|TYPE|CLUSTER-IP|EXTERNAL-IP|PORT(S)|AGE|SELECTOR";
    let deployment = "NAME|READY|UP-TO-DATE|AVAILABLE|AGE|CONTAINERS|IMAGES|SELECTOR";
    [
        ("pods -o wide", table(&format!("{pod}|{placement}"), wide_pods)),
        ("pods --show-labels", table(&format!("{pod}|LABELS"), labelled_pods)),
        ("services -o wide", table(service, services)),
        ("endpoints", table("NAME|ENDPOINTS|AGE", endpoints)),
        ("deployments -o wide", table(deployment, deployments)),
        ("nodes -o wide", table(&format!("{node}|{system}"), wide_nodes)),
        ("nodes --show-labels", table(&format!("{node}|LABELS"), labelled_nodes)),
        ("resourcequota", table("NAME|AGE|REQUEST|LIMIT", quotas)),
    ]
    .map(|(what, output)| (format!("get {what}"), output))
    .into()
}
