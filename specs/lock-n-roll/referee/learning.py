"""Finding, by experiment, how a program is told to lock and to roll."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, repeat, takewhile

from grader.api import End, Game, Program

from .dice import LOCK_ALL, ROLL_ALL, Locks, Throw
from .manners import AllOrNone, Keys, Picks, likely_manners
from .notation import shows_a_roll, values_in
from .opening import PLAIN_DICE, Opening, Role, Step, draws_for
from .player import Player
from .prompts import Prompt
from .sitting import Habits, Sitting, Turn

_MOST_TRIALS, _MOST_PAUSES = 18, 4
_SECOND_THOUGHTS = 6  # further runs, once the keys on offer have been taken without effect
_NAMES_DICE = r"\b(?:which|list|numbers?|values?|positions?|none)\b"
_PLAIN_REROLL = (2, 6, 1)
_LATER_DICE = (3, 3, 2, 2, 3, 2)


@dataclass(frozen=True)
class Lesson:
    habits: Habits | None
    game: Game  # the best attempt
    sure: bool = False  # so that what goes wrong with these answers is the program's fault
    decisive: bool = False  # one answer kept all the dice, and the other rolled them all
    tried: Habits | None = None  # those that led nowhere
    one_key: bool = False  # its key for locking, typed alone, made a whole turn pass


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
                return _by_mixed_locks(program, lesson.tried) or lesson
        picked = [
            each for each in fallbacks if each.habits and isinstance(each.habits.manner, Picks)
        ]
        if any(lesson.habits and lesson.sure for lesson in (*fallbacks[:1], *picked)):
            break  # this was the question about the dice
    # Keys that the program offers and takes, but that do not do their job, show a fault.
    usable = [lesson for lesson in fallbacks if lesson.habits and (lesson.sure or _effect(lesson))]
    crashed = [lesson for lesson in fallbacks[:1] if lesson.sure and lesson.game.ending.cut_short]
    lost = Lesson(None, fallbacks[0].game if fallbacks else opening.game)
    detours = (_by_mixed_locks(program, lesson.tried) for lesson in crashed)
    return (
        next(filter(None, detours), None)
        or _all_or_none(program, fallbacks)
        or next(iter(usable or crashed), lost)
    )


def _by_mixed_locks(program: Program, habits: Habits | None) -> Lesson | None:
    """Plain dice, two locked and then one: a trial for where all against none cannot settle it."""
    if habits is None:
        return None
    ways = ((True, True, False), (True, False, False), ROLL_ALL)
    throws = [Throw(locks, PLAIN_DICE, _PLAIN_REROLL) for locks in ways]
    for manner in (habits.manner, habits.manner.reversed()):
        sitting = _sit(program, Habits(habits.opening, manner, 3, 6), throws)
        taken = _turns_taken(sitting)
        if len(taken) == 2 and (die := abs(taken[1] - taken[0])) and min(taken) >= 4 * die:
            manner = manner if taken[1] > taken[0] else manner.reversed()
            found = Habits(habits.opening, manner, min(taken) - die, max(taken) + die)
            return Lesson(found, sitting.game, sure=True, decisive=True)
    return None


def _all_or_none(program: Program, lessons: list[Lesson]) -> Lesson | None:
    """One key keeps all three dice, the other rolls them all, and no line of keys mixes them."""
    tried = next((each.tried for each in lessons if each.one_key and each.sure), None)
    if not tried or not isinstance(keys := tried.manner, Keys):
        return None
    if not tried.opening.after or tried.opening.after.says(_NAMES_DICE):
        return None
    lines = (each.habits for each in lessons if _effect(each))
    if mixed := next(filter(None, (_by_mixed_locks(program, habits) for habits in lines)), None):
        return mixed
    habits = Habits(tried.opening, AllOrNone(keys.lock, keys.roll))
    sitting = _try(program, habits, LOCK_ALL, ROLL_ALL)
    taken = _turns_taken(sitting)
    if len(taken) < 2 or abs(taken[1] - taken[0]) != 3:
        return None
    return _compare(
        program, replace(habits, draws_locking=taken[0], draws_rolling=taken[1]), sitting
    )


def _effect(lesson: Lesson) -> int:
    return lesson.habits.draws_rolling - lesson.habits.draws_locking if lesson.habits else 0


def _ways_to_question(program: Program, opening: Opening) -> Iterator[Opening]:
    """What waits after the first roll may be a pause, or a question such as `Reroll any?`."""
    prompt = opening.after
    assert prompt
    leads: list[str | None] = (
        ["", None] if prompt.looks_like_pause else [None, *prompt.options[:3], ""]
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
                        play.choose(draws_for(opening.dice))
                    play.type(step.answer)
            for _ in range(0 if lead else _MOST_PAUSES):
                if play.wait() and Prompt(play.fresh).looks_like_pause:
                    steps.append(Step(Prompt(play.fresh), Role.PAUSE, ""))
                    play.type("")
            after = Prompt(play.fresh) if play.wait() else None
        if after and (not lead or not after.repeats(prompt)):
            yield replace(opening, steps=steps, after=after)


def _trials(program: Program, opening: Opening) -> Iterator[Lesson]:
    assert opening.after
    rules = [line for step in opening.steps for line in step.prompt.lines]
    source = "\n".join(program.sources.values())
    manners = likely_manners(opening.after, rules, source, program.hints)
    refused: set[tuple[str, ...]] = set()
    for_all_dice: set[str] = set()  # keys that make a whole turn pass when typed alone
    budget = program.played + _MOST_TRIALS
    for manner in manners:
        answers = [manner.answers(locks) for locks in (LOCK_ALL, ROLL_ALL)]
        if program.played >= budget or refused.intersection(answers):
            continue
        if for_all_dice and max(map(len, answers)) > 1:
            continue
        keys = manner if isinstance(manner, Keys) else None
        offered = bool(keys and keys.offered)
        habits = Habits(opening, manner)
        sitting = _try(program, habits, LOCK_ALL, ROLL_ALL)
        rolls = [_new_rolls(turn, opening.least_draws) for turn in sitting.turns[:2]]
        listed = keys and {keys.lock, keys.roll} <= set(opening.after.options)
        if (offered or listed) and rolls[:1] == [[False, True]]:
            habits = replace(habits, skips_dice=True)
            sitting = _try(program, habits, LOCK_ALL, ROLL_ALL)
        taken = _turns_taken(sitting)
        if not (offered and _only_rerolls(sitting, taken, opening.least_draws)):
            taken = list(takewhile(lambda draws: draws >= opening.least_draws, taken))
        whole = [bool(each) and all(each) for each in rolls]
        if keys and whole and whole[0] and (all(whole) or len(taken) < 2):
            for_all_dice.add(keys.lock)
            taken = []
        if len(taken) < 2:
            refused.add(answers[len(taken)])
            one_key = bool(keys and keys.lock in for_all_dice)
            yield Lesson(None, sitting.game, offered, tried=habits, one_key=one_key)
            continue
        habits = replace(habits, draws_locking=taken[0], draws_rolling=taken[1])
        lesson = _compare(program, habits, sitting)
        if keys and keys.lock.lower().startswith(tuple(key.lower() for key in for_all_dice)):
            lesson = replace(lesson, sure=False, decisive=False)
        elif for_all_dice and _effect(lesson) and not _by_mixed_locks(program, lesson.habits):
            lesson = replace(lesson, habits=None, sure=False, decisive=False)
        elif lesson.sure and (manner is manners[0] or not keys):
            budget = min(budget, program.played + _SECOND_THOUGHTS)
        yield lesson


def _compare(program: Program, habits: Habits, sitting: Sitting) -> Lesson:
    """Rolling takes more random numbers than locking; if not, the screen must tell them apart."""
    manner, opening = habits.manner, habits.opening
    difference = habits.draws_rolling - habits.draws_locking
    decisive = abs(difference) >= (1 if habits.skips_dice else opening.least_draws)
    if not difference:
        difference = _kept_more(sitting, _try(program, Habits(opening, manner), ROLL_ALL, LOCK_ALL))
        decisive = bool(difference)
    if difference < 0:
        draws = habits.draws_rolling, habits.draws_locking
        habits = Habits(opening, manner.reversed(), *draws, habits.skips_dice)
    sure = manner.offered or (decisive and isinstance(manner, Keys))
    return Lesson(habits, sitting.game, sure, decisive)


def _try(program: Program, habits: Habits, one: Locks, other: Locks) -> Sitting:
    """Two turns, on the same draws whatever is answered."""
    return _sit(
        program, habits, [Throw(one, habits.opening.dice), *[Throw(other, _LATER_DICE)] * 2]
    )


def _sit(program: Program, habits: Habits, throws: list[Throw]) -> Sitting:
    with program.start(program.world("opening"), probe=True) as play:
        player = Player(play, habits, deque(throws), repeat(habits.opening.length))
        return player.sit(most_turns=3)


def _turns_taken(sitting: Sitting) -> list[int]:
    """The draws of each turn whose answers led on to the next, with no further question."""
    taken, asides = [], set()
    for turn, following in pairwise(sitting.turns):
        between = sitting.game.typed[turn.typed + len(turn.questions) : following.typed]
        asides.add(sum(map(bool, between)))
        if not following.draws or len(asides) > 1:
            break
        taken.append(following.draws[0] - turn.draws[0])
    return taken


def _only_rerolls(sitting: Sitting, taken: list[int], least_draws: int) -> bool:
    """The turns went on although nothing was drawn for their first rolls."""
    two_rolls = all(len(values_in(turn.after)) >= 10 for turn in sitting.turns[:2])
    return two_rolls and len(taken) == 2 and min(taken) == 0 and max(taken) >= least_draws


def _new_rolls(turn: Turn, least_draws: int) -> list[bool]:
    """For each answer but the last: whether a whole new roll was drawn and shown after it."""
    return [
        later - earlier >= least_draws and shows_a_roll(question.lines)
        for (earlier, later), question in zip(pairwise(turn.draws), turn.questions[1:], strict=True)
    ]


def _kept_more(one: Sitting, other: Sitting) -> int:
    """Positive if the first turn of `one` repeats more of its first roll than that of `other`."""
    if not other.turns or not other.turns[0].finished:
        return 0
    first = set(values_in(one.turns[0].before))
    mine, theirs = (Counter(values_in(sitting.turns[0].after)) for sitting in (one, other))
    large = [value for value in first if value > 3]  # smaller ones may be keys, echoed
    return sum(mine[value] - theirs[value] for value in large)
