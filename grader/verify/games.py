"""Playing a reference with no referee, to see what it prints.

Only the referee knows what a program wants typed. So we note what it answered to each prompt, and
give those answers at random, in worlds of our own.
"""

from __future__ import annotations

import difflib
import hashlib
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from grader.judge.game import Game, Setup
from grader.judge.program import GaveUp, Program
from grader.run.recording import End
from grader.screens.screen import Screen
from grader.text import inert
from grader.world.world import World

_MOST_ANSWERS = 60


@dataclass(frozen=True)
class Script:
    """A game that can be played again, and what it showed."""

    setup: Setup
    typed: tuple[str, ...]
    output: tuple[str, ...]


def script_of(game: Game) -> Script:
    lines = [line for screen in game.screens for line in _written(screen)]
    lines += [f"«stderr» {inert(line, 2000)}".rstrip() for line in game.stderr.splitlines()]
    for name in game.setup.collect:
        digest = name in game.written and hashlib.sha256(game.written[name]).hexdigest()[:16]
        lines.append(f"«writes {name}» {digest or 'nothing'}")
    how = game.ending.how
    ending = {End.EXITED: f"exit {game.ending.status}", End.STOPPED: "waits"}.get(how, how.value)
    return Script(game.setup, game.typed, (*lines, f"«{ending}»"))


def play_again(program: Program, script: Script) -> tuple[str, ...]:
    """What this program shows in the script's game."""
    return script_of(program.repeat(script.setup, script.typed, probe=True)).output


def fixed_world(seed: int) -> World:
    return World.derive(seed, "verify")


def improvise(program: Program, seeds: Iterable[int]) -> Iterator[tuple[int, Game]]:
    """A game for each seed, on a program that has been judged.

    Answers that the program never expected together may break it; such games are left out.
    """
    answers = _answers(program.games)
    # A driver that the grader makes up has no name by which a recording could ask for it again.
    setups = [game.setup for game in program.games if isinstance(game.setup.driver, str | None)]
    with suppress(GaveUp):
        for seed in seeds if setups else ():
            chance = random.Random(seed)
            setup = replace(chance.choice(setups), world=fixed_world(seed), choices={})
            with program.restart(setup, probe=True) as play:
                while answers and len(play.typed) < _MOST_ANSWERS and play.wait():
                    prompt = _prompt(play.screens[-1].lines)
                    if prompt not in answers:
                        prompt = difflib.get_close_matches(prompt, answers, 1, cutoff=0)[0]
                    play.type(chance.choice(answers[prompt]))
                game = play.finish()
            if not game.ending.cut_short:
                yield seed, game


def _answers(games: Sequence[Game]) -> dict[str, list[str]]:
    answers = defaultdict(list)
    for screen in (screen for game in games for screen in game.screens):
        for mark in screen.marks:
            if mark.kind == "typed":
                asked = "".join(screen.lines[mark.row : mark.row + 1])[: mark.column]
                answers[_prompt([*screen.lines[: mark.row], asked])].append(mark.text)
    return dict(answers)


def _prompt(lines: Sequence[str]) -> str:
    last = next((line for line in reversed(lines) if line.strip()), "")
    return re.sub(r"\d+", "#", last.strip())


def _written(screen: Screen) -> list[str]:
    """The screen with its clear, typing and pauses marked in place, much as in a transcript."""
    lines = list(screen.lines)
    for mark in reversed(screen.marks):
        lines += [""] * (mark.row + 1 - len(lines))
        before, after = lines[mark.row][: mark.column], lines[mark.row][mark.column :]
        said = mark.text if mark.kind == "typed" else f"pause {mark.seconds:g}"
        lines[mark.row] = f"{before:<{mark.column}}«{said}»{after.removeprefix(mark.text)}"
    while lines and not lines[-1]:
        lines.pop()
    return ["«clear»"] * screen.cleared + [inert(line, 2000) for line in lines]
