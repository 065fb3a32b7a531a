"""Reading a line as a kind and its values.

`You rolled 6. Turn total: 11` is of the kind `you rolled <n> . turn total : <n>`. A word is a value
too, unless the reference's source spells it out: it then came from the user, or from a file.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from grader.toolkit.cards import find_cards

NUMBER, CARD, WORD = "<n>", "<c>", "<w>"

_LEAST_CHOICES = 3
_TOKEN = re.compile(
    r"(?P<number>(?P<minus>(?<![\w)\]-])-[$€£]?|[$€£]-?)?"
    r"(?P<whole>\d{1,3}(?:,\d{3})+(?=\.\d)|\d+)(?:\.(?P<fraction>\d+))?)|(?P<word>[^\W\d]+)|\S"
)
_REPEATS = re.compile(r"(?<!\S)((?:\S+ ){1,2})\1+")


class Line(NamedTuple):
    kind: str
    tokens: tuple[str, ...]  # all that it says, without spacing or the capitals of fixed words
    values: tuple[str, ...]
    numbers: tuple[str, ...]
    cards: tuple[str, ...]  # each as `10♥`, however it was written


class Reader:
    def __init__(self, words: Collection[str], cards: bool) -> None:
        self._words, self._cards = frozenset(words), cards
        self._read: dict[str, Line] = {}

    def __call__(self, text: str) -> Line:
        if text not in self._read:
            self._read[text] = self._line(text)
        return self._read[text]

    def cards_in(self, texts: Iterable[str]) -> list[str]:
        """Each card once, in the order in which they first show."""
        return list(dict.fromkeys(card for text in texts for card in self(text).cards))

    def _line(self, text: str) -> Line:
        pairs, at = [], 0
        for card, start, end in find_cards(text) if self._cards else ():
            pairs += [*map(self._sort, _TOKEN.finditer(text[at:start])), (CARD, card)]
            at = end
        pairs += map(self._sort, _TOKEN.finditer(text[at:]))
        kind = _REPEATS.sub(r"\1", "".join(f"{sort or token} " for sort, token in pairs))
        return Line(
            kind.rstrip(),
            tuple([token for _, token in pairs]),
            tuple([token for sort, token in pairs if sort]),
            tuple([token for sort, token in pairs if sort == NUMBER]),
            tuple([token for sort, token in pairs if sort == CARD]),
        )

    def _sort(self, found: re.Match[str]) -> tuple[str, str]:
        """The sort of value, if it is one, and its plain spelling."""
        if found["number"]:
            whole = found["whole"].replace(",", "").lstrip("0") or "0"
            number = f"{whole}.{found['fraction'] or ''}".rstrip("0").rstrip(".")
            return NUMBER, "-" * ("-" in (found["minus"] or "")) + number
        if word := found["word"]:
            return ("", word.lower()) if word.lower() in self._words else (WORD, word)
        return "", found[0]


def label_of(kind: str, choices: Collection[str] = ()) -> str:
    """Its fixed words. Punctuation may belong to a value, as in `Longest word: well-known`."""
    tokens = [token for token in kind.split() if token not in choices]
    words = " ".join(token for token in tokens if token.isalpha())
    return words or (kind if len(tokens) == len(kind.split()) else " ".join(sorted({*tokens})))


def choices_in(kinds: Iterable[str]) -> frozenset[str]:
    """Fixed words that stand in for each other in several lines, as the names of goods do."""
    fillers = defaultdict(set)
    for tokens in map(str.split, kinds):
        for at, token in enumerate(tokens):
            if token.isalpha():
                fillers[(*tokens[:at], "", *tokens[at + 1 :])].add(token)
    times = Counter(frozenset(words) for words in fillers.values() if len(words) >= _LEAST_CHOICES)
    return frozenset(word for words, lines in times.items() if lines > 1 for word in words)


def words_of(text: str) -> set[str]:
    """Those that can be fixed words. One letter is more often an answer than a word."""
    return set(re.findall(r"[^\W\d]{2,}", text.lower()))
