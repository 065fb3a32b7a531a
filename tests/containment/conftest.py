"""The kinds of machine that the grader meets, each made from this one."""

import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

import grader
from grader import cache
from grader.sandbox.ruleset import landlock_version

HERE = Path(__file__).resolve().parent
ROOT = os.geteuid() == 0
ORDINARY = 54321
KINDS = {  # and the layers that each must come to
    "root": ["bubblewrap", "user", "seccomp", "limits"],
    "root in a container": ["landlock", "user", "seccomp", "limits"],
    "ordinary": ["bubblewrap", "seccomp", "limits"],
    "ordinary without bubblewrap": ["landlock", "seccomp", "limits"],
}


@dataclass
class Machine:
    layers: list
    home: Path  # the grader's user owns it; anyone could read and write it, but for the sandbox
    prefix: list  # runs a command as that user
    env: dict

    def folder(self, name, files):
        folder = self.home / name
        folder.mkdir()
        for file, text in files.items():
            (folder / file).write_text(text)
        for path in (folder, *folder.iterdir()):
            path.chmod(0o777 if path.is_dir() else 0o666)
            os.chown(path, self.home.stat().st_uid, -1)
        return folder

    def start(self, *argv, **more):
        argv = [*self.prefix, *map(str, argv)]
        return subprocess.Popen(
            argv, env=self.env, cwd="/", stdout=subprocess.PIPE, text=True, **more
        )

    def driver(self, folder, wanted):
        return self.start(sys.executable, HERE / "drive.py", folder, json.dumps(wanted))

    def drive(self, folder, wanted):
        return json.loads(self.driver(folder, wanted).communicate(timeout=300)[0])

    @property
    def scratch(self):
        return list((self.home / "tmp").iterdir())


def works(*argv):
    return shutil.which(argv[0]) and not subprocess.run(argv, capture_output=True).returncode


def as_ordinary_user():
    """Root's private home may hold the interpreter; this user gets a way to it, and to no more."""
    switch = ["setpriv", f"--reuid={ORDINARY}", f"--regid={ORDINARY}", "--clear-groups"]
    needed = sorted({Path(p).resolve() for p in (sys.base_prefix, sys.prefix, HERE.parent.parent)})
    closed = {p for path in needed for p in path.parents if not p.stat().st_mode & stat.S_IXOTH}
    if not closed:
        return switch
    words = [shutil.which("bwrap") or "bwrap", "--dev-bind", "/", "/"]
    words += [word for path in sorted(closed) for word in ("--tmpfs", str(path))]
    for path in (path for path in needed if closed & set(path.parents)):
        words += [word for parent in reversed(path.parents) for word in ("--dir", str(parent))]
        words += ["--ro-bind", str(path), str(path)]
    return [*words, *switch]


@pytest.fixture(scope="session")
def failing_bubblewrap():
    """A PATH on which `bwrap` fails as it does in Docker."""
    with tempfile.TemporaryDirectory() as folder:
        tool = Path(folder, "bwrap")
        tool.write_text("#!/bin/sh\necho 'bwrap: No permissions to make a namespace' >&2; exit 1\n")
        for path in (tool, tool.parent):
            path.chmod(0o755)
        yield f"{folder}:{os.environ['PATH']}"


@pytest.fixture(scope="session")
def ordinary_cache():
    with tempfile.TemporaryDirectory() as folder:
        for slow_to_make in cache.root().glob("support/java-*"):
            shutil.copytree(slow_to_make, Path(folder, "support", slow_to_make.name))
        for path in (Path(folder), *Path(folder).rglob("*")):
            os.chown(path, ORDINARY, -1)
        yield folder


@pytest.fixture(scope="session", params=KINDS)
def machine(request, failing_bubblewrap):
    kind, layers, prefix = request.param, KINDS[request.param], []
    env = {**os.environ, "CANARY": "1", "PYTHONPATH": str(Path(grader.__file__).parent.parent)}
    if kind.startswith("root") and not ROOT:
        pytest.skip("needs root")
    if kind == "root in a container":  # Docker's root may not look into other users' processes
        prefix = ["setpriv", "--bounding-set=-sys_ptrace,-sys_admin,-dac_read_search"]
    if kind.startswith("ordinary") and ROOT:
        prefix = as_ordinary_user()
        env["GRADER_CACHE"] = request.getfixturevalue("ordinary_cache")
    if not works(*prefix, "true"):
        pytest.skip(f"cannot act as {kind} here")
    if "bubblewrap" not in layers:
        env["PATH"] = failing_bubblewrap
        try:
            landlock_version()
        except OSError:
            pytest.skip("this kernel has no Landlock")
    elif not works(
        *prefix, "bwrap", "--unshare-pid", "--bind", "/", "/", "--proc", "/proc", "true"
    ):
        pytest.skip("bubblewrap does not work here")
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        home.chmod(0o777)
        os.chown(home, ORDINARY if kind.startswith("ordinary") and ROOT else -1, -1)
        found = Machine(layers, home, prefix, env)
        env["TMPDIR"] = str(found.folder("tmp", {}))
        yield found


@pytest.fixture
def processes_with():
    """The ids of the living processes that were given this argument."""

    def has(pid, word):
        try:
            return word.encode() in Path(f"/proc/{pid}/cmdline").read_bytes().split(b"\0")
        except OSError:
            return False

    return lambda word: [int(p.name) for p in Path("/proc").glob("[0-9]*") if has(p.name, word)]
