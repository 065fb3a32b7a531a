"""The Python packages that a course names: installed once, outside the sandbox."""

from __future__ import annotations

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from grader.build.toolchain import support
from grader.errors import MachineError


def installed(packages: Sequence[str]) -> Path:
    """The folder to import them from."""
    wanted = sorted(set(packages))

    def make(folder: Path) -> None:
        if _copied(wanted, folder):
            return
        done = subprocess.run(
            [*_installer(), "--target", str(folder), *wanted],
            cwd=folder,  # in a student's folder, their random.py would be imported
            env={**os.environ, "PIP_REQUIRE_VIRTUALENV": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
        if done.returncode:
            said = "\n".join(done.stderr.strip().splitlines()[-3:])
            raise MachineError(
                f"cannot install {', '.join(wanted)}, which the assignment needs. Is each name "
                f"right? The first time needs the internet.\n{said}"
            )

    return support(
        "packages", [sys.implementation.cache_tag, sysconfig.get_platform(), *wanted], make
    )


def _copied(wanted: list[str], folder: Path) -> bool:
    """Packages that the grader's own Python has need no network. A version is left to pip."""
    from importlib import metadata

    found: dict[str, metadata.Distribution] = {}
    names = list(wanted)
    for name in names:
        try:
            found[name] = package = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            if name in wanted:
                return False
            continue  # it is needed only on another system
        if not package.files or package.read_text("direct_url.json"):  # it may be only a link
            return False
        needs = (
            re.split(r"[^\w.-]", line)[0] for line in package.requires or () if "extra" not in line
        )
        names += [need for need in needs if need not in names]
    for package in found.values():
        for file in package.files or ():
            if ".." not in file.parts and (source := Path(str(file.locate()))).is_file():
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(source, folder / file)
    return True


def _installer() -> list[str]:
    """An environment that uv or pipx made has no pip of its own."""
    options = ["install", "--no-user", "--no-input", "--disable-pip-version-check"]
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip", *options]
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--python", sys.executable, "--link-mode=copy", "--compile"]
    for wheel in Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled").glob("pip-*.whl"):
        return [sys.executable, f"{wheel}/pip", *options]
    raise MachineError("the assignment's packages need pip; on Debian: apt install python3-pip")
