"""What a prompt says of itself. This only suggests answers; experiments decide between them."""

from __future__ import annotations

import re
from typing import NamedTuple

from .reading import WORD

_KEY = r"(\d|[^\W\d_])"
_OFFERS = re.compile(
    "|".join(
        (
            rf"[(\[<'\"]{_KEY}[)\]>'\"]",  # [1]  (s)ort  'y'
            rf"(?:^|(?<=[\s,(\[|])){_KEY}(?:\)|[.:]\s|\s?=|\s[-–]+>?\s(?!\d)|\s(?:for|to)\s(?!\d))",
            r"\b([^\W_]{1,3})\s?(?:/|\bor\b)\s?([^\W_]{1,4})\b",  # y/n
            rf"^\W*{_KEY} +(?=[A-Z])",  # 1  Show the deck
        )
    ),
    re.MULTILINE,
)
_COUNT = re.compile(r"(?i)(?!.*(?:seed|random)\b).*(?:how many|how often|times|swaps|shuffles)")
_MOST_LINES, MOST_KEYS, _MOST_WORDS = 16, 10, 40


class Question(NamedTuple):
    name: str  # the same whenever it is asked
    keys: tuple[str, ...]  # those that it offers
    words: tuple[str, ...]  # any of which may be a command


def asks_count(name: str) -> bool:
    """Whether the question asks how many there are of something, and so for no seed."""
    return bool(_COUNT.match(name))


def read_question(text: str) -> Question:
    """`text` is what was printed since the last card and the last answer."""
    lines = [line for line in text.split("\n") if line.strip()][-_MOST_LINES:]
    last = max((row for row, line in enumerate(lines) if WORD.search(line)), default=0)
    name = " ".join(re.sub(r"\d+", "#", " ".join(lines[last:])).split())
    offers = _OFFERS.finditer("\n".join(lines))
    keys = dict.fromkeys(key for offer in offers for key in offer.groups() if key)
    words = dict.fromkeys(word for line in reversed(lines) for word in WORD.findall(line))
    return Question(name, tuple(keys)[:MOST_KEYS], tuple(words)[:_MOST_WORDS])
