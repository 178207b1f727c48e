//! Generates Kubernetes objects for the benchmarks. The same arguments give the same bytes.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Value, json};

use super::inputs::node_address;

const CREATED: &str = "2024-04-02T10:00:00Z";
const PODS_PER_APP: u64 = 20;
const PODS_PER_NAMESPACE: u64 = 1000;
const PODS_PER_NODE: u64 = 30;

fn pod_prefix(node: u64) -> String {
    format!("10.{}.{}", 64 + node / 250, node % 250)
}

/// Five characters, as the API server ends a generated name.
fn suffix(n: u64) -> String {
    const LETTERS: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
    let base = LETTERS.len() as u64;
    (0..5).map(|place| char::from(LETTERS[(n / base.pow(place) % base) as usize])).collect()
}

fn pod(n: u64, nodes: u64) -> Value {
    let (app, node, time) = (format!("app{}", n / PODS_PER_APP), n % nodes, CREATED);
    let conditions = ["Initialized", "Ready", "ContainersReady", "PodScheduled"]
        .map(|kind| json!({"lastProbeTime": null, "lastTransitionTime": time, "status": "True", "type": kind}));
    json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "creationTimestamp": time,
            "labels": {"app": app, "pod-template-hash": "6d4b75cb6d"},
            "name": format!("{app}-6d4b75cb6d-{}", suffix(n)),
            "namespace": format!("team{}", n / PODS_PER_NAMESPACE),
            "ownerReferences": [{"apiVersion": "apps/v1", "controller": true, "kind": "ReplicaSet", "name": format!("{app}-6d4b75cb6d")}],
            "resourceVersion": n.to_string(),
            "uid": format!("{n:032x}"),
        },
        "spec": {
            "containers": [{
                "env": [{"name": "PORT", "value": "8080"}, {"name": "LOG_LEVEL", "value": "info"}],
                "image": format!("example.org/{app}:1.4.2"),
                "imagePullPolicy": "IfNotPresent",
                "name": "server",
                "ports": [{"containerPort": 8080, "protocol": "TCP"}],
                "readinessProbe": {"failureThreshold": 3, "httpGet": {"path": "/ready", "port": 8080, "scheme": "HTTP"}, "periodSeconds": 10},
                "resources": {"limits": {"memory": "256Mi"}, "requests": {"cpu": "100m", "memory": "128Mi"}},
                "terminationMessagePath": "/dev/termination-log",
                "volumeMounts": [{"mountPath": "/var/run/secrets/kubernetes.io/serviceaccount", "name": "kube-api-access", "readOnly": true}],
            }],
            "dnsPolicy": "ClusterFirst",
            "nodeName": format!("w{node}"),
            "restartPolicy": "Always",
            "schedulerName": "default-scheduler",
            "serviceAccountName": "default",
            "tolerations": [
                {"effect": "NoExecute", "key": "node.kubernetes.io/not-ready", "operator": "Exists", "tolerationSeconds": 300},
                {"effect": "NoExecute", "key": "node.kubernetes.io/unreachable", "operator": "Exists", "tolerationSeconds": 300},
            ],
            "volumes": [{"name": "kube-api-access", "projected": {"defaultMode": 420, "sources": [
                {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
                {"configMap": {"items": [{"key": "ca.crt", "path": "ca.crt"}], "name": "kube-root-ca.crt"}},
            ]}}],
        },
        "status": {
            "conditions": conditions,
            "containerStatuses": [{
                "containerID": format!("containerd://{n:064x}"),
                "image": format!("example.org/{app}:1.4.2"),
                "imageID": format!("example.org/{app}@sha256:{n:064x}"),
                "lastState": {},
                "name": "server",
                "ready": true,
                "restartCount": 0,
                "state": {"running": {"startedAt": time}},
            }],
            "hostIP": node_address(node),
            "phase": "Running",
            "podIP": format!("{}.{}", pod_prefix(node), 2 + n / nodes),
            "qosClass": "Burstable",
            "startTime": time,
        },
    })
}

/// `kubectl get pods -A -o json`, or `-o yaml`.
pub fn pod_list(out: &mut impl Write, bytes: u64, yaml: bool) -> io::Result<()> {
    out.write_all(if yaml {
        b"apiVersion: v1\nitems:\n"
    } else {
        b"{\n    \"apiVersion\": \"v1\",\n    \"items\": [\n"
    })?;
    let mut written = 0;
    for n in 0.. {
        let item = if yaml {
            serde_yaml::to_string(&[pod(n, 500)]).map_err(io::Error::other)?
        } else {
            let pretty = serde_json::to_string_pretty(&pod(n, 500))?;
            let lines = pretty.lines().map(|line| {
                format!("{:width$}{line}", "", width = 8 + line.len() - line.trim_start().len())
            });
            format!("{}{}", if n == 0 { "" } else { ",\n" }, lines.collect::<Vec<_>>().join("\n"))
        };
        out.write_all(item.as_bytes())?;
        written += item.len() as u64;
        if written >= bytes {
            break;
        }
    }
    out.write_all(if yaml { b"kind: List\n" } else { b"\n    ],\n    \"kind\": \"List\"\n}\n" })
}

fn node(n: u64) -> Value {
    let name = format!("w{n}");
    let states = [
        ("MemoryPressure", "False", "KubeletHasSufficientMemory"),
        ("DiskPressure", "False", "KubeletHasNoDiskPressure"),
        ("PIDPressure", "False", "KubeletHasSufficientPID"),
        ("Ready", "True", "KubeletReady"),
    ];
    let conditions = states.map(|(kind, status, reason)| {
        json!({"type": kind, "status": status, "lastHeartbeatTime": "2024-04-02T12:00:00Z", "lastTransitionTime": CREATED, "reason": reason})
    });
    let image = |app| json!({"names": [format!("example.org/app{app}@sha256:{app:064x}"), format!("example.org/app{app}:1.4.2")], "sizeBytes": 40_000_000});
    let amounts = json!({"cpu": "16", "ephemeral-storage": "203056560Ki", "memory": "65838016Ki", "pods": "110"});
    json!({
        "metadata": {
            "name": name,
            "uid": format!("{n:032x}"),
            "creationTimestamp": CREATED,
            "labels": {"kubernetes.io/arch": "amd64", "kubernetes.io/hostname": name, "kubernetes.io/os": "linux"},
            "annotations": {"node.alpha.kubernetes.io/ttl": "0"},
        },
        "spec": {"podCIDR": format!("{}.0/24", pod_prefix(n)), "podCIDRs": [format!("{}.0/24", pod_prefix(n))]},
        "status": {
            "capacity": amounts,
            "allocatable": amounts,
            "conditions": conditions,
            "addresses": [{"type": "InternalIP", "address": node_address(n)}, {"type": "Hostname", "address": name}],
            "nodeInfo": {"machineID": format!("{n:032x}"), "kernelVersion": "6.8.0", "containerRuntimeVersion": "containerd://1.7.20", "kubeletVersion": "v1.30.4"},
            "images": (n..n + PODS_PER_NODE).map(image).collect::<Vec<_>>(),
        },
    })
}

/// The Service, Deployment and ReplicaSet of the application that starts with this pod.
fn application(pod: &Value, n: u64) -> [Value; 3] {
    let (own, app) = (&pod["metadata"], format!("app{n}"));
    let metadata = |name: &Value| json!({"name": name, "namespace": own["namespace"], "creationTimestamp": CREATED, "uid": format!("{n:032x}")});
    let mut template = json!({"metadata": {"labels": own["labels"]}, "spec": pod["spec"]});
    template["spec"].as_object_mut().map(|spec| spec.shift_remove("nodeName"));
    let workload = |name| {
        json!({
            "metadata": metadata(name),
            "spec": {"replicas": PODS_PER_APP, "selector": {"matchLabels": {"app": app}}, "template": template},
            "status": {"replicas": PODS_PER_APP, "readyReplicas": PODS_PER_APP, "availableReplicas": PODS_PER_APP},
        })
    };
    let service = json!({
        "metadata": metadata(&own["labels"]["app"]),
        "spec": {"ports": [{"protocol": "TCP", "port": 80, "targetPort": 8080}], "selector": {"app": app}, "clusterIP": format!("10.96.{}.{}", 1 + n / 250, 1 + n % 250), "type": "ClusterIP"},
        "status": {"loadBalancer": {}},
    });
    let mut replica_set = workload(&own["ownerReferences"][0]["name"]);
    replica_set["metadata"]["ownerReferences"] =
        json!([{"apiVersion": "apps/v1", "controller": true, "kind": "Deployment", "name": app}]);
    [service, workload(&own["labels"]["app"]), replica_set]
}

fn started(pod: &Value) -> Value {
    let (name, namespace) = (&pod["metadata"]["name"], &pod["metadata"]["namespace"]);
    json!({
        "metadata": {"name": name, "namespace": namespace, "creationTimestamp": CREATED},
        "involvedObject": {"kind": "Pod", "namespace": namespace, "name": name, "fieldPath": "spec.containers{server}"},
        "reason": "Started",
        "message": "Started container server",
        "source": {"component": "kubelet", "host": pod["spec"]["nodeName"]},
        "firstTimestamp": CREATED,
        "lastTimestamp": CREATED,
        "count": 1,
        "type": "Normal",
    })
}

fn typed_list(kind: &str, version: &str, items: &[Value]) -> io::Result<Vec<u8>> {
    let list = json!({"kind": format!("{kind}List"), "apiVersion": version, "metadata": {"resourceVersion": "1"}, "items": items});
    let mut bytes = Vec::new();
    list.serialize(&mut Serializer::with_formatter(
        &mut bytes,
        PrettyFormatter::with_indent(b"    "),
    ))?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// The files of `kubectl cluster-info dump -A` for a healthy cluster, in the order in which it writes
/// them. Without `--output-directory` it prints just these, one after another.
pub fn dump(nodes: u64, mut write: impl FnMut(&str, &[u8]) -> io::Result<()>) -> io::Result<()> {
    write("nodes.json", &typed_list("Node", "v1", &(0..nodes).map(node).collect::<Vec<_>>())?)?;
    for first in (0..nodes * PODS_PER_NODE).step_by(PODS_PER_NAMESPACE as usize) {
        let namespace = format!("team{}", first / PODS_PER_NAMESPACE);
        let pods: Vec<Value> = (first..first + PODS_PER_NAMESPACE).map(|n| pod(n, nodes)).collect();
        let leaders = pods.iter().step_by(PODS_PER_APP as usize);
        let apps: Vec<_> = leaders
            .clone()
            .zip(first / PODS_PER_APP..)
            .map(|(pod, n)| application(pod, n))
            .collect();
        let part = |index: usize| apps.iter().map(|own| own[index].clone()).collect::<Vec<_>>();
        for (file, kind, version, items) in [
            ("events", "Event", "v1", &leaders.map(started).collect()),
            ("replication-controllers", "ReplicationController", "v1", &Vec::new()),
            ("services", "Service", "v1", &part(0)),
            ("daemonsets", "DaemonSet", "apps/v1", &Vec::new()),
            ("deployments", "Deployment", "apps/v1", &part(1)),
            ("replicasets", "ReplicaSet", "apps/v1", &part(2)),
            ("pods", "Pod", "v1", &pods),
        ] {
            write(&format!("{namespace}/{file}.json"), &typed_list(kind, version, items)?)?;
        }
        for name in pods.iter().filter_map(|pod| pod["metadata"]["name"].as_str()) {
            let container = format!("logs for container server of pod {namespace}/{name}");
            let log = format!(
                "==== START {container} ====\n{CREATED} INFO starting\n{CREATED} INFO listening on :8080\n==== END {container} ====\n"
            );
            write(&format!("{namespace}/{name}/logs.txt"), log.as_bytes())?;
        }
    }
    Ok(())
}
