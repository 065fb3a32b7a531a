"""The assignment as an instructor uses it: fixed bonuses, a seed, and real Java."""

import shutil
from pathlib import Path

import pytest

from grader.errors import SpecError
from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

ROOT = Path(__file__).parents[2]
SPEC = ROOT / "specs" / "lock-n-roll"
REFERENCE = ROOT / "reference" / "lock-n-roll"
SOLUTIONS = ROOT / "fixtures" / "lock-n-roll" / "solutions"


def requiring(tmp_path, hints):
    folder = shutil.copytree(SPEC, tmp_path / "spec")
    with (folder / "assignment.yaml").open("a") as spec:
        spec.write(f"hints: {hints}\n")
    return load_assignment(folder)


def test_a_spec_can_fix_the_bonuses_and_a_submission_cannot_undo_that(tmp_path):
    assignment = requiring(tmp_path, "{pair-bonus: 2, triple-bonus: 30, straight-bonus: 15}")
    work = shutil.copytree(REFERENCE, tmp_path / "work")
    (work / "hints.txt").write_text("straight-bonus: 10\n")
    (failure,) = grade(work, assignment, Options()).programs[0].having("failed")
    assert "A straight is worth 15" in failure.message


def extending(write, settings):
    spec = f"format: 1\nname: next-year\nextends: lock-n-roll\nsettings: {settings}\n"
    return write("next-year", {"assignment.yaml": spec})


def test_titles_checks_and_the_reference_follow_the_settings(write, run_grader):
    settings = "{file_name: 'Dice_{name}.java', bonuses: {pair: 3, triple: 40, straight: 10}}"
    folder = extending(write, settings)
    verified = run_grader("verify", folder, "--only", "reference")
    assert (verified.returncode, "1 reference" in verified.stdout) == (0, True), verified.stdout
    program = grade(SOLUTIONS / "course-table", load_assignment(folder), Options()).programs[0]
    assert {check.title for check in program.having("failed")} == {
        "a pair earns a bonus of 3",
        "a triple earns a bonus of 40, and no pair bonus",
    }
    assert "straight" in {check.id for check in program.having("passed")}
    assert any("form `Dice_YourName`" in remark.message for remark in program.remarks)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("{bonuses: {pair: 0}}", "pair"), ("{file_name: a b.java}", "file_name")],
)
def test_a_bad_setting_is_refused(write, settings, cause):
    with pytest.raises(SpecError, match=cause):
        load_assignment(extending(write, settings))


def test_a_bonus_that_is_no_number_is_refused(tmp_path):
    with pytest.raises(SpecError, match="pair-bonus"):
        grade(REFERENCE, requiring(tmp_path, "{pair-bonus: two}"), Options())


def test_the_same_seed_gives_the_same_java_report(run_grader, write):
    (file,) = (SOLUTIONS / "three-letters").iterdir()
    source = file.read_text().replace("r.nextDouble() * 6", "Math.random() * 5")
    folder = write("work", {file.name: source})
    arguments = ("grade", folder, "--assignment", "lock-n-roll", "--seed", 3, "--json", "-")
    first, second = (run_grader(*arguments).stdout for _ in range(2))
    assert first == second
    assert "no die showed a 6" in first
    assert "do not come from the class `Random`" in first
