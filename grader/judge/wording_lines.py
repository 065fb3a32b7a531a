"""A line as words, numbers and symbols; and which printed line stands for which expected one."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, NamedTuple

WORD = re.compile(r"[^\W\d_]\w*")

_SIGN = r"(?:(?<![\w-])-)?"
_NUMBER = re.compile(rf"{_SIGN}(?<!\w)\d+(?:\.\d+)?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_SIGNED_MONEY = re.compile(r"(?<![\w-])-([$¢-¥₠-₿])(?=\d)")
_CONTRACTED = re.compile(r"(?:(?<=\bcan)(?:not|['’]t)|n['’]t)\b")
_RESPELT = 0.75  # how alike two spellings of one word are
_MOST_PAIRINGS = 20_000
_MOST_JOINED = 6  # lines


class Pair(NamedTuple):
    """An expected line and the printed line in its place. One of the two may be missing."""

    expected: str | None
    seen: str | None
    prompt: bool = False
    # With its neighbours it has the same text, or the same numbers, and breaks lines elsewhere.
    rebroken: Literal["", "text", "numbers"] = ""


@lru_cache(4096)
def words(line: str) -> tuple[str, ...]:
    return tuple(WORD.findall(_CONTRACTED.sub(" not", line.casefold())))


def respellings(word: str, others: Collection[str]) -> list[str]:
    return get_close_matches(word, sorted(others), 1, _RESPELT)


def numbers(line: str) -> list[str]:
    return _NUMBER.findall(_SIGNED_MONEY.sub(r"\1-", line))


def gaps(line: str) -> list[str]:
    """What stands between each number and the next."""
    return _NUMBER.split(_SIGNED_MONEY.sub(r"\1-", line))[1:-1]


def operators(gap: str) -> str:
    """The signs of arithmetic or comparison in a gap that has no words."""
    return "" if words(gap) else "".join(re.findall(r"[-+*/<>=^%×÷≤≥≠]|!(?==)", gap))


def symbols(line: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\w\s]", _NUMBER.sub("", _SIGNED_MONEY.sub(r"\1-", line))))


def is_drawing(line: str) -> bool:
    return not any(character.isalnum() for character in line)


def shape(line: str, values: frozenset[str] = frozenset()) -> str:
    """The line without its numbers, its `values` and the width of its gaps."""
    line = WORD.sub(lambda word: "0" if word[0].casefold() in values else word[0], line)
    return " ".join(_NUMBER.sub("0", line).split())


def same_numbers(expected: str, seen: str) -> bool:
    """3.5 may be 3.50, 1000 may be 1,000, and 3.33 may be 3.3333. But 7 is not 007."""
    readings = ((expected, seen), (_THOUSANDS.sub("", expected), _THOUSANDS.sub("", seen)))
    lists = ((numbers(one), numbers(other)) for one, other in readings)
    return any(len(a) == len(b) and all(map(_same_number, a, b)) for a, b in lists)


def _same_number(expected: str, seen: str) -> bool:
    (whole, _, decimals), (other, _, more) = expected.partition("."), seen.partition(".")
    if decimals and len(more) > len(decimals):
        return abs(Decimal(expected) - Decimal(seen)) <= Decimal(5).scaleb(-len(decimals) - 1)
    return (whole, decimals.rstrip("0")) == (other, more.rstrip("0"))


def likeness(one: str, other: str) -> float:
    """From 0 to 1: the share of words, numbers and symbols that two lines have in common."""
    if one == other:
        return 1
    first, second = _tokens(one), _tokens(other)
    return 0.9 * len(first & second) / max(1, len(first | second))


@lru_cache(4096)
def _tokens(line: str) -> frozenset[str]:
    return frozenset((*words(line), *numbers(line), *symbols(line)))


def align(expected: Sequence[str], seen: Sequence[str], prompt: bool = False) -> list[Pair]:
    """Pair the lines between two answers, in order. With `prompt`, the last expected one asks."""
    rows, columns = len(expected), len(seen)
    if list(expected) == list(seen) or rows * columns > _MOST_PAIRINGS:
        pairs = [Pair(one, other) for one, other in zip(expected, seen, strict=False)]
        pairs += [Pair(line, None) for line in expected[columns:]]
        pairs += [Pair(None, line) for line in seen[rows:]]
    else:
        pairs = _best_pairs(expected, seen, prompt)
    if prompt and rows:
        last = max(index for index, pair in enumerate(pairs) if pair.expected is not None)
        pairs[last] = pairs[last]._replace(prompt=True)
    return _with_rebroken(pairs)


def _with_rebroken(pairs: list[Pair]) -> list[Pair]:
    """Mark the runs in which one line was split into several, or several were joined."""
    start = 0
    while start < len(pairs):
        run: list[Pair] = []
        for pair in pairs[start : start + _MOST_JOINED]:
            if pair.expected == pair.seen or pair.prompt:
                break
            run.append(pair)
            if how := _rebroken(run):
                pairs[start : start + len(run)] = [each._replace(rebroken=how) for each in run]
                start += len(run) - 1
                break
        start += 1
    return pairs


def _rebroken(run: Sequence[Pair]) -> Literal["", "text", "numbers"]:
    due, found = [p.expected for p in run if p.expected], [p.seen for p in run if p.seen]
    if len(run) < 2 or min(len(due), len(found)) != 1 or len(due) == len(found):
        return ""
    one, other = " ".join(due), " ".join(found)
    if re.findall(r"[^\s,;]+", one) == re.findall(r"[^\s,;]+", other):
        return "text"
    moved = not any(same_numbers(a, b) for a in due for b in found if numbers(a))
    return "numbers" if moved and numbers(one) and same_numbers(one, other) else ""


def _best_pairs(expected: Sequence[str], seen: Sequence[str], prompt: bool) -> list[Pair]:
    rows, columns = len(expected), len(seen)

    def worth(row: int, column: int) -> float:
        """Any pair is a little better than two lone lines, and two prompts belong together."""
        both_ask = prompt and (row, column) == (rows - 1, columns - 1)
        return 0.01 + 0.2 * both_ask + likeness(expected[row], seen[column])

    best = [[0.0] * (columns + 1) for _ in range(rows + 1)]  # for the lines from there on
    for row in reversed(range(rows)):
        for column in reversed(range(columns)):
            paired = worth(row, column) + best[row + 1][column + 1]
            best[row][column] = max(paired, best[row + 1][column], best[row][column + 1])
    pairs, row, column = [], 0, 0
    while row < rows or column < columns:
        inside = row < rows and column < columns
        if inside and best[row][column] == worth(row, column) + best[row + 1][column + 1]:
            pairs.append(Pair(expected[row], seen[column]))
            row, column = row + 1, column + 1
        elif row < rows and best[row][column] == best[row + 1][column]:
            pairs.append(Pair(expected[row], None))
            row += 1
        else:
            pairs.append(Pair(None, seen[column]))
            column += 1
    return pairs
