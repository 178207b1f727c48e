//! One fault among a dozen services must come first, name its object, and leave no other cause firm.

mod transcripts;

use std::sync::LazyLock;

use netopsy::{Analyzer, Confidence, Finding, Kind, Status};
use transcripts::{Cluster, Pod, Service, probe};

static ANALYZER: LazyLock<Analyzer> = LazyLock::new(Analyzer::new);

const ORDERS: &str = "deployment/market/orders";
const CACHE: &str = "deployment/market/cache";
const MARKET: &str = "namespace/market";
const ORDERS_SERVICE: &str = "service/market/orders";

fn firm_causes(cluster: &Cluster) -> Vec<Finding> {
    let transcript = cluster.transcript();
    assert!(transcript.len() > 100_000, "only {} bytes", transcript.len());
    let mut findings = ANALYZER.analyze_bytes("session.txt", transcript).unwrap().findings;
    findings.retain(|found| {
        (found.kind, found.status) == (Kind::Cause, Status::Active)
            && found.confidence != Confidence::Possible
    });
    findings
}

#[track_caller]
fn expect(cause: &str, culprit: &str, inject: impl FnOnce(&mut Cluster)) {
    let mut cluster = Cluster::healthy();
    inject(&mut cluster);
    let causes = firm_causes(&cluster);
    assert_eq!(causes.iter().map(|found| found.id.as_str()).collect::<Vec<_>>(), [cause]);
    let named: Vec<_> = causes[0].subjects.iter().chain(&causes[0].nodes).collect();
    assert!(named.iter().any(|name| *name == culprit), "{cause} names {named:?}");
}

fn unscheduled<'c>(cluster: &'c mut Cluster, app: &str) -> &'c mut Pod {
    let pod = cluster.app(app).running();
    (pod.node, pod.status, pod.ready, pod.events) = (None, "Pending", false, Vec::new());
    pod
}

fn no_node_fits(cluster: &mut Cluster, app: &str, reasons: &str) {
    unscheduled(cluster, app).events.push(format!(
        "Warning|FailedScheduling|3m|default-scheduler|0/4 nodes are available: {reasons}. \
         preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling."
    ));
}

fn no_worker_fits(cluster: &mut Cluster, reasons: &str) {
    let usual = "1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }";
    no_node_fits(cluster, "orders", &format!("{usual}, {reasons}"));
}

/// Has the kubelet keep reporting a reason and a message about the pod.
fn failing<'c>(
    cluster: &'c mut Cluster,
    status: &'static str,
    reason: &str,
    message: &str,
) -> &'c mut Pod {
    let pod = cluster.app("orders").running();
    pod.events.truncate(1);
    pod.events.push(format!("Warning|{reason}|2s (x9 over 2m)|kubelet|{message}"));
    (pod.status, pod.ready) = (status, false);
    pod
}

fn killed_by_probe(pod: &mut Pod) {
    let kill = "Container app failed liveness probe, will be restarted";
    pod.events.push(format!("Normal|Killing|20s (x4 over 2m)|kubelet|{kill}"));
    (pod.restarts, pod.last_exit) = (4, Some(("Error", 143)));
}

fn not_created(cluster: &mut Cluster, why: &str) {
    let app = cluster.app("orders");
    (app.pod, app.refusal) = (None, Some(why.to_owned()));
}

fn service(cluster: &mut Cluster) -> &mut Service {
    cluster.app("orders").service.as_mut().unwrap()
}

#[test]
fn start_up_noise_is_no_fault() {
    let causes = firm_causes(&Cluster::healthy());
    assert!(causes.is_empty(), "{causes:#?}");
}

#[test]
fn no_room_on_any_node() {
    for (cause, reasons) in [
        ("scheduling.insufficient-resources", "3 Insufficient cpu"),
        ("scheduling.insufficient-resources", "3 Insufficient memory"),
        ("scheduling.anti-affinity", "3 node(s) didn't match pod anti-affinity rules"),
        ("kubelet.max-pods-reached", "3 Too many pods"),
    ] {
        expect(cause, ORDERS, |cluster| no_worker_fits(cluster, reasons));
    }
}

#[test]
fn labels_that_no_node_has() {
    for selector in ["<none>", "disk=ssd"] {
        expect("scheduling.no-matching-node", ORDERS, |cluster| {
            cluster.app("orders").node_selector = selector;
            no_worker_fits(cluster, "3 node(s) didn't match Pod's node affinity/selector");
        });
    }
}

#[test]
fn the_wanted_node_is_cordoned_or_tainted() {
    let others = "2 node(s) didn't match Pod's node affinity/selector";
    expect("scheduling.node-cordoned", ORDERS, |cluster| {
        cluster.nodes[2].cordoned = true;
        no_worker_fits(cluster, &format!("1 node(s) were unschedulable, {others}"));
    });
    expect("scheduling.taint-not-tolerated", ORDERS, |cluster| {
        cluster.nodes[2].taint = Some("team=ml:NoSchedule");
        cluster.app("orders").node_selector = "kubernetes.io/hostname=larch-2";
        no_worker_fits(cluster, &format!("1 node(s) had untolerated taint {{team: ml}}, {others}"));
    });
}

#[test]
fn quotas_that_refuse_a_pod() {
    for (what, all) in [("pods", "11"), ("requests.cpu", "1100m"), ("limits.memory", "2816Mi")] {
        expect("workload.quota-exceeded", MARKET, |cluster| {
            cluster.quota = Some([what, all, all]);
            let amounts = format!("requested: {what}=1, used: {what}={all}, limited: {what}={all}");
            not_created(cluster, &format!("exceeded quota: team, {amounts}"));
        });
    }
}

#[test]
fn quotas_that_leave_only_a_gap() {
    expect("workload.quota-exceeded", MARKET, |cluster| {
        cluster.quota = Some(["services", "11", "11"]);
        cluster.app("orders").service = None;
    });
    expect("workload.quota-exceeded", MARKET, |cluster| {
        (cluster.quota, cluster.claim) = (Some(["requests.storage", "0", "1Gi"]), None);
        no_node_fits(cluster, "cache", "persistentvolumeclaim \"cache-data\" not found");
    });
}

#[test]
fn missing_references() {
    expect("workload.reference-missing", ORDERS, |cluster| {
        let why =
            "error looking up service account market/clerk: serviceaccount \"clerk\" not found";
        not_created(cluster, why);
    });
    expect("workload.reference-missing", ORDERS, |cluster| {
        failing(cluster, "CreateContainerConfigError", "Failed", "Error: secret \"dsn\" not found");
    });
    expect("workload.reference-missing", ORDERS, |cluster| {
        let why = "MountVolume.SetUp failed for volume \"conf\" : configmap \"rates\" not found";
        failing(cluster, "ContainerCreating", "FailedMount", why);
    });
}

#[test]
fn claims_that_cannot_be_bound() {
    for event in [
        "",
        "Warning|ProvisioningFailed|3s (x9 over 3m)|persistentvolume-controller|storageclass.storage.k8s.io \"quick\" not found",
        "Normal|FailedBinding|3s (x9 over 3m)|persistentvolume-controller|no persistent volumes available for this claim and no storage class is set",
    ] {
        expect("storage.claim-unbound", CACHE, |cluster| {
            cluster.claim = Some(("Pending", event));
            no_node_fits(cluster, "cache", "pod has unbound immediate PersistentVolumeClaims");
        });
    }
}

#[test]
fn a_volume_of_another_user() {
    expect("workload.volume-permission", CACHE, |cluster| {
        let cache = cluster.app("cache");
        cache.log = vec!["FATAL cannot open the journal for writing: Permission denied".into()];
        let pod = cache.running();
        (pod.status, pod.ready) = ("CrashLoopBackOff", false);
        (pod.restarts, pod.last_exit) = (4, Some(("Error", 1)));
    });
}

#[test]
fn images_that_cannot_be_pulled() {
    let image = "registry.example/orders:4";
    for (cause, why) in [
        ("image.not-found", "registry.example/orders:4: not found"),
        (
            "image.auth-missing",
            "failed to authorize: failed to fetch anonymous token: unexpected status from GET request to https://registry.example/token: 403 Forbidden",
        ),
        (
            "image.registry-unreachable",
            "failed to do request: Head \"https://registry.example/v2/orders/manifests/4\": dial tcp: lookup registry.example on 127.0.0.53:53: no such host",
        ),
    ] {
        expect(cause, ORDERS, |cluster| {
            let steps = format!(
                "failed to pull and unpack image \"{image}\": failed to resolve reference \"{image}\""
            );
            failing(
                cluster,
                "ImagePullBackOff",
                "Failed",
                &format!("Failed to pull image \"{image}\": {steps}: {why}"),
            );
        });
    }
}

#[test]
fn probes_with_the_wrong_port_or_protocol() {
    for (action, why) in [
        ("grpc <pod>:7701", "timeout: failed to connect service \"10.244.2.27:7701\" within 1s"),
        (
            "http-get http://:7700/",
            "Get \"http://10.244.2.27:7700/\": malformed HTTP response \"\\x00\"",
        ),
    ] {
        expect("workload.probe-misconfigured", ORDERS, |cluster| {
            cluster.app("orders").readiness = probe(action);
            failing(cluster, "Running", "Unhealthy", &format!("Readiness probe failed: {why}"));
        });
        expect("workload.probe-misconfigured", ORDERS, |cluster| {
            cluster.app("orders").liveness = probe(action);
            let pod =
                failing(cluster, "Running", "Unhealthy", &format!("Liveness probe failed: {why}"));
            pod.ready = true;
            killed_by_probe(pod);
        });
    }
}

#[test]
fn a_probe_that_leaves_no_time_to_start() {
    expect("workload.probe-misconfigured", ORDERS, |cluster| {
        cluster.app("orders").liveness =
            "grpc <pod>:7700 delay=0s timeout=1s period=2s #success=1 #failure=1".into();
        let why = "Liveness probe failed: timeout: failed to connect service \"10.244.2.27:7700\"";
        killed_by_probe(failing(cluster, "CrashLoopBackOff", "Unhealthy", why));
    });
}

#[test]
fn memory_limits_that_are_too_low() {
    expect("workload.oom-killed", ORDERS, |cluster| {
        cluster.app("orders").memory_limit = "24Mi";
        let pod =
            failing(cluster, "CrashLoopBackOff", "BackOff", "Back-off restarting failed container");
        (pod.restarts, pod.last_exit) = (4, Some(("OOMKilled", 137)));
    });
    expect("workload.oom-killed", ORDERS, |cluster| {
        cluster.app("orders").memory_limit = "2Mi";
        let why =
            "Failed to create pod sandbox: container init was OOM-killed (memory limit too low?)";
        failing(cluster, "ContainerCreating", "FailedCreatePodSandBox", why);
    });
}

#[test]
fn services_that_miss_their_pods() {
    expect("service.no-endpoints", ORDERS_SERVICE, |cluster| {
        service(cluster).selector = "app=order".into()
    });
    expect("service.protocol-mismatch", ORDERS_SERVICE, |cluster| {
        service(cluster).protocol = "UDP"
    });
    for target in ["7070", "rpc"] {
        expect("service.target-port-mismatch", ORDERS_SERVICE, |cluster| {
            service(cluster).target = target.into();
        });
    }
}

#[test]
fn wrong_service_addresses() {
    for address in ["pricing-v2:7800", "pricing:7880"] {
        expect("workload.wrong-service-address", ORDERS, |cluster| {
            cluster.app("orders").env.push(("PRICING_ADDR".into(), address.into()));
        });
    }
}

#[test]
fn stopped_daemons() {
    expect("kubelet.not-running", "larch-2", |cluster| {
        cluster.nodes[2].stopped_unit = Some("kubelet");
        cluster.nodes[2].ready =
            ["Unknown", "NodeStatusUnknown", "Kubelet stopped posting node status."];
    });
    expect("runtime.not-running", "larch-2", |cluster| {
        cluster.nodes[2].stopped_unit = Some("containerd");
        cluster.nodes[2].ready = ["False", "KubeletNotReady", "container runtime is down"];
    });
    expect("kube-proxy.not-running", "larch-2", |cluster| {
        cluster.nodes[2].stopped_unit = Some("kube-proxy")
    });
    expect("scheduling.scheduler-down", "larch-0", |cluster| {
        cluster.nodes[0].stopped_unit = Some("kube-scheduler");
        unscheduled(cluster, "orders");
    });
}
