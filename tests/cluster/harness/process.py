"""Running programs, and waiting for what they bring about."""

import subprocess
import textwrap
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Long enough for a machine that is busy with other work. Nothing waits this long when all is well.
PATIENCE = 300


class Unmet(Exception):
    """What a test expects is not so, or not yet."""


def execute(*words: str | Path, stdin: str = "", accept: tuple[int, ...] = (0,)) -> str:
    """Gives a program's output, or raises `Unmet` with all that it printed."""
    try:
        done = subprocess.run(words, input=stdin, capture_output=True, text=True, errors="replace", timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        raise Unmet(f"`{words[-1]}` did not end") from None
    if done.returncode not in accept:
        raise Unmet(f"{done.stdout}{done.stderr}`{words[-1]}` exited with {done.returncode}")
    return done.stdout


def eventually(attempt: Callable[[], T], seconds: float = PATIENCE, interval: float = 2) -> T:
    """Repeats an attempt until it no longer raises `Unmet`. One that starts after the time is up is the last."""
    end = time.monotonic() + seconds
    while True:
        is_last = time.monotonic() >= end
        try:
            return attempt()
        except Unmet:
            if is_last:
                raise
        time.sleep(interval)


def concurrently(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    with ThreadPoolExecutor() as pool:
        return list(pool.map(work, items))


def stage(title: str, work: Callable[[], object]) -> bool:
    """Does a part of a test, and prints how it went."""
    began = time.monotonic()
    try:
        work()
    except Unmet as unmet:
        print(f"FAILED {title}\n{textwrap.indent(str(unmet), '    ')}")
        return False
    print(f"ok     {title} ({time.monotonic() - began:.0f} s)")
    return True
