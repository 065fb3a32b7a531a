"""What goes wrong with the machine while a program runs is exit 3, and never a score."""

import os
import resource
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from grader.errors import MachineError
from grader.grading import built
from grader.intake.submission import read_submission
from grader.judge.program import Program
from grader.sandbox import sandbox as sandboxes
from grader.spec.catalogue import find_assignment

SPEC = {
    "assignment.yaml": "name: saves\nparts: [{id: main, cap: 10, transcripts: [t.yaml]}]",
    "t.yaml": "transcripts: [{name: saves, transcript: saved}]",
}
SAVES = {
    "a.py": "open('out', 'wb').write(bytes(3 << 20))\nprint('saved')",
    "a.c": """
        #include <stdio.h>
        char block[3 << 20];
        int main(void) { if (fwrite(block, sizeof block, 1, fopen("out", "w"))) puts("saved"); }
        """,
}


@pytest.mark.parametrize(("size", "status"), [(4 << 10, 3), (1 << 20, 3), (32 << 20, 0)])
@pytest.mark.parametrize("name", SAVES)
def test_a_temporary_folder_that_is_too_small(write, name, size, status):
    small = write("small", {})
    within = ["bwrap", "--dev-bind", "/", "/", "--size", str(size), "--tmpfs", small]
    if not shutil.which("bwrap") or subprocess.run([*within, "true"]).returncode:
        pytest.skip("needs bubblewrap, to make a small disk")
    grade = ["grade", write("ann", {name: SAVES[name]}), "-a", write("spec", SPEC)]
    argv = [*within, "env", f"TMPDIR={small}", sys.executable, "-m", "grader", *grade]
    done = subprocess.run(argv, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    assert ("TMPDIR" in done.stderr, "10 / 10" in done.stdout) == (bool(status), not status)


@pytest.fixture
def parts(write):
    assignment = find_assignment(str(write("spec", SPEC)))
    source = "#include <signal.h>\nint main(int count, char **_) { if (count > 1) raise(SIGKILL); }"
    submission = read_submission(write("ann", {"a.c": source}), assignment.spec.limits)
    with built(submission, assignment) as (sandbox, builds):
        executable = next(builds)

        def play(*args, **changes):
            program = Program(
                replace(executable, **changes), sandbox, submission, assignment, 0, {}
            )
            with program.start(program.world(0), args=args) as game:
                return game.finish()

        yield play, executable, sandbox


@pytest.mark.parametrize("size", [10, 5000])
def test_stubs_that_cannot_be_loaded(parts, size):
    play, executable, sandbox = parts
    whole = Path(executable.env["LD_PRELOAD"]).read_bytes()
    damaged = sandbox.folder({"world.so": whole[:size]}) / "world.so"
    with pytest.raises(MachineError, match="could not be started"):
        play(env={"LD_PRELOAD": str(damaged)})


def test_a_program_that_cannot_be_started(parts):
    play, executable, _ = parts
    Path(executable.argv[0]).chmod(0o644)
    with pytest.raises(MachineError, match="Permission denied"):
        play()


def test_no_descriptor_is_left(parts):
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    free = os.dup(0)
    os.close(free)
    resource.setrlimit(resource.RLIMIT_NOFILE, (free + 1, limit[1]))
    try:
        with pytest.raises(MachineError, match="Too many open files"):
            parts[0]()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limit)


def test_a_kill_is_the_machines_only_if_it_ran_out_of_memory(parts, monkeypatch):
    assert parts[0]("die").ending.crash
    monkeypatch.setattr(sandboxes, "memory_kills", lambda: 1 << 60)
    with pytest.raises(MachineError, match="ran out of memory"):
        parts[0]("die")
