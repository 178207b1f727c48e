//! The two bundles that calicoctl makes.

use crate::facts::Completeness::Filtered;
use crate::locate::layout::{Collector, Row, Skip, Stamp, log, output, skip, unused, within};

pub const NODE_DIAGS: Collector = Collector {
    name: "calicoctl node diags",
    markers: &["ipv(4|6)_(route|addr|tables)"],
    root_names: &[],
    one_host: true,
    stamp: Some(Stamp::Local("diags-%Y%m%d_%H%M%S")),
    rows: &[
        output("hostname", "hostname"),
        output("date", "date"),
        output("ipv{version}_route", "ip -{version} route"),
        output("ipv{version}_addr", "ip -{version} addr"),
        output("ipv4_tables", "iptables-save -c"),
        output("ipv6_tables", "ip6tables-save -c"),
        output("nft_ruleset", "nft -n -a list ruleset"),
        output("ipsets", "ipset list"),
        output("ipset_container", "ipset list").unless("ipsets"),
        output("(netstat|ss)", "{path} -a -n"),
        log("journalctl_calico_node").by("calico-node"),
        log("logs/cni/*").by("calico-cni"),
        log("logs/{component}/(current|@)*"),
        log("logs/k8s_{container}_{pod}_{namespace}_*.log"),
        log("logs/{component}.log*"),
        unused("logs/**"),
    ],
};

pub const CLUSTER_DIAGS: Collector = Collector {
    name: "calicoctl cluster diags",
    markers: &["cluster/kubernetes/(nodes|pods).txt", "cluster/crd/*.projectcalico.org.txt"],
    root_names: &["calico-diagnostics-20*_*"],
    one_host: false,
    stamp: Some(Stamp::Utc("%Y%m%d_%H%M%S")),
    rows: &[
        output("cluster/version.(yaml|txt)", "kubectl version -o yaml"),
        output("cluster/(kubernetes|crd)/{kind}.yaml", "kubectl get {kind} -A -o yaml"),
        output("cluster/(kubernetes|crd)/{kind}.txt", "kubectl get {kind} -A -o wide"),
        within("nodes/{node}/**", NODE),
        skip("links/**", Skip::Duplicate),
        unused("(cluster|tls)/**"),
    ],
};

const NODE: &[Row] = &[
    output("ip-route-v6.txt", "ip -6 route show table all"),
    output("ip-route.txt", "ip route show table all"),
    output("ip-{object}.txt", "ip {object}"),
    output("iptables-{backend}-save.txt", "iptables-{backend}-save -c"),
    output("nft-ruleset.txt", "nft -n -a list ruleset"),
    output("ipset-list.txt", "ipset list"),
    output("conntrack-list.txt", "conntrack -L"),
    log("cni*.log*").by("calico-cni"),
    log("{namespace}/{pod}.{container}.previous.log"),
    log("{namespace}/{pod}.log"),
    output("{namespace}/{pod}.txt", "kubectl describe pod {pod} -n {namespace}").partial(Filtered),
    unused("**"),
];
