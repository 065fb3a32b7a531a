"""Wording or substance, without a process: each game is its input, what is due and what came."""

import pytest

from grader.judge.wording import Sample, align, sort_differences
from grader.judge.wording_sense import worst

SUMS = {"2 3": "Sum: 5", "10 -4": "Sum: 6", "7 0": "Sum: 7"}
PARITY = {"4": "4 is even", "7": "7 is odd"}
VALID = {"abcdefgh": "Password is valid", "abc": "Password is too short"}
STATS = {"1 2 3": "Min: 1\nMax: 3", "9 4": "Min: 4\nMax: 9"}
MONEY = {"1": "Left: $5", "8": "Left: -$2"}
ORDER = {"1 2": "1 < 2", "3 3": "3 == 3"}
GRADES = {"95": "Your grade is A", "88": "Your grade is B+"}
LEAP = {"2000": "2000 is a leap year", "1900": "1900 is not a leap year"}
SORTED = {"1 2": "It is ascending", "1 1": "It is flat"}


@pytest.mark.parametrize(
    ("games", "printed", "own", "sort"),
    [
        (PARITY, "4 is not even|7 is not odd", "is not|even|odd", "substance"),
        (PARITY, "That is even|That is odd", "That is|even|odd", "wording"),
        (PARITY, "That is odd|That is even", "That is|even|odd", "substance"),
        (VALID, "Password is invalid", "Password is invalid", "substance"),
        (VALID, "Password isn't valid", "Password isn't valid", "substance"),
        (VALID, "This password is not valid", "This password is not valid", "unsure"),
        (LEAP, "2000 is a leap year|1900 isn't a leap year", "isn't a leap year", "wording"),
        (LEAP, "2000 isn't a leap year", "isn't a leap year", "substance"),
        (SORTED, "It is descending", "It is descending", "unsure"),
        (SORTED, "It is acsending", "It is acsending", "wording"),
        (STATS, "Maximum: 1\nMinimum: 3", "Maximum:|Minimum:", "substance"),
        (STATS, "Minimum: 1\nMaximum: 3", "Maximum:|Minimum:", "wording"),
        (STATS, "Min: 1 Max: 3|Min: 4 Max: 9", "Min:|Max:", "wording"),
        (STATS, "Max: 1 Min: 3|Max: 4 Min: 9", "Min:|Max:", "unsure"),
        (STATS, "Min: 3 Max: 1|Min: 9 Max: 4", "Min:|Max:", "substance"),
        (MONEY, "Left: $5|Left: $2", "Left: $", "substance"),
        (MONEY, "Left: -$5", "Left: -$", "substance"),
        (MONEY, "Left: $5|Left: $-2", "Left: $", "wording"),
        (MONEY, "Left: USD5", "Left: USD", "wording"),
        (ORDER, "1 < 2|3 < 3", "<", "substance"),
        (ORDER, "1 2|3 3", "", "substance"),
        ({"6 9": "It is 2/3", "5 20": "It is 1/4"}, "It is 2*3", "It is|*", "substance"),
        (GRADES, "Your grade is A+", "Your grade is|A+", "substance"),
        (GRADES, "That makes A|That makes B+", "That makes|A|B+", "wording"),
        (SUMS, "2 and 3 make 5|10 and -4 make 6|7 and 0 make 7", "and|make", "wording"),
        (SUMS, "2 and 3 make 3|10 and -4 make -4|7 and 0 make 0", "and|make", "substance"),
        (SUMS, "Sum: 5 2|Sum: 6 10|Sum: 7 7", "Sum:", "substance"),
        (SUMS, "Sum:\n5|Sum:\n6|Sum:\n7", "Sum:", "wording"),
        ({"1 2": "Max: 2", "3 4": "Max: 4"}, "Max:|Max:", "Max:", "substance"),
        ({"2": "1 2\n3 4", "1": "1"}, "1 2 3 4", "", "substance"),
    ],
)
def test_sorts(games, printed, own, sort):
    """The games beyond those that are `printed` came out right."""
    seen = printed.split("|")
    seen += list(games.values())[len(seen) :]
    samples = [
        Sample(align(due.split("\n"), found.split("\n")), given)
        for (given, due), found in zip(games.items(), seen, strict=True)
    ]
    assert worst(*sort_differences(samples, own.split("|")).values()) == sort


def test_a_prompt_may_count_the_answers():
    samples = [Sample(align(["First:"], ["Number 1:"], prompt=True), given) for given in "45"]
    assert list(sort_differences(samples, ["Number  :"]).values()) == ["wording"]
