import random

import pytest

from grader.toolkit.chance import (
    always_same,
    never_as_other,
    never_seen,
    too_often,
    too_seldom,
    tries_needed,
)

FACES = range(1, 7)


def test_a_missing_face_is_named_only_after_enough_throws():
    throws = [1, 2, 3, 4, 5] * 40
    needed = tries_needed(1 / 6, among=6)
    assert never_seen(throws[: needed - 1], FACES) is None
    surprise = never_seen(throws[:needed], FACES)
    assert surprise.outcomes == (6,)
    assert surprise.odds == "Fair luck does that less than once in 10,000,000 times."
    assert never_seen([*throws, 6], FACES) is None


def test_many_missing_outcomes_need_fewer_tries():
    assert never_seen([1, 2] * 15, FACES).outcomes == (3, 4, 5, 6)


def test_always_the_same():
    assert always_same([4] * 9, 1 / 6) is None
    assert always_same([4] * 10, 1 / 6).outcomes == (4,)
    assert always_same([4] * 30 + [5], 1 / 6) is None
    assert always_same([], 1 / 6) is None


def test_counts_match_the_binomial_tails():
    assert too_often(9, 10, 0.5, false_alarm=1).false_alarm == pytest.approx(11 / 1024)
    assert too_seldom(1, 10, 0.5, false_alarm=1).false_alarm == pytest.approx(11 / 1024)
    assert too_often(1, 5, 0) and not too_seldom(5, 5, 1)


def test_fair_dice_raise_no_more_alarms_than_stated():
    luck = random.Random(1)
    runs = [luck.choices(FACES, k=24) for _ in range(3000)]
    tests = (
        lambda throws: never_seen(throws, FACES, false_alarm=0.1),
        lambda throws: always_same(throws[:3], 1 / 6, false_alarm=0.1),
        lambda throws: too_often(throws.count(6), 24, 1 / 6, false_alarm=0.1),
        lambda throws: too_seldom(throws.count(6), 24, 1 / 6, false_alarm=0.1),
    )
    for test in tests:
        assert 0 < sum(bool(test(throws)) for throws in runs) < 0.11 * len(runs)


def test_what_a_sound_program_often_shows_must_come_up():
    assert never_as_other(20, 200, tries=100) is None
    assert never_as_other(20, 200, tries=300)
    assert never_as_other(2, 3, tries=1, false_alarm=1).false_alarm == pytest.approx(0.5)
