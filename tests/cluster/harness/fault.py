"""What a fault consists of, and the steps and probes that faults share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from .cluster import as_list, holds, kubectl, listed
from .node import CONTROL, Node
from .objects import Object
from .process import Unmet, eventually

Step = Callable[[], object]
"""Raises `Unmet` if it fails."""

TEAM = "team"
"""A namespace that is made for each fault, and deleted after it."""


def app_runs() -> None:
    """The usual probe. Where it fails, it shows what a user would look up."""
    pods = listed(f"pods -n {TEAM}")
    if pods and all(holds(pod, "Ready") for pod in pods):
        return
    seen = [str(pod["status"]) for pod in pods] + [event["message"] for event in listed(f"events -n {TEAM}")]
    for pod in pods:
        if any(it["restartCount"] for it in pod["status"].get("containerStatuses", [])):
            seen.append(kubectl(f"-n {TEAM} logs --previous {pod['metadata']['name']}"))
    raise Unmet("\n".join(["The app does not run.", *seen]))


@dataclass(frozen=True, kw_only=True)
class Fault:
    name: str
    cause: str
    """The rule that must come first."""
    leads_to: Sequence[str] = ()
    """The only other causes that may be firm, and then only as consequences of the first."""
    node: Node | None = None
    """The one node that netopsy must blame, if the fault lies on one."""
    inject: Sequence[Step]
    probe: Step = app_runs
    error: str
    """A pattern for what the probe says once the fault has taken hold."""
    logged: str = ""
    """A pattern for what stays in the logs after the fix, if that is not `error`."""
    printed: Sequence[str] = ()
    """How each command begins that is taken from the report's fix."""
    edit: Sequence[Step] = ()
    """What the fix asks for in words, before its commands."""
    undo: Sequence[Step] = ()
    """Restores the cluster. It is the repair where nothing is `printed`, and otherwise follows the test."""


def on(node: Node, script: str) -> Step:
    return partial(node.run, script)


def ask(arguments: str) -> Step:
    return on(CONTROL, f"kubectl {arguments}")


def deploy(*objects: Object) -> Step:
    return partial(kubectl, f"-n {TEAM} apply -f -", as_list(*objects))


def until(step: Step) -> Step:
    return partial(eventually, step)


def rewrite(node: Node, path: str, expression: str) -> Step:
    """Edits a file with sed, and keeps a copy for `put_back`."""
    return on(node, f"cp {path} /root/original; sed -i '{expression}' {path}; ! cmp -s {path} /root/original")


def put_back(node: Node, path: str) -> Step:
    return on(node, f"cp /root/original {path}")


def restart_kubelet(node: Node) -> Step:
    return on(node, "systemctl restart kubelet")


def node_is_ready(node: Node) -> Step:
    def probe() -> None:
        (found,) = listed(f"nodes --field-selector metadata.name={node.name}")
        if not holds(found, "Ready") or holds(found, "DiskPressure"):
            raise Unmet(str(found["status"]["conditions"]))

    return probe
