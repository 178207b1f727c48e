//! Pods and what runs them. A field is unknown where the output form does not show it, and copies
//! of one object in several forms are merged.

use std::sync::Arc;

use arcstr::ArcStr;
use jiff::Timestamp;

use crate::facts::{Address, Labels, facts};

/// Whether objects of this kind make pods.
pub fn is_workload(kind: &str) -> bool {
    matches!(
        kind,
        "Deployment"
            | "DaemonSet"
            | "StatefulSet"
            | "ReplicaSet"
            | "ReplicationController"
            | "Job"
            | "CronJob"
    )
}

facts! {
    /// A Pod. Its `pod` is its own name, and its `node` the node that it runs on.
    Pod = "k8s.pod" on Cluster, key(name, namespace), collect "kubectl get pods -A -o wide" {
        name: ArcStr,
        /// What kubectl's `STATUS` column shows or would show: `Running`, `CrashLoopBackOff`.
        status: Option<ArcStr>,
        ready: Option<bool>,
        /// When it last became ready.
        ready_since: Option<Timestamp>,
        restarts: Option<u32>,
        ip: Option<Address>,
        host_network: Option<bool>,
        labels: Option<Arc<Labels>>,
        created: Option<Timestamp>,
        /// `Pending`, `Running`, `Succeeded`, `Failed` or `Unknown`.
        phase: Option<ArcStr>,
        /// Whether it has been given a node.
        scheduled: Option<bool>,
        /// Whether it is being deleted.
        deleting: Option<bool>,
        host_ip: Option<Address>,
        /// Seconds since the last restart, from a table.
        restarted_ago: Option<i64>,
        /// Its controller as `Kind/name`; empty if it has none.
        owner: Option<ArcStr>,
        /// As `kind/namespace/name`: its Deployment, DaemonSet, StatefulSet or Job, or else itself.
        workload: Option<ArcStr>,
        /// How many of its `FailedScheduling` and `Scheduled` events the evidence shows. Unknown if
        /// none does and its events were not collected.
        scheduling_events: Option<u32>,
    }

    /// The settings of a Pod, of a workload's template or of a Pod's manifest.
    PodSpec = "k8s.pod_spec" on Cluster, key(object, object_kind, template, namespace), collect "kubectl get pods -A -o yaml" {
        /// The name of the Pod or workload. A static pod's manifest has its node's name appended.
        object: ArcStr,
        /// `Pod`, `Deployment` and so on.
        object_kind: ArcStr,
        /// Whether it is a template or manifest, and not a Pod in the cluster.
        template: bool,
        /// As `kind/namespace/name`.
        workload: Option<ArcStr>,
        /// Those of a Pod's manifest. Others are in `k8s.pod` and `k8s.workload`.
        labels: Option<Arc<Labels>>,
        host_network: Option<bool>,
        dns_policy: Option<ArcStr>,
        node_selector: Option<Arc<Labels>>,
        /// The kinds of affinity that it requires: `node`, `pod`, `pod-anti`.
        required_affinity: Option<Vec<String>>,
        /// The keys of the taints that it tolerates; `*` for all.
        tolerations: Option<Vec<String>>,
        scheduler_name: Option<ArcStr>,
        service_account: Option<ArcStr>,
        /// Empty if not set.
        run_as_user: Option<ArcStr>,
        /// Empty if not set.
        fs_group: Option<ArcStr>,
    }

    /// A Deployment, DaemonSet, StatefulSet, ReplicaSet, ReplicationController, Job or CronJob.
    Workload = "k8s.workload" on Cluster, key(name, kind, namespace), collect "kubectl get all -A -o wide" {
        name: ArcStr,
        kind: ArcStr,
        /// As `kind/namespace/name`: itself or, for a ReplicaSet, its Deployment.
        workload: Option<ArcStr>,
        /// Replicas, or a Job's completions.
        desired: Option<u32>,
        /// Ready replicas, or a Job's successes.
        ready: Option<u32>,
        /// Its `matchLabels`.
        selector: Option<Labels>,
        template_labels: Option<Labels>,
        /// Its controller as `Kind/name`; empty if it has none.
        owner: Option<ArcStr>,
        created: Option<Timestamp>,
    }

    /// A condition that tells of trouble with an object of any kind but Node. Those that are as they should be are left out.
    Condition = "k8s.condition" on Cluster, key(object, condition, object_kind, namespace) {
        object: String,
        object_kind: String,
        /// `PodScheduled`, `Ready`, `Available`, `ReplicaFailure` and so on.
        condition: String,
        status: String,
        reason: Option<String>,
        message: Option<String>,
        since: Option<Timestamp>,
    }

    /// A container of a Pod, with its state, or of a template. Its `container` is its own name.
    Container = "k8s.container" on Cluster, key(object, name, object_kind, template, namespace), collect "kubectl get pods -A -o yaml" {
        /// Empty in a fragment that does not show it.
        name: ArcStr,
        /// As in `k8s.pod_spec`.
        object: ArcStr,
        object_kind: ArcStr,
        template: bool,
        workload: Option<ArcStr>,
        /// Whether it is an init container.
        init: bool,
        image: Option<ArcStr>,
        ready: Option<bool>,
        /// `running`, `waiting` or `terminated`.
        state: Option<ArcStr>,
        /// When the running instance started.
        started: Option<Timestamp>,
        /// Why it waits or has terminated: `CrashLoopBackOff`, `Completed`. Empty while it runs.
        reason: Option<ArcStr>,
        message: Option<ArcStr>,
        restarts: Option<u32>,
        /// Why it last ended, whether that is its state or its last state: `OOMKilled`, `Error`.
        /// Empty if it never has.
        exit_reason: Option<ArcStr>,
        exit_code: Option<i64>,
        /// What it or its runtime said when it last ended.
        exit_message: Option<ArcStr>,
        exited: Option<Timestamp>,
        /// For how many seconds the instance that last ended had run.
        ran_for: Option<i64>,
        /// Its command, then its arguments. Empty if it leaves both to the image.
        command: Option<Vec<String>>,
        /// Long flags in its command and arguments, without their dashes.
        flags: Option<Arc<Labels>>,
        /// Environment variables with literal values. Those of secrets are `[redacted]`.
        env: Option<Arc<Labels>>,
        /// The ports that it declares.
        ports: Option<Vec<u16>>,
        /// In thousandths of a core; 0 if not set.
        cpu_request: Option<i64>,
        /// In bytes; 0 if not set.
        memory_request: Option<i64>,
        /// In bytes; 0 if not set.
        memory_limit: Option<i64>,
        /// Its requests as written.
        requests: Option<Arc<Labels>>,
        /// Its limits as written.
        limits: Option<Arc<Labels>>,
        /// Its own or its pod's; empty if neither sets one.
        run_as_user: Option<ArcStr>,
        privileged: Option<bool>,
    }

    /// A `--flag=value` or an environment variable of one of the cluster's own containers, cited
    /// by its own line. `k8s.container` has those of every container, as maps.
    ContainerSetting = "k8s.container_setting" on Cluster, key(object, name, container, object_kind, template, namespace) {
        /// As in `k8s.pod_spec`.
        object: ArcStr,
        object_kind: ArcStr,
        template: bool,
        is_flag: bool,
        /// A flag's is without its dashes.
        name: ArcStr,
        value: ArcStr,
    }

    /// A port that a container declares.
    ContainerPort = "k8s.container_port" on Cluster, key(object, port, protocol, container, object_kind, template, namespace), collect "kubectl get pods -A -o yaml" {
        /// As in `k8s.pod_spec`.
        object: ArcStr,
        object_kind: ArcStr,
        template: bool,
        port: u16,
        protocol: ArcStr,
        name: Option<ArcStr>,
        /// 0 if it has none.
        host_port: Option<u16>,
    }

    /// A container's probe.
    ContainerProbe = "k8s.probe" on Cluster, key(object, probe, container, object_kind, template, namespace), collect "kubectl get pods -A -o yaml" {
        /// As in `k8s.pod_spec`.
        object: ArcStr,
        object_kind: ArcStr,
        template: bool,
        /// `liveness`, `readiness` or `startup`.
        probe: &'static str,
        /// `http`, `https`, `tcp`, `grpc` or `exec`.
        handler: &'static str,
        /// With a name resolved. Unknown for `exec`, and for a name that is not seen declared.
        port: Option<u16>,
        /// Whether the container declares that port. Unknown if it declares none.
        port_declared: Option<bool>,
        url_path: Option<ArcStr>,
        /// In seconds.
        timeout: Option<i64>,
        /// Seconds from the start to the verdict, if every try fails.
        deadline: Option<i64>,
    }

    /// A volume as a container mounts it. The service account's token is left out.
    Mount = "k8s.mount" on Cluster, key(object, mount_path, container, object_kind, template, namespace), collect "kubectl get pods -A -o yaml" {
        /// As in `k8s.pod_spec`.
        object: ArcStr,
        object_kind: ArcStr,
        template: bool,
        mount_path: ArcStr,
        volume: ArcStr,
        /// `hostPath`, `persistentVolumeClaim`, `configMap`, `secret`, `emptyDir` or `other`.
        volume_type: Option<ArcStr>,
        /// The path on the host, or the name of the claim, ConfigMap or Secret.
        source: Option<ArcStr>,
        read_only: Option<bool>,
    }

    /// An object that a pod cannot start without. Optional references are left out.
    Reference = "k8s.reference" on Cluster, key(object, name, kind, key, object_kind, template, namespace), collect "kubectl get pods -A -o yaml" {
        /// As in `k8s.pod_spec`.
        object: ArcStr,
        object_kind: ArcStr,
        template: bool,
        /// `Secret`, `ConfigMap` or `PersistentVolumeClaim`.
        kind: &'static str,
        name: ArcStr,
        /// Empty if it refers to the whole object.
        key: ArcStr,
    }
}

impl Pod {
    /// Whether it ran to its end without failing.
    pub fn is_done(&self) -> bool {
        matches!(self.status.as_deref(), Some("Completed" | "Succeeded"))
    }
}

impl Condition {
    /// Whether a condition of this type tells of trouble when it is `True`.
    pub fn is_bad_if_true(name: &str) -> bool {
        const ENDINGS: &[&str] = &[
            "Degraded",
            "Failed",
            "Failing",
            "Failure",
            "Error",
            "Stalled",
            "Pressure",
            "Unavailable",
            "Unhealthy",
            "Problem",
            "Deadlock",
            "NotReady",
            "ReadonlyFilesystem",
        ];
        ENDINGS.iter().any(|ending| name.ends_with(ending))
    }

    /// Whether one tells of trouble when it is not. `UpdateAvailable` and its like do not.
    pub fn is_good_if_true(name: &str) -> bool {
        const NAMES: &[&str] = &[
            "Available",
            "Established",
            "Synced",
            "Accepted",
            "Programmed",
            "ResolvedRefs",
            "Reconciled",
            "Released",
            "Admitted",
            "Valid",
        ];
        !Self::is_bad_if_true(name)
            && (NAMES.contains(&name) || name.ends_with("Ready") || name.ends_with("Healthy"))
    }
}
