"""Picks the files of nodes and images from what is installed."""

import re
import shutil
from pathlib import Path

from .process import Unmet, execute

NODE_PACKAGES = "conntrack coreutils dash diffutils ethtool findutils grep gzip hostname nftables procps sed tar"
NODE_PROGRAMS = """bridge containerd containerd-shim-runc-v2 ctr ip journalctl kubeadm kubectl kubelet losetup mount
    nsenter runc setpriv ss systemctl umount"""
IPTABLES = [
    f"{family}{backend}{action}"
    for family in ("iptables", "ip6tables")
    for backend in ("", "-nft")
    for action in ("", "-save", "-restore")
]


def installed(name: str) -> Path:
    if path := shutil.which(name):
        return Path(path)
    raise Unmet(f"{name} is not installed")


def loaded_by(*programs: Path) -> set[Path]:
    """The shared libraries and their loader. A static program has none."""
    return set(map(Path, re.findall(r"(/\S+) \(0x", execute("ldd", *programs, accept=(0, 1)))))


def library_folder() -> Path:
    return next(path for path in loaded_by(installed("sh")) if path.name.startswith("libc.")).parent.resolve()


def assemble_usr(usr: Path) -> None:
    """The /usr that all nodes share. It has the machine's libraries, and only the programs named here."""
    listed = map(Path, execute("dpkg-query", "--listfiles", *NODE_PACKAGES.split()).splitlines())
    programs = {path.name: path for path in listed if path.parent.name in ("bin", "sbin") and path.is_file()}
    programs |= {name: installed(name) for name in NODE_PROGRAMS.split()}
    programs |= {"awk": installed("mawk"), "xtables-nft-multi": installed("xtables-nft-multi")}
    (usr / "bin").mkdir(parents=True)
    (usr / "sbin").symlink_to("bin")
    for name, path in programs.items():
        shutil.copy(path, usr / "bin" / name)
    for name in IPTABLES:
        (usr / "bin" / name).symlink_to("xtables-nft-multi")

    # The last two are mounted by kubeadm's pods, and cannot be made once /usr is read-only.
    for folder in ("lib/systemd", "lib/modules", "libexec/kubernetes/kubelet-plugins/volume/exec"):
        (usr / folder).mkdir(parents=True)
    for path in Path("/usr/lib/systemd").iterdir():
        if path.name in ("systemd", "systemd-executor", "systemd-journald"):
            shutil.copy(path, usr / "lib/systemd")

    libraries = usr / library_folder().relative_to("/usr")
    libraries.mkdir()
    execute("mount", "--bind", "-o", "ro", library_folder(), libraries)
    loader = next(path for path in loaded_by(installed("sh")) if path.name.startswith("ld-"))
    (usr / loader.parent.name).mkdir(exist_ok=True)
    shutil.copy(loader, usr / loader.parent.name)
