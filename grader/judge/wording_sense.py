"""Small changes that can reverse a result: a negation, a prefix, an operator, a sign on a word."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import Literal

from grader.judge.wording_facts import Games
from grader.judge.wording_lines import gaps, numbers, operators, respellings, words

Sort = Literal["wording", "unsure", "substance"]

_NEGATIONS = frozenset({"not", "no", "non", "never"})
_NEGATING = re.compile(r"(?:i[lmnr]|un|non|dis)(\w{4,})")
_SIGNED = re.compile(r"([^\W\d_]+)([-+#]*)(?![-+#\w>])")


def worst(*sorts: Sort) -> Sort:
    return max(sorts, key=("wording", "unsure", "substance").index)


def sense(games: Games, game: int, expected: str, seen: str) -> Sort:
    """What a line that otherwise passes for a rewording does to the result."""
    negation = _negation(expected, seen)
    if games.is_fixed(expected):
        return "substance" if negation == "substance" else "wording"
    return worst(
        negation,
        _prefix(expected, seen),
        _operators(games, game, expected, seen),
        _signs(games, expected, seen),
    )


def _negation(expected: str, seen: str) -> Sort:
    """`not long enough` may well mean `too short`, but `not valid` never means `valid`."""
    (ours, wanted), (theirs, found) = _affirmed(expected, seen), _affirmed(seen, expected)
    if ours == theirs:
        return "wording"
    return "substance" if wanted == found and wanted else "unsure"


def _affirmed(line: str, other: str) -> tuple[bool, list[str]]:
    """Whether the line is negated, and its words without that."""
    negated, rest = False, []
    for word in words(line):
        stem = _NEGATING.fullmatch(word)
        if stem and stem[1] in words(other) and word not in words(other):
            negated = True
            rest.append(stem[1])
        elif word in _NEGATIONS:
            negated = True
        else:
            rest.append(word)
    return negated, rest


def _prefix(expected: str, seen: str) -> Sort:
    """A typing slip is a letter or two. `descending` for `ascending` may be another word."""
    wanted, found = (set(_affirmed(*two)[1]) for two in ((expected, seen), (seen, expected)))
    for word in wanted - found:
        for other in respellings(word, found - wanted):
            ending = sum(takewhile(bool, map(str.__eq__, word[::-1], other[::-1])))
            starts = [each[: len(each) - ending] for each in (word, other)]
            swapped = sorted(starts[0]) == sorted(starts[1])
            if word[0] != other[0] and max(map(len, starts)) > 1 and not swapped:
                return "unsure"
    return "wording"


def _operators(games: Games, game: int, expected: str, seen: str) -> Sort:
    values, given = numbers(expected), numbers(games.samples[game].given)
    if len(values) != len(numbers(seen)):
        return "wording"
    sorts: list[Sort] = ["wording"]
    for at, (ours, theirs) in enumerate(zip(gaps(expected), gaps(seen), strict=True)):
        due, found = operators(ours), operators(theirs)
        if due == found or not due:
            continue
        rivals = games.operators[words(expected), at]
        one_value = values[at] not in given and values[at + 1] not in given  # as 1/2 is
        if found in rivals or (found and one_value and not words(theirs)):
            sorts.append("substance")
        elif found or one_value or len(rivals) > 1:
            sorts.append("unsure" if theirs.strip() else "substance")
    return worst(*sorts)


def _signs(games: Games, expected: str, seen: str) -> Sort:
    """A+ is not A, where that word is the result."""
    wanted, found = (dict(_SIGNED.findall(line.casefold())) for line in (expected, seen))
    if all(found.get(word, sign) == sign or games.is_usual(word) for word, sign in wanted.items()):
        return "wording"
    in_use = any(sign for line in games.results for _, sign in _SIGNED.findall(line))
    return "substance" if in_use else "unsure"
