"""What an instructor can tell the referee about a program that it could not work out."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.api import DECK

SIZE = "SIZE"  # stands for the hand size among the answers
_NAMES = ("answers", "cards", "ignore")


@dataclass(frozen=True)
class Hints:
    answers: tuple[str, ...] = ()
    cards: Mapping[str, str] = field(default_factory=dict)  # the program's names, to usual ones
    ignored: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()  # only reported, as a student may have written the hints

    def applied_to(self, lines: list[str]) -> list[str]:
        """Every line keeps its row."""
        if self.ignored:
            lines = ["" if any(text in line for text in self.ignored) else line for line in lines]
        if not self.cards:
            return lines
        choices = "|".join(map(re.escape, sorted(self.cards, key=len, reverse=True)))
        # A number that is followed by `.`, `)` or `:` only numbers a line.
        pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w|(?<=\d)[.):])")
        return [pattern.sub(lambda found: self.cards[found[0]], line) for line in lines]


def read_hints(given: Mapping[str, str]) -> Hints:
    problems = [
        f"There is no hint called `{name}`; the hints are {', '.join(_NAMES)}."
        for name in given
        if name not in _NAMES
    ]
    answers, names, ignored = (_items(given.get(name, "")) for name in _NAMES)
    answers = [{"size": SIZE, "enter": ""}.get(answer.lower(), answer) for answer in answers]
    if answers and SIZE not in answers:
        problems.append(f"The hint `answers` was not used: one of the answers must be {SIZE}.")
        answers = []
    if len(names) == 1 and (span := re.fullmatch(r"(\d{1,4})\.\.(\d{1,4})", names[0])):
        names = [str(number) for number in range(int(span[1]), int(span[2]) + 1)]
    if names and not len(names) == len(set(names) - {""}) == len(DECK):
        problems.append("The hint `cards` was not used: it must list 52 different names.")
        names = []
    cards = dict(zip(names, DECK, strict=False))
    return Hints(tuple(answers), cards, tuple(filter(None, ignored)), tuple(problems))


def _items(value: str) -> list[str]:
    return [item.strip() for item in value.split(",")] if value.strip() else []
