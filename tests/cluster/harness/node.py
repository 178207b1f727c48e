"""A machine made of namespaces, with systemd as its init and a tmpfs as its disk."""

import shutil
import subprocess
import uuid
from dataclasses import dataclass
from pathlib import Path

from .cgroups import Cgroup
from .needs import NAMESPACES
from .process import Unmet, eventually, execute
from .sandbox import WORK

TEMPLATE = Path(__file__).parent.parent / "node"
USR = WORK / "usr"
SHARE = WORK / "share"
"""Every node has it as /srv, in place of a file server."""
EMPTY_FOLDERS = "dev etc/default etc/kubernetes/manifests mnt opt/cni/bin proc root run srv sys tmp usr var"
GATEWAY = "192.168.77.1"
# What would reach beyond the node's namespaces.
DROPPED = (
    "-sys_module,-sys_time,-sys_boot,-sys_rawio,-sys_resource,-syslog,-audit_control,-audit_read,-mac_admin,-wake_alarm"
)


@dataclass(frozen=True)
class Node:
    name: str
    address: str

    def file(self, path: str) -> Path:
        """A file on the node's disk, as the harness reaches it."""
        return WORK / self.name / path.lstrip("/")

    def run(self, script: str, stdin: str = "") -> str:
        """Runs shell commands as the node's root, up to the first that fails."""
        enter = ["nsenter", "--all", "--target", self._pid_file.read_text(), "setpriv", "--bounding-set", DROPPED]
        return execute(*enter, "env", "-i", "PATH=/usr/bin", "HOME=/root", "sh", "-ec", script, stdin=stdin)

    def boot(self) -> None:
        self._install()
        cgroup = Cgroup.current().child(self.name)
        cgroup.create()
        # The collectors run outside it, and must not starve what they examine.
        cgroup.set("cpu.shares", 8192)
        boot = [str(TEMPLATE / "boot"), self.name, str(USR), DROPPED, *filter(None, cgroup.folders)]
        console = WORK / f"{self.name}.console"
        with console.open("w") as log:
            parent = subprocess.Popen([*cgroup.launcher(), *NAMESPACES, *boot], cwd=self.file("/"), stderr=log)

        def find_init() -> str:
            if parent.poll() is not None:
                raise RuntimeError(f"{self.name} did not boot: {console.read_text()}")
            return execute("pgrep", "--parent", str(parent.pid), "--exact", "systemd").strip()

        self._pid_file.write_text(eventually(find_init, interval=0.1))
        self._check_confinement()
        self._connect()
        eventually(lambda: self.run("systemctl enable --now containerd; systemctl enable kubelet"), interval=0.2)

    @property
    def _pid_file(self) -> Path:
        return WORK / f"{self.name}.pid"

    def _install(self) -> None:
        self.file("/").mkdir()
        execute("mount", "-t", "tmpfs", "-o", "size=2g,mode=755", "/dev/vda1", self.file("/"))
        for folder in ("etc", "opt"):
            shutil.copytree(TEMPLATE / folder, self.file(folder), symlinks=True)
        for folder in EMPTY_FOLDERS.split():
            self.file(folder).mkdir(parents=True)
        SHARE.mkdir(exist_ok=True)
        execute("mount", "--bind", SHARE, self.file("/srv"))
        for folder in ("bin", "sbin", "lib", "lib64"):
            self.file(folder).symlink_to(f"usr/{folder}")
        self.file("/var/run").symlink_to("../run")
        for plugin in ("bridge", "host-local", "loopback", "portmap"):
            shutil.copy(f"/usr/lib/cni/{plugin}", self.file("/opt/cni/bin"))
        self.file("/etc/protocols").write_text("icmp 1\ntcp 6\nudp 17\n")
        self.file("/etc/machine-id").write_text(f"{uuid.uuid4().hex}\n")
        self.file("/etc/hosts").write_text(f"127.0.0.1 localhost\n{self.address} {self.name}\n")
        self.file("/etc/resolv.conf").write_text(f"nameserver {GATEWAY}\n")

    def _check_confinement(self) -> None:
        if writable := self.run("find /proc/sys /sys/module -path /proc/sys/net -prune -o -type f -writable -print"):
            raise Unmet(f"{self.name} could change the machine's settings:\n{writable}")

    def _connect(self) -> None:
        peer = ["peer", "name", "eth0", "netns", self._pid_file.read_text()]
        execute("ip", "link", "add", self.name, "master", "switch", "up", "type", "veth", *peer)
        self.run(f"""
            ip link set lo up
            ip link set eth0 up
            ip address add {self.address}/24 dev eth0
            ip route add default via {GATEWAY}
            sysctl -w net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1
            sysctl -w net.ipv4.conf.all.rp_filter=0 net.ipv4.conf.default.rp_filter=0 net.ipv4.conf.eth0.rp_filter=0
        """)


CONTROL = Node("cp-1", "192.168.77.10")
WORKER_1 = Node("worker-1", "192.168.77.21")
WORKER_2 = Node("worker-2", "192.168.77.22")
WORKERS = (WORKER_1, WORKER_2)
NODES = (CONTROL, *WORKERS)
