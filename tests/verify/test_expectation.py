"""Verdicts on submissions of several programs, or of an assignment with several parts."""

import pytest

from grader.result import Check, ProgramResult, Report
from grader.spec.assignment import load_assignment
from grader.verify.expectation import Expectation, find_problem


def program(file, score, *topics, counts=True):
    checks = tuple(Check(topic, topic, "failed", topic) for topic in topics)
    return ProgramResult("main", (file,), score, 10, checks=checks, counts=counts)


ROLL = Expectation(faulty=True, topics=("roll",), below=10, edited=("src/new.py",))
LEFTOVER = program("old.py", 7, "greeting", counts=False)


@pytest.mark.parametrize(
    ("programs", "expected", "problem"),
    [
        ([LEFTOVER, program("new.py", 10)], Expectation(score=10), None),
        ([program("new.py", 10, "roll")], Expectation(score=10), "it fails a check"),
        ([program("new.py", 10)], Expectation(part="two"), "it is taken for main, not two"),
        ([LEFTOVER, program("new.py", 8, "roll")], ROLL, None),
        (
            [program("old.py", 10), program("new.py", 8, "roll", counts=False)],
            ROLL,
            "the fault costs nothing: it scores 10",
        ),
        (
            [program("new.py", 5, "roll", "greeting")],
            ROLL,
            "it is charged under greeting and roll, not under roll",
        ),
        ([program("new.py", 8)], ROLL, "it is charged under no topic, not under roll"),
        (
            [program("new.py", 8, "roll")],
            Expectation(faulty=True, rule="greets"),
            "it does not fail greets",
        ),
    ],
)
def test_verdicts(dice, programs, expected, problem):
    score = max(each.score for each in programs)
    report = Report(assignment="dice", score=score, max_score=10, programs=tuple(programs))
    assert find_problem(report, expected, load_assignment(dice)) == problem
