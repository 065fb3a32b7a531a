"""The grader's own lines before and after a game: what went in, and what came out unseen."""

from __future__ import annotations

import shlex
import textwrap

from grader.functions import RESULTS
from grader.judge.game import Game, Setup
from grader.run.recording import END_OF_INPUT
from grader.text import count, decode

_WIDTH = 80
_MOST_ANSWERS, _MOST_LINES = 40, 20
_KEYS = {"": "(Enter)", END_OF_INPUT: "(Ctrl-D)"}


def given(setup: Setup) -> list[str]:
    lines = []
    if setup.driver:
        lines += wrapped(f"The `main` is the one in {setup.driver_name}.")
    if setup.args:
        lines += wrapped(f"Arguments: {shlex.join(setup.args)}")
    if setup.files:
        lines += wrapped(f"Files in its folder: {', '.join(setup.files)}")
    if setup.stdin is not None:
        lines += _excerpt("Piped input", setup.stdin)
    return lines


def answers(game: Game) -> list[str]:
    if not game.typed:
        piped = game.setup.stdin is not None
        return [] if piped else wrapped("The grader typed nothing in this game.")
    listed = [_KEYS.get(answer, f"`{answer}`") for answer in game.typed]
    if (more := len(listed) - _MOST_ANSWERS) > 0:
        listed[_MOST_ANSWERS:] = [f"and {more} more (--auto types them for you)"]
    return wrapped(f"The grader typed: {' '.join(listed)}")


def left_behind(game: Game) -> list[str]:
    lines = _excerpt("Standard error", game.stderr.encode()) if game.setup.stderr_apart else []
    for name in (name for name in game.setup.collect if name != RESULTS):  # that is a driver's
        data = game.written.get(name)
        lines += [f"  It wrote no file {name}."] if data is None else _excerpt(f"File {name}", data)
    return lines


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")


def _excerpt(title: str, data: bytes) -> list[str]:
    if not data:
        return [f"  {title} is empty."]
    lines = decode(data).splitlines()
    if (more := len(lines) - _MOST_LINES) > 0:
        lines[_MOST_LINES:] = [f"(and {count(more, 'more line')})"]
    return [f"  {title}:", *(f"    {line.expandtabs()}" for line in lines)]
