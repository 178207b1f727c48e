"""A cgroup of one name in every hierarchy."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from .process import Unmet, eventually


@dataclass(frozen=True)
class Cgroup:
    folders: dict[str, Path]
    """By the hierarchy's controllers, which are empty for that of cgroup v2."""

    @staticmethod
    def current() -> "Cgroup":
        folders = {}
        for controllers, path in re.findall(r"^\d+:(.*?):/(.*)$", Path("/proc/self/cgroup").read_text(), re.M):
            folder = Path("/sys/fs/cgroup", controllers.removeprefix("name=") or "unified", path)
            if folder.is_dir():
                folders[controllers] = folder
        return Cgroup(folders)

    def child(self, name: str) -> "Cgroup":
        return Cgroup({controllers: folder / name for controllers, folder in self.folders.items()})

    def create(self) -> None:
        for folder in self.folders.values():
            folder.mkdir()
            # A cpuset takes no process until it has processors and memory.
            for file in (*folder.glob("cpuset.cpus"), *folder.glob("cpuset.mems")):
                file.write_text((folder.parent / file.name).read_text())

    def set(self, setting: str, value: int) -> None:
        for folder in self.folders.values():
            for file in folder.glob(setting):
                file.write_text(str(value))

    def launcher(self) -> list[str]:
        """The words that run the command after them in this cgroup."""
        script = 'while [ "$1" != -- ]; do echo $$ >"$1/cgroup.procs"; shift; done; shift; exec "$@"'
        return ["sh", "-ec", script, "sh", *map(str, self.folders.values()), "--"]

    def remove(self) -> None:
        """Waits for processes that were killed to be gone."""
        eventually(self._remove_empty, interval=0.2)

    def _remove_empty(self) -> None:
        busy = []
        for top in self.folders.values():
            for folder, _, files in os.walk(top, topdown=False):
                # runc may have been killed between freezing a container and thawing it.
                if "freezer.state" in files:
                    Path(folder, "freezer.state").write_text("THAWED")
                try:
                    os.rmdir(folder)
                except OSError:
                    busy.append(folder)
        if busy:
            raise Unmet(f"{busy[0]} is still in use")
