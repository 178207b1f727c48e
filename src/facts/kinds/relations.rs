//! How Kubernetes objects relate to each other, as `derive` works it out.

use arcstr::ArcStr;

use crate::facts::{Address, Labels, facts};

facts! {
    /// A pod that a Service's selector selects. Its `pod` and `node` are that pod's.
    Backend = "k8s.service_backend" on Cluster {
        service: ArcStr,
        ready: Option<bool>,
        ip: Option<Address>,
        /// The pod's workload, as `kind/namespace/name`.
        workload: Option<ArcStr>,
    }

    /// What a Service's selector selects. A Service without a selector has no such fact.
    Selection = "k8s.service_selection" on Cluster {
        service: String,
        selector: Labels,
        /// How many pods. It is 0 only if all pods of the namespace were seen with their labels.
        selected: Option<u32>,
        ready: Option<u32>,
        /// The nodes of those that are ready.
        ready_nodes: Option<Vec<String>>,
        /// The workload whose pods or template it selects; empty if none was seen.
        workload: String,
        /// That workload's replicas.
        desired: Option<u32>,
        /// If it selects nothing: the workload whose labels come closest; otherwise empty.
        near_miss: String,
        near_miss_labels: Labels,
    }

    /// A Service's port against the ports that the pods behind it declare.
    Target = "k8s.service_target" on Cluster {
        service: String,
        port: u16,
        protocol: String,
        /// As written: a number or a name.
        target_port: String,
        /// With a name resolved.
        number: Option<u16>,
        /// Whether the target is a name.
        named: bool,
        /// Whether a container declares it, with any protocol. A program may listen without that.
        declared: Option<bool>,
        /// Whether one declares it with the Service's protocol.
        protocol_declared: Option<bool>,
        /// Every declared port, as `8080/TCP`.
        declared_ports: Vec<String>,
        workload: Option<ArcStr>,
    }

    /// An address in a container's environment or arguments that is meant for a Service.
    ServiceAddress = "k8s.service_address" on Cluster {
        /// As in `k8s.pod_spec`. Of a workload's pods, only one has the fact.
        object: ArcStr,
        object_kind: ArcStr,
        workload: Option<ArcStr>,
        /// The variable or flag.
        setting: ArcStr,
        host: ArcStr,
        port: Option<u16>,
        /// The Service that the host name stands for.
        service: ArcStr,
        service_namespace: Option<ArcStr>,
        /// Unknown without a complete list of that namespace's Services.
        service_exists: Option<bool>,
        /// Unknown too if the address has no port or the Service is headless.
        port_exists: Option<bool>,
        service_ports: Vec<u16>,
        /// If there is no such Service: one of a similar name or in another namespace; otherwise empty.
        near_miss: ArcStr,
    }

    /// The NetworkPolicies that restrict a pod's traffic in one direction, taken together.
    Isolation = "k8s.pod_isolation" on Cluster {
        /// `ingress` or `egress`.
        direction: &'static str,
        workload: Option<ArcStr>,
        policies: Vec<String>,
        /// Whether they allow nothing at all.
        denies_all: bool,
        /// Whether every port is open to some peer.
        all_ports: bool,
        /// Otherwise, the ports that are, as in `k8s.policy_rule`.
        ports: Vec<String>,
        /// Whether 53/UDP is open to some peer.
        allows_dns: bool,
    }
}
