//! Network add-ons: CNI configs, flannel, Calico, MetalLB and CoreDNS.

use crate::facts::{Address, Cidr, facts};

facts! {
    /// A CNI network config, from `/etc/cni/net.d` or an add-on's ConfigMap.
    CniConfig = "cni.config" on Node, collect "tail -n +1 /etc/cni/net.d/*" {
        /// Without its folder. Unknown for text that came without a file name.
        file: Option<String>,
        /// Whether it is a file in a `net.d` folder, with an extension that runtimes load.
        installed: bool,
        /// The network's name.
        name: Option<String>,
        /// Empty if the config has none.
        cni_version: Option<String>,
        /// Each plugin's `type`, in order.
        plugins: Vec<String>,
        /// The `type` of the first `ipam` section.
        ipam: Option<String>,
        ranges: Vec<Cidr>,
        bridge: Option<String>,
        mtu: Option<u32>,
        /// `hairpinMode` of a bridge or of flannel's delegate. Unknown for other plugins.
        hairpin: Option<bool>,
        /// Unknown for pasted text that may only have been cut short.
        valid: Option<bool>,
        /// Why it is not valid; otherwise empty.
        error: String,
    }

    /// A binary that a CNI config needs.
    CniPlugin = "cni.plugin" on Node {
        name: String,
        /// The config's file name.
        file: Option<String>,
        /// Whether the config leaves it unsaid, as flannel does `bridge` and `host-local`.
        implied: bool,
    }

    /// What flanneld wrote to `subnet.env`.
    FlannelSubnet = "flannel.subnet_env" on Node, collect "cat /run/flannel/subnet.env" {
        network: Option<Cidr>,
        /// This node's share, with the gateway as its address.
        subnet: Option<Cidr>,
        ipv6_network: Option<Cidr>,
        ipv6_subnet: Option<Cidr>,
        mtu: Option<u32>,
        ip_masq: Option<bool>,
    }

    /// Flannel's network config, from `net-conf.json` or etcd.
    FlannelConfig = "flannel.config" on Cluster, collect "kubectl -n kube-flannel get configmap kube-flannel-cfg -o yaml" {
        network: Option<Cidr>,
        ipv6_network: Option<Cidr>,
        subnet_len: Option<u8>,
        /// `vxlan`, `host-gw`, `wireguard`, `udp` and so on.
        backend: Option<String>,
        /// Unknown where the backend's default applies.
        port: Option<u16>,
        direct_routing: Option<bool>,
        /// Whether it is well-formed JSON. Unknown for pasted text that is not.
        valid: Option<bool>,
    }

    /// A subnet lease that flannel keeps in etcd.
    FlannelLease = "flannel.lease" on Cluster, key(subnet), collect "etcdctl get --prefix /coreos.com/network/subnets" {
        subnet: Cidr,
        /// The key up to `/subnets`.
        prefix: String,
        public_ip: Option<Address>,
        backend: Option<String>,
        /// In lower case.
        vtep_mac: Option<String>,
    }

    /// What flanneld published in a Node's annotations. Its `node` is its name.
    FlannelNode = "flannel.node" on Cluster, collect "kubectl get nodes -o yaml" {
        name: String,
        /// The address that other nodes tunnel to.
        public_ip: Option<Address>,
        /// Whether `public-ip-overwrite` is set.
        overwritten: bool,
        backend: Option<String>,
        /// In lower case.
        vtep_mac: Option<String>,
    }

    /// Calico's record of a node, from `calicoctl` or the Node's annotations. Its `node` is its name.
    CalicoNode = "calico.node" on Cluster, key(name), collect "calicoctl get nodes -o wide" {
        name: String,
        /// The IPv4 address that it peers and tunnels from.
        ip: Option<Address>,
        /// That address with its prefix length.
        cidr: Option<Cidr>,
        ipv6: Option<Address>,
        asn: Option<u32>,
    }

    /// A Calico IP pool.
    CalicoPool = "calico.pool" on Cluster, key(cidr, requested), collect "calicoctl get ippools -o wide" {
        name: Option<String>,
        cidr: Cidr,
        /// Whether it stands in the operator's Installation, and so may not exist.
        requested: bool,
        /// `Always`, `CrossSubnet` or `Never`.
        ipip_mode: Option<String>,
        /// `Always`, `CrossSubnet` or `Never`.
        vxlan_mode: Option<String>,
        nat_outgoing: Option<bool>,
        disabled: Option<bool>,
        node_selector: Option<String>,
        block_size: Option<u8>,
    }

    /// A row of `calicoctl ipam show`.
    CalicoUsage = "calico.ipam" on Cluster, key(cidr, grouping), collect "calicoctl ipam show --show-blocks" {
        /// `pool` or `block`.
        grouping: &'static str,
        cidr: Cidr,
        total: u64,
        in_use: u64,
        free: u64,
    }

    /// A MetalLB address pool.
    MetallbPool = "metallb.pool" on Cluster, key(name, legacy), collect "kubectl get ipaddresspools -A -o yaml" {
        name: String,
        /// As written.
        addresses: Vec<String>,
        /// The same addresses as CIDRs.
        ranges: Vec<Cidr>,
        /// How many addresses it holds.
        size: u64,
        auto_assign: Option<bool>,
        /// Whether it stands in the ConfigMap, which releases from 0.13 ignore.
        legacy: bool,
        /// `layer2` or `bgp` for a pool that needs no advertisement; otherwise empty.
        protocol: String,
    }

    /// An L2Advertisement or BGPAdvertisement. A listing of one sort has coverage within its `mode`.
    MetallbAdvertisement = "metallb.advertisement" on Cluster, key(name, mode), collect "kubectl get l2advertisements,bgpadvertisements -A -o yaml" {
        name: String,
        /// `layer2` or `bgp`.
        mode: &'static str,
        /// The pools that it names.
        pools: Vec<String>,
        /// Whether it neither names nor selects pools, and so applies to all.
        all_pools: Option<bool>,
        interfaces: Option<Vec<String>>,
    }

    /// A server block of a Corefile.
    DnsServer = "coredns.server" on Cluster, collect "kubectl -n kube-system get configmap coredns -o yaml" {
        /// Without scheme, port or final dot; the root is `.`.
        zones: Vec<String>,
        port: u16,
        /// In the order written.
        plugins: Vec<String>,
        /// Whether the block's closing brace was seen, so that `plugins` is the whole list.
        whole: bool,
        /// The first zone of the `kubernetes` plugin; empty without that plugin.
        cluster_domain: String,
        /// The addresses that `bind` names, as in a node-local cache.
        bind: Vec<Address>,
    }

    /// A plugin's line in a Corefile.
    DnsPlugin = "coredns.plugin" on Cluster, collect "kubectl -n kube-system get configmap coredns -o yaml" {
        name: String,
        /// The first zone of its server block.
        zone: String,
        /// The first word of each line in its own block.
        options: Vec<String>,
    }

    /// One target of `forward` or `proxy` in a Corefile.
    DnsForward = "coredns.forward" on Cluster, collect "kubectl -n kube-system get configmap coredns -o yaml" {
        /// The first zone of its server block.
        zone: String,
        /// The names that are forwarded; `.` for all.
        from: String,
        /// As written.
        target: String,
        /// Unknown where the target is a file.
        ip: Option<Address>,
        port: u16,
        /// The resolv.conf that is read; empty where the target is an address.
        file: String,
        /// Whether its server block has `bind`, as those of a node-local cache do.
        node_local: bool,
    }
}
