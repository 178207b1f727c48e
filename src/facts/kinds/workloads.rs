//! Pods and what runs them. A field is unknown where the output form does not show it, and copies
//! of one object in several forms are merged.

use jiff::Timestamp;

use crate::facts::{Address, Labels, facts};

facts! {
    /// A Pod. Its `pod` is its own name, and its `node` the node that it runs on.
    Pod = "k8s.pod" on Cluster, key(name, namespace), collect "kubectl get pods -A -o wide" {
        name: String,
        /// What kubectl's `STATUS` column shows or would show: `Running`, `CrashLoopBackOff`.
        status: Option<String>,
        ready: Option<bool>,
        /// When it last became ready.
        ready_since: Option<Timestamp>,
        restarts: Option<u32>,
        ip: Option<Address>,
        host_network: Option<bool>,
        labels: Option<Labels>,
        created: Option<Timestamp>,
    }

    /// A container of a Pod, with its state. Its `container` is its own name.
    Container = "k8s.container" on Cluster, key(pod, name, namespace), collect "kubectl get pods -A -o yaml" {
        name: String,
        image: Option<String>,
        ready: Option<bool>,
        /// `running`, `waiting` or `terminated`.
        state: Option<String>,
        /// When the running instance started.
        started: Option<Timestamp>,
        /// Long flags in its command and arguments, without their dashes.
        flags: Option<Labels>,
        /// Environment variables with literal values.
        env: Option<Labels>,
    }
}
