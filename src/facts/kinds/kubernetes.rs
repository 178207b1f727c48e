//! Nodes, Services and their neighbours in the Kubernetes API. A field is unknown where the output
//! form does not show it, and copies of one object in several forms are merged.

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
        /// As in `containerd://1.7.2`.
        runtime: Option<String>,
        control_plane: Option<bool>,
        labels: Option<Labels>,
        annotations: Option<Labels>,
        created: Option<Timestamp>,
    }

    /// A Service.
    Service = "k8s.service" on Cluster, key(name, namespace), collect "kubectl get services -A -o yaml" {
        name: String,
        service_type: Option<String>,
        /// Unknown for a headless Service.
        cluster_ip: Option<Address>,
        selector: Option<Labels>,
        created: Option<Timestamp>,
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
}
