"""The way from a program's start to its first question about a die."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.api import (
    DICE_NOTATIONS,
    PLAYER_NAME,
    Answer,
    Game,
    Opening,
    Play,
    Program,
    Prompt,
    Step,
    dice_draws,
    learn_opening,
    likely_answers,
    read_prompt,
    values_in,
)

from .model import Dice, are_real, trios_in

TITLE = re.compile(r"lock\W*(?:n|and|&)\W*roll", re.IGNORECASE)
ASKS_TURNS = r"\bturns\b|\brounds\b|\bhow many\b(?!.*\b(?:players|dice)\b)"
PLAIN_DICE, PAIR_OF_DICE = (2, 4, 5), (5, 4, 5)

_LENGTHS = (6, 5, 3, 10, 1)
_ASKS_TO_LOCK = r"\b(?:lock|keep|hold|re-?roll)\b|\)(?:ock|eep|old)\b|\b(?:die|dice) ?#?1\b"
_HINTED = {
    "name": Answer("name", PLAYER_NAME),
    "turns": Answer("number", str(_LENGTHS[0])),
    "enter": Answer("enter", ""),
}


def reach_first_roll(program: Program, dice: Dice) -> Opening:
    """The `opening` hint, such as `1, name, turns`, serves only where no answers are found."""
    words = filter(None, (word.strip() for word in program.hints.get("opening", "").split(",")))
    hinted = [_HINTED.get(word.lower(), Answer("key", word)) for word in words]
    world, draws = program.world("opening"), dice_draws(dice * 2)
    opening = learn_opening(program, world, has_rolled, suggest=suggest, draws=draws)
    if opening.arrived or not hinted:
        return opening
    helped = learn_opening(program, world, has_rolled, suggest=suggest, draws=draws, start=hinted)
    return helped if helped.arrived else opening


def ways_to_the_question(program: Program, opening: Opening, dice: Dice) -> Iterator[Opening]:
    """What waits after the first roll may be a pause, or a question such as `Reroll any?`."""
    prompt = opening.after or read_prompt([])
    pause, keys = Answer("enter", ""), [Answer("key", key) for key in prompt.keys[:3]]
    for lead in [pause, None] if prompt.wants == "enter" else [None, *keys, pause]:
        if lead is None:
            yield opening
            continue
        start = [*(step.answer for step in opening.steps), lead]
        longer = learn_opening(
            program,
            program.world("opening"),
            lambda play: read_prompt(play.fresh).wants != "enter",
            suggest=lambda *_: [pause],
            start=start,
            draws=dice_draws(dice * 2),
        )
        if longer.arrived and longer.after and not longer.after.repeats(prompt):
            yield longer


def suggest(prompt: Prompt, before: Sequence[Step]) -> list[Answer]:
    """The handout has a name asked for and then the turns, so that is the guess for any words."""
    given = {step.answer.kind for step in before}
    answers = likely_answers(prompt, before, _LENGTHS)
    first: str = prompt.wants
    if prompt.says(ASKS_TURNS) and not prompt.yes and not (first == "name" and first not in given):
        first = first if first == "enter" and "number" in given else "number"
    elif first == "unknown" and prompt.line:
        first = next((kind for kind in ("name", "number") if kind not in given), "enter")
    elif first in ("key", "unknown"):
        return answers
    return sorted(answers, key=lambda answer: answer.kind != first)


def has_rolled(play: Play) -> bool:
    """One draw may only pick a greeting; once the turns are given, it may be all three dice."""
    prompt, drawn = read_prompt(play.fresh), _draws_by_answer(play)
    lately = max(drawn[1:], default=0) >= (1 if any(map(str.isdigit, play.typed)) else 3)
    if lately and (not play.wait() or _shows_dice(prompt)):
        return True
    # The first roll may have been drawn at start-up, or not be shown.
    values = values_in(prompt.lines)
    summed = any(are_real(dice) and sum(dice) in values for dice in trios_in(values))
    return sum(drawn) >= 3 and (lately or summed) and _asks_to_lock(prompt)


def first_draws(opening: Opening) -> int:
    """The random numbers that the first roll took."""
    return next((draws for draws in reversed(_draws_by_answer(opening.game)) if draws), 0)


def turns_steps(opening: Opening) -> list[Step]:
    """The questions that may be the one about the number of turns."""
    numbers = [step for step in opening.steps if step.answer.kind == "number"]
    return [step for step in numbers if step.prompt.says(ASKS_TURNS)] or numbers


def usual_length(opening: Opening) -> int:
    """A number of turns that the program accepts."""
    return next((int(step.answer.text) for step in turns_steps(opening)[-1:]), _LENGTHS[0])


def _draws_by_answer(game: Play | Game) -> list[int]:
    """Before the first answer, and after each."""
    marks = [m.draws for screen in game.screens for m in screen.marks if m.kind == "typed"]
    return [later - earlier for earlier, later in pairwise([0, *marks, game.randomness.draws])]


def _asks_to_lock(prompt: Prompt) -> bool:
    question = read_prompt(TITLE.sub("", line) for line in prompt.lines)
    menu = len(question.keys) > 1 and not question.yes and len(question.line) < 20
    text = "\n".join(question.lines[-4:]) if menu else question.line
    waits = prompt.wants == "enter" or prompt.says(r"ready|start|begin|continue|rules|underst")
    return bool(re.search(_ASKS_TO_LOCK, text, re.IGNORECASE)) and not waits


def _shows_dice(prompt: Prompt) -> bool:
    small = (sum(0 <= n <= 9 for n in values_in(read(prompt.lines))) for read in DICE_NOTATIONS)
    return max(small) >= 3 or (len(values_in(prompt.lines)) >= 3 and prompt.wants != "enter")
