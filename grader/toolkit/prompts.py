"""Reading a prompt: what kind of answer it wants, and which keys it offers.

The English known here only decides what is tried first. What an answer does is settled by typing
it (see dialogue.py), so no finding should rest on this module alone.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from grader.toolkit.numbers import shape_of, words_in

__all__ = ["Option", "Prompt", "Wants", "marked_keys", "read_prompt"]

Wants = Literal["key", "number", "name", "enter", "unknown"]

_ENTER = r"(?:enter|return|intro|entr[ée]e|eingabe(?:taste)?|invio)"
_MENTIONS_ENTER = (
    rf"(?<![:.!?,>)*=-] )(?<=\w )(?<!please )(?<!now ){_ENTER}\b(?! (?:your|the|an?|how)\b)"
    rf"|[\[(<'\"]{_ENTER}[\])>'\"]|\b{_ENTER} ?(?:=|to\b)|\bany key\b"
)
_ASKS_NAME = r"\bname\b|\bwho\b|\bcall you\b"
_ASKS_NUMBER = r"\bhow (?:many|much|often)\b|\b(?:number|seed|size|amount|bet|wager|integer)\b"
_NO_KEY = re.compile(rf"(?i)to|for|or|the|your?|any|anything|again|it|an|else|{_ENTER}")
_LETTER, _WORD = r"[^\W\d_]", r"(?:[^\W\d_]{1,9}|-1|\d)"
_ONE = r"(?<![\w'’$./-])(-1|\w|(?<![^\s(\[])[+*#@-])"
# The ways in which keys are set off from the text round them. Each group of a match is a key.
_PLAIN_MARKINGS = (
    rf"[(\[<](?!(?<=\w\()s\)(?!\w))({_LETTER})[)\]>]|(?<![\w(\[<])({_LETTER})\)(?=[a-z]{{2}})",
    rf"['\"“‘«`]({_WORD}|[^\w\s])['\"”’»`](?!\w)",
    rf"(?<![\w/$.])({_WORD}) ?[/|] ?({_WORD})(?: ?[/|] ?({_WORD}))?(?: ?[/|] ?({_WORD}))?(?!\w)",
    rf"{_ONE}(?: ?(?:=>?|-+>)(?= ?{_LETTER})| (?:to|for|if) (?!\d))",  # q=quit, 1 for yes
    rf"(?<![(\[<]){_ONE} ?\) ?(?={_LETTER})|{_ONE}(?:[.:]| ?[–-]) (?={_LETTER})"  # 1) Play
    rf"|(?:(?<=[(\[])|(?<=\w )(?=\w[:–-]\w+[)\]]))(\w)[:–-](?={_LETTER}{{2}})",  # [1:keep 2:roll]
    r"[(\[<](\d)[)\]>]",
    r"(?i)(?<![\w$.'])(\w|yes|no),? (?:or|o|ou|oder) (\w|yes|no)\b(?!')",
    rf"(?i)(?:\b(?:type|enter|press|say|or)|,) ({_LETTER}{{2,9}}) (?:to|for|if)\b",
    rf"(?<!\w)[(\[<]({_LETTER}{{2,9}})[)\]>]",
)
_LOOSE_MARKINGS = (
    rf"{_LETTER} ?[=:] ?(\w)\b",  # lock=1
    rf"\b({_WORD}),? (?:or|o|ou|oder) ({_WORD})\b",
    r"(?<![\w'’])([B-HJ-Z])(?![\w'’])",
    r"\b([A-Z]{2,6})\b",
)
_MENU_LINE = re.compile(r"\W*(\w)(?:[).:\]>]| -| =|  (?=[A-Z])) ?((?:\S+ *){1,8})")


class Option(NamedTuple):
    key: str
    label: str  # the words that go with it, in lower case; the key itself where there are none


@dataclass(frozen=True)
class Prompt:
    lines: tuple[str, ...]  # all that was printed since the last answer

    @cached_property
    def line(self) -> str:
        """The last line that has words. A bare `>` belongs to the question above it."""
        return self._worded[-1] if self._worded else ""

    @cached_property
    def name(self) -> str:
        """The same whenever this question is asked, whatever numbers it holds."""
        return shape_of(self.line)

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """What its line plainly offers, or else a menu just above. One alone may be named."""
        own = _options(self.line)
        short = len(words_in(self.line)) < 4 and len(self._worded) > 1
        for found in (own, self._menu(), _options(self._worded[-2]) if short else ()):
            if len(found) > 1:
                return found
        named = self.says(r"\b(?:type|press|enter|hit|or) \W?\d\W? (?:to|for|if)\b")
        return tuple(option for option in own if named or not option.key.isdigit())

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(option.key for option in self.options)

    @cached_property
    def possible_keys(self) -> tuple[str, ...]:
        """Its keys, then whatever else its last lines set off, and the initials of those words."""
        marked = [key for keys in marked_keys(self._worded[:-4:-1], loose=True) for key in keys]
        return tuple(dict.fromkeys([*self.keys, *marked, *(key[0].lower() for key in marked)]))

    @property
    def yes(self) -> str | None:
        """Its key for yes, if it offers one."""
        return next((key for key in self.keys if key.lower() in ("y", "yes")), None)

    @cached_property
    def mentions_enter(self) -> bool:
        return self.says(_MENTIONS_ENTER)

    @cached_property
    def wants(self) -> Wants:
        """A guess. `enter` is a pause: a question that offers Enter beside a key wants a `key`."""
        if len(self.keys) > 1 and not (self.says(_ASKS_NAME) and not _options(self.line)):
            return "key"
        trails_off = self.says(r"^[^?:]*(?:\.\.\.|…)$")
        if self.mentions_enter and (self.keys or self.says(r"\b(?:or|which)\b")):
            return "key" if self.keys else "unknown"
        if self.says(_ASKS_NAME) and not self.says(r"\bhow many\b"):
            return "name"
        if self.says(_ASKS_NUMBER) or self.limits:
            return "number"
        if trails_off or (self.mentions_enter and not self.says(r"\btype\b")):
            return "enter"
        return "key" if self.keys else "unknown"

    @cached_property
    def limits(self) -> tuple[int, int] | None:
        """The range that it states, as in `(1-13)` or `from 2 to 5`."""
        found = re.search(rf"(\d+) ?(?:-|–|\.\.+|{_LETTER}{{1,7}}) ?\$?(\d+)", self.line)
        if found and int(found[1]) < int(found[2]) and " of " not in found[0]:
            return int(found[1]), int(found[2])
        return None

    def within_limits(self, number: int) -> int:
        return min(max(number, self.limits[0]), self.limits[1]) if self.limits else number

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.line, re.IGNORECASE))

    def repeats(self, other: Prompt) -> bool:
        """Whether it is that question again, perhaps after a complaint on the same line."""
        return bool(other.name) and self.name.endswith(other.name) and self.keys == other.keys

    def likeness(self, other: Prompt) -> float:
        """From 0 to 1. A bare `Choice:` is told from another by the lines above it."""
        return (_ratio(self.name, other.name) + _ratio(self._context, other._context)) / 2

    @cached_property
    def _worded(self) -> list[str]:
        return [line for line in self.lines[-40:] if words_in(line)]

    @cached_property
    def _context(self) -> str:
        text = ""
        for line in reversed(self._worded[-4:]):
            text = f"{shape_of(line)} {text}"
            if len(words_in(text)) >= 3:
                break
        return text

    def _menu(self) -> tuple[Option, ...]:
        options: list[Option] = []
        for back, line in enumerate(reversed(self._worded)):
            if found := _MENU_LINE.fullmatch(line.rstrip(" |│║*")):
                options.insert(0, Option(found[1], found[2].strip().lower()))
            elif back:
                break
        return tuple(options)


def read_prompt(lines: Iterable[str]) -> Prompt:
    """`read_prompt(play.fresh)`. Leave out what the game itself shows, if it may look like keys."""
    return _prompt(tuple(lines))


def marked_keys(lines: Sequence[str], loose: bool = False) -> list[list[str]]:
    """For each way of marking a key, plainest first, the keys that these lines mark so."""
    markings = (*_PLAIN_MARKINGS, *_LOOSE_MARKINGS) if loose else _PLAIN_MARKINGS
    found = ([key for line in lines for _, key in _marked(marking, line)] for marking in markings)
    return [list(dict.fromkeys(keys)) for keys in found if keys]


_prompt = lru_cache(maxsize=1024)(Prompt)


def _marked(marking: str, line: str) -> Iterator[tuple[int, str]]:
    for match in re.finditer(marking, line):
        for group, key in enumerate(match.groups(), 1):
            if key and not _NO_KEY.fullmatch(key):
                yield match.start(group), key


@lru_cache(maxsize=2048)
def _options(line: str) -> tuple[Option, ...]:
    """Digits and long words stand in a prompt for other reasons too, so short keys outrank them."""
    groups = [found for marking in _PLAIN_MARKINGS if (found := list(_marked(marking, line)))]
    letters = [mark for group in groups for mark in group if re.fullmatch(r"\D", mark[1])]
    several = (group for group in groups if len({key for _, key in group}) > 1)
    if len({key.lower() for _, key in letters}) > 1:
        beside = next((group for group in several if set(group) & set(letters)), [])
        marks = letters + [mark for mark in beside if not mark[1].isdigit()]
    else:
        marks = next(several, []) or letters or [mark for group in groups for mark in group][-1:]
    options: dict[str, Option] = {}
    for at, key in sorted(marks):
        known = options.get(key.lower())
        if known is None or known.label == key.lower():
            options[key.lower()] = Option(key, _label(line, at, key))
    return tuple(options.values())


def _label(line: str, at: int, key: str) -> str:
    before, after = line[:at].lower(), line[at + len(key) :].lower()
    if re.search(r"[/|] ?$", before) or re.match(r" ?[/|]| or\b", after) or before.endswith(" or "):
        return key.lower()
    head, tail = re.search(r"([a-z]+)[(\[<]$", before), re.match(r"[)\]>]([a-z]+)", after)
    if head or tail:  # su(r)render
        return (head[1] if head else "") + key.lower() + (tail[1] if tail else "")
    following = re.sub(r"^[ )\]>'\"=:.–-]*(?:(?:to|for|if) )?", "", after)
    words = re.split(r"[,;/|?:()\[\]]|\bor\b|\s{2,}|\s\d\b|\.\s", following)[0].strip()
    return words or " ".join(words_in(re.split(r"[,;/|?:)\]]|\bor\b", before)[-1])) or key.lower()


@lru_cache(maxsize=4096)
def _ratio(one: str, other: str) -> float:
    return 1.0 if one == other else SequenceMatcher(None, one[-120:], other[-120:], False).ratio()
