"""Playing one game, of the reference or of a student's program."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

from grader.judge.game import Game, Setup
from grader.judge.program import Program
from grader.spec.explore_answers import Answers

MOST_ANSWERS = 60  # in one game

# From the number of answers so far and what has been printed since; None stops the game.
Answerer = Callable[[int, Sequence[str]], str | None]


def play(program: Program, setup: Setup, answerer: Answerer) -> Game:
    """A probe: whether its crash is the student's fault is known only once it has been judged."""
    with program.restart(setup, probe=True) as game:
        while game.wait() and (answer := answerer(len(game.typed), game.fresh)) is not None:
            if len(game.typed) in setup.choices:
                game.choose(setup.choices[len(game.typed)])
            game.type(answer)
        return game.finish()


def following(
    answers: Answers,
    planned: Sequence[str],
    key_for: Callable[[int, Sequence[str]], str | None],
    chooser: Random | None = None,
    most: int = MOST_ANSWERS,
) -> Answerer:
    """The planned answers, as long as the spec allows them where they are asked for.

    With a `chooser`, random answers take the place of those that it does not, and follow the last.
    """

    def answer(number: int, fresh: Sequence[str]) -> str | None:
        key = key_for(number, fresh)
        if key is None:
            return None
        if number < len(planned) and answers.fits(key, planned[number]):
            return planned[number]
        return answers.pick(key, chooser) if chooser and number < most else None

    return answer
