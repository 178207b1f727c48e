//! juju-crashdump, and the inspection reports of MicroK8s and Canonical Kubernetes.

use super::{host_tree, kubernetes};
use crate::locate::layout::{
    Collector, Row, Stamp, host, log, loose, output, split, unused, within,
};
use crate::locate::split::Splitter;

pub const CRASHDUMP: Collector = Collector {
    name: "juju-crashdump",
    markers: &[
        "(debug_log.txt|juju_status_controller.yaml|juju_status.yaml)",
        "*/baremetal/var/**",
    ],
    root_names: &[],
    one_host: false,
    stamp: None,
    rows: &[
        output("juju_status(_controller|).yaml", "juju status --format yaml"),
        output("juju_status.txt", "juju status --relations --storage"),
        output("model_config.yaml", "juju model-config --format yaml"),
        log("debug_log.txt"),
        host("*/baremetal/**", MACHINE),
        host("*/(lxd|kvm)/*/**", MACHINE),
        unused("(storage|storage_pools).yaml"),
    ],
};

const MACHINE: &[Row] = &[
    output("listening.txt", "ss -taupnl"),
    output("psaux.txt", "ps aux"),
    log("journalctl/{component}.log"),
    loose("(|tmp/|home/ubuntu/)debug-*.tar.gz"),
    within("**", host_tree::ROOT),
    unused("**"),
];

const INSPECTION_STAMP: Option<Stamp> = Some(Stamp::Local("%Y%m%d_%H%M%S"));

pub const MICROK8S: Collector = Collector {
    name: "microk8s inspect",
    markers: &[
        "(snap.|)microk8s.daemon-*/**",
        "network/iptables-(S|L)",
        "k8s/(cluster-info-dump|get-all)",
    ],
    root_names: &[],
    one_host: true,
    stamp: INSPECTION_STAMP,
    rows: &[
        output("network/ip-{object}", "ip {object}"),
        output("network/iptables", "iptables -t nat -L -n -v"),
        output("network/iptables-S", "iptables -S"),
        output("network/iptables-L", "iptables -L").unless("iptables-S"),
        output("network/ss", "ss -pln"),
        output("network/netstat", "netstat -pln"),
        log("(snap.|)microk8s.daemon-{component}/(journal|snapctl).log"),
        output(
            "(snap.|)microk8s.daemon-{name}/systemctl.log",
            "systemctl status snap.microk8s.daemon-{name}",
        ),
        split("k8s/cluster-info-dump", Splitter::ClusterInfo).anywhere(),
        output("k8s/get-all", "kubectl get all --all-namespaces -o wide"),
        output("k8s/get-{kind}", "kubectl get {kind} --all-namespaces"),
        output("k8s/version", "kubectl version"),
        output("dqlite/{file}", "cat /var/snap/microk8s/current/var/kubernetes/backend/{file}"),
        output("args/**", "cat /var/snap/microk8s/current/{path}"),
        output("sys/ps", "ps -ef"),
        output("sys/disk_usage", "df -h"),
        output("sys/memory_usage", "free -m"),
        output("sys/etc-os-release", "cat /etc/os-release"),
        output("sys/uname", "uname -a"),
        log("(sys|apparmor)/dmesg").by("kernel"),
        unused("(network|k8s|sys|dqlite|apparmor|juju|kubeflow)/**"),
        unused("(snap.|)microk8s.*/**"),
    ],
};

pub const K8S: Collector = Collector {
    name: "k8s inspect",
    markers: &["k8s.(k8sd|kubelet|containerd|etcd|kube-)*/**", "k8s-(status|get).log"],
    root_names: &[],
    one_host: true,
    stamp: INSPECTION_STAMP,
    rows: &[
        output("uname.log", "uname -a"),
        output("ip-a.log", "ip addr"),
        output("ip-r.log", "ip route"),
        output("iptables.log", "iptables-save"),
        output("iptables-legacy.log", "iptables-legacy-save"),
        output("iptables6.log", "ip6tables-save"),
        output("iptables6-legacy.log", "ip6tables-legacy-save"),
        output("ss-plnt.log", "ss -plnt").unless("ss-plntu.log"),
        output("ss-plntu.log", "ss -plntu"),
        output("k8s-status.log", "k8s status"),
        output("k8s-get.log", "k8s get"),
        log("k8s.{component}/journal.log"),
        output("k8s.{name}/systemctl.log", "systemctl status snap.k8s.{name}"),
        within("cluster-info/**", kubernetes::CLUSTER_INFO.rows).anywhere(),
        output("args/**", "cat /var/snap/k8s/common/{path}"),
        output("(sys/|)proxy_in_etc_environment", "cat /etc/environment")
            .partial(crate::facts::Completeness::Filtered),
        output("sys/ps", "ps -ef"),
        output("sys/disk_usage", "df -h"),
        output("sys/memory_usage", "free -m"),
        output("sys/loaded_kernel_modules", "lsmod"),
        output("sys/etc-os-release", "cat /etc/os-release"),
        log("sys/dmesg").by("kernel"),
        unused("(sys|k8s.)*/**"),
        unused("(timeout_warnings|snap-|k8s-snap-)*.log"),
        unused("sbom.json"),
    ],
};
