"""What the cluster needs of the kernel."""

from .cgroups import Cgroup
from .process import Unmet, execute

CONTROLLERS = ("cpu", "cpuacct", "cpuset", "devices", "freezer", "memory", "pids", "name=systemd")
NAMESPACES = ("unshare", "--cgroup", "--ipc", "--mount", "--net", "--pid", "--uts", "--fork")
FEATURES = {
    "veth": "ip link add one type veth peer name two",
    "bridges with netfilter": "ip link add one type bridge && test -e /proc/sys/net/bridge/bridge-nf-call-iptables",
    "VXLAN": "ip link add one type vxlan id 1 dstport 8472",
    "nf_tables with NAT": "iptables-nft -t nat -A POSTROUTING -m comment --comment a -j MASQUERADE",
    "overlayfs": "grep -qw overlay /proc/filesystems",
    "seccomp": "grep -q ^Seccomp: /proc/self/status",
}


def missing() -> list[str]:
    if not _works("true"):
        return ["the right to make namespaces"]
    mounted = {name for hierarchy in Cgroup.current().folders for name in hierarchy.split(",")}
    hierarchies = [f"{name} in cgroup v1" for name in CONTROLLERS if name not in mounted]
    return hierarchies + [name for name, script in FEATURES.items() if not _works(script)]


def _works(script: str) -> bool:
    try:
        # A program that is not installed says nothing about the kernel, and must not lead to a skip.
        execute(*NAMESPACES, "sh", "-c", script, accept=(0, 127))
    except Unmet:
        return False
    return True
