"""What the commands say on a machine that cannot contain."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

WITHOUT = [sys.executable, str(Path(__file__).with_name("without.py"))]
NO_LANDLOCK = "landlock_create_ruleset"


@pytest.fixture
def bare(failing_bubblewrap):
    """Run the grader where neither bubblewrap nor Landlock works."""

    def run(*arguments):
        argv = [*WITHOUT, NO_LANDLOCK, sys.executable, "-m", "grader", *map(str, arguments)]
        env = {**os.environ, "PATH": failing_bubblewrap}
        return subprocess.run(argv, env=env, capture_output=True, text=True, timeout=300)

    return run


@pytest.fixture
def submission(write):
    return write("ann", {"main.py": "print('hello')"})


def test_grade_refuses_and_names_the_way_on(bare, submission):
    done = bare("grade", submission, "--json", "-")
    assert (done.returncode, done.stdout) == (3, "")
    for words in ("read your files", "--allow-uncontained", "ALLOW_UNCONTAINED=1", "doctor"):
        assert words in done.stderr


def test_the_flag_runs_it_and_the_report_records_the_layers(bare, submission):
    done = bare("grade", submission, "--json", "-", "--allow-uncontained")
    assert json.loads(done.stdout)["layers"][-2:] == ["seccomp", "limits"]
    assert not {"bubblewrap", "landlock"} & set(json.loads(done.stdout)["layers"])


def test_a_students_check_just_runs(bare, submission):
    done = bare("check", submission)
    assert done.returncode == 1
    assert "uncontained" not in done.stdout + done.stderr


def test_doctor_gives_the_reason_and_the_remedy(bare):
    said = bare("doctor").stdout
    for words in ("No permissions to make a namespace", "apt install bubblewrap", "Linux 5.13"):
        assert words in said
    assert "NOT contained" in said
    assert "g++" in said
