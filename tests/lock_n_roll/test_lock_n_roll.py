"""The referee on programs of many manners. They are in Python, which starts faster than Java."""

import runpy
import shutil
import textwrap
from pathlib import Path

import pytest

from grader.errors import SpecError
from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
SPEC = ROOT / "specs" / "lock-n-roll"
REFERENCE = ROOT / "reference" / "lock-n-roll"
SOLUTIONS = ROOT / "fixtures" / "lock-n-roll" / "solutions"
MANNERS = runpy.run_path(str(HERE / "manners.py"))


@pytest.fixture
def graded(write):
    def run(change, **hints):
        source = f"{(HERE / 'game.py').read_text()}\n{textwrap.dedent(change)}\nmain()\n"
        folder = write("work", {"game.py": source.encode()})
        return grade(folder, load_assignment(SPEC), Options(hints=hints))

    return run


def having(report, status):
    return {check.id: check.message for check in report.programs[0].having(status)}


@pytest.mark.parametrize("manner", MANNERS["CORRECT"])
def test_a_correct_program_earns_full_marks(graded, manner):
    report = graded(MANNERS["CORRECT"][manner])
    assert having(report, "failed") | having(report, "review") == {}
    assert report.score == 100


@pytest.mark.parametrize("fault", MANNERS["FAULTY"])
def test_a_fault_is_charged_once_under_its_cause(graded, fault):
    rule, change = MANNERS["FAULTY"][fault]
    report = graded(change)
    assignment = load_assignment(SPEC)
    topic = assignment.rules["game"][rule].topic
    assert rule in having(report, "failed")
    assert having(report, "review") == {}
    assert {check.id for check in report.programs[0].checks if check.lost} <= set(
        having(report, "failed")
    )
    assert report.score == 100 - assignment.topics[topic].price


def test_unknown_keys_go_to_review_and_a_hint_settles_it(graded):
    change = "def ask_locks(d): return [{'@': True, '%': False}[input('Well? ')] for _ in d]"
    report = graded(change)
    assert report.needs_review
    assert having(report, "failed") == {}
    assert report.programs[0].having("review")[0].evidence.actual
    assert graded(change, lock="@", roll="%").score == 100


def test_unknown_faces_go_to_review_and_a_hint_settles_it(graded):
    change = "def show(d): print(*('I II III IV V VI'.split()[n - 1] for n in d), score(d))"
    report = graded(change)
    assert report.needs_review
    assert having(report, "failed") == {}
    assert graded(change, faces="I, II, III, IV, V, VI").score == 100


def test_an_unknown_opening_goes_to_review_and_a_hint_settles_it(graded):
    change = """
        def welcome():
            print(RULES)
            if input("The password? ") != "sesame":
                exit()
            input("Your name? ")
    """
    assert graded(change).needs_review
    assert graded(change, opening="sesame, name, turns").score == 100


def requiring(tmp_path, hints):
    folder = shutil.copytree(SPEC, tmp_path / "spec")
    with (folder / "assignment.yaml").open("a") as spec:
        spec.write(f"hints: {hints}\n")
    return load_assignment(folder)


def test_a_spec_can_fix_the_bonuses_and_a_submission_cannot_undo_that(tmp_path):
    assignment = requiring(tmp_path, "{pair-bonus: 2, triple-bonus: 30, straight-bonus: 15}")
    work = shutil.copytree(REFERENCE, tmp_path / "work")
    (work / "hints.txt").write_text("straight-bonus: 10\n")
    failures = having(grade(work, assignment, Options()), "failed")
    assert list(failures) == ["straight"]
    assert "A straight is worth 15" in failures["straight"]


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
