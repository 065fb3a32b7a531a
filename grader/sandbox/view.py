"""The files that a command can read: the system's programs and libraries, and nobody's work."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
PYTHON_HOMES = (Path(sys.base_prefix).resolve(), Path(sys.base_exec_prefix).resolve())

_PACKAGE = Path(__file__).resolve().parent.parent
_LIBRARIES = ("lib", "lib64")
_TABLES = ("share/terminfo", "share/zoneinfo", "share/locale")  # conda's Python reads only its own
_OF_A_PREFIX = (
    "bin",
    "libexec",
    "include",
    *_LIBRARIES,
    *_TABLES,
    "share/java",
    "share/javazi-1.8",
)
_SETTINGS = ("ld.so.", "alternatives", "terminfo", "java", "crypto-policies")


@dataclass(frozen=True)
class View:
    """Where one path lies within another, the deeper decides."""

    shown: tuple[Path, ...]
    hidden: tuple[Path, ...]
    links: tuple[Path, ...]  # such as /bin, where that leads to /usr/bin

    @property
    def folders(self) -> list[Path]:
        """Those that commands read. The grader's own scripts are read by the launcher."""
        return [path for path in self.shown if path.is_dir() and _PACKAGE not in path.parents]


def view_of(readable: Sequence[Path], private: Sequence[Path]) -> View:
    # People keep their own things under these, so only the parts of an installation are shown.
    system = [Path("/"), Path("/usr"), Path("/usr/local")]
    home = Path(os.path.expanduser("~"))  # noqa: PTH111  # `Path.home` fails for a nameless user
    prefixes = dict.fromkeys([*system, *(p for p in readable if p in (home, home / ".local"))])
    wanted = [
        *(prefix / part for prefix in prefixes for part in _OF_A_PREFIX),
        *(Path(entry.path) for entry in os.scandir("/etc") if entry.name.startswith(_SETTINGS)),
        *(prefix / part for prefix in PYTHON_HOMES for part in (*_LIBRARIES, *_TABLES)),
        PYTHON,
        *(path for path in readable if path not in prefixes),
    ]
    real = {path: Path(os.path.realpath(path)) for path in wanted if os.access(path, os.F_OK)}
    # An installed grader holds the specs and the references.
    packages = [
        folder / name
        for library in {path for path in real.values() if path.name in _LIBRARIES}
        for folder in library.glob("python3*")
        for name in ("site-packages", "dist-packages")
    ]
    shown = set(real.values())
    own = (_PACKAGE, _PACKAGE.parent)
    secret = {path.resolve() for path in (*packages, *own, *private) if path.is_dir()}
    hidden = {path for path in secret - shown if _nearest(path, shown | secret) in shown}
    return View(
        tuple(sorted(path for path in shown if _nearest(path, shown | hidden) not in shown)),
        tuple(sorted(hidden)),
        tuple(p for p in real if p != real[p] and _nearest(p, {*real, *shown}) is None),
    )


def _nearest(path: Path, among: set[Path]) -> Path | None:
    return next((parent for parent in path.parents if parent in among), None)
