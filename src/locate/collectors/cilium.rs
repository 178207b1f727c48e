//! cilium sysdump. Nearly every name ends in the time of the run, `-YYYYMMDD-HHMMSS`.

use crate::locate::layout::{Collector, Row, Stamp, host, log, output, split, unused};
use crate::locate::split::Splitter;

pub const SYSDUMP: Collector = Collector {
    name: "cilium sysdump",
    markers: &["cilium-sysdump.log", "cilium-bugtool-*/cmd/**", "cilium-configmap-20*.yaml"],
    root_names: &["cilium-sysdump-20*-*"],
    one_host: false,
    stamp: Some(Stamp::Local("%Y%m%d-%H%M%S")),
    rows: &[
        output("k8s-{kind}-20*.yaml", "kubectl get {kind} -A -o yaml"),
        output("k8s-pods-20*.txt", "kubectl get pods -A -o wide"),
        output("cilium-configmap-20*.yaml", "kubectl get configmap cilium-config -o yaml"),
        output("cilium-daemonset-20*.yaml", "kubectl get daemonset cilium -o yaml"),
        output("cilium{kind}-20*.yaml", "kubectl get cilium{kind} -A -o yaml"),
        log("logs-{label}.log"),
        output("cniconf-{file}.conflist-*.txt", "cat /etc/cni/net.d/{file}.conflist"),
        output("cniconf-{file}.conf-*.txt", "cat /etc/cni/net.d/{file}.conf"),
        host("cilium-bugtool-*/**", BUGTOOL),
        unused("cilium-sysdump.log"),
        unused("*-20*-*.(txt|yaml|json|html|pprof|log)"),
    ],
};

/// Blanks and slashes in a command became `-`, so the names cannot be turned back by rule.
const BUGTOOL: &[Row] = &[
    command("cmd/hostname.md", "hostname"),
    command("cmd/uname--a.md", "uname -a"),
    command("cmd/ip-a.md", "ip addr"),
    command("cmd/ip--4-r.md", "ip -4 route"),
    command("cmd/ip--6-r.md", "ip -6 route"),
    command("cmd/ip--d--s-l.md", "ip -d -s link"),
    command("cmd/ip--4-n.md", "ip -4 neigh"),
    command("cmd/ip-rule.md", "ip rule"),
    command("cmd/iptables-save--c.md", "iptables-save -c").unless("iptables-nft-save--c.md"),
    command("cmd/iptables-legacy-save--c.md", "iptables-legacy-save -c"),
    command("cmd/iptables-nft-save--c.md", "iptables-nft-save -c"),
    command("cmd/ipset-list.md", "ipset list"),
    command("cmd/sysctl--a.md", "sysctl -a"),
    command("cmd/lsmod.md", "lsmod"),
    command("cmd/ss--t--p--a--i--s*.md", "ss -t -p -a -i -s"),
    command("cmd/cat--etc-resolv.conf.md", "cat /etc/resolv.conf"),
    command("cmd/cilium(-dbg|)-status---verbose.md", "cilium status --verbose"),
    log("cmd/dmesg*.md").by("kernel"),
    unused("**"),
];

const fn command(pattern: &'static str, command: &'static str) -> Row {
    split(pattern, Splitter::Bugtool(command))
}
