"""What the first release made, and what was written against it, still works unchanged.

Everything under fixtures/ was made with commit 89c32c6, and must never be edited.
"""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

RELEASE = "89c32c6"
ROOT = Path(__file__).parents[2]


@pytest.fixture
def made(tmp_path):
    return shutil.copytree(Path(__file__).with_name("fixtures"), tmp_path / "made")


def test_an_assignment_with_its_recordings_and_cases_verifies(made, run_grader):
    done = run_grader("verify", "guessing", cwd=made)
    assert done.stdout == "✓ guessing: 1 reference, 1 recording, 5 fixtures\n"


def test_a_results_folder_gives_the_same_gradebook(made, run_grader):
    def gradebook():
        with (made / "results/grades.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    before, overrides = gradebook(), (made / "results/overrides.csv").read_bytes()
    done = run_grader("batch", "class", "-a", "guessing", "--out", "results", cwd=made)
    assert done.returncode == 0, done.stderr
    assert [row["score"] for row in before] == ["16", "10", "15"]
    for old, new in zip(before, gradebook(), strict=True):
        assert old.items() <= new.items()
    assert (made / "results/overrides.csv").read_bytes() == overrides
    assert not list(made.glob("results/*edited*"))
    assert "moved" not in done.stdout


def test_a_json_report_keeps_its_keys_and_its_verdicts(made, run_grader):
    old = json.loads((made / "report.json").read_bytes())
    done = run_grader("grade", "class/bo.cpp", "-a", "guessing", "--json", "-", cwd=made)
    new = json.loads(done.stdout)
    assert old.keys() <= new.keys()
    assert (new["schema"], new["score"]) == (old["schema"], old["score"])
    assert old["programs"][0].keys() <= new["programs"][0].keys()
    checks = {check["id"]: check for check in new["programs"][0]["checks"]}
    for was in old["programs"][0]["checks"]:
        now = checks[was["id"]]
        assert was.keys() <= now.keys()
        assert (was["evidence"] or {}).keys() <= (now["evidence"] or {}).keys()
        assert (now["status"], now["lost"]) == (was["status"], was["lost"])


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    done = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if done.returncode:
        pytest.skip("this copy has no history")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "x"], input=done.stdout, cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("name", ["blackjack", "card-shuffle", "lock-n-roll"])
def test_the_released_referees_still_judge(release, name, tmp_path):
    assignment, fixtures = load_assignment(release / "specs" / name), release / "fixtures" / name
    cases = json.loads((fixtures / "cases.json").read_bytes())["cases"]
    correct = next(case for case in cases if case.get("score") == 100 and "edits" not in case)
    solution = fixtures / "solutions" / correct["solution"]
    report = grade(solution, assignment, Options())
    assert (report.score, report.needs_review) == (100, False)

    faulty = next(c for c in cases if c["solution"] == solution.name and c.get("topics"))
    copy = shutil.copytree(solution, tmp_path / "copy")
    for edit in faulty["edits"]:
        file = copy / edit["file"]
        file.write_bytes(file.read_bytes().replace(edit["old"].encode(), edit["new"].encode()))
    report = grade(copy, assignment, Options())
    charged = {check.topic for each in report.programs for check in each.having("failed")}
    assert report.score < 100
    assert charged and charged <= set(faulty["topics"])
