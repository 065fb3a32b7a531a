"""The zip that is uploaded. It holds the hidden checks, and no reference or fixture."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path

import msgspec

from grader.bundle import bundle, dependencies
from grader.classroom.gradescope.settings import FILE, Settings
from grader.judge.referee import load_referee
from grader.spec.assignment import Assignment
from grader.times import read_zone

_SCRIPTS = ("setup.sh", "run_autograder")
_ALWAYS = ("python3-venv", "libseccomp2")
_NATIVE = ("g++", "make", "libncurses-dev", "libreadline-dev", "locales")
_PACKAGES = {  # as `apt-get satisfy` takes them. Ubuntu 22.04's default JDK is 11.
    "c": _NATIVE,
    "c++": _NATIVE,
    "java": (" | ".join(f"openjdk-{version}-jdk-headless" for version in (21, 25, 17)),),
    "python": ("locales",),
}
_NO_DATE = (1980, 1, 1, 0, 0, 0)  # so that one assignment always gives one zip


def autograder_zip(assignment: Assignment, settings: Settings) -> bytes:
    load_referee(assignment)  # mistakes should show here, not under a student's name
    if settings.zone:
        read_zone(settings.zone)
    tools = {package for name in assignment.spec.languages for package in _PACKAGES[name]}
    files = {
        **{name: Path(__file__).with_name(name).read_bytes() for name in _SCRIPTS},
        "packages.txt": _lines([*_ALWAYS, *sorted(tools)]),
        "requirements.txt": _lines(dependencies()),
        FILE: msgspec.json.format(msgspec.json.encode(settings)) + b"\n",
        **bundle(assignment, hidden=True),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name, _NO_DATE)
            info.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _lines(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
