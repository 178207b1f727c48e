"""The command line."""

import argparse
import sys
from pathlib import Path

from . import cluster, fleet, needs, sandbox
from .faults import FAULTS
from .loop import Loop
from .netopsy import Netopsy
from .process import Unmet, stage

JOB = "fleet-job"
QUICK = ["forward-policy-drop", "vxlan-port-dropped", "kubelet-stopped", "node-tainted"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tests/cluster/run",
        description="Breaks a real cluster in namespaces, and lets netopsy diagnose and mend it.",
        epilog=f"tests: {', '.join([*FAULTS, JOB])}",
    )
    parser.add_argument("binary", type=Path, help="the netopsy to test")
    parser.add_argument("tests", nargs="*", metavar="test", help="by default, all")
    parser.add_argument("--quick", action="store_true", help=f"by default, only {', '.join(QUICK)} and {JOB}")
    parser.add_argument(
        "--image", type=Path, metavar="ARCHIVE", help=f"netopsy's image, without which {JOB} is left out"
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep each fault's tarballs and reports there")
    options = parser.parse_intermixed_args()
    if unknown := set(options.tests) - {*FAULTS, JOB}:
        parser.error(f"no such test: {', '.join(sorted(unknown))}")
    if JOB in options.tests and not options.image:
        parser.error(f"{JOB} needs --image")
    for file in (options.binary, options.image):
        if file and not file.is_file():
            parser.error(f"no such file: {file}")
    options.tests = options.tests or [*(QUICK if options.quick else FAULTS), *([JOB] if options.image else [])]
    return options


def run_tests(options: argparse.Namespace) -> int:
    netopsy = Netopsy(options.binary.resolve())
    passed = 0
    sandbox.furnish()
    try:
        for name in options.tests if stage("the cluster starts", cluster.start) else []:
            if name == JOB:
                passed += stage(f"{JOB} survives a killed pod", lambda: fleet.run_job(options.image))
            else:
                passed += Loop(FAULTS[name], netopsy, (options.keep or sandbox.WORK) / name).close()
    except Unmet as unmet:
        print(f"FAILED to restore the cluster, so the remaining tests count as failed\n{unmet}")
    print(f"{passed} passed, {len(options.tests) - passed} failed")
    return int(passed < len(options.tests))


def main() -> int:
    options = parse_arguments()
    if sandbox.is_inside():
        return run_tests(options)
    if missing := needs.missing():
        print(f"SKIPPED the real cluster, as this kernel lacks {', '.join(missing)}.\n0 passed, 0 failed")
        return 0
    return sandbox.confine([sys.executable, "-B", "-u", "-m", "harness", *sys.argv[1:]])


sys.exit(main())
