"""Scoring is a pure function of the verdicts."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from grader.api import blocked, failed, passed, review
from grader.judge.judgement import Judgement
from grader.judge.verdicts import decide
from grader.score.late import days_late
from grader.score.program import score_program
from grader.score.submission import score_submission, with_lateness
from grader.spec.catalogue import find_assignment

BLACKJACK = find_assignment("blackjack")


def scored(part, *findings):
    verdicts = decide(findings, BLACKJACK.rules[part], BLACKJACK.topics)
    return score_program(Judgement(part, ("a.cpp",), "c++", verdicts), BLACKJACK)


def broke(*rules):
    return [failed(rule, "Wrong.") for rule in rules]


@pytest.mark.parametrize(
    ("part", "findings", "score"),
    [
        ("part6", broke("dealer-hits-below-17", "dealer-stands-on-17"), 90),
        ("part6", broke("best-score", "table-layout"), 87),
        ("part7", broke("first-card-hidden", "right-result", "tie-pauses"), 95),
        ("part7", broke("right-result", "tie-pauses", "no-scores", "table-layout"), 92),
        ("part6", [blocked("best-score"), *broke("hit-or-stand")], 72),
        ("part6", [blocked("best-score"), passed("best-score")], 95),
        ("part1", broke("cards-are-distinct", "list-layout", "cards-in-an-array"), 0),
        ("extra", [review("bet-settled", "Unclear.")], 107),
    ],
)
def test_a_program_earns(part, findings, score):
    assert scored(part, *findings).score == score


@pytest.mark.parametrize(("days", "score"), [(0, 95), (1, 92), (2, 86), (4, 14), (5, 0), (999, 0)])
def test_lateness_costs_powers_of_three(days, score):
    report = with_lateness(score_submission([scored("part6")], BLACKJACK), BLACKJACK, days)
    assert (report.score, report.late_penalty) == (score, 95 - score)


@pytest.mark.parametrize(
    ("handed_in", "days"),
    [
        ("10-31T17:00:00", 0),
        ("10-31T17:00:59", 0),
        ("10-31T17:01:00", 1),
        ("11-01T17:00:00", 1),
        ("11-01T17:01:00", 2),
    ],
)
def test_days_are_counted_by_the_wall_clock_across_a_clock_change(handed_in, days):
    def moment(text):
        return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=ZoneInfo("America/New_York"))

    assert days_late(moment("10-31T17:00:00"), moment(handed_in)) == days
