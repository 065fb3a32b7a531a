"""Machines that are set up in awkward ways."""

import json
import os
import shutil
import subprocess
import sys

import pytest

SLEEPER = '#include <stdio.h>\n#include <unistd.h>\nint main() { sleep(100); puts("woke"); }'


@pytest.fixture
def drive(write, request):
    def run(**settings):
        folder = write("ann", {"main.c": SLEEPER})
        script = request.path.with_name("drive.py")
        argv = [sys.executable, script, folder, json.dumps({"main.c": [[]]})]
        env = {**os.environ, **{name: str(value) for name, value in settings.items()}}
        done = subprocess.run(argv, env=env, stdout=subprocess.PIPE, umask=0o077, timeout=300)
        return json.loads(done.stdout)["main.c"][""]

    return run


def test_private_folders_with_spaces_and_a_linked_compiler(drive, write):
    home = write("Ann Lee", {"tmp/.keep": "", "tools/.keep": ""})
    (home / "tools/gcc").symlink_to(shutil.which("gcc"))
    path = f"{home / 'tools'}:{os.environ['PATH']}"
    run = drive(GRADER_CACHE=home / "cache", TMPDIR=home / "tmp", PATH=path)
    assert run == {"output": "woke", "how": "exited"}


def test_a_private_scratch_folder_without_bubblewrap(drive, tmp_path, failing_bubblewrap):
    assert drive(TMPDIR=tmp_path, PATH=failing_bubblewrap) == {"output": "woke", "how": "exited"}
