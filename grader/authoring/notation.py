"""Writing a game down as a transcript: the reverse of grader/spec/transcript.py."""

from __future__ import annotations

from contextlib import suppress
from itertools import groupby

from grader.judge.compare_colours import looks_of
from grader.judge.compare_steps import Step, observe
from grader.judge.game import Game
from grader.run.recording import End
from grader.spec.transcript import BRACKETS, EOF, Line, NotationError, Piece, parse_lines
from grader.spec.transcript_model import Markers


def transcribe(game: Game, markers: Markers, waiting: bool = False, colours: bool = False) -> str:
    """With `waiting`, a program that was stopped must ask again, in any words."""
    opening, closing = BRACKETS[markers]
    steps, last = observe(game), []
    if game.ending.how is End.STOPPED:  # what would have followed is left open
        last = [f"{opening}{'waiting' if waiting else '...'}{closing}"]
        if waiting and steps and game.screens[-1].lines[-1] and not steps[-1].typed:
            steps.pop()
    lines = [write_line(step, markers, game if colours else None) for step in steps]
    return "".join(f"{line}\n" for line in lines + last)


def escaped(text: str, markers: Markers) -> str:
    opening = BRACKETS[markers][0]
    return text.replace(opening, opening * 2)


def write_line(step: Step, markers: Markers, coloured: Game | None = None) -> str:
    opening, closing = BRACKETS[markers]
    if step.kind != "text":
        seconds = f"{step.seconds:.6f}".rstrip("0").rstrip(".")
        word = {"clear": "clear", "skip": "...", "pause": f"pause {seconds}"}[step.kind]
        return f"{opening}{word}{closing}"
    text = _coloured(step, coloured, markers) if coloured else escaped(step.text, markers)
    return text + (_typed(step.pieces[-1], markers) if step.typed else "")


def _coloured(step: Step, game: Game, markers: Markers) -> str:
    opening, closing = BRACKETS[markers]
    start = game.screens[step.screen].lines[step.row].find(step.text.rstrip())
    looks = [look for _, look in looks_of(step, game)[start:]] + ["plain"] * len(step.text)
    written = ""
    for look, stretch in groupby(zip(step.text, looks, strict=False), lambda each: each[1]):
        text = "".join(character for character, _ in stretch)
        can_be_marked = text.strip() and not {*opening, *closing} & set(text)
        marked = look != "plain" and can_be_marked
        written += f"{opening}{look}: {text}{closing}" if marked else escaped(text, markers)
    return written


def _typed(piece: Piece, markers: Markers) -> str:
    """The short form, unless that would be read as something else."""
    opening, closing = BRACKETS[markers]
    short = f"{opening}{'eof' if piece.text == EOF else piece.text}{closing}"
    with suppress(NotationError):
        if parse_lines(short, markers) == (Line("text", (piece,)),):
            return short
    return f"{opening}type {piece.text}{closing}"
