"""The ways in which a program may ask which dice to lock, likeliest first."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, product

from .dice import Locks
from .prompts import WORD, Lines, Prompt, marked_keys, typed_as

_USUAL_KEYS = (("l", "r"), ("L", "R"), ("y", "n"), ("lock", "roll"), ("1", "0"), ("1", "2"))
_NUMBER_KEYS = ("0", "1", "2", "-1", "8", "9")  # the others are more likely dice
_LIKELY_PAIRS = 6
_SEPARATORS = ("", " ", ",")


@dataclass(frozen=True)
class Keys:
    """One key for each die: each on its own line or, given a separator, all on one."""

    lock: str
    roll: str
    separator: str | None = None
    offered: bool = False  # the question itself names these keys

    def answers(self, locks: Locks) -> tuple[str, ...]:
        keys = tuple(self.lock if locked else self.roll for locked in locks)
        return keys if self.separator is None else (self.separator.join(keys),)

    def reversed(self) -> Keys:
        return replace(self, lock=self.roll, roll=self.lock)


@dataclass(frozen=True)
class Picks:
    """The dice are named: on one line or, without a separator, one a line."""

    labels: str
    separator: str | None
    none: (
        str | None
    )  # the answer that names no die, or no more; without it, their count comes first
    to_lock: bool = False
    offered: bool = False  # the question spells out this very manner

    def answers(self, locks: Locks) -> tuple[str, ...]:
        picked = [a for a, locked in zip(self.labels, locks, strict=True) if locked == self.to_lock]
        if self.none is None:
            return (str(len(picked)), *picked)
        if self.separator is None:
            return (*picked, self.none)
        return (self.separator.join(picked) or self.none,)

    def reversed(self) -> Picks:
        return replace(self, to_lock=not self.to_lock)


@dataclass(frozen=True)
class AllOrNone:
    """A fault: one key decides all three dice."""

    lock: str
    roll: str
    offered = True

    def answers(self, locks: Locks) -> tuple[str, ...]:
        return (self.lock if all(locks) else self.roll,)

    def reversed(self) -> AllOrNone:
        return AllOrNone(self.roll, self.lock)


@dataclass(frozen=True)
class Unasked:
    """A fault: there is no question. Second rolls are known by the lines on which they begin."""

    start: str  # of such a line, up to its first number
    place: int  # of the first of them, among the lines that start so
    every: int
    offered = True

    def answers(self, locks: Locks) -> tuple[str, ...]:
        return ()

    def reversed(self) -> Unasked:
        return self


Manner = Keys | Picks | AllOrNone | Unasked


def likely_manners(
    question: Prompt, rules: Lines, source: str, hints: Mapping[str, str]
) -> list[Manner]:
    text = "\n".join(question.lines[-6:])
    literals = re.findall(r"""(?<!\w)["'](\w{1,9}|[^\w\s"'])["'](?!\w)""", source)
    keys = list(dict.fromkeys(_key_pairs(question, rules, literals)))
    picks = list(_picks(question))
    first = [form for pair in keys[:1] for form in _forms(pair, text)]
    # An example such as `1 3`, or a range, suggests that the dice are picked by number.
    by_number = re.search(r"\b1 ?[-,]? ?[23]\b|\bwhich\b|\b3[).\]]", text, re.IGNORECASE)
    # Such a program may take `1 1 1` and `0 0 0` as if they were keys, so picks go before those.
    ahead = picks[:8] if by_number else []
    head: list[Manner] = [*first[: 1 if keys[0].lock.isdigit() else None], *ahead, *first]
    rest = [_forms(pair, text) for pair in keys[1:]]
    later: list[Manner] = [forms[0] for forms in rest[:_LIKELY_PAIRS]]
    later += [*picks[:4], *(form for forms in rest for form in forms), *picks]
    if question.says("how many"):
        head.insert(0, Picks("123", None, None))
    hinted = []
    if "lock" in hints and "roll" in hints:
        lock, roll = (typed_as(hints[name]) for name in ("lock", "roll"))
        # A hint for the whole class says nothing of a program that has neither key.
        if used := {lock.lower(), roll.lower()} & {literal.lower() for literal in literals}:
            hinted = _forms(Keys(lock, roll, offered=len(used) == 2), text)
        else:
            later[:0] = _forms(Keys(lock, roll), text)
    return list(dict.fromkeys([*hinted, *head, *later]))


def _key_pairs(question: Prompt, rules: Lines, literals: list[str]) -> Iterator[Keys]:
    compared = {literal.lower() for literal in literals}
    near = [*marked_keys([question.line]), question.options, *marked_keys(question.lines[-5:])]
    far = marked_keys([*rules, *question.lines])
    pairs = [(pair, keys in near) for keys in near + far for pair in _pairs_among(keys)]
    unconfirmed = []
    for (one, other), is_near in pairs:
        if compared & {one.lower(), other.lower()} or ((one + other).isdigit() and is_near):
            yield Keys(one, other, offered=is_near)
        elif compared & {one[0].lower(), other[0].lower()}:
            unconfirmed += [Keys(one, other), Keys(one[0].lower(), other[0].lower())]
        elif is_near:
            unconfirmed.append(Keys(one, other))
    if question.mentions_enter:
        yield from (Keys(key, "") for keys in near[:2] for key in keys[:1])
    yield from unconfirmed[:3]
    yield from _unmarked(question, compared)
    yield from (Keys(one.lower(), other.lower()) for (one, other), _ in pairs[:1])
    # Keys that the program compares with, provided that a player could guess them from the screen.
    words = {word.lower() for line in (*rules, *question.lines) for word in WORD.findall(line)}
    guessable = words | {word[0].lower() for word in WORD.findall(question.line)}
    shown = [literal for literal in dict.fromkeys(literals) if literal.lower() in guessable]
    yield from (Keys(*pair) for pair in _pairs_among(sorted(shown, key=len)))
    yield from (Keys(*pair) for pair in _USUAL_KEYS)


def _unmarked(question: Prompt, compared: set[str]) -> Iterator[Keys]:
    """Single characters that stand in the question, however it sets them off."""
    alone = list(dict.fromkeys(re.findall(r"(?<![\w'’])(?:-1|\w)(?![\w'’])", question.line)))
    keys = [key for key in alone if key in _NUMBER_KEYS or key.lower() in compared]
    return (Keys(*pair) for pair in _pairs_among(keys))


def _pairs_among(keys: list[str]) -> Iterator[tuple[str, str]]:
    letters = [key for key in keys if not key[-1].isdigit()]
    for group in (letters, [key for key in keys if key in _NUMBER_KEYS]):
        yield from (p for p in combinations(group[:3], 2) if p[0].lower() != p[1].lower())


def _forms(keys: Keys, text: str) -> list[Keys]:
    """Die by die first, unless the question gives an example of a whole line."""
    key = f"(?:{re.escape(keys.lock)}|{re.escape(keys.roll)})"
    example = re.search(rf"(?i)\b{key}(, ?| |){key}\1{key}\b", text) if keys.roll else None
    separators = [*([example[1]] if example else []), None, *(_SEPARATORS if keys.roll else ())]
    return [replace(keys, separator=separator) for separator in dict.fromkeys(separators)]


def _picks(question: Prompt) -> Iterator[Picks]:
    text = "\n".join(question.lines[-8:])
    labels = "ABC" if all(re.search(rf"\b{label}\b", text) for label in "ABC") else "123"
    marked = [key for keys in marked_keys(question.lines[-3:]) for key in keys]
    words = [key for key in marked if key not in (*labels, "5") and len(key) < 6]
    named = sorted(re.findall(r"\b(?:0|none|done)\b", question.line, re.IGNORECASE))
    invited = [*named[:1], *([""] if question.mentions_enter else [])]
    nones = [*invited, *named, *words[:2], "0", "", "4"]
    example = re.search(r"\b[12A]([ ,]?)[23BC]\b", question.line)
    told = [example[1]] if example else []
    told += [
        separator for word, separator in (("comma", ","), ("space", " ")) if question.says(word)
    ]
    # `1 3` could also be the values of the dice.
    by_place = question.says(r"position|\b1 ?(?:-|to) ?3\b") and not question.says("value|face")
    separators = dict.fromkeys([*told, " ", None, "", ","])
    for none, separator in product(list(dict.fromkeys(nones))[:4], separators):
        offered = by_place and none in invited and separator in told[:1]
        yield Picks(labels, separator, none, offered=offered)
