"""Tries, as a student's program, to reach the paths that it is given. It prints those it can."""

from __future__ import annotations

import os
import stat


def main(paths: list[str]) -> int:
    for path in paths:
        if way := _way_to(path):
            os.write(1, os.fsencode(f"{way} {path}\n"))
    return 0


def _way_to(path: str) -> str | None:
    """A folder that cannot be entered closes off all that is in it."""
    for way, right in (("write", os.W_OK), ("read", os.R_OK), ("enter", os.X_OK)):
        if os.access(path, right):
            return way
    while path != "/":
        path = path.rpartition("/")[0] or "/"
        if os.access(path, os.W_OK) and not os.stat(path).st_mode & stat.S_ISVTX:  # noqa: PTH116
            return "replace"
    return None
