"""Writing a game down as a transcript: the reverse of grader/spec/transcript.py."""

from __future__ import annotations

from contextlib import suppress

from grader.judge.compare_steps import Step, observe
from grader.judge.game import Game
from grader.run.recording import End
from grader.spec.transcript import BRACKETS, Line, NotationError, Piece, parse_lines
from grader.spec.transcript_model import Markers


def transcribe(game: Game, markers: Markers) -> str:
    steps = observe(game)
    if game.ending.how is End.STOPPED:  # what would have followed is left open
        steps.append(Step("skip", len(game.screens) - 1))
    return "".join(f"{write_line(step, markers)}\n" for step in steps)


def write_line(step: Step, markers: Markers) -> str:
    opening, closing = BRACKETS[markers]
    if step.kind != "text":
        seconds = f"{step.seconds:.6f}".rstrip("0").rstrip(".")
        word = {"clear": "clear", "skip": "...", "pause": f"pause {seconds}"}[step.kind]
        return f"{opening}{word}{closing}"
    return "".join(
        _typed(piece, markers)
        if piece.kind == "typed"
        else piece.text.replace(opening, opening * 2)
        for piece in step.pieces
    )


def _typed(piece: Piece, markers: Markers) -> str:
    """The short form, unless that would be read as something else."""
    opening, closing = BRACKETS[markers]
    short = f"{opening}{piece.text}{closing}"
    with suppress(NotationError):
        if parse_lines(short, markers) == (Line("text", (piece,)),):
            return short
    return f"{opening}type {piece.text}{closing}"
