"""Learning a dialogue by experiment: words propose the answers, and the program decides.

    opening = learn_opening(program, world, arrived=lambda play: shows_a_table(play.fresh))
    for other in other_openings(program, world, arrived, opening): ...  # each other key on offer
    for effect in try_answers(program, world, opening.retype): ...      # what each key does there

Every run here is a probe. `program.count` a game once it is known to have been a fair one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.judge.game import Game, Play
from grader.judge.program import Program
from grader.run.recording import End
from grader.toolkit.prompts import Prompt, Wants, read_prompt
from grader.world.world import Draw, World

__all__ = [
    "PLAYER_NAME",
    "Answer",
    "Effect",
    "Opening",
    "Step",
    "learn_opening",
    "likely_answers",
    "other_openings",
    "try_answers",
]

PLAYER_NAME = "Robin"

_MOST_RUNS, _MOST_STEPS, _MOST_KEYS = 16, 10, 6
_MOST_HANGS = 3  # a program is allowed only a few, and the real games need the rest
_FAMILIAR = 0.7


class Answer(NamedTuple):
    kind: Wants
    text: str


class Step(NamedTuple):
    prompt: Prompt
    answer: Answer


Arrived = Callable[[Play], bool]
Suggest = Callable[[Prompt, Sequence[Step]], Sequence[Answer]]


@dataclass(frozen=True)
class Opening:
    """The questions that come before the game proper, and answers that get past them."""

    steps: tuple[Step, ...]
    game: Game  # the run that tried them
    arrived: bool  # if not, this is the likeliest attempt, and no answers were found
    after: Prompt | None  # where the program then waited; None if it had ended
    always_cut_short: bool = False  # every attempt crashed or hung, so the answers are not to blame

    def step_like(self, prompt: Prompt, least: float = _FAMILIAR) -> Step | None:
        """The step whose question this is, as when a second game asks it again."""
        best = max(self.steps, key=lambda step: prompt.likeness(step.prompt), default=None)
        return best if best and prompt.likeness(best.prompt) >= least else None

    def retype(self, play: Play) -> None:
        for step in self.steps:
            if play.wait():
                play.type(step.answer.text)


@dataclass(frozen=True)
class Effect:
    """What one answer did."""

    answer: str
    game: Game
    shown: tuple[str, ...]  # what was printed in reply
    draws: int  # the random numbers drawn for that
    after: Prompt | None  # the next question; None if the program ended
    asked_again: bool  # the same question came back: a refusal, unless `shown` says otherwise


def likely_answers(
    prompt: Prompt, before: Sequence[Step] = (), numbers: Sequence[int] = (5,)
) -> list[Answer]:
    """Answers of the kind that the prompt asks for, and then of every other kind.

    A program that prints nothing and waits again wants the rest of its last question answered.
    """
    if not prompt.line and before:
        asked, given = before[-1]
        more = [each for each in likely_answers(asked, (), numbers) if each.kind != given.kind]
        first = "enter" if asked.wants == "enter" else "number"
        return sorted([*more, given], key=lambda each: each.kind != first)
    allowed = dict.fromkeys(map(prompt.within_limits, numbers))
    # An unknown question gets a number first, since that also does for a name or a pause.
    answers = [
        *(Answer("key", key) for key in prompt.keys[:_MOST_KEYS]),
        *(Answer("number", str(number)) for number in allowed),
        Answer("name", PLAYER_NAME),
        Answer("enter", ""),
        *(Answer("key", key) for key in ("y", *prompt.possible_keys[:2], "1", "n")),
    ]
    wanted = [each for each in answers if each.kind == prompt.wants != "key"]
    unique: dict[str, Answer] = {}
    for each in (*wanted, *answers):
        unique.setdefault(each.text, each)
    return list(unique.values())


def learn_opening(
    program: Program,
    world: World,
    arrived: Arrived,
    *,
    suggest: Suggest = likely_answers,
    start: Sequence[Answer] = (),
    draws: Sequence[Draw] = (),
) -> Opening:
    """The first answers found after which `arrived(play)` holds; it is asked at each question.

    The first answers are `start`. `suggest` orders the others: each that is refused, ends the
    program or leads in a circle gives way to the next. `draws` are chosen before each answer.
    """
    attempts: list[Opening] = []
    choices: list[int] = []
    while len(attempts) < _MOST_RUNS and sum(map(_hung, attempts)) < _MOST_HANGS:
        with program.start(world, probe=True) as play:
            attempt, blamed = _attempt(play, arrived, suggest, start, choices, draws)
        if attempt.arrived:
            return attempt
        attempts.append(attempt)
        steps = attempt.steps[: blamed + 1]
        choices = (choices + [0] * len(steps))[: len(steps)]
        while len(choices) > len(start):
            at = len(choices) - 1
            choices[at] += 1
            if choices[at] < len(suggest(steps[at].prompt, steps[:at])):
                break
            choices.pop()
        else:
            break
    first, doomed = attempts[0], all(each.game.ending.cut_short for each in attempts)
    return Opening(first.steps, first.game, False, first.after, doomed)


def other_openings(
    program: Program,
    world: World,
    arrived: Arrived,
    opening: Opening,
    *,
    suggest: Suggest = likely_answers,
) -> Iterator[Opening]:
    """One run for each other key that a question of this opening offers; not all may arrive."""
    answers = [step.answer for step in opening.steps]
    for at, step in enumerate(opening.steps):
        for key in step.prompt.keys[:_MOST_KEYS]:
            if step.answer.kind == "key" and key != step.answer.text:
                start = [*answers[:at], Answer("key", key)]
                with program.start(world, probe=True) as play:
                    attempt, _ = _attempt(play, arrived, suggest, start, [], ())
                yield attempt


def try_answers(
    program: Program,
    world: World,
    reach: Callable[[Play], object],
    answers: Iterable[str] | None = None,
) -> Iterator[Effect]:
    """One run for each answer, by default each key on offer, to the question that `reach` plays to.

    The runs share a world, so they differ by that answer alone. Each is made only when asked for.
    """
    waiting = None if answers is None else list(answers)
    while waiting is None or waiting:
        with program.start(world, probe=True) as play:
            reach(play)
            if not play.wait():
                return
            prompt, drawn = read_prompt(play.fresh), play.randomness.draws
            if waiting is None:
                waiting = list(prompt.keys) or [each.text for each in likely_answers(prompt)]
            answer = waiting.pop(0)
            play.type(answer)
            shown, after = play.fresh, read_prompt(play.fresh) if play.wait() else None
            game = play.finish()
        again = after is not None and after.repeats(prompt)
        yield Effect(answer, game, shown, game.randomness.draws - drawn, after, again)


def _attempt(
    play: Play,
    arrived: Arrived,
    suggest: Suggest,
    start: Sequence[Answer],
    choices: Sequence[int],
    draws: Sequence[Draw],
) -> tuple[Opening, int]:
    """The run, and the step that is to blame if it did not arrive."""
    steps: list[Step] = []
    while True:
        prompt = read_prompt(play.fresh) if play.wait() else None
        there = len(steps) >= len(start) and arrived(play)
        back = _asked_before(prompt, steps) if prompt and len(steps) >= len(start) else None
        if there or prompt is None or back is not None or len(steps) == _MOST_STEPS:
            blamed = len(steps) - 1 if back is None else back
            return Opening(tuple(steps), play.finish(), there, prompt), blamed
        at = len(steps)
        answers = start[at:] or suggest(prompt, steps)[choices[at] if at < len(choices) else 0 :]
        steps.append(Step(prompt, answers[0]))
        if draws:
            play.choose(draws)
        play.type(answers[0].text)


def _asked_before(prompt: Prompt, steps: Sequence[Step]) -> int | None:
    """The step to which the dialogue has come back. `Player 2:` is not `Player 1:` again."""
    if (
        not prompt.line
        and steps
        and steps[-1].answer.text == ""
        and steps[-1].prompt.wants != "enter"
    ):
        return len(steps) - 1  # Enter was skipped as white space
    for at, (asked, _) in enumerate(steps):
        if prompt.wants != "enter" and prompt.repeats(asked) and prompt.line.endswith(asked.line):
            return at
    return None


def _hung(attempt: Opening) -> bool:
    ending = attempt.game.ending
    return ending.cut_short and ending.how is not End.CRASHED
