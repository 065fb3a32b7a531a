"""One game with a person at the keyboard.

The program runs just as it does when it is graded, contained and on a terminal of its own. Its
output is passed on, and each answer is typed for it. So the same answers give the very same game.
"""

from __future__ import annotations

import sys
from functools import partial

from grader.interactive.terminal import Keyboard, Monitor
from grader.judge.endings import judge_endings
from grader.judge.game import Game, Setup
from grader.judge.program import Program
from grader.run.recording import END_OF_INPUT


def play_live(program: Program, setup: Setup, keyboard: Keyboard, ends_input: bool = False) -> Game:
    """Play until the program or the input ends.

    With `ends_input`, the first Ctrl-D at a question is the program's, and the second stops it.
    """
    monitor = Monitor(echo=not (keyboard.live and sys.stdout.isatty()))
    try:
        with program.restart(setup) as play:
            while True:
                waiting = play.wait()
                monitor.catch_up(play.session.events)
                answer = keyboard.read(play.session.modes) if waiting else None
                if answer is None and waiting and ends_input and play.typed[-1:] != [END_OF_INPUT]:
                    answer = END_OF_INPUT
                if answer is None:
                    return play.finish()
                if (draws := setup.choices.get(len(play.typed))) is not None:
                    play.choose(draws)
                play.type(answer, partial(keyboard.rest_of_line, answer))
    finally:
        monitor.close()


def mishap(program: Program, game: Game) -> str | None:
    """How the game was cut short, if it was."""
    findings = judge_endings([game], program.assignment.spec.limits)
    return next((finding.message for finding in findings if finding.status == "failed"), None)
