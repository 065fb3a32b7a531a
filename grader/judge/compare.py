"""Holding a game against a transcript, column for column.

Only what a person can see is compared. So these are ignored on both sides: trailing spaces, blank
lines at a screen's top and bottom, and a screen that is cleared before anyone could read it. A
pause is required where the transcript has one, and allowed anywhere.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader.judge.game import Game
from grader.spec.transcript import Line, Piece, Transcript

PAUSE_TOLERANCE = 0.05  # as a share of the pause

_TYPED = "\ue000"  # stands where typing began, so that printing an answer is not typing it


class Seen(NamedTuple):
    kind: Literal["text", "clear", "pause"]
    screen: int
    text: str = ""
    seconds: float = 0


@dataclass(frozen=True)
class Mismatch:
    message: str
    screen: int
    expected: tuple[str, ...]
    actual: tuple[str, ...]


def observe(game: Game) -> list[Seen]:
    """The game as a transcript would list it."""
    seen: list[Seen] = []
    for index, screen in enumerate(game.screens):
        if not screen.marks and index < len(game.screens) - 1:
            continue
        if seen:
            seen.append(Seen("clear", index))
        rows = [[Seen("text", index, line)] for line in screen.lines]
        for mark in screen.marks:
            line = screen.lines[mark.row] if mark.row < len(rows) else ""
            if mark.kind == "typed" and mark.row < len(rows):
                text = line[: mark.column].ljust(mark.column) + _TYPED + mark.text
                rows[mark.row][0] = Seen("text", index, text)
            elif mark.kind == "pause" and mark.column == 0 and mark.row > 0:
                rows[min(mark.row, len(rows)) - 1].append(Seen("pause", index, "", mark.seconds))
            elif mark.kind == "pause" and mark.column >= len(line):
                rows[min(mark.row, len(rows) - 1)].append(Seen("pause", index, "", mark.seconds))
        seen += _tidy([item for row in rows for item in row])
    return seen


def _tidy(screen: list[Seen]) -> list[Seen]:
    filled = [i for i, item in enumerate(screen) if item.text] or [len(screen)]
    tidy: list[Seen] = []
    for position, item in enumerate(screen):
        if item.kind == "pause" and tidy and tidy[-1].kind == "pause":
            tidy[-1] = item._replace(seconds=item.seconds + tidy[-1].seconds)
        elif item.kind == "pause" or filled[0] <= position <= filled[-1]:
            tidy.append(item)
    return tidy


def _wanted(transcript: Transcript) -> list[Line]:
    screens: list[list[Line]] = [[]]
    for line in transcript.lines:
        if line.kind == "clear":
            screens.append([])
        elif line.kind != "text" or line.pieces or transcript.whitespace == "exact":
            screens[-1].append(line)
    wanted: list[Line] = []
    for screen in screens:
        stops = any(ln.kind != "text" or any(p.kind == "typed" for p in ln.pieces) for ln in screen)
        if not stops and screen is not screens[-1]:
            continue
        if wanted:
            wanted.append(Line("clear"))
        filled = [i for i, ln in enumerate(screen) if ln.pieces or ln.kind == "skip"] or [-1]
        wanted += [
            ln for i, ln in enumerate(screen) if ln.kind != "text" or filled[0] <= i <= filled[-1]
        ]
    return wanted


def _text_matches(pieces: Sequence[Piece], text: str, transcript: Transcript) -> bool:
    plain = "".join(_TYPED * (piece.kind == "typed") + piece.text for piece in pieces)
    literal = all(piece.kind in ("text", "typed") for piece in pieces)
    loose, any_case = transcript.whitespace == "loose", transcript.case == "ignore"
    if literal and (plain == text or not (loose or any_case)):
        return plain == text
    regex = ""
    for index, piece in enumerate(pieces):
        if piece.kind == "typed":
            regex += r"\s*" * loose + _TYPED + re.escape(piece.text)
        elif piece.kind != "text":
            regex += f"(?P<piece{index}>{piece.regex})"
        elif loose:
            regex += re.sub(r"(?:\\ )+", r"\\s*", re.escape(piece.text))
        else:
            regex += re.escape(piece.text)
    # The screen has lost its trailing spaces, which a wildcard's neighbour may need.
    for candidate in (text.strip() if loose else text, text + " "):
        if found := re.fullmatch(regex, candidate, re.IGNORECASE if any_case else 0):
            return all(
                abs(float(found[f"piece{index}"]) - piece.value) <= piece.tolerance * (1 + 1e-9)
                for index, piece in enumerate(pieces)
                if piece.kind == "number"
            )
    return False


def _matches(line: Line, item: Seen, transcript: Transcript) -> bool:
    if line.kind != item.kind:
        return False
    if line.kind == "pause":
        return abs(item.seconds - line.seconds) <= PAUSE_TOLERANCE * line.seconds
    return line.kind == "clear" or _text_matches(line.pieces, item.text, transcript)


def compare(transcript: Transcript, game: Game) -> Mismatch | None:
    wanted, seen = _wanted(transcript), observe(game)
    if transcript.whitespace == "loose":
        seen = [item for item in seen if item.kind != "text" or item.text]
    places = {0}  # how much of `seen` the lines so far can account for
    for position, line in enumerate(wanted):
        if line.kind == "skip":
            places = set(range(min(places), len(seen) + 1))
            continue
        places |= {at + 1 for at in places if at < len(seen) and seen[at].kind == "pause"}
        further = {i + 1 for i in places if i < len(seen) and _matches(line, seen[i], transcript)}
        if not further:
            skipping = position > 0 and wanted[position - 1].kind == "skip"
            at = min(places) if skipping or line.kind == "pause" else max(places)
            return _mismatch(wanted, position, seen, at, skipping)
        places = further
    at = max(places)
    at += at < len(seen) and seen[at].kind == "pause"
    return _mismatch(wanted, len(wanted), seen, at, False) if at < len(seen) else None


def _shown(line: Line | Seen) -> str:
    if line.kind == "text":
        if isinstance(line, Seen):
            return line.text.replace(_TYPED, "")
        return "".join(piece.text for piece in line.pieces)
    return {"clear": "«clear»", "skip": "«...»", "pause": f"«pause {line.seconds:g}»"}[line.kind]


def _described(line: Line | Seen | None) -> str:
    if line is None:
        return "the end of the output"
    if line.kind == "clear":
        return "the screen to be cleared"
    if line.kind == "pause":
        return f"a pause of {line.seconds:g} seconds"
    return f"`{_shown(line)}`" if _shown(line) else "a blank line"


def _mismatch(
    wanted: list[Line], position: int, seen: list[Seen], at: int, skipping: bool
) -> Mismatch:
    line = wanted[position] if position < len(wanted) else None
    item = seen[at] if at < len(seen) else None
    screen = seen[min(at, len(seen) - 1)].screen if seen else 0
    if item and item.kind == "clear":
        screen = seen[at - 1].screen
    message = f"Expected {_described(line)}, but found {_described(item)}."
    if skipping:
        message = f"Expected {_described(line)} somewhere after this, but it never came."
    elif line and item and _shown(line) == _shown(item):
        message = f"At `{_shown(line)}` the program does not wait for input as it should."
    # What matched is shown as it was printed, so that the first difference is the real one.
    same = [_shown(s) for s in seen[:at] if s.screen == screen and s.kind == "text"]
    rest = [_shown(s) for s in seen[at:] if s.screen == screen and s.kind != "clear"]
    return Mismatch(message, screen, (*same, *([_shown(line)] if line else [])), (*same, *rest[:3]))
