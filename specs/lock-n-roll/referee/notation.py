"""The numbers on a screen, however the dice are drawn."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from .prompts import WORD, Lines, shape

Notation = Callable[[Lines], list[str]]

# A hyphen is a minus sign only where it neither joins nor decorates: not in 2-3-4, Roll-1 or -2-.
_NUMBER = re.compile(
    r"((?<![A-Za-z\d)\]-])[-−–](?=\d+(?![\d-])))?"
    r"((?<![\d,])\d\d?,\d{3}(?!,?\d)|\d{1,9})(?:(?<!\.\d)\.(\d+)(?![\d.]\d))?"
)
_WALLS = r"|│║┃!\[\]"
_PIP = r"[oOxX*@#●•○◉⬤■◆♦]"
_ROW_OF_PIPS = re.compile(rf"(?<=[{_WALLS}])(?:{_PIP}|[ .·]){{3,15}}(?=[{_WALLS}])")
_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven"]


class Number(NamedTuple):
    value: int
    row: int
    left: str  # the shape of the text to its left


def numbers_in(lines: Lines) -> list[Number]:
    return [
        Number(value, row, left) for row, line in enumerate(lines) for value, left in _parse(line)
    ]


@lru_cache(maxsize=4096)
def _parse(line: str) -> tuple[tuple[int, str], ...]:
    """Fractions, such as averages, are left out."""
    numbers, left, at = [], "", 0
    for found in _NUMBER.finditer(line):
        left += shape(line[at : found.start()])
        if not (found[3] or "").strip("0"):
            numbers.append((int(found[2].replace(",", "")) * (-1 if found[1] else 1), left))
        left, at = left[-200:] + " # ", found.end()
    return tuple(numbers)


def values_in(lines: Lines) -> list[int]:
    return [number.value for number in numbers_in(lines)]


def shows_a_roll(lines: Lines) -> bool:
    """Whether there are numbers enough for three dice and their score."""
    return len(values_in(lines)) >= 5


def _pips(lines: Lines) -> list[str]:
    """Pips drawn in boxes. Their counts go on a line below them."""
    result: list[str] = []
    for has_pips, group in groupby(lines, key=lambda line: bool(_ROW_OF_PIPS.search(line))):
        block = list(group)
        result += block
        if has_pips and len(block) >= 2:
            pips: Counter[int] = Counter()
            for line in block:
                for column, cell in enumerate(_ROW_OF_PIPS.findall(line)):
                    pips[column] += len(re.findall(_PIP, cell))
            result.append(" ".join(f"[{count}]" for count in pips.values() if count))
    return result


def _symbols(lines: Lines) -> list[str]:
    return [re.sub("[⚀-⚅]", lambda m: f" {ord(m[0]) - ord('⚀') + 1} ", line) for line in lines]


def _run_together(lines: Lines) -> list[str]:
    return [re.sub(r"\b[0-7]{3}\b", lambda m: " ".join(m[0]), line) for line in lines]


def undashed(texts: Sequence[Lines], least: int) -> Notation | None:
    """A dash that follows its label all through one of these texts is no minus sign."""
    dashed = set()
    for lines in texts:
        signs: defaultdict[str, list[bool]] = defaultdict(list)
        for found in (found for line in lines for found in _NUMBER.finditer(line)):
            signs[_label(found)].append(bool(found[1]))
        dashed |= {label for label, s in signs.items() if sum(s) >= max(least, 0.9 * len(s))}

    def strip(found: re.Match[str]) -> str:
        return f" {found[0][1:]}" if found[1] and _label(found) in dashed else found[0]

    return (lambda lines: [_NUMBER.sub(strip, line) for line in lines]) if dashed else None


def _label(number: re.Match[str]) -> str:
    """In a line without words, its place and the look of the whole line."""
    left = shape(number.string[: number.start()])
    return _from_last_word(left) if WORD.search(number.string) else f"{left}/{shape(number.string)}"


@lru_cache(maxsize=4096)
def _from_last_word(text: str) -> str:
    return text[max((word.start() for word in WORD.finditer(text)), default=0) :]


def spelt_as(names: Sequence[str], lowest: int = 1) -> Notation:
    """Dice that are shown by these names."""
    values = {name.lower(): value for value, name in enumerate(names, lowest)}
    names = sorted(map(re.escape, values), key=len, reverse=True)
    pattern = re.compile(rf"(?<![^\W\d])(?:{'|'.join(names)})(?![^\W\d])", re.IGNORECASE)
    return lambda lines: [
        pattern.sub(lambda m: f" {values.get(m[0].lower(), '')} ", s) for s in lines
    ]


NOTATIONS: tuple[Notation, ...] = (list, _pips, _symbols, spelt_as(_NUMBER_WORDS, 0), _run_together)
