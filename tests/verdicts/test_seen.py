"""Points are only for what was seen to work, whatever a referee leaves unsaid."""

import pytest

from grader.errors import GraderError
from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

SPEC = """\
name: two
parts: [{id: main, cap: 10, reference: a.py}]
topics: {sum: {price: 3}}
rules:
  adds: {topic: sum, title: it adds}
  greets: {points: 4, title: it greets}
limits: {judging_seconds: 1}
"""
HEAD = """\
from grader.api import *
def judge(program, part):
    game = program.play(program.world(1))
    yield from ()
"""


@pytest.fixture
def two(write):
    def with_referee(body):
        referee = HEAD + f"    {body}\n"
        return write("two", {"assignment.yaml": SPEC, "referee.py": referee, "a.py": "print(1)"})

    return with_referee


def result(folder, submission=None):
    report = grade(submission or folder / "a.py", load_assignment(folder), Options())
    statuses = {check.id: check.status for check in report.programs[0].checks}
    assert set(statuses) == set(load_assignment(folder).rules["main"])
    return report.score, report.needs_review, statuses["adds"], statuses["greets"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("yield passed('adds'); yield passed('greets')", (10, False, "passed", "passed")),
        ("pass", (3, True, "review", "review")),
        ("yield blocked('adds')", (3, True, "review", "review")),
        ("yield failed('adds', 'No.')", (3, False, "failed", "blocked")),
        ("yield review('adds', 'Eh?'); yield passed('greets')", (7, True, "review", "passed")),
        ("yield passed('adds'); yield not_tested('greets')", (10, False, "passed", "blocked")),
        (
            "yield blocked('adds', forfeits=True); yield failed('greets', 'No.')",
            (3, False, "blocked", "failed"),
        ),
    ],
)
def test_every_rule_has_a_status_and_its_price(two, body, expected):
    assert result(two(body)) == expected


def test_verify_fails_where_points_rest_on_an_unjudged_rule(two, run_grader):
    done = run_grader("verify", two("yield passed('adds')"))
    assert done.returncode == 1
    assert "points rest on `greets`" in done.stdout


@pytest.mark.parametrize(
    ("without_hints", "expected"),
    [("failed", (7, True, "review", "passed")), ("review", (10, False, "passed", "passed"))],
)
def test_a_students_hints_settle_a_doubt_but_not_a_fault(two, write, without_hints, expected):
    folder = two(
        f"yield passed('adds') if program.hints else {without_hints}('adds', 'No.', game)\n"
        "    yield passed('greets')"
    )
    submission = write("ann", {"a.py": "print(1)", "hints.txt": "sum: it is right"})
    assert result(folder, submission) == expected
    report = grade(submission, load_assignment(folder), Options())
    assert report.notes == ("hints.txt says: sum: it is right",)


@pytest.mark.parametrize(
    "loop", ["while True: pass", "import re; re.fullmatch('(a+)+b', 'a' * 99)"]
)
def test_a_referee_that_runs_away_gives_no_grade_and_says_where(two, run_grader, loop):
    folder = two(loop)
    done = run_grader("grade", folder / "a.py", "-a", folder)
    assert done.returncode == 3
    assert "judging a.py was stopped" in done.stderr
    assert "referee.py:" in done.stderr


def test_verify_grades_a_reference_without_the_data_beside_it(write, run_grader):
    spec = "name: w\nparts: [{id: main, cap: 1, transcripts: [t.yaml], reference: a.py}]\n"
    files = {"a.py": "print(open('words.txt').read())", "words.txt": "fig"}
    files["t.yaml"] = "transcripts: [{name: reads, transcript: fig}]"
    done = run_grader("verify", write("w", {**files, "assignment.yaml": spec}))
    assert done.returncode == 1
    assert "ran without words.txt" in done.stdout
    provided = write("w", {"assignment.yaml": spec + "provided: [words.txt]"})
    assert run_grader("verify", provided).returncode == 0


def test_bounded_work_is_not_counted_as_judging(two):
    bounded = """from time import process_time
    from grader.judge.time_limit import off_the_clock
    with off_the_clock():
        until = process_time() + 1.2
        while process_time() < until: pass
    yield passed('adds'); yield passed('greets')"""
    assert result(two(bounded)) == (10, False, "passed", "passed")


def test_the_clock_runs_again_after_bounded_work(two):
    looping = """from grader.judge.time_limit import off_the_clock
    with off_the_clock(): pass
    while True: pass"""
    with pytest.raises(GraderError, match="stopped after 1 seconds"):
        result(two(looping))
