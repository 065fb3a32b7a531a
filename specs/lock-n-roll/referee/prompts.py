"""A question on the screen: what it offers, and how like another it is.

The few words known here only decide what is tried first. Experiment decides what is believed.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

Lines = Sequence[str]

WORD = re.compile(r"[^\W\d_]+")
TITLE = re.compile(r"lock\W*(?:n|and|&)\W*roll", re.IGNORECASE)
SAME, FAMILIAR, SIMILAR = 0.88, 0.7, 0.55  # how alike two prompts are; the first, one question

_ENTER = r"(?:enter|return|intro|entr[ée]e|eingabe(?:taste)?|invio)"
_MENTIONS_ENTER = re.compile(
    rf"(?<![:.!?,>)*=-] )(?<=\w )(?<!please )(?<!now ){_ENTER}\b(?! (?:your|the|an?|how)\b)"
    rf"|[\[(<'\"]{_ENTER}[\])>'\"]|\b{_ENTER} ?(?:=|to\b)|\bany key\b",
    re.IGNORECASE,
)
_KEY = r"(?:[^\W\d_]{1,9}|\d)"
# The ways in which a key is set off from the text round it, plainest first.
_MARKINGS = [
    re.compile(pattern)
    for pattern in (
        r"[(\[<]([^\W\d_])[)\]>]",
        rf"['\"“‘«`]({_KEY})['\"”’»`]",
        rf"(?<![\w/])({_KEY}) ?[/|] ?({_KEY})(?: ?/ ?({_KEY}))?(?!\w)",
        r"(?<![\w'’(\[-])(\w) ?(?:=|\)|->|[.:–-] (?=[^\W\d])| (?:to|for|if)\b)"
        r"|(?<=[(\[])(\w) ?(?:=|->|[:–-] ?(?=[^\W\d]{2})| (?:to|for|if)\b)",
        r"[(\[<](\d)[)\]>]",
        r"[^\W\d] ?[=:] ?(\w)\b",
        rf"[(\[<]({_KEY})[)\]>]",
        rf"\b({_KEY}),? (?:or|o|ou|oder) ({_KEY})\b",
        r"(?<![^\s(\['\"])([^\w\s'\"(),.:=>|])['\"]? ?(?:=|(?:to|for)\b)",
        r"(?<![\w'’])(?<!LOCK )(?<![Ll]ock )(?<!Die )([B-HJ-Z])(?![\w'’])",
        r"\b([A-Z]{2,6})\b",
    )
]
_MENU_LINE = re.compile(r"\W*(\w)(?:[).:\]]| -| =) ?(?:\S+ *){1,6}")


class Prompt:
    def __init__(self, lines: Lines) -> None:
        self.lines = tuple(lines)
        self._worded = [line for line in lines if WORD.search(line)]
        self.line = self._worded[-1] if self._worded else ""

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.line, re.IGNORECASE))

    def likeness(self, other: Prompt) -> float:
        """From 0 to 1. A bare `Choice:` is told from another by the lines above it."""
        line = _ratio(shape(self.line), shape(other.line))
        return (line + _ratio(self._context, other._context)) / 2

    def repeats(self, other: Prompt) -> bool:
        same_line = bool(self.line) and shape(self.line) == shape(other.line)
        return same_line and self.options == other.options

    @cached_property
    def options(self) -> list[str]:
        """The answers that its line offers, or else those of a menu just above."""
        offers = (keys for keys in marked_keys([self.line], plain_only=True) if len(keys) > 1)
        return next(offers, None) or self._menu

    @property
    def offered(self) -> list[str]:
        """Its options, or else a single key that it names, as in `Type ROLL to begin`."""
        named = re.search(
            r"(?i)\b(?:type|press|enter|hit) ['\"(\[]?(\w+)['\")\]]? (?:to|and)\b", self.line
        )
        return self.options or ([named[1]] if named and not self.looks_like_pause else [])

    @property
    def yes(self) -> str | None:
        """Its key for yes, if it offers one."""
        keys = self.options or next(iter(marked_keys([self.line])), [])
        return next((key for key in keys if key.lower() in ("y", "yes")), None)

    @property
    def mentions_enter(self) -> bool:
        return bool(_MENTIONS_ENTER.search(self.line))

    @property
    def looks_like_pause(self) -> bool:
        choice = self.says(r"\b(?:or|type|which)\b|\w/\w+[)\]]")
        choice |= bool(
            re.search(r"(?<![\w'’])['\"(]?[B-HJ-Zb-hj-z]['\")]? (?:to|for|=) ", self.line)
        )
        trails_off = self.says(r"^[^?:]*(?:\.\.\.|…)$") and not self.options
        return (self.mentions_enter or trails_off) and not choice

    @cached_property
    def _menu(self) -> list[str]:
        keys: list[str] = []
        for back, line in enumerate(reversed(self._worded)):
            if found := _MENU_LINE.fullmatch(line.rstrip(" |│║*")):
                keys.insert(0, found[1])
            elif back:
                break
        above = self._worded[-2:-1] if len(WORD.findall(self.line)) < 3 else []
        offers = (found for found in marked_keys(above, plain_only=True) if len(found) > 1)
        return keys if len(keys) > 1 else next(offers, [])

    @cached_property
    def _context(self) -> str:
        text = ""
        for line in reversed(self._worded[-4:]):
            text = f"{shape(line)} {text}"
            if len(WORD.findall(text)) >= 3:
                break
        return text


def marked_keys(lines: Lines, plain_only: bool = False) -> list[list[str]]:
    """For each way of marking a key, the keys that these lines mark so."""
    text = "\n".join(lines)
    found = (
        [key for match in marking.finditer(text) for key in match.groups() if key]
        for marking in (_MARKINGS[:-3] if plain_only else _MARKINGS)
    )
    return [list(dict.fromkeys(keys)) for keys in found if keys]


def typed_as(hint: str) -> str:
    return "" if hint.lower() == "enter" else hint


@lru_cache(maxsize=8192)
def shape(text: str) -> str:
    """What stays the same from one turn to the next."""
    return " ".join(re.sub(r"[-+]?\d+", " # ", text).lower().split())


@lru_cache(maxsize=4096)
def _ratio(one: str, other: str) -> float:
    return 1.0 if one == other else SequenceMatcher(None, one[-120:], other[-120:], False).ratio()
