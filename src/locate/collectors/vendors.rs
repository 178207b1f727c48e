//! The host collectors of SUSE, Rancher and Amazon EKS.

use super::host_tree;
use crate::locate::layout::{
    Collector, Row, Skip, Stamp, log, output, skip, split, unused, within,
};
use crate::locate::split::Splitter;

pub const SUPPORTCONFIG: Collector = Collector {
    name: "supportconfig",
    markers: &["basic-environment.txt"],
    root_names: &[],
    one_host: true,
    stamp: Some(Stamp::Local("_%y%m%d_%H%M")),
    rows: &[
        skip("network-*.txt", Skip::Namespace),
        split(
            "(basic-environment|basic-health-check|network|env|boot|messages|modules|docker|crio|containerd|ntp|fs-diskio|systemd-status).txt",
            Splitter::Supportconfig,
        ),
        split("plugin-*.txt", Splitter::Supportconfig),
        unused("**"),
    ],
};

pub const RANCHER: Collector = Collector {
    name: "Rancher logs collector",
    markers: &[
        "systeminfo/(hostname|etchosts|etcresolvconf|sysctla)",
        "networking/(ipaddrshow|iptablessave|iplinkshow)",
    ],
    root_names: &[],
    one_host: true,
    stamp: Some(Stamp::Local("%Y-%m-%d_%H_%M_%S")),
    rows: &[
        within("networking/**", RANCHER_NETWORKING),
        within("systeminfo/**", RANCHER_SYSTEM),
        log("journald/{component}"),
        within("systemlogs/**", host_tree::VAR_LOG),
        output("etcd/memberlist", "etcdctl member list"),
        output("etcd/memberlist.json", "etcdctl member list -w json"),
        output("etcd/endpoint{what}", "etcdctl endpoint {what}"),
        output("etcd/alarmlist", "etcdctl alarm list"),
        within("{distribution}/**", RANCHER_DISTRIBUTION),
        unused("(versions|summary.txt|collector-output.log)"),
        unused("*/**"),
    ],
};

const RANCHER_NETWORKING: &[Row] = &[
    output("ipaddrshow", "ip addr show"),
    output("iplinkshow", "ip -s link show"),
    output("iproute", "ip route show table all"),
    output("ipv6route", "ip -6 route show table all"),
    output("iprule", "ip rule show"),
    output("ipneighbour", "ip neighbour"),
    output("iptablessave", "iptables-save"),
    output("ip6tablessave", "ip6tables-save"),
    output("iptables", "iptables -L -n -v").unless("iptablessave"),
    output("iptables{table}", "iptables -t {table} -L -n -v").unless("iptablessave"),
    output("nft_ruleset", "nft list ruleset"),
    output("ipvsadm", "ipvsadm -ln"),
    output("ssanp", "ss -anp"),
    split("ethtool", Splitter::Ethtool),
    output("cni/**", "cat /etc/cni/net.d/{rest}"),
];

const RANCHER_SYSTEM: &[Row] = &[
    output("(hostname|date|lsmod|uptime)", "{path}"),
    output("uname", "uname -a"),
    output("etchosts", "cat /etc/hosts"),
    output("etcresolvconf", "cat /etc/resolv.conf"),
    output("systemd-resolved", "cat /run/systemd/resolve/resolv.conf"),
    output("osrelease", "cat /etc/os-release"),
    output("sysctla", "sysctl -a"),
    output("ps", "ps auxfww"),
    output("dfh", "df -h"),
    output("dfi", "df -i"),
    output("freem", "free -m"),
    output("conntrack", "conntrack -S"),
    log("dmesg").by("kernel"),
];

const RANCHER_DISTRIBUTION: &[Row] = &[
    output("kubectl/nodesdescribe", "kubectl describe nodes"),
    output("kubectl/version", "kubectl version"),
    unused("kubectl/(api-resources|secrets|roles|rolebindings|clusterrole)*"),
    output("kubectl/{kind}.json", "kubectl get {kind} -A -o json"),
    output("kubectl/{kind}", "kubectl get {kind} -A -o wide"),
    log("podlogs/{label}(-previous|)").anywhere(),
    log("containerlogs/{component}"),
    log("containerd.log").by("containerd"),
    log("(agent|server)-logs/{component}.log*"),
    output("crictl/psa", "crictl ps -a"),
    output("crictl/{what}", "crictl {what}"),
    output("config.yaml", "cat /etc/rancher/{distribution}/config.yaml"),
    output("pod-manifests/{file}", "cat /etc/kubernetes/manifests/{file}"),
];

pub const EKS: Collector = Collector {
    name: "EKS log collector",
    markers: &["system/instance-id.txt", "ipamd/*.json", "var_log/aws-routed-eni/**"],
    root_names: &["eks_i-*_20*-UTC_*"],
    one_host: true,
    stamp: Some(Stamp::Utc("%Y-%m-%d_%H%M-UTC")),
    rows: &[
        within("networking/**", EKS_NETWORKING),
        output("kernel/uname.txt", "uname -a"),
        log("kernel/dmesg.current").by("kernel"),
        log("kubelet/kubelet.log").by("kubelet"),
        output("kubelet/config.json", "cat /etc/kubernetes/kubelet/config.json"),
        log("containerd/containerd-log.txt").by("containerd"),
        output("containerd/containerd-config.txt", "containerd config dump"),
        log("docker/docker.log").by("dockerd"),
        output("cni/{file}", "cat /etc/cni/net.d/{file}"),
        output("sysctls/sysctl_all.txt", "sysctl -a"),
        output("system/ps.txt", "ps fauxwww"),
        output("system/netstat.txt", "netstat -plant"),
        output("modinfo/lsmod.txt", "lsmod"),
        output("ipamd/{name}.json", "curl http://localhost:61679/v1/{name}"),
        log("var_log/{pod}_{namespace}_{label}.log"),
        within("var_log/**", host_tree::VAR_LOG),
        unused(
            "(networking|kernel|kubelet|containerd|docker|cni|sysctls|system|storage|ipamd|modinfo|nodeadm|sandbox-image|gpu)/**",
        ),
    ],
};

const EKS_NETWORKING: &[Row] = &[
    output("ifconfig.txt", "ifconfig"),
    output("iproute.txt", "ip route show table all"),
    output("ip6route.txt", "ip -6 route show table all"),
    output("iprule.txt", "ip rule show"),
    output("iptables-save.txt", "iptables-save"),
    output("ip6tables-save.txt", "ip6tables-save"),
    output("iptables-{table}.txt", "iptables -t {table} -L -n -v").unless("iptables-save.txt"),
    output("iptables.txt", "iptables -L -n -v").unless("iptables-filter.txt"),
    output("ipvsadm.txt", "ipvsadm -Ln"),
    output("ipset.txt", "ipset list"),
    output("resolv.conf", "cat /etc/resolv.conf"),
    output("curl_api_server.txt", "curl"),
    split("conntrack.txt", Splitter::Conntrack),
];
