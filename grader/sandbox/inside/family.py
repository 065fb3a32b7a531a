"""Reading processes and their children from /proc."""

from __future__ import annotations

import os

_LISTS_CHILDREN = os.access("/proc/thread-self/children", os.R_OK)


def read(path: str) -> bytes:
    """Empty once the process has gone, or if it is closed to us."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.readall()
    except OSError:
        return b""


def stat(folder: str) -> list[bytes]:
    """The fields of `stat`, from the state onward."""
    return read(f"{folder}/stat").rpartition(b")")[2].split()


def threads(pid: int) -> list[str]:
    try:
        return [entry.path for entry in os.scandir(f"/proc/{pid}/task")]
    except OSError:
        return []


def children(pid: int) -> list[int]:
    if _LISTS_CHILDREN:
        return [int(child) for each in threads(pid) for child in read(f"{each}/children").split()]
    everyone = (entry for entry in os.scandir("/proc") if entry.name.isdigit())
    return [int(entry.name) for entry in everyone if stat(entry.path)[1:2] == [b"%d" % pid]]


def descendants(pid: int) -> list[int]:
    found = children(pid)
    for parent in found:
        found += [child for child in children(parent) if child not in found]
    return found
