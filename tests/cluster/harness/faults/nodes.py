"""Faults of a node's daemons, disk and certificates."""

from ..cluster import KUBEADM_CONFIG
from ..fault import Fault, ask, deploy, node_is_ready, on, restart_kubelet, until
from ..node import CONTROL, WORKER_1
from ..objects import app

SHORT_LIVED = f"sed 's/^kind: ClusterConfiguration/&\\ncertificateValidityPeriod: 1s/' {KUBEADM_CONFIG}"
clear_kubelet_flags = on(WORKER_1, "rm -f /etc/default/kubelet")

FAULTS = [
    Fault(
        name="kubelet-stopped",
        cause="kubelet.not-running",
        node=WORKER_1,
        inject=[on(WORKER_1, "systemctl disable --now kubelet")],
        probe=node_is_ready(WORKER_1),
        error="Kubelet stopped posting",
        logged="status is now: NodeNotReady",
        printed=["systemctl enable"],
        undo=[on(WORKER_1, "systemctl enable --now kubelet")],
    ),
    Fault(
        name="kubelet-flag-removed",
        cause="kubelet.removed-flag",
        leads_to=["kubelet.not-running"],
        node=WORKER_1,
        inject=[
            on(WORKER_1, "echo KUBELET_EXTRA_ARGS=--network-plugin=cni >/etc/default/kubelet"),
            restart_kubelet(WORKER_1),
        ],
        probe=node_is_ready(WORKER_1),
        error="Kubelet stopped posting",
        logged="unknown flag: --network-plugin",
        undo=[clear_kubelet_flags, restart_kubelet(WORKER_1)],
    ),
    Fault(
        name="containerd-stopped",
        cause="runtime.not-running",
        node=WORKER_1,
        inject=[on(WORKER_1, "systemctl disable --now containerd")],
        probe=node_is_ready(WORKER_1),
        error="container runtime is down",
        printed=["systemctl enable"],
        undo=[on(WORKER_1, "systemctl enable --now containerd")],
    ),
    Fault(
        name="disk-filled",
        cause="host.disk-full",
        node=WORKER_1,
        inject=[on(WORKER_1, "head -c $(($(df -B1 --output=avail / | tail -n 1) - 100000000)) /dev/zero >/var/dump")],
        probe=node_is_ready(WORKER_1),
        error="KubeletHasDiskPressure",
        logged="Eviction manager: attempting to reclaim",
        undo=[on(WORKER_1, "rm /var/dump")],
    ),
    Fault(
        name="api-certificate-expired",
        cause="tls.certificate-expired",
        node=CONTROL,
        inject=[
            on(CONTROL, f"{SHORT_LIVED} >/root/short.yaml; kubeadm certs renew apiserver --config /root/short.yaml"),
            until(on(CONTROL, "! kubectl get --raw /readyz")),
            # Connections that are open outlast the certificate.
            restart_kubelet(WORKER_1),
            until(on(WORKER_1, "journalctl -u kubelet | grep -q 'certificate has expired'")),
        ],
        probe=ask("get --raw /readyz"),
        error="certificate has expired",
        printed=["kubeadm certs renew"],
        undo=[on(CONTROL, f"kubeadm certs renew apiserver --config {KUBEADM_CONFIG}")],
    ),
    Fault(
        name="node-cordoned",
        cause="scheduling.node-cordoned",
        node=WORKER_1,
        inject=[ask(f"cordon {WORKER_1.name}"), deploy(app())],
        error="were unschedulable",
        printed=["kubectl uncordon"],
        undo=[ask(f"uncordon {WORKER_1.name}")],
    ),
    Fault(
        name="node-tainted",
        cause="scheduling.taint-not-tolerated",
        inject=[ask(f"taint node {WORKER_1.name} maintenance=planned:NoSchedule"), deploy(app())],
        error="untolerated taint",
        printed=["kubectl taint"],
        undo=[ask(f"""patch node {WORKER_1.name} -p '{{"spec": {{"taints": []}}}}'""")],
    ),
]
