"""What a report keeps of a game: little, and nothing that could steer a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from grader.judge.finding import Finding
from grader.result import Evidence, Lines
from grader.text import inert

_MOST_SCREENS, _MOST_LINES, _MOST_REVIEW_LINES = 24, 60, 300


def evidence_of(verdict: Finding) -> Evidence | None:
    game = verdict.game
    if game is None:
        return Evidence(actual=_kept(verdict.actual)) if verdict.actual else None
    at = verdict.screen % len(game.screens)
    actual = game.screens[at].visible if verdict.actual is None else verdict.actual
    expected = verdict.expected
    most = _MOST_REVIEW_LINES if verdict.status == "review" else _MOST_LINES
    start = max(0, len(actual) - most)
    if expected is not None:  # keep the lines round the first difference
        same = next(
            (i for i, pair in enumerate(zip(expected, actual, strict=False)) if pair[0] != pair[1]),
            min(len(expected), len(actual)),
        )
        start = max(0, same - most // 2)
    return Evidence(
        before=tuple(_kept(s.visible[-most:]) for s in game.screens[:at][-_MOST_SCREENS:]),
        expected=None if expected is None else _kept(expected[start : start + most]),
        actual=_kept(actual[start : start + most]),
        typed=_kept(game.typed[:_MOST_REVIEW_LINES]),
        replayable=True,
    )


def _kept(lines: Sequence[str]) -> Lines:
    return tuple(inert(line.expandtabs(), 200) for line in lines)
