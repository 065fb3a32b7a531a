"""The commands in a container, and what they say in one that cannot contain."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from grader.sandbox.ruleset import landlock_version

DOCKER = [sys.executable, str(Path(__file__).with_name("docker.py"))]
PART_7 = Path(__file__).parents[2] / "fixtures/blackjack/solutions/ironwood"


@pytest.fixture
def bare():
    """Run the grader where neither bubblewrap nor Landlock works."""

    def run(*arguments):
        argv = [*DOCKER, "--no-landlock", sys.executable, "-m", "grader", *map(str, arguments)]
        return subprocess.run(argv, capture_output=True, text=True, timeout=300)

    return run


@pytest.fixture
def submission(write):
    return write("ann", {"main.py": "print('hello')"})


def test_under_dockers_profile_everything_works(run_grader, tmp_path):
    try:
        landlock_version()
    except OSError:
        pytest.skip("this kernel has no Landlock")

    def run(*arguments):
        done = subprocess.run([*DOCKER, sys.executable, *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    report = json.loads(run("-m", "grader", "grade", PART_7, "--json", "-"))
    assert (report["score"], report["layers"][0]) == (100, "landlock")
    assert "is contained" in run("-m", "grader", "doctor")
    run_grader("kit", "blackjack", "--out", tmp_path / "kit.pyz")
    run(tmp_path / "kit.pyz", "check", PART_7)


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
    for words in ("bwrap", "apt install bubblewrap", "Linux 5.13"):
        assert words in said
    assert "NOT contained" in said
    assert "g++" in said
