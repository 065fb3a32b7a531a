"""Judging again under a known mistake."""

from grader.api import failed, passed
from grader.toolkit.causes import find_cause, put_down_to

MISTAKES = {"doubles": lambda n: 2 * n, "squares": lambda n: n * n}


def is_wrong(game, mistake):
    asked, answered = game
    return mistake(asked) != answered


def test_the_cause_must_explain_every_game():
    assert find_cause([(2, 4), (3, 9)], MISTAKES, is_wrong) == "squares"
    assert find_cause([(3, 6), (3, 9)], MISTAKES, is_wrong) is None


def test_only_failed_symptoms_are_put_down_to_it():
    findings = [failed("end", "It ends."), passed("end"), failed("layout", "It is off.")]
    first, *rest = put_down_to(findings, ["end"], "It squares.", "score")
    assert (first.rule, first.message, rest) == ("score", "It ends. It squares.", findings[1:])
