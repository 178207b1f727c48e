//! What `kubectl describe` prints.

use super::tables::table;
use super::{App, Cluster, NAMESPACE, Node, Pod, Service};

pub fn all(cluster: &Cluster) -> Vec<(String, String)> {
    let pods = cluster.pods().map(|(app, own)| ("pod", app.pod_name(), pod(app, own)));
    let services =
        cluster.services().map(|(app, own)| ("service", app.name.into(), service(app, own)));
    let deployments =
        cluster.apps.iter().map(|app| ("deployment", app.name.into(), deployment(app)));
    let sets = cluster.apps.iter().map(|app| ("replicaset", app.replica_set(), replica_set(app)));
    let claims =
        cluster.claim.map(|(phase, event)| ("pvc", "cache-data".into(), claim(phase, event)));
    let nodes = cluster.nodes.iter().map(|own| ("node", own.name.into(), node(own)));
    let all = pods.chain(services).chain(deployments).chain(sets).chain(claims).chain(nodes);
    all.map(|(kind, name, body)| {
        let namespace =
            if kind == "node" { String::new() } else { format!("Namespace:  {NAMESPACE}\n") };
        (format!("describe {kind} {name}"), format!("Name:       {name}\n{namespace}{body}"))
    })
    .collect()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

fn section(title: &str, header: &str, rows: impl IntoIterator<Item = String>) -> String {
    let rule: String = header.chars().map(|c| if c == '|' { c } else { '-' }).collect();
    let rows: Vec<String> =
        [rule].into_iter().chain(rows.into_iter().filter(|row| !row.is_empty())).collect();
    match rows.len() {
        1 => format!("{title}:  <none>\n"),
        _ => format!("{title}:\n{}", indented(&table(header, rows))),
    }
}

fn events(rows: impl IntoIterator<Item = String>) -> String {
    section("Events", "Type|Reason|Age|From|Message", rows)
}

fn container(app: &App, state: &str) -> String {
    let App { name, port, memory_limit, liveness, readiness, .. } = app;
    let env: String =
        app.env.iter().map(|(key, value)| format!("      {key}:  {value}\n")).collect();
    let mount = if *name == "cache" { "\n      /data from data (rw)" } else { "  <none>" };
    let volume = if *name == "cache" {
        "
  data:
    Type:       PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)
    ClaimName:  cache-data
    ReadOnly:   false"
    } else {
        "  <none>"
    };
    format!(
        "Containers:
  app:
    Image:      registry.example/{name}:4
    Port:       {port}/TCP
    Host Port:  0/TCP
{state}    Limits:
      cpu:     300m
      memory:  {memory_limit}
    Requests:
      cpu:      100m
    Liveness:   {liveness}
    Readiness:  {readiness}
    Environment:
{env}    Mounts:{mount}
Volumes:{volume}
Node-Selectors:  {}
",
        app.node_selector
    )
}

fn container_state(pod: &Pod) -> String {
    let state = match pod.status {
        "Pending" => return String::new(),
        "Running" if pod.restarts > 1 => {
            "Running\n      Started:  Tue, 07 May 2024 09:14:40 +0000".into()
        }
        "Running" => "Running\n      Started:  Tue, 07 May 2024 09:12:05 +0000".into(),
        waiting => format!("Waiting\n      Reason:   {waiting}"),
    };
    let last = pod.last_exit.map_or_else(String::new, |(reason, code)| {
        format!(
            "    Last State:  Terminated\n      Reason:     {reason}\n      Exit Code:  {code}\n"
        )
    });
    let ready = if pod.ready { "True" } else { "False" };
    format!(
        "    State:  {state}\n{last}    Ready:  {ready}\n    Restart Count:  {}\n",
        pod.restarts
    )
}

fn pod(app: &App, pod: &Pod) -> String {
    let has_run = pod.status == "Running" || pod.restarts > 0;
    let conditions = match (pod.node, pod.ready) {
        (None, _) if pod.events.is_empty() => "",
        (None, _) => "Conditions:\n  Type           Status\n  PodScheduled   False\n",
        (_, true) => {
            "Conditions:\n  Type           Status\n  Ready          True\n  PodScheduled   True\n"
        }
        (_, false) => {
            "Conditions:\n  Type           Status\n  Ready          False\n  PodScheduled   True\n"
        }
    };
    format!(
        "Priority:         0
Service Account:  {name}
Node:             {}
Labels:           app={name}
                  pod-template-hash=6d5f8c7b9
Annotations:      <none>
Status:           {}
IP:               {}
Controlled By:    ReplicaSet/{}
{}{conditions}QoS Class:    Burstable
Tolerations:  node.kubernetes.io/not-ready:NoExecute op=Exists for 300s
              node.kubernetes.io/unreachable:NoExecute op=Exists for 300s
{}",
        pod.node.map_or("<none>".into(), |node| format!("{node}/192.168.7.1{}", &node[6..])),
        if has_run { "Running" } else { "Pending" },
        if has_run { app.pod_ip() } else { String::new() },
        app.replica_set(),
        container(app, &container_state(pod)),
        events(pod.events.clone()),
        name = app.name,
    )
}

fn service(app: &App, service: &Service) -> String {
    let Service { selector, target, protocol } = service;
    format!(
        "Labels:            <none>
Annotations:       <none>
Selector:          {selector}
Type:              ClusterIP
IP Family Policy:  SingleStack
IP:                {}
Port:              api  {}/{protocol}
TargetPort:        {target}/{protocol}
Endpoints:         {}
Session Affinity:  None
Events:            <none>
",
        app.service_ip(),
        app.port,
        app.endpoints(service),
    )
}

fn template(app: &App) -> String {
    let body =
        format!("Labels:  app={0}\nService Account:  {0}\n{1}", app.name, container(app, ""));
    format!("Pod Template:\n{}", indented(&body))
}

fn deployment(app: &App) -> String {
    let (made, ready) = (u8::from(app.pod.is_some()), u8::from(app.is_ready()));
    format!(
        "CreationTimestamp:  Tue, 07 May 2024 09:12:00 +0000
Selector:           app={}
Replicas:           1 desired | {made} updated | {made} total | {ready} available | {} unavailable
StrategyType:       RollingUpdate
{}NewReplicaSet:  {} ({made}/1 replicas created)
Events:         <none>
",
        app.name,
        1 - ready,
        template(app),
        app.replica_set(),
    )
}

fn replica_set(app: &App) -> String {
    let (name, made) = (app.name, u8::from(app.pod.is_some()));
    let failure = |age: &str, why: &str| {
        let pod = format!("pods \"{}-\"", app.replica_set());
        format!(
            "Warning|FailedCreate|{age}|replicaset-controller|Error creating: {pod} is forbidden: {why}"
        )
    };
    let late = format!(
        "error looking up service account {NAMESPACE}/{name}: serviceaccount \"{name}\" not found"
    );
    let outcome = match &app.refusal {
        Some(why) => failure("20s (x14 over 3m)", why),
        None => format!(
            "Normal|SuccessfulCreate|3m|replicaset-controller|Created pod: {}",
            app.pod_name()
        ),
    };
    format!(
        "Selector:       app={name},pod-template-hash=6d5f8c7b9
Controlled By:  Deployment/{name}
Replicas:       {made} current / 1 desired
Pods Status:    {made} Running / 0 Waiting / 0 Succeeded / 0 Failed
{}{}",
        template(app),
        events([failure("3m", &late), outcome]),
    )
}

fn claim(phase: &str, event: &str) -> String {
    let events = events([event.to_owned()]);
    format!(
        "StorageClass:\nStatus:        {phase}\nVolume:\nAccess Modes:\nVolumeMode:    Filesystem\n{events}"
    )
}

fn node(node: &Node) -> String {
    let [status, reason, message] = node.ready;
    let times = "Tue, 07 May 2024 09:15:00 +0000|Tue, 07 May 2024 09:13:20 +0000";
    format!(
        "Roles:          {}\nTaints:         {}\nUnschedulable:  {}\n{}Events:         <none>\n",
        if node.is_control_plane() { "control-plane" } else { "<none>" },
        node.taint.unwrap_or("<none>"),
        node.cordoned,
        section(
            "Conditions",
            "Type|Status|LastHeartbeatTime|LastTransitionTime|Reason|Message",
            [format!("Ready|{status}|{times}|{reason}|{message}")]
        ),
    )
}
