//! The configuration of cluster components and installers.

use crate::facts::{Address, Cidr, Labels, Version, facts};

facts! {
    /// kubeadm's ClusterConfiguration. In a whole document, what is not set is empty.
    KubeadmCluster = "kubeadm.cluster" on Cluster, collect "kubectl -n kube-system get configmap kubeadm-config -o yaml" {
        /// As in `v1beta3`.
        api_version: Option<String>,
        kubernetes_version: Option<Version>,
        pod_subnets: Option<Vec<Cidr>>,
        service_subnets: Option<Vec<Cidr>>,
        dns_domain: Option<String>,
        /// `controlPlaneEndpoint` as written.
        endpoint: Option<String>,
        /// Unknown where the endpoint is a name.
        endpoint_ip: Option<Address>,
        cert_sans: Option<Vec<String>>,
        image_repository: Option<String>,
        /// The endpoints of an external etcd.
        external_etcd: Option<Vec<String>>,
        api_server_args: Labels,
        controller_manager_args: Labels,
        etcd_args: Labels,
        /// Well-known keys that stand where kubeadm does not read them.
        misplaced: Vec<String>,
    }

    /// kubeadm's InitConfiguration or JoinConfiguration.
    KubeadmNode = "kubeadm.node" on Node {
        /// `init` or `join`.
        action: &'static str,
        api_version: Option<String>,
        advertise_address: Option<Address>,
        /// The name that the node registers under.
        name: Option<String>,
        cri_socket: Option<String>,
        /// The API server that a joining node dials.
        endpoint: Option<String>,
        kubelet_args: Labels,
    }

    /// A KubeletConfiguration. Flags override it. In a whole document, what is not set is empty or
    /// has its default.
    KubeletConfig = "kubelet.config" on Node, collect "cat /var/lib/kubelet/config.yaml" {
        cluster_dns: Option<Vec<Address>>,
        cluster_domain: Option<String>,
        /// The file whose resolvers pods inherit.
        resolv_conf: Option<String>,
        /// Unknown if not set, because kubeadm and the kubelet have different defaults.
        cgroup_driver: Option<String>,
        fail_swap_on: Option<bool>,
        max_pods: Option<u32>,
        runtime_endpoint: Option<String>,
        hairpin_mode: Option<String>,
    }

    /// A KubeProxyConfiguration. In a whole document, what is not set is empty.
    KubeProxyConfig = "kube_proxy.config" on Cluster, collect "kubectl -n kube-system get configmap kube-proxy -o yaml" {
        /// `iptables`, `ipvs` or `nftables`. An empty mode is given as `iptables`, which it means.
        mode: Option<String>,
        cluster_cidrs: Option<Vec<Cidr>>,
        hostname_override: Option<String>,
        masquerade_all: Option<bool>,
        ipvs_scheduler: Option<String>,
        strict_arp: Option<bool>,
        conntrack_max_per_core: Option<u32>,
    }

    /// An API server that a kubeconfig names. Credentials are never read.
    Kubeconfig = "kubeconfig.server" on Node, collect "kubectl config view" {
        /// Whose file it is: `kube-proxy`, `kubelet`, `kube-controller-manager`, `kube-scheduler`,
        /// `cni` or `user`.
        client: &'static str,
        /// Whether it is the server of the current context, or the only one.
        selected: bool,
        host: String,
        /// Unknown where the host is a name.
        ip: Option<Address>,
        port: u16,
    }

    /// A container runtime's settings. In a whole file, what is not set has its default where every
    /// release agrees on one.
    RuntimeConfig = "runtime.config" on Node, collect "containerd config dump" {
        /// `containerd`, `cri-o` or `docker`.
        runtime: &'static str,
        /// The `version` of containerd's config format.
        config_version: Option<u8>,
        /// `systemd` or `cgroupfs`.
        cgroup_driver: Option<String>,
        /// Where CNI plugins are sought. Unknown if not set, because distributions change the default.
        bin_dirs: Option<Vec<String>>,
        conf_dir: Option<String>,
        sandbox_image: Option<String>,
        disabled_plugins: Option<Vec<String>>,
        /// Whether containerd's CRI plugin is among them.
        cri_disabled: Option<bool>,
        /// The address of Docker's bridge.
        bip: Option<Cidr>,
        insecure_registries: Option<Vec<String>>,
        /// Whether it imports other files, which may override it.
        has_imports: bool,
        /// Tables under a top-level name that containerd does not read.
        unknown_tables: Vec<String>,
    }

    /// A registry mirror of containerd or Docker.
    RegistryMirror = "runtime.mirror" on Node {
        /// The host, with its port if one is given, that image names must have.
        registry: String,
        endpoints: Vec<String>,
    }

    /// One setting of an add-on or an installer.
    Setting = "config.setting" on Node {
        /// `calico` (its ConfigMap and Installation), `felix`, `cilium`, `openshift`, `k3s`, `rke2` or
        /// `kubespray`.
        product: &'static str,
        /// Nested keys are joined by dots, as in `calicoNetwork.mtu`. Each item of a list is a fact.
        key: String,
        value: String,
    }

    /// A host in an Ansible inventory. Its `node` is its name.
    InventoryHost = "kubespray.host" on Cluster, key(name) {
        name: String,
        /// The address that Kubernetes binds to.
        ip: Option<Address>,
        /// The address that other nodes dial.
        access_ip: Option<Address>,
        /// The address that Ansible logs in to.
        ansible_host: Option<Address>,
        groups: Vec<String>,
    }
}
