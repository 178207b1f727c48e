//! Nodes, Services and their neighbours in the Kubernetes API. A field is unknown where the output
//! form does not show it, and copies of one object in several forms are merged.

use arcstr::ArcStr;
use jiff::Timestamp;

use crate::facts::{Address, Cidr, Labels, Version, facts};

facts! {
    /// A Node. Its `node` is its own name.
    Node = "k8s.node" on Cluster, key(name), collect "kubectl get nodes -o yaml" {
        name: String,
        /// `True`, `False` or `Unknown`. A table's `NotReady` is `False`.
        ready: Option<String>,
        internal_ip: Option<Address>,
        external_ip: Option<Address>,
        /// Empty if none is assigned.
        pod_cidrs: Option<Vec<Cidr>>,
        kubelet_version: Option<Version>,
        /// The same with its vendor's suffix, as in `v1.29.4+vendor1`.
        release: Option<String>,
        /// As `NAME://VERSION`. Empty for a virtual node, which runs no containers.
        runtime: Option<String>,
        control_plane: Option<bool>,
        labels: Option<Labels>,
        annotations: Option<Labels>,
        created: Option<Timestamp>,
        /// Whether it is cordoned.
        unschedulable: Option<bool>,
        /// Each as `key:Effect` or `key=value:Effect`.
        taints: Option<Vec<String>>,
        /// All its internal and external addresses.
        addresses: Option<Vec<Address>>,
        hostname: Option<String>,
        /// In thousandths of a core.
        allocatable_cpu: Option<i64>,
        /// In bytes.
        allocatable_memory: Option<i64>,
        allocatable_pods: Option<i64>,
        machine_id: Option<String>,
        system_uuid: Option<String>,
        kernel: Option<String>,
        os_image: Option<String>,
        provider_id: Option<String>,
    }

    /// A condition of a Node.
    NodeCondition = "k8s.node_condition" on Cluster, key(node, condition), collect "kubectl get nodes -o yaml" {
        /// `Ready`, `DiskPressure`, `NetworkUnavailable` and so on.
        condition: String,
        /// `True`, `False` or `Unknown`.
        status: String,
        reason: Option<String>,
        message: Option<String>,
        /// When the status last changed.
        since: Option<Timestamp>,
        /// When it was last reported.
        heartbeat: Option<Timestamp>,
    }

    /// A Service.
    Service = "k8s.service" on Cluster, key(name, namespace), collect "kubectl get services -A -o yaml" {
        name: String,
        service_type: Option<String>,
        /// Unknown for a headless Service.
        cluster_ip: Option<Address>,
        /// Empty if it has none, and so gets no endpoints by itself.
        selector: Option<Labels>,
        created: Option<Timestamp>,
        headless: Option<bool>,
        /// Its load balancer's addresses and its `externalIPs`.
        external_ips: Option<Vec<Address>>,
        /// Whether it is a LoadBalancer that has no address yet.
        pending: Option<bool>,
        /// `Cluster` or `Local`.
        external_traffic_policy: Option<String>,
        /// `Cluster` or `Local`.
        internal_traffic_policy: Option<String>,
        labels: Option<Labels>,
        annotations: Option<Labels>,
    }

    /// One port of a Service.
    ServicePort = "k8s.service_port" on Cluster, key(service, port, protocol, namespace), collect "kubectl get services -A -o yaml" {
        service: String,
        port: u16,
        /// `TCP`, `UDP` or `SCTP`.
        protocol: String,
        name: Option<String>,
        /// A number or a port name.
        target_port: Option<String>,
        node_port: Option<u16>,
    }

    /// The backends of a Service, from Endpoints, EndpointSlices or `describe`.
    Endpoints = "k8s.endpoints" on Cluster, key(service, namespace), collect "kubectl get endpoints -A -o yaml" {
        service: String,
        /// The ready addresses that the output shows.
        ready: Vec<Address>,
        not_ready: Option<Vec<Address>>,
        ports: Vec<u16>,
    }

    /// An EndpointSlice. A Service's slices are also summed up as `k8s.endpoints`.
    EndpointSlice = "k8s.endpoint_slice" on Cluster, key(name, namespace), collect "kubectl get endpointslices -A -o yaml" {
        name: String,
        service: String,
        /// Ready or not.
        addresses: Vec<Address>,
        /// Unknown from a table, which does not tell.
        not_ready: Option<Vec<Address>>,
        ports: Vec<u16>,
    }

    /// An Event. `count` says how often it occurred, and `component` who reported it.
    Event = "k8s.event" on Cluster, collect "kubectl get events -A" {
        /// Whether its type is `Warning`.
        warning: bool,
        reason: ArcStr,
        /// On one line.
        message: ArcStr,
        /// The kind of object that it is about: `Pod`, `Node`, `ReplicaSet`.
        object_kind: Option<ArcStr>,
        /// That object's name.
        object: Option<ArcStr>,
        /// The workload that the object is or belongs to, as `kind/namespace/name`.
        workload: Option<ArcStr>,
    }

    /// An API object of any kind. This is all that is kept of Namespaces and ServiceAccounts.
    Object = "k8s.object" on Cluster, key(name, kind, manifest, namespace), collect "kubectl get namespaces,serviceaccounts -A" {
        kind: ArcStr,
        name: ArcStr,
        api_version: Option<ArcStr>,
        /// Whether it stands in a manifest, and so may not exist in the cluster.
        manifest: bool,
        created: Option<Timestamp>,
        /// A table's `AGE`, which kubectl rounds down.
        age_seconds: Option<i64>,
    }

    /// What `kubectl version` says.
    ApiVersion = "k8s.version" on Cluster, collect "kubectl version" {
        /// `client` or `server`.
        side: &'static str,
        version: Version,
        /// With its vendor's suffix, as in `v1.29.4+vendor1`.
        release: String,
    }
}
