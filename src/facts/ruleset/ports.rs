//! The ports on which nodes of a cluster may have to reach each other.

use super::protocol::{IPIP, TCP, UDP};

pub struct ClusterPort {
    pub purpose: &'static str,
    pub protocol: u8,
    /// 0 for a protocol without ports.
    pub port: u16,
}

const fn port(purpose: &'static str, protocol: u8, port: u16) -> ClusterPort {
    ClusterPort { purpose, protocol, port }
}

pub const CLUSTER_PORTS: [ClusterPort; 9] = [
    port("bgp", TCP, 179),
    port("vxlan", UDP, 8472),
    port("vxlan", UDP, 4789),
    port("ipip", IPIP, 0),
    port("typha", TCP, 5473),
    port("api-server", TCP, 6443),
    port("etcd-client", TCP, 2379),
    port("etcd-peer", TCP, 2380),
    port("kubelet", TCP, 10250),
];
