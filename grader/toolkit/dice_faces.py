"""Finding dice on a screen, however they are drawn and wherever they stand.

A *notation* rewrites each line to show its dice as digits. Over many throws, `find_dice` then picks
the neighbouring columns that follow the chosen dice, or that add up to a number on the screen.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from grader.toolkit.numbers import Column, Number, columns_in, shape_of, words_in

__all__ = ["DICE_NOTATIONS", "DiceNotation", "Thrown", "find_dice", "spelt_as", "undashed"]

Lines = Sequence[str]
DiceNotation = Callable[[Lines], list[str]]

_WIDEST = 4  # numbers for each die, from the first die to the last
_LEAST_AGREEMENT, _LEAST_THROWS, _MOST_THROWS = 0.7, 8, 40
_WALLS = r"|│║┃!\[\]"
_PIP = r"[oOxX*@#●•○◉⬤■◆♦]"
_ROW_OF_PIPS = re.compile(rf"(?<=[{_WALLS}])(?:{_PIP}|[ .·]){{3,15}}(?=[{_WALLS}])")
_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven"]
_SIGNED = re.compile(r"((?<![A-Za-z\d)\]-])[-−–])?\+?(\d+)")


class Thrown(NamedTuple):
    """The numbers shown with one throw, counted from whichever end of its text varies less."""

    numbers: Sequence[Number]
    chosen: tuple[int, ...] = ()  # the dice that it was steered to, if any
    earlier: tuple[int, ...] = ()  # the throw before, which its text may show again


def find_dice(throws: Sequence[Thrown], count: int) -> Sequence[Column]:
    """The columns of so many dice, or none. It takes eight throws or more."""
    # Chosen draws can leave a die constant, as when one draw gives all of them.
    return _best_columns(throws, count) or _best_columns([t for t in throws if not t.chosen], count)


def spelt_as(names: Sequence[str], lowest: int = 1) -> DiceNotation:
    """Dice that are shown by these names."""
    values = {name.lower(): value for value, name in enumerate(names, lowest)}
    names = sorted(map(re.escape, values), key=len, reverse=True)
    pattern = re.compile(rf"(?<![^\W\d])(?:{'|'.join(names)})(?![^\W\d])", re.IGNORECASE)
    return lambda lines: [
        pattern.sub(lambda m: f" {values.get(m[0].lower(), '')} ", line) for line in lines
    ]


def undashed(texts: Sequence[Lines], least: int) -> DiceNotation | None:
    """A dash that follows its label all through one of these texts is no minus sign."""
    dashed = set()
    for lines in texts:
        signs: Counter[tuple[str, bool]] = Counter()
        for line, times in Counter(lines).items() if re.search("[-−–]\\d", "".join(lines)) else ():
            for found in _SIGNED.finditer(line):
                signs[_label(found), bool(found[1])] += times
        often = (label for (label, sign), n in signs.items() if sign and n >= least)
        dashed |= {label for label in often if signs[label, True] >= 9 * signs[label, False]}

    def strip(found: re.Match[str]) -> str:
        return f" {found[2]}" if found[1] and _label(found) in dashed else found[0]

    return (lambda lines: [_SIGNED.sub(strip, line) for line in lines]) if dashed else None


def _best_columns(throws: Sequence[Thrown], count: int) -> Sequence[Column]:
    if len(throws) < _LEAST_THROWS:
        return ()
    # An even spread, and those that look unusual: a triple may bring numbers of its own.
    looks = {(len(set(t.chosen)), min(len(t.numbers), 90)): at for at, t in enumerate(throws)}
    rare = [at for _, at in sorted(looks.items())[: _MOST_THROWS // 2]]
    spread = (at * len(throws) // _MOST_THROWS for at in range(_MOST_THROWS))
    throws = [throws[at] for at in sorted({*spread, *rare})]
    shown = [Counter(number.value for number in throw.numbers) for throw in throws]
    columns = columns_in([throw.numbers for throw in throws])
    ranks = {}
    # A die that is never thrown stays at 0.
    for dice in combinations([c for c in columns if _varies(c.values) or not any(c.values)], count):
        span = (sum(dice[-1].places) - sum(dice[0].places)) / len(throws)
        if span > _WIDEST * count or sum(any(die.values) for die in dice) < max(1, count - 1):
            continue
        if any(len(set(at)) < count for at in zip(*(die.places for die in dice), strict=True)):
            continue
        faces = map(sorted, zip(*(die.values for die in dice), strict=True))
        each = list(zip(faces, throws, shown, strict=True))
        summed = _share([seen[sum(f)] > f.count(sum(f)) for f, _, seen in each])
        followed = _share([f == sorted(throw.chosen) for f, throw, _ in each if throw.chosen])
        # The earlier throw, shown again, is taken for this one only if there is no other.
        stale = _share([f == sorted(throw.earlier) for f, throw, _ in each])
        if (agreement := max(summed, followed, stale)) >= _LEAST_AGREEMENT:
            # A question next to the dice may repeat one of them, and so seem to be one of the row.
            rows = len({throws[0].numbers[die.places[0]].row for die in dice})
            outermost = rows > 1 and not any(dice[0].places)
            ranks[dice] = stale >= _LEAST_AGREEMENT, -agreement, span, rows, outermost
    return min(ranks, key=ranks.__getitem__, default=())


def _share(hits: Sequence[bool]) -> float:
    return sum(hits) / len(hits) if len(hits) >= _LEAST_THROWS else 0


def _varies(values: Sequence[int]) -> bool:
    """As a die does. Even the highest of three sorted dice is a 6 less than half of the time."""
    counts = Counter(values)
    spread = len(counts) > 2 and max(counts.values()) <= 0.75 * len(values)
    return spread and max(counts) > 0 and all(-6 <= value <= 12 for value in counts)


def _label(number: re.Match[str]) -> str:
    """From the last word before it; in a line without words, its place in that line."""
    left = shape_of(number.string[: number.start()])
    words = words_in(left)
    return left[left.rindex(words[-1]) :] if words else f"{left}/{shape_of(number.string)}"


def _pips(lines: Lines) -> list[str]:
    """Pips drawn in boxes. Their counts take the place of their last row."""
    result: list[str] = []
    for has_pips, group in groupby(lines, key=lambda line: bool(_ROW_OF_PIPS.search(line))):
        block = list(group)
        if has_pips and len(block) >= 2:
            pips: Counter[int] = Counter()
            for line in block:
                for column, cell in enumerate(_ROW_OF_PIPS.findall(line)):
                    pips[column] += len(re.findall(_PIP, cell))
            counts = " ".join(f"[{count}]" for count in pips.values() if count)
            block[-1] = counts + re.sub(r"^\D*", " ", block[-1])
        result += block
    return result


def _symbols(lines: Lines) -> list[str]:
    return [re.sub("[⚀-⚅]", lambda m: f" {ord(m[0]) - ord('⚀') + 1} ", line) for line in lines]


def _run_together(lines: Lines) -> list[str]:
    return [re.sub(r"\b[0-7]{3}\b", lambda m: " ".join(m[0]), line) for line in lines]


DICE_NOTATIONS: tuple[DiceNotation, ...] = (
    list,
    _pips,
    _symbols,
    spelt_as(_NUMBER_WORDS, 0),
    _run_together,
)
