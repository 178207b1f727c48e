"""Faults on the way between pods, nodes and Services."""

from ..fault import TEAM, Fault, Step, ask, deploy, node_is_ready, on, until
from ..node import CONTROL, WORKER_1, WORKER_2, Node
from ..objects import app, caller, service

TIMEOUT = r"curl: \(28\)"
REFUSAL = r"curl: \(7\)"


def filter_input(node: Node, rule: str) -> Step:
    return on(node, f"iptables -A INPUT {rule}")


def unfilter(node: Node) -> Step:
    """Removes the rules of the fault and of its fix, and leaves those of Kubernetes."""
    own = "iptables -S | grep -E '^-A (INPUT|FORWARD) ' | grep -v KUBE- | sed s/^-A/-D/ | xargs -r -L 1 iptables"
    return on(node, f"iptables -P FORWARD ACCEPT; {own}")


def patch_catalog(spec: str) -> Step:
    return ask(f"""-n shop patch service catalog --type merge -p '{{"spec": {spec}}}'""")


def service_rules(test: str) -> Step:
    """Waits for kube-proxy, lest the caller gets through before the fault."""
    return until(on(WORKER_1, f"iptables-save | grep -q '{test}'"))


FAULTS = [
    Fault(
        name="forwarding-off",
        cause="host.ip-forward-off",
        node=WORKER_2,
        inject=[on(WORKER_2, "sysctl -w net.ipv4.ip_forward=0"), deploy(caller())],
        error=TIMEOUT,
        printed=["sysctl -w"],
        undo=[on(WORKER_2, "sysctl -w net.ipv4.ip_forward=1")],
    ),
    Fault(
        name="forward-policy-drop",
        cause="host.forward-policy-drop",
        node=WORKER_2,
        inject=[on(WORKER_2, "iptables -P FORWARD DROP"), deploy(caller())],
        error=TIMEOUT,
        printed=["iptables -A FORWARD -s", "iptables -A FORWARD -d"],
        undo=[unfilter(WORKER_2)],
    ),
    Fault(
        name="bridge-netfilter-off",
        cause="host.br-netfilter-off",
        node=WORKER_2,
        inject=[on(WORKER_2, "sysctl -w net.bridge.bridge-nf-call-iptables=0"), deploy(caller(node=WORKER_2))],
        error=TIMEOUT,
        printed=["sysctl -w"],
        undo=[on(WORKER_2, "sysctl -w net.bridge.bridge-nf-call-iptables=1")],
    ),
    Fault(
        name="vxlan-port-dropped",
        cause="overlay.vxlan-port-blocked",
        node=WORKER_2,
        inject=[filter_input(WORKER_2, "-p udp --dport 8472 -j DROP"), deploy(caller())],
        error=TIMEOUT,
        printed=["iptables -I"],
        undo=[unfilter(WORKER_2)],
    ),
    Fault(
        name="api-port-dropped",
        cause="api.port-blocked",
        node=CONTROL,
        inject=[filter_input(CONTROL, "-i eth0 -p tcp --dport 6443 -j DROP")],
        probe=node_is_ready(WORKER_1),
        error="Kubelet stopped posting",
        logged="Failed to update lease",
        printed=["iptables -I"],
        undo=[unfilter(CONTROL)],
    ),
    Fault(
        name="kubelet-port-rejected",
        cause="kubelet.port-blocked",
        node=WORKER_2,
        inject=[filter_input(WORKER_2, "-p tcp --dport 10250 -j REJECT --reject-with icmp-host-prohibited")],
        probe=ask("-n shop exec deployment/catalog -- true"),
        error="10250: connect: no route to host",
        logged=f"Unhandled Error.{{0,200}}{WORKER_2.address}:10250",
        printed=["iptables -I"],
        undo=[unfilter(WORKER_2)],
    ),
    Fault(
        name="peer-route-deleted",
        cause="overlay.peer-entry-missing",
        node=WORKER_1,
        inject=[
            on(WORKER_1, f"""ip route del "$(awk '/^{WORKER_2.name} / {{ print $3 }}' /etc/pod-network).0/24" """),
            deploy(caller()),
        ],
        error=TIMEOUT,
        undo=[on(WORKER_1, "/opt/pod-network")],
    ),
    Fault(
        name="uplink-mtu-lowered",
        cause="overlay.mtu-mismatch",
        node=WORKER_2,
        inject=[
            on(WORKER_2, "ip link set eth0 mtu 1300"),
            # The header makes one packet, which is too large for that link and too small to be segmented.
            deploy(caller('-H "Cookie: $(seq -s, 340)" http://catalog.shop/')),
        ],
        error=TIMEOUT,
        undo=[on(WORKER_2, "ip link set eth0 mtu 1500")],
    ),
    Fault(
        name="kube-proxy-deleted",
        cause="kube-proxy.not-running",
        inject=[
            ask("-n kube-system delete daemonset kube-proxy --cascade=foreground"),
            deploy(app("stock", WORKER_2), service("stock"), caller(f"http://stock.{TEAM}/")),
        ],
        error=TIMEOUT,
        undo=[ask("apply -f /root/kube-proxy.yaml")],
    ),
    Fault(
        name="service-selector-wrong",
        cause="service.no-endpoints",
        inject=[
            patch_catalog('{"selector": {"app": "catalogue"}}'),
            service_rules("catalog has no endpoints"),
            deploy(caller()),
        ],
        error=REFUSAL,
        undo=[patch_catalog('{"selector": {"app": "catalog"}}')],
    ),
    Fault(
        name="service-target-port-wrong",
        cause="service.target-port-mismatch",
        inject=[
            patch_catalog('{"ports": [{"port": 80, "targetPort": 9090}]}'),
            service_rules(":9090"),
            deploy(caller()),
        ],
        error=REFUSAL,
        undo=[patch_catalog('{"ports": [{"port": 80, "targetPort": 8080}]}')],
    ),
    Fault(
        name="cni-plugin-removed",
        cause="cni.plugin-binary-missing",
        node=WORKER_1,
        inject=[on(WORKER_1, "mv /opt/cni/bin/portmap /root"), deploy(app())],
        error=r"failed to find plugin \\*\"portmap",
        undo=[on(WORKER_1, "mv /root/portmap /opt/cni/bin")],
    ),
    Fault(
        name="pod-addresses-leaked",
        cause="cni.ipam-exhausted",
        node=WORKER_1,
        inject=[
            on(
                WORKER_1,
                f"""pods=$(awk '/^{WORKER_1.name} / {{ print $3 }}' /etc/pod-network)
                mkdir -p /var/lib/cni/networks/pods
                cd /var/lib/cni/networks/pods
                for host in $(seq 2 254); do printf '%064d\\r\\neth0' $host >$pods.$host; done""",
            ),
            deploy(app()),
        ],
        error="no IP addresses available",
        undo=[on(WORKER_1, "grep -l '^0000000000' /var/lib/cni/networks/pods/* | xargs rm")],
    ),
]
