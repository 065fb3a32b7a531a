"""The referee on programs of many manners. They are in Python, which starts faster than Java."""

import runpy
from pathlib import Path

import pytest

CORRECT = runpy.run_path(str(Path(__file__).with_name("manners.py")))["CORRECT"]
FAULTS = runpy.run_path(str(Path(__file__).with_name("faults.py")))


@pytest.mark.parametrize("manner", CORRECT)
def test_a_correct_program_earns_full_marks(graded, fewer_turns, manner):
    report, failures, reviews = graded(CORRECT[manner])
    assert {rule: check.message for rule, check in (failures | reviews).items()} == {}
    assert report.score == 100


@pytest.mark.parametrize("fault", FAULTS["FAULTY"])
def test_each_mistake_is_named_and_charged_once(graded, assignment, request, fault):
    if fault not in FAULTS["RARE"]:
        request.getfixturevalue("fewer_turns")
    messages, change = FAULTS["FAULTY"][fault]
    report, failures, reviews = graded(change)
    assert reviews == {}
    for rule, words in messages.items():
        assert words in failures[rule].message
    topics = {assignment.rules["game"][rule].topic for rule in messages}
    assert {check.topic for check in failures.values()} == topics
    assert report.score == 100 - sum(assignment.topics[topic].price for topic in topics)


def test_a_crash_on_one_face_leaves_the_rest_seen_to_work(graded, assignment):
    report, failures, _ = graded("def bonus(d): return BONUS[kind(d)] + ([0] * 6)[max(d)]")
    assert list(failures) == ["does-not-crash"]
    assert report.score == 100 - assignment.topics["crash"].price


def test_a_failure_shows_its_own_turn_alone(graded, fewer_turns):
    _, failures, _ = graded("def bonus(d): return 0 if sorted(d) == [5, 6, 6] else BONUS[kind(d)]")
    lines = failures["pair"].evidence.actual
    assert lines[0].startswith("Turn ")
    assert "sum 17, bonus 0, total 17" in lines
    assert "Die 3: (l)ock or (r)oll? r" in lines
    assert sum(line.startswith("Dice:") for line in lines) == 2
