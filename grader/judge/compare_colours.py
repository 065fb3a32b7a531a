"""Whether a line has the colours that its transcript marks. Unmarked text may have any."""

from __future__ import annotations

import re
import unicodedata

from grader.judge.compare_steps import Step
from grader.judge.game import Game
from grader.screens.screen import Span

_FEATURE = re.compile(r"on \w+|\w+")


def wrong_look(wanted: Step, found: Step, game: Game) -> str | None:
    """What is wrong, as a sentence, with a line whose text is right."""
    shown = [each for each in looks_of(found, game) if not each[0].isspace()]
    letters, start = "".join(character for character, _ in shown), 0
    for text, look in wanted.looks:
        place = re.compile(re.escape("".join(text.split())), re.IGNORECASE).search(letters, start)
        if place is None:
            continue
        start = place.end()
        for _, actual in shown[place.start() : start] if look else ():
            if not set(_FEATURE.findall(look)) <= set(_FEATURE.findall(actual)):
                return f"`{text.strip()}` should be {look}, but it is {actual}."
    return None


def looks_of(step: Step, game: Game) -> list[tuple[str, str]]:
    """Each character of a game's line, with its look as a transcript would name it."""
    screen = game.coloured[step.screen]
    spans = [span for span in screen.colours if span.row == step.row]
    looks, column = [], 0
    for character in screen.lines[step.row]:
        span = next((span for span in spans if _covers(span, column)), None)
        looks.append((character, _described(span) if span else "plain"))
        column += _width(character)
    return looks


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def _covers(span: Span, column: int) -> bool:
    return span.column <= column < span.column + _width(span.text)


def _described(span: Span) -> str:
    features = ("bold" * span.bold, span.colour, span.background and f"on {span.background}")
    return " ".join(filter(None, features))
