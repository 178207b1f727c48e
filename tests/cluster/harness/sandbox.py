"""Confines the whole run, so that ending one process takes everything down.

The tests are the first process of a PID namespace. When it ends, the kernel ends the rest, and their
mounts and links go with their namespaces. Only the cgroups have to be removed.
"""

import os
import signal
import subprocess
from pathlib import Path
from types import FrameType

from .cgroups import Cgroup
from .process import execute

WORK = Path("/run/lab")
"""In memory, and seen only inside."""


def confine(command: list[str]) -> int:
    """Runs a command in the sandbox, and gives its exit code."""
    cgroup = Cgroup.current().child(f"netopsy-lab-{os.getpid()}")
    unshare = ["unshare", "--ipc", "--mount-proc", "--net", "--pid", "--uts", "--kill-child"]
    child: subprocess.Popen[bytes] | None = None
    received: list[int] = []

    def stop(number: int, _: FrameType | None) -> None:
        received.append(number)
        if child:
            child.kill()

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    try:
        cgroup.create()
        # Else all of it would weigh as much as one process outside, and starve on a busy machine.
        cgroup.set("cpu.shares", 2048)
        words = [*cgroup.launcher(), "setpriv", "--pdeathsig", "KILL", *unshare, "env", "NETOPSY_LAB=inside", *command]
        child = subprocess.Popen(words, stdin=subprocess.DEVNULL, start_new_session=True)
        if received:
            child.kill()
        status = child.wait()
    finally:
        cgroup.remove()
    return 128 + received[0] if received else status


def is_inside() -> bool:
    return os.getpid() == 1 and os.environ.get("NETOPSY_LAB") == "inside"


def furnish() -> None:
    """Makes the working folder. Covering /run also hides the sockets of the machine's own daemons."""
    execute("mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", WORK.parent)
    WORK.mkdir()
    os.environ["TMPDIR"] = str(WORK)
