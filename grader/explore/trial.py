"""The games that one program has played, and how each stands against the reference."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from random import Random

from grader.explore.explaining import leeway_of
from grader.explore.exploration import Exploration, Run
from grader.explore.matching import Match, Matcher
from grader.explore.playing import MOST_ANSWERS, following, play
from grader.explore.search import Result
from grader.explore.steps import Steps, steps_of
from grader.judge.game import Game, Setup
from grader.judge.program import Program
from grader.spec.explore_answers import Answers
from grader.toolkit.numbers import shape_of


@dataclass(eq=False)
class Played:
    game: Game
    steps: Steps
    planned: Run | None = None  # the reference's game that it was steered to be
    aimed: bool = False  # its answers are a planned game's, moved to the program's own secrets
    result: Result | None = None  # None until it has been held against the reference

    @property
    def piped(self) -> str | None:
        stdin = self.game.setup.stdin
        return None if stdin is None else stdin.decode()

    @property
    def differs(self) -> bool:
        return self.result is not None and self.result.how != "explained"

    @property
    def is_refuted(self) -> bool:
        return self.result is not None and self.result.how in ("impossible", "refuted")

    @property
    def verdict(self) -> Result:
        assert self.result
        return self.result


class Trial:
    def __init__(self, program: Program, exploration: Exploration) -> None:
        assert program.assignment.spec.explore
        self.program, self.exploration = program, exploration
        self.answers = Answers(program.assignment.spec.explore.answers)
        self.matcher = Matcher(exploration, leeway_of(program.assignment))
        self.played: list[Played] = []
        self.outcome_games = 0  # by its own luck, with the answers that tell the outcomes apart
        self.guessed_prompts = False  # whether an answer may have been meant for another question
        self._keys: dict[str, str] = {}  # for reworded prompts, by their shape

    def play(
        self,
        setup: Setup,
        planned: Run | None = None,
        chooser: Random | None = None,
        answers: Sequence[str] | None = None,
    ) -> Played:
        """The answers are `planned`'s unless given. With a `chooser` it goes on after them."""

        def key_for(number: int, fresh: Sequence[str]) -> str | None:
            return self._key_for(fresh, planned, number)

        if answers is None:
            answers = planned.answers if planned else ()
        most = MOST_ANSWERS + len(answers) * bool(self.exploration.secrets)  # until it is told
        game = play(self.program, setup, following(self.answers, answers, key_for, chooser, most))
        steps = steps_of(game)
        if game.ending.cut_short:  # what it printed as it ran away says nothing of its play
            last = max((at for at, step in enumerate(steps) if step.what == "typed"), default=-1)
            steps = (*steps[: last + 1], steps[-1])
        self.matcher.note(steps)
        self.last = Played(game, steps, planned)
        return self.last

    def keep(self, played: Played) -> Played:
        self.played.append(played)
        return played

    def against_plan(self, played: Played) -> Match:
        assert played.planned
        return self.matcher.compare(played.planned.steps, played.steps)

    def _key_for(self, fresh: Sequence[str], planned: Run | None, number: int) -> str | None:
        """A reworded prompt takes the key that the reference's has there, or else the nearest."""
        lines = [line for line in fresh if line][-1:]
        keys = list(self.answers.templates)
        if len(keys) < 2:
            return next(iter(keys), None)
        kind = self.matcher.read(lines[0]).kind if lines else ""
        is_known = kind in self.exploration.kinds or self.answers.key_for(lines)
        if is_known and (key := self.answers.key_for(fresh)) is not None:
            return key
        if (shape := shape_of("".join(lines))) not in self._keys:
            due = planned.steps if planned else ()
            prompts = [at for at, step in enumerate(due) if step.what == "typed"]
            key = None
            if number < len(prompts):
                start = prompts[number - 1] + 1 if number else 0
                key = self.answers.key_for([step.text for step in due[start : prompts[number]]])
            if key is None:
                self.guessed_prompts = True
                said = "".join(lines).lower()
                return max(keys, key=lambda key: SequenceMatcher(None, key.lower(), said).ratio())
            if not lines:
                return key
            self._keys[shape] = key
        return self._keys[shape]
