import random

import pytest

from grader.toolkit.dice_faces import DICE_NOTATIONS, Thrown, find_dice, undashed
from grader.toolkit.numbers import numbers_in

WORDS = ["one", "two", "three", "four", "five", "six"]
SCREENS = {
    "digits, after the sum": lambda d: [f"Turn 3: {sum(d)} points from {d[0]} and {d[1]}"],
    "words": lambda d: [f"You threw a {WORDS[d[0] - 1]} and a {WORDS[d[1] - 1]}: {sum(d)}"],
    "symbols": lambda d: ["".join(chr(0x267F + die) for die in d), f"Sum {sum(d)}"],
    "pips": lambda d: [
        " ".join(f"|{'o' * min(die, 3):3}|" for die in d),
        " ".join(f"|{'o' * max(die - 3, 0):3}|" for die in d),
        f"Sum {sum(d)}",
    ],
}


@pytest.mark.parametrize("name", SCREENS)
def test_dice_are_found_by_their_sum_in_one_notation(name):
    luck = random.Random(0)
    throws = [(luck.randint(1, 6), luck.randint(1, 6)) for _ in range(30)]
    found = [
        find_dice([Thrown(numbers_in(notation(SCREENS[name](dice)))) for dice in throws], 2)
        for notation in DICE_NOTATIONS
    ]
    first, second = next(filter(None, found))
    assert list(zip(first.values, second.values, strict=True)) == throws


def test_a_dash_is_a_minus_sign_unless_its_label_always_has_one():
    plain = undashed([["Sum -9 gain -3", "Sum -12 gain +4"] * 10], least=8)
    assert plain(["Sum -9 gain -3"]) == ["Sum  9 gain -3"]
