"""Finding, by experiment, how a program is told to lock and to roll.

A manner is right if each further die that it rolls takes the same further random numbers. That
holds whatever the screen shows, and it tells the key for rolling from the key for locking.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat

from grader.api import Answer, End, Opening, Program, values_in

from .manners import NAMES_DICE, Keys, likely_manners
from .model import LOCK_ALL, ROLL_ALL, Dice, Locks, Throw
from .opening import first_draws, usual_length, ways_to_the_question
from .player import Habits, Player
from .record import Run

_MOST_TRIALS = 20
_SECOND_THOUGHTS = 5  # further trials, once the keys on offer have been taken without due effect
_WAYS = ((True, True, False), (True, False, False), ROLL_ALL, LOCK_ALL)


@dataclass(frozen=True)
class Trial:
    habits: Habits
    runs: tuple[Run, ...]
    draws: dict[Locks, int]  # of a turn, for each way to lock that led on to the next turn

    @property
    def effect(self) -> float:
        """The draws that one more rolled die takes: below 0 if the keys are the other way round."""
        ways = sorted(self.draws, key=sum)
        gap = sum(ways[-1]) - sum(ways[0]) if ways else 0
        return (self.draws[ways[0]] - self.draws[ways[-1]]) / gap if gap else 0

    @property
    def skips(self) -> bool:
        return any(turn.skipped_a_die for run in self.runs for turn in run.turns)

    @property
    def even(self) -> bool:
        rests = {n - self.effect * locks.count(False) for locks, n in self.draws.items()}
        return len(self.draws) > 2 and bool(self.effect) and len(rests) == 1

    @property
    def exact(self) -> bool:
        return self.even and len(self.draws) == len(_WAYS) and not self.skips

    @property
    def offered(self) -> bool:
        """The question spells out this manner, so its failings are the program's."""
        manner, question, run = self.habits.manner, self.habits.opening.after, self.runs[0]
        assert manner and question
        one_key = all(len(turn.answers) == 1 and turn.skipped_a_die for turn in run.turns)
        # The question may only lead to the real one, or want the dice to be named.
        other = any(len(values_in(step.prompt.lines)) < 5 for step in run.asides)
        return manner.offered and not other and not (one_key and question.says(NAMES_DICE))

    @property
    def learned(self) -> Habits:
        habits, effect = self.habits, self.effect
        assert habits.manner
        if len(self.draws) == 1:  # it broke on every other way: did this one roll the dice?
            ((locks, draws),) = self.draws.items()
            rolled = draws - first_draws(habits.opening)
            effect = rolled / locks.count(False) if rolled and not all(locks) else 1
            effect *= -1 if bool(rolled) == all(locks) else 1
        rolls = {k: k.count(effect < 0) for k in self.draws}
        missing = () if self.runs[-1].broke or len(self.runs) > 1 else set(_WAYS) - set(self.draws)
        return replace(
            habits,
            manner=habits.manner.reversed() if effect < 0 else habits.manner,
            draws=max(0, min(self.draws.values()) - round(abs(effect) * min(rolls.values()))),
            draws_a_die=round(abs(effect)),
            guessed=not (self.even or self.offered),
            skips_dice=self.skips,
            refused=tuple(tuple(locked == (effect >= 0) for locked in way) for way in missing),
        )


def learn_locking(program: Program, opening: Opening, dice: Dice) -> Trial:
    """An exact manner; else the one that best shows the program's fault; else the first attempt."""
    trials: list[Trial] = []
    for longer in ways_to_the_question(program, opening, dice):
        for trial in _trials(program, longer, dice):
            if trial.exact:
                return trial
            trials.append(trial)
        if any(trial.even or (trial.offered and len(trial.draws) > 1) for trial in trials):
            break  # this was the question about the dice
    usable = [trial for trial in trials if len(trial.draws) > 1]
    best = max(usable, key=lambda t: (t.even, t.offered, not t.skips, bool(t.effect)), default=None)
    for trial in trials:
        if trial.offered and trial.runs[0].broke and not (best and (best.even or best.offered)):
            return _way_by_way(program, trial, dice)
    return best or (replace(trials[0], draws={}) if trials else _no_trial(opening))


def _no_trial(opening: Opening) -> Trial:
    run = Run()
    run.game = opening.game
    return Trial(Habits(opening, Keys("", ""), 0), (run,), {})


def _trials(program: Program, opening: Opening, dice: Dice) -> Iterator[Trial]:
    assert opening.after
    rules = [line for step in opening.steps for line in step.prompt.lines]
    source = "\n".join(program.sources.values())
    habits = Habits(opening, None, first_draws(opening))
    useless: set[tuple[str, ...]] = set()  # answers that were refused, or made no difference
    budget = program.played + _MOST_TRIALS
    for manner in likely_manners(opening.after, rules, source, program.hints):
        first, second, *_ = (manner.answers(Throw(locks, dice)) for locks in _WAYS)
        if program.played >= budget or (useless & {first, first + second} and not manner.offered):
            continue
        yield (trial := _try(program, replace(habits, manner=manner), _WAYS, dice))
        habits, ending = trial.habits, trial.runs[0].game.ending
        if ending.cut_short and ending.how is not End.CRASHED and trial.offered:
            return  # a program is allowed only a few hangs
        if trial.offered and len(trial.draws) > 1 and (trial.even or not trial.skips):
            budget = min(budget, program.played + _SECOND_THOUGHTS)
        if len({trial.draws.get(locks) for locks in _WAYS[:2]}) == 1 or trial.skips:
            useless.add(first + second if trial.draws else first)


def _try(program: Program, habits: Habits, ways: Sequence[Locks], dice: Dice) -> Trial:
    """If a question between the turns ends the game, its next key is tried."""
    throws = deque(Throw(locks, dice) for locks in (*ways, ways[0]))
    player = Player(habits, throws, repeat(usual_length(habits.opening)))
    run = player.play(program, "opening", most_turns=len(ways))
    for step in run.asides[-1:] if len(run.turns) == 1 < len(ways) else ():
        for key in step.prompt.keys[1:3]:
            asides = (step._replace(answer=Answer("key", key)), *habits.asides)
            if len((trial := _try(program, replace(habits, asides=asides), ways, dice)).draws) > 1:
                return trial
    return Trial(habits, (run,), _draws(run, habits))


def _draws(run: Run, habits: Habits) -> dict[Locks, int]:
    """Of each turn whose answers led on, with no further question about the dice."""
    draws: dict[Locks, int] = {}
    asides, first = set(), first_draws(habits.opening)
    ends = [*(turn.typed for turn in run.turns[1:]), len(run.game.typed)]
    for turn, end in zip(run.turns, ends, strict=False):
        if last := turn.match.over and turn is turn.match.turns[-1]:
            ended_early = len(turn.match.turns) == 1 < turn.match.asked
        else:
            asides.add(sum(map(bool, run.game.typed[turn.typed + len(turn.answers) : end])))
            ended_early = False
        # A refusal draws nothing; nor does a turn that shows two rolls and throws no new dice.
        went_on = last or turn.draws >= min(3, first) or _shows_two_rolls(turn.after, habits)
        if not turn.finished or ended_early or len(asides) > 1 or not went_on:
            break
        draws.setdefault(turn.locks, turn.draws + first * last)
    return draws


def _shows_two_rolls(lines: Sequence[str], habits: Habits) -> bool:
    return bool(habits.manner and habits.manner.offered) and len(values_in(lines)) >= 10


def _way_by_way(program: Program, broken: Trial, dice: Dice) -> Trial:
    """The keys on offer crash or hang the program. Some way to lock may get past that."""
    tried = {turn.locks for turn in broken.runs[0].turns}
    trials = [_try(program, broken.habits, [way], dice) for way in _WAYS[::-1] if way not in tried]
    draws = {locks: n for trial in (broken, *trials) for locks, n in trial.draws.items()}
    return Trial(broken.habits, (*broken.runs, *(trial.runs[0] for trial in trials)), draws)
