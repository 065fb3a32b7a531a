"""Whether a line has the colours that its transcript marks. Unmarked text may have any."""

from __future__ import annotations

import re
import unicodedata

from grader.judge.compare_steps import Step
from grader.judge.game import Game
from grader.screens.screen import Span

_USUAL = Span(0, 0, "", "", "", False)


def wrong_look(wanted: Step, found: Step, game: Game) -> str | None:
    """What is wrong, as a sentence, with a line whose text is right."""
    screen = game.coloured[found.screen]
    spans = [span for span in screen.colours if span.row == found.row]
    letters, looks, column = "", [], 0
    for character in screen.lines[found.row]:
        if not character.isspace():
            letters += character
            looks.append(next((s for s in reversed(spans) if _covers(s, column)), _USUAL))
        column += _width(character)
    start = 0
    for text, look in wanted.looks:
        place = re.compile(re.escape("".join(text.split())), re.IGNORECASE).search(letters, start)
        if place is None:
            continue
        start = place.end()
        for span in looks[place.start() : start] if look else ():
            if not _has(span, look):
                return f"`{text.strip()}` should be {look}, but it is {_described(span)}."
    return None


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def _covers(span: Span, column: int) -> bool:
    return span.column <= column < span.column + _width(span.text)


def _has(span: Span, look: str) -> bool:
    return set(re.findall(r"on \w+|\w+", look)) <= set(_features(span))


def _features(span: Span) -> list[str]:
    features = ["bold" * span.bold, span.colour, span.background and f"on {span.background}"]
    return [feature for feature in features if feature] or ["plain"]


def _described(span: Span) -> str:
    return " ".join(_features(span))
