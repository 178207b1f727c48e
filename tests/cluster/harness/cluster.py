"""Builds the cluster with kubeadm, and tells whether it is well."""

import json
import re
import resource
import subprocess
from pathlib import Path
from string import Template

from . import registry
from .node import CONTROL, GATEWAY, NODES, USR, WORKERS, Node
from .objects import SHOP, Object
from .process import Unmet, concurrently, eventually, execute
from .programs import assemble_usr
from .registry import Registry, version_of

KUBEADM_CONFIG = "/root/kubeadm.yaml"


def kubectl(arguments: str, stdin: str = "") -> str:
    return CONTROL.run(f"kubectl {arguments}", stdin)


def listed(arguments: str) -> list[Object]:
    return list(json.loads(kubectl(f"get {arguments} -o json"))["items"])


def as_list(*objects: Object) -> str:
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})


def holds(thing: Object, condition: str) -> bool:
    return any(it["type"] == condition and it["status"] == "True" for it in thing["status"].get("conditions", []))


def create_namespace(name: str) -> None:
    kubectl(f"create namespace {name}")
    eventually(lambda: kubectl(f"-n {name} get serviceaccount default"))


def check_health() -> None:
    """Every node and pod is ready, every workload is complete, and nothing is on its way out."""
    for thing in listed("nodes,pods,deployments,daemonsets -A"):
        status = thing["status"]
        match thing["kind"]:
            case "Node":
                taints = [taint["key"] for taint in thing["spec"].get("taints", [])]
                well = holds(thing, "Ready") and not any(key.startswith("node.kubernetes.io/") for key in taints)
            case "Pod":
                well = holds(thing, "Ready") and "deletionTimestamp" not in thing["metadata"]
            case "Deployment":
                well = status.get("readyReplicas") == status.get("replicas") == thing["spec"]["replicas"]
            case _:
                well = status["numberReady"] == len(NODES)
        if not well:
            raise Unmet(f"{thing['kind']} {thing['metadata']['name']} is not well: {json.dumps(status)}")


def start() -> None:
    _start_site()
    assemble_usr(USR)
    concurrently(Node.boot, NODES)
    _initialise()
    join = CONTROL.run("kubeadm token create --print-join-command").strip()
    concurrently(lambda node: node.run(f"{join} --ignore-preflight-errors=SystemVerification"), WORKERS)
    table = eventually(_pod_ranges)
    for node in NODES:
        node.file("/etc/pod-network").write_text(table)
        node.run("/opt/pod-network")
    _install_addons()
    create_namespace("shop")
    kubectl("-n shop apply -f -", as_list(*SHOP))
    eventually(check_health)


def _start_site() -> None:
    """The switch, resolver and registry. The sandbox's network has no other link."""
    links = f"link set lo up\nlink add switch up type bridge\naddress add {GATEWAY}/24 dev switch\n"
    execute("ip", "-batch", "-", stdin=links)
    answers = ["--no-hosts", "--no-resolv", "--local=/#/", f"--host-record={registry.HOST},{GATEWAY}"]
    subprocess.Popen(["dnsmasq", "--no-daemon", "--conf-file=/dev/null", *answers], stderr=subprocess.DEVNULL)
    Registry.start(GATEWAY)


def _initialise() -> None:
    config = Template((Path(__file__).parent.parent / "kubeadm.yaml").read_text()).substitute(
        kubernetes=version_of("kubeadm", "version", "-o", "short"),
        coredns=version_of("coredns", "-version"),
        etcd=version_of("etcd", "--version"),
        open_files=min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 65536),
    )
    CONTROL.file(KUBEADM_CONFIG).write_text(config)
    CONTROL.run(
        f"kubeadm init --config {KUBEADM_CONFIG}; mkdir ~/.kube; ln -s /etc/kubernetes/admin.conf ~/.kube/config"
    )


def _pod_ranges() -> str:
    ranges = {node["metadata"]["name"]: node["spec"].get("podCIDR") for node in listed("nodes")}
    if not all(ranges.get(node.name) for node in NODES):
        raise Unmet(f"not every node has a range for its pods: {ranges}")
    return "".join(f"{node.name} {node.address} {ranges[node.name].removesuffix('.0/24')}\n" for node in NODES)


def _install_addons() -> None:
    def manifest(addon: str) -> str:
        printed = CONTROL.run(f"kubeadm init phase addon {addon} --config {KUBEADM_CONFIG} --print-manifest")
        # kubeadm prints its progress among the objects, and omits a newline.
        return re.sub(r"(?m)^\[.*\n", "", printed).replace("---apiVersion", "---\napiVersion")

    proxy = manifest("kube-proxy").replace("privileged: true", "capabilities: {add: [NET_ADMIN]}")
    CONTROL.file("/root/kube-proxy.yaml").write_text(proxy)
    # The packaged CoreDNS has no `disable` in its cache. On the control plane, it leaves the workers' processors
    # to the fleet's Job, and a fault on a worker has the same effect in every run.
    dns = re.sub(r"cache 30 \{[^}]*\}", "cache 30", manifest("coredns"))
    dns = dns.replace("kubernetes.io/os: linux", f"kubernetes.io/hostname: {CONTROL.name}")
    CONTROL.file("/root/coredns.yaml").write_text(dns)
    kubectl("apply -f /root/kube-proxy.yaml")
    # A connection that CoreDNS opens before the rules are there hangs for half a minute.
    eventually(lambda: CONTROL.run("iptables-save | grep -q default/kubernetes:https"))
    kubectl("apply -f /root/coredns.yaml")
