"""The manners in which a program may ask which dice to lock, likeliest first."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

from grader.api import Prompt, marked_keys, words_in

from .model import Throw
from .opening import TITLE

_USUAL_KEYS = (("l", "r"), ("L", "R"), ("y", "n"), ("lock", "roll"), ("1", "0"), ("1", "2"))
_NUMBER_KEYS = ("0", "1", "2", "-1", "8", "9")  # the others are more likely dice
_MEANINGS = {"lock": r"lock|keep|hold", "roll": r"(?:re-?)?roll|(?:re-?)?throw"}
NAMES_DICE = r"\b(?:which|list|numbers?|values?|faces?|positions?|none)\b|\b1 ?[-,]? ?3\b"


@dataclass(frozen=True)
class Keys:
    """One key for each die: each on its own line or, given a separator, all on one."""

    lock: str
    roll: str
    separator: str | None = None
    offered: bool = False  # the question itself spells out this manner

    def answers(self, throw: Throw) -> tuple[str, ...]:
        keys = tuple(self.lock if locked else self.roll for locked in throw.locks)
        return keys if self.separator is None else (self.separator.join(keys),)

    def reversed(self) -> Keys:
        return replace(self, lock=self.roll, roll=self.lock)

    def words_against(self, question: Prompt) -> list[str]:
        """The question's words for the two keys, if they say the opposite of what these do."""
        said = [_meaning(key.lower(), question) for key in (self.lock, self.roll)]
        return [word for _, word in said] if [does for does, _ in said] == ["roll", "lock"] else []


@dataclass(frozen=True)
class Picks:
    """The dice are named: on one line or, without a separator, one a line."""

    labels: str  # without any, a die is named by its value
    separator: str | None
    none: str | None  # the answer that names no die, or no more; else their count comes first
    to_lock: bool = False
    offered: bool = False

    def answers(self, throw: Throw) -> tuple[str, ...]:
        named = zip(self.labels or map(str, throw.first), throw.locks, strict=False)
        picked = [name for name, locked in named if locked == self.to_lock]
        if self.none is None:
            return (str(len(picked)), *picked)
        if self.separator is None:
            return (*picked, self.none)
        return (self.separator.join(picked) or self.none,)

    def reversed(self) -> Picks:
        return replace(self, to_lock=not self.to_lock)

    def words_against(self, question: Prompt) -> list[str]:
        verbs = _MEANINGS["roll" if self.to_lock else "lock"]
        asks = rf"[^?(,]*\b(?:dice|positions|values)\b[a-z ]*(?<!not) to ({verbs})\b"
        found = re.match(asks, TITLE.sub("", question.line.lower()).lstrip("!.: "))
        return [found[1]] if found else []


Manner = Keys | Picks


def likely_manners(
    question: Prompt, rules: Sequence[str], source: str, hints: Mapping[str, str]
) -> list[Manner]:
    literals = re.findall(r"""(?<!\w)["'](\w{1,9}|[^\w\s"'])["'](?!\w)""", source)
    forms = [_forms(keys, question) for keys in dict.fromkeys(_pairs(question, rules, literals))]
    picks = list(_picks(question))
    manners: list[Manner] = [*forms[0], *(each[0] for each in forms[1:7]), *picks[:4]]
    if question.says(NAMES_DICE) or question.says("how many") or "3" in question.keys:
        manners[len(forms[0]) if forms[0][0].offered else 0 : 0] = picks[:10]
    manners += [*(form for each in forms for form in each), *picks]
    if {"lock", "roll"} <= hints.keys():
        hinted = _forms(Keys(typed_as(hints["lock"]), typed_as(hints["roll"])), question)
        manners[sum(manner.offered for manner in manners[:4]) : 0] = hinted
    unique = dict.fromkeys(manners)
    return [manner.reversed() if manner.words_against(question) else manner for manner in unique]


def typed_as(hint: str) -> str:
    return "" if hint.lower() == "enter" else hint


def _pairs(question: Prompt, rules: Sequence[str], literals: list[str]) -> Iterator[Keys]:
    """Keys on the screen come first if the source compares an answer with one of them."""
    compared = {literal.lower() for literal in literals}
    lines = [TITLE.sub("", line) for line in (*rules, *question.lines)]
    alone = re.findall(r"(?<![\w'’])(?:-1|\w)(?![\w'’])", question.line)
    near = [list(question.keys), *marked_keys([TITLE.sub("", question.line)], loose=True)]
    near += marked_keys(lines[-5:], loose=True)
    far = [*marked_keys(lines, loose=True), [k for k in alone if k.isdigit() or k in compared]]
    later = []
    for keys in near + far:
        for one, other in _pairs_among(keys):
            if compared & {one.lower(), other.lower()} or (one[-1].isdigit() and keys in near):
                yield Keys(one, other, offered=keys in near)
            elif compared & {one[0].lower(), other[0].lower()} or keys in near:
                later += [Keys(one, other), Keys(one[0].lower(), other[0].lower())]
    if question.mentions_enter:
        yield from (Keys(key, "") for key in (*question.possible_keys[:2], *far[-1][-1:]))
    yield from list(dict.fromkeys(later))[:4]
    # Keys that the program compares with, provided that a player could guess them from the screen.
    guessable = {word.lower() for word in words_in(" ".join(lines))}
    guessable |= {word[0].lower() for word in words_in(question.line)}
    shown = [literal for literal in dict.fromkeys(literals) if literal.lower() in guessable]
    yield from (Keys(*pair) for pair in (*_pairs_among(sorted(shown, key=len)), *_USUAL_KEYS))


def _pairs_among(keys: Sequence[str]) -> Iterator[tuple[str, str]]:
    letters = [key for key in dict.fromkeys(keys) if not key[-1].isdigit()]
    for group in (letters, [key for key in dict.fromkeys(keys) if key in _NUMBER_KEYS]):
        yield from (p for p in combinations(group[:3], 2) if p[0].lower() != p[1].lower())


def _forms(keys: Keys, question: Prompt) -> list[Keys]:
    """Die by die first, unless the question gives an example of a whole line."""
    if not keys.lock or not keys.roll:
        return [keys]
    key = f"(?:{re.escape(keys.lock)}|{re.escape(keys.roll)})"
    example = re.search(rf"(?i)\b{key}(, ?| |){key}\1{key}\b", "\n".join(question.lines[-6:]))
    told = [example[1]] if example else _separators_named(question)
    return [
        replace(keys, separator=separator, offered=keys.offered and separator in (None, *told))
        for separator in dict.fromkeys([*told, None, "", " ", ","])
    ]


def _picks(question: Prompt) -> Iterator[Picks]:
    text = "\n".join(question.lines[-8:])
    places = "ABC" if all(re.search(rf"\b{label}\b", text) for label in "ABC") else "123"
    by_value = question.says(r"\b(?:values?|faces?)\b|\b[1-6][ ,]?[4-6]\b")
    by_place = question.says(r"position|\b1 ?(?:-|to) ?3\b") and not by_value
    named = sorted(
        re.findall(r"(?<!for )(?<!if )\b(?:0|none|done)\b", question.line, re.IGNORECASE)
    )
    invited = [*named[:1], *([""] if question.mentions_enter or question.says("blank") else [])]
    words = [key for key in question.possible_keys if not key.isdigit() and key not in places]
    nones = list(dict.fromkeys([*invited, *named, *words[:2], "0", "", "4"]))[:4]
    example = re.search(r"\b[1-6A]([ ,]?)[2-6BC]\b", question.line)
    told = [*([example[1]] if example else []), *_separators_named(question)]
    labellings = ("", places) if by_value else (places, "")
    if question.says("how many"):
        yield from (Picks(labels, None, None) for labels in labellings)
    separators = dict.fromkeys([*told, " ", None, "", ","])
    for none, separator, labels in product(nones, separators, labellings):
        offered = (by_place if labels else by_value) and none in invited and separator in told[:1]
        yield Picks(labels, separator, none, offered=offered)


def _separators_named(question: Prompt) -> list[str]:
    return [mark for word, mark in (("comma", ","), ("space", " ")) if question.says(word)]


def _meaning(key: str, question: Prompt) -> tuple[str, str]:
    """What plain English says that the key does, and the word that says so; or nothing."""
    label = next((o.label for o in question.options if o.key.lower() == key), key)
    verbs = [
        (does, word)
        for does, pattern in _MEANINGS.items()
        for word in re.findall(rf"\b(?:{pattern})\b", TITLE.sub("", question.line.lower()))
    ]
    for does, pattern in _MEANINGS.items():
        if found := re.match(rf"(?:{pattern})\b", label):
            return does, found[0]
    if key in ("y", "n", "yes", "no"):  # `Lock die 1? (y/n)`
        if len(verbs) != 1 or question.says(r"n't|\bnot\b"):
            return "", ""
        does, word = verbs[0]
        return (does if key[0] == "y" else next(n for n in _MEANINGS if n != does)), word
    fitting = [(does, word) for does, word in verbs if key and word.startswith(key)]
    return fitting[0] if len({does for does, _ in fitting}) == 1 else ("", "")
