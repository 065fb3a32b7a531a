"""Finding, by trial, the answers that lead from a program's start to its first roll."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from grader.api import Draw, End, Game, Play, Program

from .dice import Dice, are_real
from .notation import NOTATIONS, values_in
from .prompts import TITLE, Prompt

PLAYER = "Robin"
# Shown on the first roll. No program uses 4 or 5 as a key, so they are never mistaken for one.
FIRST_DICE = (5, 4, 5)
SPARE_DICE = (3, 2, 2)  # for a program that draws its second roll in advance
PLAIN_DICE = (2, 4, 5)  # for a program that cannot get past a pair

_LENGTHS = (6, 5, 3, 10)
_MOST_ATTEMPTS, _MOST_STEPS = 16, 8
ASKS_NAME = r"\bname\b|\bwho\b|\bcall you\b"
ASKS_TURNS = r"\bturns\b|\brounds\b|\bhow many\b"
_OFFERS_A_GAME = (
    r"play again|(another|new) game"
    r"|^(?!.*(di[ec]|roll|throw|toss|lock|keep|hold|turn)).*(play|again|game|match)"
)
_ASKS_TO_LOCK = r"\b(?:lock|keep|hold|re-?roll)\b|\)(?:ock|eep|old)\b|\b(?:die|dice) ?#?1\b"


class Role(Enum):
    NAME = auto()
    TURNS = auto()
    PAUSE = auto()
    MENU = auto()  # any other question; it always gets the same answer


class Step(NamedTuple):
    prompt: Prompt
    role: Role
    answer: str


@dataclass
class Opening:
    game: Game
    steps: list[Step] = field(default_factory=list)
    after: Prompt | None = None  # where the program waits after the last step
    draws: int = 0  # the random numbers that the first roll took; 0 if there was none
    dice: Dice = FIRST_DICE + SPARE_DICE  # chosen before each step

    def having(self, role: Role) -> list[Step]:
        return [step for step in self.steps if step.role is role]

    @property
    def least_draws(self) -> int:
        """The fewest random numbers that can make a new roll."""
        return min(3, self.draws)

    @property
    def ran_through(self) -> bool:
        """Whether every turn was rolled, and another game offered, with no question between."""
        after = self.after
        if not (after and after.yes and after.says(_OFFERS_A_GAME)):
            return False
        return min(self.draws, len(values_in(after.lines)) // 2) >= 3 * self.length

    @property
    def length(self) -> int:
        """A number of turns that the program accepts."""
        return next((int(step.answer) for step in reversed(self.having(Role.TURNS))), _LENGTHS[0])


def draws_for(dice: Dice) -> list[Draw]:
    """A 7 is the seventh of seven outcomes, which no real die has."""
    return [(die - 1, max(6, die)) for die in dice]


def learn_opening(program: Program, dice: Dice = FIRST_DICE + SPARE_DICE) -> list[Opening]:
    """Every attempt, the best first. Each refused answer is replaced by the next likeliest."""
    if hinted := _hinted(program):  # it may be meant for other programs of the class
        with program.start(program.world("opening"), probe=True) as play:
            attempt = _attempt(play, dice, [], hinted)
        if attempt.draws and len(attempt.steps) >= len(hinted):
            return [attempt]
    attempts: list[Opening] = []
    choices: list[int] = []
    while len(attempts) < _MOST_ATTEMPTS:
        with program.start(program.world("opening"), probe=True) as play:
            attempt = _attempt(play, dice, choices, [])
        attempts.append(attempt)
        ending = attempt.game.ending
        if attempt.draws and (attempt.having(Role.TURNS) or ending.cut_short):
            return attempts[::-1]
        if ending.cut_short and ending.how is not End.CRASHED and _is_evident(attempt):
            break
        steps = attempt.steps
        choices = (choices + [0] * len(steps))[: len(steps)]
        while choices:
            at = len(choices) - 1
            choices[at] += 1
            if choices[at] < len(_candidates(steps[at].prompt, steps[:at])):
                break
            choices.pop()
        if not choices:
            break
    return sorted(attempts, key=lambda attempt: not attempt.draws)


def is_own_fault(attempts: list[Opening]) -> bool:
    """Whether the best attempt was cut short by the program, not by an answer it never invited."""
    best = attempts[0]
    always = all(attempt.game.ending.cut_short for attempt in attempts)
    return best.game.ending.cut_short and (always or bool(best.draws) or _is_evident(best))


def _is_evident(attempt: Opening) -> bool:
    asks = {Role.NAME: ASKS_NAME, Role.TURNS: ASKS_TURNS}
    return all(s.role in asks and s.prompt.says(asks[s.role]) for s in attempt.steps[-1:])


def _attempt(play: Play, dice: Dice, choices: list[int], hinted: list[tuple[Role, str]]) -> Opening:
    steps: list[Step] = []
    draws = 0
    while play.wait() and len(steps) < _MOST_STEPS:
        prompt = Prompt(play.fresh)
        if draws and _shows_dice(prompt):
            return Opening(play.finish(), steps, prompt, draws, dice)
        # The first roll may have been drawn at start-up, or not be shown.
        begun = any(step.role is Role.TURNS for step in steps) and play.randomness.draws >= 3
        if begun and _asks_to_lock(prompt) and (draws or _shows_a_sum(prompt)):
            return Opening(play.finish(), steps, prompt, draws or 3, dice)
        if steps and not prompt.looks_like_pause and prompt.repeats(steps[-1].prompt):
            break
        choice = choices[len(steps)] if len(steps) < len(choices) else 0
        candidates = hinted[len(steps) :] or _candidates(prompt, steps)
        steps.append(Step(prompt, *candidates[choice]))
        before = play.randomness.draws
        play.choose(draws_for(dice))
        play.type(steps[-1].answer)
        drawn = play.randomness.draws - before
        # One draw may only pick a greeting, or it may be all three dice at once.
        if drawn >= (1 if any(step.role is Role.TURNS for step in steps) else 3):
            draws = drawn
    draws = 0 if play.wait() else draws  # it may have ended after its first roll
    return Opening(play.finish(), steps, None, draws, dice)


def _asks_to_lock(prompt: Prompt) -> bool:
    question = Prompt([TITLE.sub("", line) for line in prompt.lines])
    menu = len(question.options) > 1 and not question.yes and len(question.line) < 20
    text = "\n".join(question.lines[-4:]) if menu else question.line
    waits = prompt.looks_like_pause or prompt.says(r"ready|start|begin|continue|rules|underst")
    return bool(re.search(_ASKS_TO_LOCK, text, re.IGNORECASE)) and not waits


def _shows_a_sum(prompt: Prompt) -> bool:
    """Of three dice that stand side by side, or each after a number of its own."""
    values = values_in(prompt.lines)
    runs = (tuple(values[at::step][:3]) for at in range(len(values)) for step in (1, 2))
    return any(are_real(dice) and sum(dice) in values for dice in runs)


def _shows_dice(prompt: Prompt) -> bool:
    return any(
        sum(0 <= value <= 9 for value in values_in(read(prompt.lines))) >= 3 for read in NOTATIONS
    ) or (len(values_in(prompt.lines)) >= 3 and not prompt.looks_like_pause)


def _candidates(prompt: Prompt, before: list[Step]) -> list[tuple[Role, str]]:
    given = {step.role for step in before}
    name, pause = [(Role.NAME, PLAYER)], [(Role.PAUSE, "")]
    turns = [(Role.TURNS, str(n)) for n in dict.fromkeys(in_range(prompt, n) for n in _LENGTHS)]
    menu = [(Role.MENU, option) for option in prompt.offered[:4]]
    yes_or_no = any(option.lower() in ("y", "yes") for option in prompt.options)
    if (
        prompt.says(ASKS_NAME)
        and not yes_or_no
        and not (Role.NAME in given and prompt.says(ASKS_TURNS))
    ):
        return name + menu + (turns if prompt.says(ASKS_TURNS) else [])
    if prompt.says(ASKS_TURNS) and Role.TURNS not in given and not yes_or_no:
        return turns + menu + pause
    if prompt.looks_like_pause:
        return pause + name + menu + turns[:1]
    if Role.NAME not in given:
        orders = (menu, name, turns, pause)
    else:
        orders = (menu, pause, name, turns) if Role.TURNS in given else (menu, turns, name, pause)
    return [*chain(*orders), (Role.MENU, "y")]


def in_range(prompt: Prompt, length: int) -> int:
    """The nearest number of turns that the question allows."""
    found = re.search(r"(\d+) ?(?:-|–|\.\.|[^\W\d]{1,4}) ?(\d+)", prompt.line)
    if found and int(found[1]) < int(found[2]):
        return min(max(length, int(found[1])), int(found[2]))
    return length


def _hinted(program: Program) -> list[tuple[Role, str]]:
    """The `opening` hint: the answers in order, such as `1, name, turns, enter`."""
    roles = {
        "name": (Role.NAME, PLAYER),
        "turns": (Role.TURNS, str(_LENGTHS[0])),
        "enter": (Role.PAUSE, ""),
    }
    words = filter(None, (word.strip() for word in program.hints.get("opening", "").split(",")))
    return [roles.get(word.lower(), (Role.MENU, word)) for word in words]
