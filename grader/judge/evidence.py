"""What a report keeps of a game: little, and nothing that could steer a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from grader.judge.finding import Finding
from grader.judge.game import Game
from grader.result import Evidence, Lines
from grader.run.recording import END_OF_INPUT
from grader.text import count, decode, inert, round_difference

_MOST_SCREENS, _MOST_LINES, _MOST_REVIEW_LINES, _MOST_INPUT_LINES = 24, 60, 300, 40
_WIDTH = 200


def evidence_of(verdict: Finding) -> Evidence | None:
    game = verdict.game
    if game is None and not verdict.actual and not verdict.expected:
        return None
    at = verdict.screen % len(game.screens) if game else 0
    actual = game.screens[at].visible if game and verdict.actual is None else verdict.actual or ()
    actual = [line.expandtabs() for line in actual]
    most = _MOST_REVIEW_LINES if verdict.status == "review" else _MOST_LINES
    start = max(0, len(actual) - most) if game else 0
    expected = None
    if verdict.expected is not None:  # keep the lines round the first difference
        expected = [line.expandtabs() for line in verdict.expected]
        pairs = enumerate(zip_longest(expected, actual))
        row = next((row for row, (wanted, found) in pairs if wanted != found), len(actual))
        start = max(0, row - most // 2)
        if row < min(len(expected), len(actual)):
            expected[row], actual[row] = round_difference(expected[row], actual[row], _WIDTH)
    shown = {
        "expected": None if expected is None else _kept(expected[start : start + most]),
        "actual": _kept(actual[start : start + most]),
        "lines_above": start,
        "lines_below": max(0, len(actual) - start - most),
    }
    return Evidence(**shown, **(_of_game(game, at, most) if game else {}))  # type: ignore[arg-type]


def _of_game(game: Game, at: int, most: int) -> dict[str, object]:
    """What the run was given, and what led up to the screen in question."""
    setup = game.setup
    later = sum(mark.kind == "typed" for screen in game.screens[at + 1 :] for mark in screen.marks)
    typed = game.typed[: len(game.typed) - later][:_MOST_REVIEW_LINES]
    return {
        "before": tuple(_last(s.visible, most) for s in game.screens[:at][-_MOST_SCREENS:]),
        "screens_cut": max(0, at - _MOST_SCREENS),
        "typed": _kept(["Ctrl-D" if line == END_OF_INPUT else line for line in typed]),
        "replayable": True,
        "args": _kept(setup.args),
        "files": {inert(name): _first(data) for name, data in setup.file_bytes.items()},
        "piped": None if setup.stdin is None else _first(setup.stdin),
        "driver": inert(setup.driver_name),
    }


def _last(lines: Sequence[str], most: int) -> Lines:
    cut = [f"… {count(len(lines) - most, 'line')} above"] * (len(lines) > most)
    return _kept([*cut, *lines[-most:]])


def _first(data: bytes) -> Lines:
    text = decode(data)
    if "\0" in text:
        return (f"({count(len(data), 'byte')} that are not text)",)
    lines = text.removesuffix("\n").split("\n") if text else []
    more = len(lines) - _MOST_INPUT_LINES
    return _kept([*lines[:_MOST_INPUT_LINES], *[f"… {count(more, 'more line')}"] * (more > 0)])


def _kept(lines: Sequence[str]) -> Lines:
    return tuple(inert(line.expandtabs(), _WIDTH) for line in lines)
