"""The referee on programs of many manners. They are in Python, which starts faster than Java."""

import runpy
from pathlib import Path

import pytest

CORRECT = runpy.run_path(str(Path(__file__).with_name("manners.py")))["CORRECT"]
FAULTY = runpy.run_path(str(Path(__file__).with_name("faults.py")))["FAULTY"]


@pytest.mark.parametrize("manner", CORRECT)
def test_a_correct_program_is_seen_to_keep_every_rule(graded, unpassed, manner):
    report, failures, reviews = graded(CORRECT[manner])
    assert {rule: check.message for rule, check in (failures | reviews).items()} == {}
    assert (report.score, unpassed(report), report.programs[0].unreached) == (100, set(), ())


@pytest.mark.parametrize("fault", FAULTY)
def test_each_mistake_is_named_and_charged_once(graded, assignment, fault):
    messages, change = FAULTY[fault]
    report, failures, reviews = graded(change)
    assert (failures.keys(), reviews) == (messages.keys(), {})
    for rule, words in messages.items():
        assert words in failures[rule].message
    topics = {check.topic for check in failures.values()}
    assert report.score == 100 - sum(assignment.topics[topic].price for topic in topics)


def test_a_usual_correct_program_takes_five_runs(graded):
    assert graded("")[0].programs[0].games == 5


def test_a_bug_in_one_roll_is_shown_in_one_turn(graded, unpassed):
    report, failures, _ = graded("def bonus(d): return BONUS[kind(d)] * (d != [6, 5, 6])")
    assert unpassed(report) == {"pair"}
    evidence = failures["pair"].evidence
    assert evidence.typed == ("Robin", "1", "r", "r", "r", "N")
    assert evidence.actual[0] == "Turn 1 of 1"
    assert "Dice: 6 5 6\nsum 17, bonus 0, total 17" in "\n".join(evidence.actual)


def test_keys_that_belie_the_students_own_words_are_for_a_person(graded, unpassed):
    report, failures, reviews = graded(
        "def ask_locks(d): return [input('(k)eep or (t)hrow? ') == 't' for _ in d]"
    )
    assert (failures, unpassed(report), report.score) == ({}, {"locked-die-stays"}, 85)
    assert "wrong way round" in reviews["locked-die-stays"].message
