"""Takes one fault from its injection to netopsy's all-clear."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .cluster import check_health, create_namespace, kubectl
from .fault import TEAM, Fault, Step
from .netopsy import Capture, Netopsy
from .node import CONTROL, NODES
from .objects import Object
from .process import Unmet, eventually, stage

# netopsy holds an error to be current until it has stopped for some minutes; see docs/standing.md.
SECONDS_TO_CLEAR = 420


@dataclass(frozen=True)
class Loop:
    fault: Fault
    netopsy: Netopsy
    evidence: Path

    def close(self) -> bool:
        """Leaves the cluster as it was, or raises `Unmet`."""
        create_namespace(TEAM)
        is_broken = self._stage("breaks", self._break)
        diagnosed = is_broken and self._stage("is diagnosed", self._diagnose)
        mended = is_broken and self._stage("is mended as printed" if self.fault.printed else "is undone", self._mend)
        if not mended:
            _take(self.fault.undo)
        cleared = mended and self._stage("is cleared", self._clear)
        if mended and self.fault.printed:
            _take(self.fault.undo)
        eventually(lambda: kubectl(f"delete namespace {TEAM} --ignore-not-found"))
        eventually(check_health)
        return diagnosed and cleared

    def _stage(self, title: str, work: Step) -> bool:
        return stage(f"{self.fault.name} {title}", work)

    def _break(self) -> None:
        _take(self.fault.inject)
        eventually(self._check_probe_fails)

    def _check_probe_fails(self) -> None:
        try:
            self.fault.probe()
        except Unmet as unmet:
            if re.search(self.fault.error, str(unmet)):
                return
            raise
        raise Unmet("The probe passes.")

    def _diagnose(self) -> None:
        capture = self.netopsy.examine(self.evidence / "broken")
        allowed = set(self.fault.leads_to) & set(capture.finding(self.fault.cause)["explains"])
        causes = [cause for cause in capture.firm_causes() if cause["id"] not in allowed]
        if [cause["id"] for cause in causes] != [self.fault.cause] or capture.report["findings"][0] != causes[0]:
            raise Unmet(f"{self.fault.cause} is not the first finding and the only firm cause.\n{capture}")
        if self.fault.node and causes[0]["nodes"] != [self.fault.node.name]:
            raise Unmet(f"The fault lies on {self.fault.node.name}.\n{capture}")

    def _mend(self) -> None:
        eventually(self._check_probe_fails, seconds=30)
        if self.fault.printed:
            cause = Capture.load(self.evidence / "broken").finding(self.fault.cause)
            commands = [printed_command(cause, start) for start in self.fault.printed]
            _take(self.fault.edit)
            at_fault = next((node for node in NODES if node.name in cause["nodes"]), CONTROL)
            for command in commands:
                node = CONTROL if command.startswith("kubectl") else at_fault
                print(f"       {node.name}# {command}")
                node.run(command)
        else:
            _take(self.fault.undo)
        eventually(self.fault.probe)
        eventually(check_health)

    def _clear(self) -> None:
        def examine() -> Capture:
            capture = self.netopsy.examine(self.evidence / "mended")
            if capture.report["verdict"] != "no-fault-found":
                raise Unmet(str(capture))
            return capture

        logged = self.fault.logged or self.fault.error
        if not eventually(examine, SECONDS_TO_CLEAR, interval=10).has_logged(logged):
            raise Unmet(f"No log holds `{logged}` any more, so the all-clear proves too little.")


def printed_command(cause: Object, start: str) -> str:
    for command in re.findall(r"`([^`]+)`", " ".join(cause["fix"])):
        if command.startswith(start) and not re.search(r"<[\w -]+>", command):
            return str(command)
    raise Unmet("\n".join([f"The fix has no command `{start} ...` that is ready to run.", *cause["fix"]]))


def _take(steps: Iterable[Step]) -> None:
    for step in steps:
        step()
