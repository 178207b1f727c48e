"""Faults of CoreDNS, and of the resolver that pods are given."""

from ..fault import TEAM, Fault, Step, ask, deploy, on, put_back, restart_kubelet, rewrite, until
from ..node import CONTROL, WORKER_1
from ..objects import app, caller

UNRESOLVED = r"Could not resolve host|Resolving timed out"
KUBELET_CONFIG = "/var/lib/kubelet/config.yaml"
recreate_coredns = ask("-n kube-system delete pods -l k8s-app=kube-dns")
coredns_is_ready = on(
    CONTROL,
    """kubectl -n kube-system logs -l k8s-app=kube-dns --tail=3
    kubectl -n kube-system wait --for=condition=Ready pods -l k8s-app=kube-dns --timeout=0""",
)


def edit_corefile(expression: str) -> Step:
    return ask(f"-n kube-system get configmap coredns -o yaml | sed '{expression}' | kubectl replace -f -")


FAULTS = [
    Fault(
        name="coredns-scaled-to-zero",
        cause="workload.scaled-to-zero",
        inject=[
            ask("-n kube-system scale deployment coredns --replicas=0"),
            until(on(WORKER_1, "iptables-save | grep -q 'kube-dns:dns has no endpoints'")),
            deploy(caller()),
        ],
        error=UNRESOLVED,
        printed=["kubectl -n kube-system scale"],
        undo=[ask("-n kube-system scale deployment coredns --replicas=2")],
    ),
    Fault(
        name="coredns-loop",
        cause="dns.forwarding-loop",
        inject=[rewrite(CONTROL, "/etc/resolv.conf", "s/ .*/ 127.0.0.53/"), recreate_coredns, deploy(caller())],
        probe=coredns_is_ready,
        error="plugin/loop: Loop",
        logged=UNRESOLVED,
        edit=[put_back(CONTROL, "/etc/resolv.conf")],
        printed=["kubectl -n kube-system rollout restart"],
        undo=[put_back(CONTROL, "/etc/resolv.conf"), recreate_coredns],
    ),
    Fault(
        name="corefile-misspelt",
        cause="dns.corefile-invalid",
        inject=[edit_corefile("s/loadbalance/load_balance/"), recreate_coredns],
        probe=coredns_is_ready,
        error="Unknown directive",
        logged="Back-off restarting failed container coredns",
        undo=[edit_corefile("s/load_balance/loadbalance/"), recreate_coredns],
    ),
    Fault(
        name="cluster-dns-wrong",
        cause="dns.cluster-dns-mismatch",
        node=WORKER_1,
        inject=[
            rewrite(WORKER_1, KUBELET_CONFIG, "s/10.96.0.10/10.96.0.53/"),
            restart_kubelet(WORKER_1),
            deploy(caller()),
        ],
        error=UNRESOLVED,
        logged="Back-off restarting failed container orders",
        undo=[put_back(WORKER_1, KUBELET_CONFIG), restart_kubelet(WORKER_1), ask(f"-n {TEAM} delete pods --all")],
    ),
    Fault(
        name="resolv-conf-missing",
        cause="dns.resolv-conf-missing",
        node=WORKER_1,
        inject=[
            rewrite(WORKER_1, KUBELET_CONFIG, "s,/etc/resolv.conf,/run/systemd/resolve/resolv.conf,"),
            restart_kubelet(WORKER_1),
            deploy(app()),
        ],
        error="resolv.conf: no such file",
        undo=[put_back(WORKER_1, KUBELET_CONFIG), restart_kubelet(WORKER_1)],
    ),
]
