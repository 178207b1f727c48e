"""Packs installed programs into images, and serves them to the nodes' containerd."""

import hashlib
import io
import json
import re
import tarfile
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from .process import execute
from .programs import IPTABLES, installed, library_folder, loaded_by

HOST = "registry.lab.test"
TOOLBOX = f"{HOST}/toolbox:1.0"
OCI = "application/vnd.oci.image"


def version_of(*command: str) -> str:
    return str(re.findall(r"\d+\.\d+\.\d+", execute(*command))[0])


@dataclass(frozen=True)
class Image:
    programs: list[str]
    entrypoint: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    plugins: Iterable[Path] = ()

    def layer(self) -> bytes:
        programs = [installed(name) for name in self.programs]
        files = {f"usr/local/bin/{path.name}": path for path in programs}
        # The shell's libraries bring the loader, which ldd omits for a program that needs nothing else.
        for path in (*loaded_by(installed("sh"), *programs, *self.plugins), *self.plugins):
            files[str(path.relative_to("/"))] = path
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w", dereference=True) as tar:
            for name, path in files.items():
                tar.add(path, name)
            for alias, program in self.aliases.items():
                link = tarfile.TarInfo(f"usr/local/bin/{alias}")
                link.type, link.linkname = tarfile.SYMTYPE, program
                tar.addfile(link)
        return packed.getvalue()


def catalogue() -> dict[str, Image]:
    release = version_of("kubeadm", "version", "-o", "short")
    applets = dict.fromkeys(set(execute("busybox", "--list").split()) - {"busybox"}, "busybox")
    control_plane = ("kube-apiserver", "kube-controller-manager", "kube-scheduler")
    return {f"{name}:v{release}": Image([name]) for name in control_plane} | {
        f"kube-proxy:v{release}": Image(
            ["kube-proxy", "xtables-nft-multi"],
            aliases=dict.fromkeys(IPTABLES, "xtables-nft-multi"),
            plugins=list((library_folder() / "xtables").iterdir()),
        ),
        f"etcd:{version_of('etcd', '--version')}": Image(["etcd"]),
        f"coredns:v{version_of('coredns', '-version')}": Image(["coredns"], ["coredns"]),
        "pause:3.10.1": Image(["busybox"], ["busybox", "sleep", "1000000"]),
        "toolbox:1.0": Image(["busybox", "curl"], aliases=applets),
    }


class Registry(BaseHTTPRequestHandler):
    """The part of the OCI distribution API that a pull uses."""

    content: dict[str, tuple[str, bytes, str]] = {}
    """Media type, bytes and digest, by digest and by NAME:TAG."""

    @classmethod
    def start(cls, address: str) -> None:
        architecture = execute("dpkg", "--print-architecture").strip()
        for reference, image in catalogue().items():
            layer = cls._store("layer.v1.tar", image.layer())
            config = {
                "architecture": architecture,
                "os": "linux",
                "config": {"Entrypoint": image.entrypoint, "Env": ["PATH=/usr/local/bin"]},
                "rootfs": {"type": "layers", "diff_ids": [layer["digest"]]},
            }
            manifest = {
                "schemaVersion": 2,
                "config": cls._store("config.v1+json", json.dumps(config).encode()),
                "layers": [layer],
            }
            digest = cls._store("manifest.v1+json", json.dumps(manifest).encode())["digest"]
            cls.content[reference] = cls.content[str(digest)]
        threading.Thread(target=ThreadingHTTPServer((address, 80), cls).serve_forever, daemon=True).start()

    @classmethod
    def _store(cls, kind: str, data: bytes) -> dict[str, str | int]:
        digest = f"sha256:{hashlib.sha256(data).hexdigest()}"
        cls.content[digest] = (f"{OCI}.{kind}", data, digest)
        return {"mediaType": f"{OCI}.{kind}", "digest": digest, "size": len(data)}

    def do_HEAD(self) -> None:
        self._describe()

    def do_GET(self) -> None:
        self.wfile.write(self._describe())

    def _describe(self) -> bytes:
        *_, name, _, reference = self.path.split("/")
        found = self.content.get(reference) or self.content.get(f"{name}:{reference}")
        if not found:
            self.send_error(404)
            return b""
        media_type, data, digest = found
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Docker-Content-Digest", digest)
        self.end_headers()
        return data

    def log_message(self, format: str, *args: object) -> None:
        """Pulls are not worth a line each."""
