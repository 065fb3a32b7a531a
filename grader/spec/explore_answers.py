"""What may be typed at a prompt: text, with `{1..9}`, `{0.01..9.99}` and `{/[a-z]+/}` in it."""

from __future__ import annotations

import re
import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from random import Random

_NUMBER = r"-?\d+(?:\.\d+)?"
_HOLE = re.compile(rf"\{{\s*({_NUMBER})\s*\.\.\s*({_NUMBER})\s*\}}|\{{/(.+?)/\}}")
_MISWRITTEN = re.compile(r"\{(?:[^{}]*\.\.[^{}]*\}|/|-?\d+\s*-\s*\d+\})")
_ATOM = re.compile(
    r"(\[(?:\\.|[^\]])+\]|\([^()]*\)|\\.|[^|()*+?{}^$])(?:([*+?])|\{(\d+)(,\d*)?\})?"
)
_KEYS = string.digits + string.ascii_letters + string.punctuation + " "
_MOST_REPEATS = 8  # for `+` and `*`: a longer word would only test the size of a student's buffer


@dataclass(frozen=True)
class Span:
    """The numbers from `low` to `high`, counted in units of the last decimal place."""

    low: int
    high: int
    places: int

    def pick(self, chooser: Random, edge: bool = False) -> str:
        ends = self.low, self.high
        return self.written(chooser.choice(ends) if edge else chooser.randint(*ends))

    def written(self, units: int) -> str:
        return f"{Decimal(units).scaleb(-self.places):.{self.places}f}"

    def units(self, number: Decimal | str) -> int | None:
        """None if the number is not one of these."""
        units = Decimal(number).scaleb(self.places)
        return int(units) if units == int(units) and self.low <= units <= self.high else None

    @property
    def regex(self) -> str:
        return r"-?\d+" + rf"\.\d{{{self.places}}}" * bool(self.places)


@dataclass(frozen=True)
class Pattern:
    """Sets of characters, groups of alternatives and repeats, as in a regular expression."""

    regex: str

    def pick(self, chooser: Random, edge: bool = False) -> str:
        text = ""
        for atom, least, most in chooser.choice(_alternatives(self.regex)):
            for _ in range(chooser.choice((least, most)) if edge else chooser.randint(least, most)):
                if atom.startswith("("):
                    text += Pattern(atom[1:-1].removeprefix("?:")).pick(chooser, edge)
                else:
                    keys = _characters(atom)
                    text += chooser.choice((keys[0], keys[-1]) if edge else keys)
        return text


@dataclass(frozen=True)
class Template:
    """One entry of a list of answers."""

    texts: tuple[str, ...]  # before, between and after the holes
    holes: tuple[Span | Pattern, ...]

    def fill(self, values: Sequence[str]) -> str:
        return "".join(text + value for text, value in zip(self.texts, [*values, ""], strict=True))

    def pick(self, chooser: Random) -> str:
        return self.fill([hole.pick(chooser) for hole in self.holes])

    def read(self, answer: str) -> list[str] | None:
        """What the answer has in each hole; None if it is not of this template."""
        groups = [f"(?P<h{at}>{hole.regex})" for at, hole in enumerate(self.holes)]
        regex = "".join(re.escape(t) + g for t, g in zip(self.texts, [*groups, ""], strict=True))
        if not (found := re.fullmatch(regex, answer)):
            return None
        values = [found[f"h{at}"] for at in range(len(self.holes))]
        spans = ((h, v) for h, v in zip(self.holes, values, strict=True) if isinstance(h, Span))
        return values if all(span.units(value) is not None for span, value in spans) else None


class Answers:
    """The `answers` of a spec."""

    def __init__(self, listed: Mapping[str, Sequence[str]]) -> None:
        self.templates = {key: [parse_template(t) for t in texts] for key, texts in listed.items()}
        self._fitting: dict[tuple[str, str], bool] = {}

    def key_for(self, fresh: Sequence[str]) -> str | None:
        """The key that stands nearest to the cursor; of several on one line, the longest."""
        for line in reversed([*filter(None, fresh)] or [""]):
            if keys := [key for key in self.templates if key.strip() and key.strip() in line]:
                return max(keys, key=len)
        return next((key for key in self.templates if not key.strip()), None)

    def fits(self, key: str, answer: str) -> bool:
        if (key, answer) not in self._fitting:
            reads = (template.read(answer) for template in self.templates[key])
            self._fitting[key, answer] = any(values is not None for values in reads)
        return self._fitting[key, answer]

    def pick(self, key: str, chooser: Random) -> str:
        return chooser.choice(self.templates[key]).pick(chooser)


@cache
def parse_template(text: str) -> Template:
    """Raises ValueError, with the cause."""
    if re.search(r"[\x00-\x08\x0a-\x1f]", text):
        raise ValueError("an answer is one line; list each line under the prompt that asks for it")
    pieces = _HOLE.split(text)
    if any(_MISWRITTEN.search(plain) for plain in pieces[::4]):
        raise ValueError(
            f"cannot read `{text}`; write `{{1..9}}`, `{{0.5..2.5}}` or `{{/[a-z]+/}}`"
        )
    found = zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True)
    holes = [_pattern(regex) if regex else _span(low, high) for low, high, regex in found]
    return Template(tuple(pieces[::4]), tuple(holes))


def _span(low: str, high: str) -> Span:
    places = max(len(number.partition(".")[2]) for number in (low, high))
    if Decimal(low) > Decimal(high):
        raise ValueError(f"`{{{low}..{high}}}` holds no number; put the smaller first")
    return Span(int(Decimal(low).scaleb(places)), int(Decimal(high).scaleb(places)), places)


def _pattern(regex: str) -> Pattern:
    try:
        re.compile(regex)
    except re.error as error:
        raise ValueError(f"`/{regex}/` is no regular expression: {error}") from error
    for alternative in _alternatives(regex):
        for atom, _, _ in alternative:
            if atom.startswith("("):
                _pattern(atom[1:-1].removeprefix("?:"))
            elif not _characters(atom):
                raise ValueError(f"nothing that can be typed matches `{atom}`")
    return Pattern(regex)


@cache
def _alternatives(regex: str) -> list[list[tuple[str, int, int]]]:
    """Each is a list of atoms, with the least and the most times that each stands there."""
    found: list[list[tuple[str, int, int]]] = [[]]
    at = 0
    while at < len(regex):
        if regex[at] == "|":
            found.append([])
            at += 1
        elif atom := _ATOM.match(regex, at):
            least = int(atom[3]) if atom[3] else int(atom[2] in (None, "+"))
            most = max(least, 1) if atom[2] in (None, "?") else _MOST_REPEATS
            if atom[3]:
                most = int(atom[4][1:] or least + _MOST_REPEATS) if atom[4] else least
            found[-1].append((atom[1], least, most))
            at = atom.end()
        else:
            raise ValueError(
                f"`/{regex}/` is too involved at `{regex[at:]}`; use sets such as [a-z], groups "
                "such as (yes|no) with no group inside, and the repeats + * ? {2} {2,5}"
            )
    return found


@cache
def _characters(atom: str) -> list[str]:
    return sorted({key for key in _KEYS + atom if re.fullmatch(atom, key)})
