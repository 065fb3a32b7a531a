"""A kit's `__main__`: it unpacks the grader, fetches its libraries once, and runs it.

The libraries are not in the kit because some are compiled, for one Python and one processor.
Any Python 3 must be able to read this file, to say that it is too old: hence no newer syntax.
"""

import hashlib
import importlib.util
import os
import re
import runpy
import shlex
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

_OLDEST_PYTHON = (3, 10)
_OTHER_SYSTEM = (
    "this runs on Linux only. Use your course's Linux machine, "
    "or on Windows WSL 2 (`wsl --install`), or on macOS a Linux virtual machine or container."
)
_OLD_PYTHON = "this needs Python 3.10 or later, and was started with "
_MACHINE_FAILED, _INTERRUPTED = 3, 130


def main() -> None:
    if not sys.platform.startswith("linux"):
        _stop(_OTHER_SYSTEM)
    if sys.version_info < _OLDEST_PYTHON:
        _stop(_OLD_PYTHON + sys.version.split()[0])
    try:
        sys.path[:1] = map(str, _set_up(Path(__file__).parent))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    # Compilers cannot read inside a zip, so the unpacked copy takes over.
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    os.environ["GRADER_COMMAND"] = shlex.join([sys.orig_argv[0], sys.argv[0]])
    runpy.run_module("grader")


def _set_up(kit: Path) -> "list[Path]":
    from grader import cache
    from grader.errors import GraderError

    try:
        with zipfile.ZipFile(kit) as archive:
            digest = hashlib.sha256(kit.read_bytes()).hexdigest()
            folders = [
                cache.entry(
                    "kit", [digest, sys.implementation.cache_tag], lambda to: _unpack(archive, to)
                )
            ]
            wanted = archive.read("requirements.txt").decode().splitlines()
        if not all(map(_is_installed, wanted)):
            inputs = [sys.implementation.cache_tag, sysconfig.get_platform(), *wanted]
            folders.append(cache.entry("libraries", inputs, lambda into: _fetch(wanted, into)))
    except (GraderError, OSError) as error:
        _stop(str(error))
    return folders


def _unpack(archive: zipfile.ZipFile, folder: Path) -> None:
    """Compiled now, so that the cache knows of every file and notices damage to any."""
    import compileall

    archive.extractall(folder)
    compileall.compile_dir(folder, quiet=2)


def _is_installed(requirement: str) -> bool:
    """Where a lab's Python has the libraries, a student needs no network."""
    from importlib import metadata

    name, _, oldest = requirement.partition(">=")
    try:
        return _numbers(metadata.version(name)) >= _numbers(oldest)
    except metadata.PackageNotFoundError:
        return False


def _numbers(version: str) -> "list[int]":
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _fetch(requirements: "list[str]", folder: Path) -> None:
    if importlib.util.find_spec("pip") is None:
        _stop("the first run needs pip; on Debian or Ubuntu: sudo apt install python3-pip")
    print("Fetching the checker's libraries. This happens once.", file=sys.stderr)
    install = [sys.executable, "-m", "pip", "install", "--no-user", "--no-input", "--target", "."]
    done = subprocess.run(
        [*install, "--disable-pip-version-check", *requirements],
        cwd=folder,  # in the student's folder, their random.py would be imported
        env={**os.environ, "PIP_REQUIRE_VIRTUALENV": "0"},
        capture_output=True,
        errors="replace",
    )
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-3:])
        _stop(said + "\nThe libraries could not be fetched; the first run needs the internet.")


def _stop(message: str) -> None:
    print("grader: " + message, file=sys.stderr)
    sys.exit(_MACHINE_FAILED)


if __name__ == "__main__":
    main()
