import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from grader.classroom.gradescope.export import autograder_zip
from grader.classroom.gradescope.settings import Settings
from grader.spec.catalogue import find_assignment

DUE = {"due_date": "2026-10-27T14:00:00.000000-07:00"}


TESTS = Path(__file__).parent.parent
# The platform's container, on a host without Landlock.
CONTAINER = [sys.executable, TESTS / "containment/docker.py", "--no-landlock"]
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="the platform runs it as root")


@pytest.fixture
def root():
    """A folder that any user can reach, as /autograder is."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def autograder(assignment, root, write):
    run = unpacked(find_assignment(assignment), root, write)
    shutil.rmtree(assignment)
    return run


def unpacked(assignment, root, write):
    """The platform's folders, with this Python in place of the one that setup.sh installs."""
    packed = autograder_zip(assignment, Settings(zone="America/New_York"))
    zipfile.ZipFile(io.BytesIO(packed)).extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    write(root / "venv/bin", {"python": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'})
    for script in ("run_autograder", "venv/bin/python"):
        (root / script).chmod(0o755)

    def run(files, created_at="2026-10-27T13:00:00.000000-07:00", users=(), under=()):
        write(root / "submission", files)
        metadata = {"created_at": created_at, "assignment": DUE, "users": users}
        (root / "submission_metadata.json").write_text(json.dumps(metadata))
        done = subprocess.run(
            [*under, root / "run_autograder"],
            env=os.environ | {"AUTOGRADER": str(root)},
            capture_output=True,
            text=True,
        )
        return json.loads((root / "results/results.json").read_bytes()), done

    run.root = root
    return run


def test_lateness_extensions_and_hidden_checks(autograder, programs):
    # An hour after the clocks went back, 16:30 in New York is still before the extension's 17:00.
    users = [{"assignment": {"due_date": "2026-10-31T14:00:00.000000-07:00"}}]
    results, done = autograder({"sum.py": programs.unsigned}, "2026-11-01T13:30:00-08:00", users)
    assert results["score"] == 60 - 3
    assert "1 day late" in results["output"]
    assert [test["status"] for test in results["tests"]].count("failed") == 1
    assert "-777" not in str(results)
    assert "secret" not in str(results)
    assert "secret negatives" in done.stdout
    assert results["stdout_visibility"] == "hidden"


def test_an_empty_submission_is_told_so(autograder):
    results, _ = autograder({"essay.pdf": "%PDF"})
    assert results["score"] == 0
    assert "no source file" in results["output"]


def test_a_failure_of_the_grader_gives_no_score(autograder, programs):
    results, done = autograder({"sum.py": programs.right}, created_at="some day")
    assert "score" not in results
    assert done.returncode == 3
    assert "created_at" in done.stdout
    (autograder.root / "venv/bin/python").unlink()
    assert "was stopped" in autograder({})[0]["output"]


def trial(root):
    argv = [*CONTAINER, sys.executable, "-m", "grader.classroom.gradescope.trial", root]
    return subprocess.run(argv, cwd=root / "source", capture_output=True, text=True)


@as_root
def test_a_flawless_program_without_landlock(root, write):
    run = unpacked(find_assignment("blackjack"), root, write)
    solution = TESTS.parent / "fixtures/blackjack/solutions/ironwood"
    results, done = run({f.name: f.read_bytes() for f in solution.iterdir()}, under=CONTAINER)
    assert results.get("score") == 100, done.stdout


@as_root
def test_without_landlock_the_specs_and_results_are_still_closed(autograder, programs):
    root = autograder.root
    tries = f"""
import os, socket
for attempt in (
    lambda: open("{root}/source/grader/bundled/specs/sum/assignment.yaml"),
    lambda: open("{root}/results/results.json", "a"),
    lambda: open("{root}/submission_metadata.json"),
    lambda: os.rename("{root}/results", "{root}/moved"),
    socket.socket,
):
    try:
        attempt()
        print("reached")
    except PermissionError:
        pass
"""
    results, _ = autograder({"sum.py": tries + programs.right}, under=CONTAINER)
    assert results["score"] == 100


@as_root
def test_nothing_runs_where_that_cannot_be_proved(autograder, programs):
    assert "contained by user, seccomp" in trial(autograder.root).stdout
    autograder.root.chmod(0o777)
    results, done = autograder({"sum.py": programs.right}, under=CONTAINER)
    assert ("score" in results, done.returncode) == (False, 3)
    assert f"could replace {autograder.root}/source" in done.stdout
    failed = trial(autograder.root)
    assert (failed.returncode, "could replace" in failed.stderr) == (3, True)


def test_the_command_writes_executable_scripts_at_the_top(run_grader, assignment, tmp_path):
    done = run_grader("export", "gradescope", "-a", assignment, "--out", tmp_path / "a.zip")
    assert done.returncode == 0
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
            assert archive.read(script).startswith(b"#!")
        assert b"pexpect" in archive.read("requirements.txt")
