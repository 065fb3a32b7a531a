"""Finding, by experiment, how a program is told to lock and to roll."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, repeat

from grader.api import End, Game, Program

from .dice import LOCK_ALL, ROLL_ALL, Locks, Throw
from .manners import Keys, Manner, likely_manners
from .notation import values_in
from .opening import FIRST_DICE, SPARE_DICE, Opening, Role, Step, draws_for
from .prompts import Prompt
from .sitting import Habits, Player, Sitting

_MOST_TRIALS = 18
_SECOND_THOUGHTS = 6  # further runs, once the keys on offer have been taken without effect
_REROLLS = (3, 3, 1)


@dataclass(frozen=True)
class Lesson:
    habits: Habits | None
    game: Game  # the best attempt
    sure: bool = False  # so that what goes wrong with these answers is the program's fault
    decisive: bool = False  # one answer kept all the dice, and the other rolled them all


def learn_locking(program: Program, opening: Opening) -> Lesson:
    """A manner is right if answering it one way keeps the dice, and the other way rolls them."""
    fallbacks: list[Lesson] = []
    for longer in _ways_to_question(program, opening):
        for lesson in _trials(program, longer):
            if lesson.decisive:
                return lesson
            fallbacks.append(lesson)
            ending = lesson.game.ending
            if lesson.sure and ending.cut_short and ending.how is not End.CRASHED:
                return lesson
        if fallbacks and fallbacks[0].habits and fallbacks[0].sure:
            break  # this was the question about the dice
    # Keys that the program offers and takes, but that do not do their job, show a fault.
    usable = [lesson for lesson in fallbacks if lesson.habits and (lesson.sure or _effect(lesson))]
    crashed = [lesson for lesson in fallbacks[:1] if lesson.sure and lesson.game.ending.cut_short]
    return (usable or crashed or [Lesson(None, fallbacks[0].game if fallbacks else opening.game)])[
        0
    ]


def _effect(lesson: Lesson) -> int:
    return lesson.habits.draws_rolling - lesson.habits.draws_locking if lesson.habits else 0


def _ways_to_question(program: Program, opening: Opening) -> Iterator[Opening]:
    """What waits after the first roll may be a pause, or a question such as `Reroll any?`."""
    prompt = opening.after
    assert prompt
    leads: list[str | None] = (
        ["", None] if prompt.looks_like_pause else [None, *prompt.options[:2], ""]
    )
    for lead in leads:
        if lead is None:
            yield opening
            continue
        steps = [*opening.steps, Step(prompt, Role.MENU if lead else Role.PAUSE, lead)]
        with program.start(program.world("opening"), probe=True) as play:
            for number, step in enumerate(steps):
                if play.wait():
                    if number < len(opening.steps):
                        play.choose(draws_for(FIRST_DICE + SPARE_DICE))
                    play.type(step.answer)
            if play.wait() and Prompt(play.fresh).looks_like_pause and not lead:
                steps.append(Step(Prompt(play.fresh), Role.PAUSE, ""))
                play.type("")
            after = Prompt(play.fresh) if play.wait() else None
        if after and after.likeness(prompt) < 1:
            yield replace(opening, steps=steps, after=after)


def _trials(program: Program, opening: Opening) -> Iterator[Lesson]:
    assert opening.after
    rules = [line for step in opening.steps for line in step.prompt.lines]
    source = "\n".join(program.sources.values())
    refused: set[tuple[str, ...]] = set()
    budget = program.played + _MOST_TRIALS
    manners = likely_manners(opening.after, rules, source, program.hints)
    for manner in manners:
        answers = [manner.answers(locks) for locks in (LOCK_ALL, ROLL_ALL)]
        if program.played >= budget or refused.intersection(answers):
            continue
        sitting = _try(program, opening, manner, LOCK_ALL, ROLL_ALL)
        offered = isinstance(manner, Keys) and manner.offered
        taken = _turns_taken(sitting, min(3, opening.draws))
        if len(taken) < 2:
            refused.add(answers[len(taken)])
            yield Lesson(None, sitting.game, offered)
            continue
        if offered and manner is manners[0]:
            budget = program.played + _SECOND_THOUGHTS
        difference = taken[1] - taken[0]
        decisive = abs(difference) >= min(3, opening.draws)
        if not difference:  # it may draw the same numbers whatever it is told
            difference = _kept_more(sitting, _try(program, opening, manner, ROLL_ALL, LOCK_ALL))
            decisive = bool(difference)
        habits = Habits(opening, manner.reversed() if difference < 0 else manner, *sorted(taken))
        yield Lesson(
            habits, sitting.game, offered or (decisive and isinstance(manner, Keys)), decisive
        )


def _try(program: Program, opening: Opening, manner: Manner, *locks: Locks) -> Sitting:
    throws = deque(Throw(each, FIRST_DICE + SPARE_DICE, _REROLLS) for each in (*locks, LOCK_ALL))
    with program.start(program.world("opening"), probe=True) as play:
        player = Player(play, Habits(opening, manner), throws, repeat(opening.length))
        return player.sit(most_turns=3)


def _turns_taken(sitting: Sitting, first_roll: int) -> list[int]:
    """The draws of each turn in which the answers made exactly one turn pass."""
    taken = []
    for turn, following in pairwise(sitting.turns):
        if not following.draws:
            break
        drawn = following.draws[0] - turn.draws[0]
        gaps = [later - earlier for earlier, later in pairwise([*turn.draws, following.draws[0]])]
        if drawn < first_roll or (len(gaps) > 1 and min(gaps) >= first_roll > 1 and not taken):
            break
        taken.append(drawn)
    return taken


def _kept_more(one: Sitting, other: Sitting) -> int:
    """Positive if the first turn of `one` repeats more of its first roll than that of `other`."""
    if not other.turns or not other.turns[0].finished:
        return 0
    first = set(values_in(one.turns[0].before))
    mine, theirs = (Counter(values_in(sitting.turns[0].after)) for sitting in (one, other))
    large = [value for value in first if value > 3]  # smaller ones may be keys, echoed
    return sum(mine[value] - theirs[value] for value in large)
