"""Runs examples/fleet/job.yaml as it stands, and kills one of its pods midway."""

import contextlib
import os
import re
import shutil
import signal
from pathlib import Path

from .cluster import as_list, create_namespace, holds, kubectl, listed
from .node import CONTROL, SHARE, WORKERS
from .objects import Object, resource
from .process import Unmet, eventually, execute

PROJECT = Path(__file__).parents[3]
MANIFEST = PROJECT / "examples/fleet/job.yaml"
USER = 65532
ARCHIVE = SHARE / "bundle-archive"
REPORTS = SHARE / "bundle-reports"
EXAMPLE = PROJECT / "fixtures/examples/two-subnets.txt"
BUNDLES = 60
STALL = ARCHIVE / "case-40.txt"
"""At first a named pipe, which holds its shard up midway on a machine of any speed."""


def run_job(image: Path) -> None:
    _load(image)
    _fill_volumes()
    before = _describe_archive()
    create_namespace("fleet")
    try:
        kubectl("-n fleet apply -f -", as_list(*_claim(ARCHIVE, "ReadOnlyMany"), *_claim(REPORTS, "ReadWriteMany")))
        kubectl("-n fleet apply --validate=strict -f -", MANIFEST.read_text())
        _kill_a_shard()
        status = eventually(_finished_job)["status"]
    finally:
        kubectl("delete namespace fleet")
    if (status.get("succeeded"), status.get("failed")) != (4, 1):
        raise Unmet(f"Four pods should succeed and one fail: {status}")
    if _describe_archive() != before:
        raise Unmet("The Job changed the archive.")
    _compare_with_single_run()


def _load(image: Path) -> None:
    """Stands in for pushing the image and naming it in the manifest."""
    shutil.copy(image, SHARE / "image.tar")
    (wanted,) = re.findall(r"image: (\S+)", MANIFEST.read_text())
    for node in WORKERS:
        node.run(f"""
            ctr -n k8s.io images import --base-name netopsy /srv/image.tar >/root/imported
            read -r _ name _ </root/imported
            ctr -n k8s.io images tag --force "$name" docker.io/library/{wanted}
        """)


def _fill_volumes() -> None:
    """As docs/fleets.md asks, except that anyone may write to the archive, so that only its mount protects it."""
    ARCHIVE.mkdir()
    names = [f"case-{number}.txt" for number in range(BUNDLES)]
    for name in names:
        shutil.copy(EXAMPLE, ARCHIVE / name)
    STALL.unlink()
    os.mkfifo(STALL)
    (ARCHIVE / "inputs.txt").write_text("".join(f"/archive/{name}\n" for name in [*names, "missing"]))
    execute("chmod", "-R", "a+rwX", ARCHIVE)
    REPORTS.mkdir()
    shutil.chown(REPORTS, USER)


def _describe_archive() -> list[str]:
    return sorted(
        execute(
            "find", ARCHIVE, "-mindepth", "1", "!", "-name", STALL.name, "-printf", r"%p %U %G %m %s %T@\n"
        ).splitlines()
    )


def _claim(folder: Path, mode: str) -> tuple[Object, Object]:
    size = {"storage": "1Gi"}
    volume = {"accessModes": [mode], "capacity": size, "hostPath": {"path": f"/srv/{folder.name}"}}
    claim = {"accessModes": [mode], "resources": {"requests": size}, "volumeName": folder.name}
    return (
        resource("v1", "PersistentVolume", folder.name, spec=volume),
        resource("v1", "PersistentVolumeClaim", folder.name, spec=claim),
    )


def _stalled_shard() -> Path:
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if process.stat().st_uid == USER and any(file.samefile(STALL) for file in process.glob("fd/*")):
                return process
    raise Unmet(f"No process of user {USER} reads {STALL.name}.\n{kubectl('-n fleet describe pods')}")


def _kill_a_shard() -> None:
    with STALL.open("r+b", buffering=0):
        process = eventually(_stalled_shard)
        try:
            _inspect(process)
        finally:
            os.kill(int(process.name), signal.SIGKILL)
            STALL.unlink()
            shutil.copy(EXAMPLE, STALL)


def _inspect(process: Path) -> None:
    """Checks a pod from outside, and keeps its binary for the single run."""
    shutil.copy(process / "exe", CONTROL.file("/root/netopsy"))
    contents = set(os.listdir(process / "root")) - {"archive", "reports", "dev", "etc", "proc", "sys"}
    is_filtered = "Seccomp:\t2" in (process / "status").read_text()
    is_writable = not os.statvfs(process / "root/archive").f_flag & os.ST_RDONLY
    if contents != {"netopsy"}:
        raise Unmet(f"The image should hold only the binary: {sorted(contents)}")
    if is_writable or not is_filtered:
        raise Unmet("The pod should run under seccomp, and be unable to write to the archive.")


def _finished_job() -> Object:
    (job,) = listed("jobs -n fleet")
    if not (holds(job, "Complete") or holds(job, "Failed")):
        raise Unmet(f"The Job has not finished: {job['status']}")
    return job


def _compare_with_single_run() -> None:
    CONTROL.file("/archive").symlink_to(f"/srv/{ARCHIVE.name}")
    CONTROL.run("/root/netopsy batch --from-list /archive/inputs.txt --output-dir /srv/single >/dev/null")
    if len(list(SHARE.glob("single/*.json"))) != BUNDLES + 1:
        raise Unmet("The single run lacks reports.")
    # A kill may leave the hidden temporary file of the report that was being written.
    execute("diff", "--recursive", "--brief", "--exclude", ".*", SHARE / "single", REPORTS)
