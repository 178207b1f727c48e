//! What `derive` works out about the cluster from all sources together.

use crate::facts::{Address, Cidr, Version, facts};

facts! {
    /// An address that belongs to a node, from whichever source shows it.
    NodeAddress = "node.address" on Node, collect "ip addr" {
        ip: Address,
        /// The subnet that it sits in, where an interface shows it.
        subnet: Option<Cidr>,
        device: Option<String>,
        /// Whether the cluster knows the node by this address.
        primary: bool,
    }

    /// A range that some part of the cluster is configured with. Sources may disagree.
    Range = "cluster.range" on Cluster {
        /// `pod`, `service`, or `node-pod` for one node's share of the pod range.
        role: &'static str,
        cidr: Cidr,
        /// Who holds this setting: `kubeadm`, `kube-controller-manager`, `kube-apiserver`,
        /// `kube-proxy`, `node`, `flannel`, `calico` and so on.
        source: &'static str,
    }

    /// A product that the cluster uses.
    Uses = "cluster.uses" on Cluster {
        name: &'static str,
        role: &'static str,
        /// Whether a word in prose is the only sign of it.
        mentioned_only: bool,
    }

    /// The version of a product.
    ProductVersion = "cluster.version" on Cluster {
        /// `kubernetes`, `containerd`, `calico`, `flannel`, `coredns`, `etcd`, `juju`, `kernel`.
        product: String,
        version: Version,
    }
}
