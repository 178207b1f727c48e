"""Uses netopsy as an operator would: its script gathers, and its JSON report diagnoses."""

import json
import re
import shutil
import tarfile
from dataclasses import dataclass
from pathlib import Path

from .node import CONTROL, NODES, Node
from .objects import Object
from .process import Unmet, concurrently, execute

# On a busy machine etcd really is slow, which no test has caused and none can mend.
IGNORED = ("--ignore", "etcd.slow-disk")


@dataclass(frozen=True)
class Capture:
    folder: Path
    report: Object

    @staticmethod
    def load(folder: Path) -> "Capture":
        return Capture(folder, json.loads((folder / "report.json").read_text()))

    def active(self, *kinds: str) -> list[Object]:
        return [it for it in self.report["findings"] if it["kind"] in kinds and it["status"] == "active"]

    def finding(self, rule: str) -> Object:
        for finding in self.active("cause"):
            if finding["id"] == rule:
                return finding
        raise Unmet(f"The report does not name {rule}.\n{self}")

    def firm_causes(self) -> list[Object]:
        return [cause for cause in self.active("cause") if cause["confidence"] != "possible"]

    def has_logged(self, pattern: str) -> bool:
        """Whether a journal, a container's log or an event holds the pattern."""
        for path in self.folder.glob("*.tar.gz"):
            with tarfile.open(path) as tar:
                for entry in tar:
                    is_log = re.search(r"/journalctl_|/kubectl_get_events_|\.log(\.previous)?$", entry.name)
                    file = tar.extractfile(entry) if is_log else None
                    # An event's message may be folded over several lines.
                    if file and re.search(pattern, " ".join(file.read().decode(errors="replace").split())):
                        return True
        return False

    def __str__(self) -> str:
        rows = [
            f"{it['id']} ({it['kind']}, {it['confidence']}, on {it['nodes']}): {it['summary']}"
            for it in self.active("cause", "symptom")
        ]
        return "\n".join([f"The verdict is {self.report['verdict']}.", *rows])


@dataclass(frozen=True)
class Netopsy:
    binary: Path

    def examine(self, folder: Path) -> Capture:
        """Gathers from every node into a folder, in place of what that held."""
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        script = execute(self.binary, "collect-script")

        def gather(job: tuple[Node, str]) -> Path:
            node, part = job
            node.file(f"/root/{part}").mkdir(exist_ok=True)
            node.file(f"/root/{part}/collect.sh").write_text(script)
            name = node.run(f"cd /root/{part}; sh collect.sh {part}").strip()
            return Path(shutil.move(node.file(f"/root/{part}/{name}"), folder / f"{part}-{name}"))

        tarballs = concurrently(gather, [(CONTROL, "cluster"), *((node, "node") for node in NODES)])
        report = execute(self.binary, "analyze", "--format", "json", *IGNORED, *tarballs, accept=(0, 1, 3))
        (folder / "report.json").write_text(report)
        return Capture.load(folder)
