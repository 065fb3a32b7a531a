"""The turns that are played, and in which runs."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, cycle, product

from grader.api import End, Program

from .hazards import find_hazards, round_hazards
from .manners import Picks, typed_as
from .model import FACES, LOCK_ALL, ROLL_ALL, WAYS_TO_LOCK, Locks, Throw
from .opening import PLAIN_DICE, usual_length
from .player import Habits, Player, replay_keys
from .record import Run, Turn
from .watching import Watcher

_MOST_RUNS = 6  # for one list of throws; one is enough where `Y` starts a new game
_MOST_TROUBLE = 10  # after which no more is played; a crash counts 1, and a hang 2
_TURNS_FOR_EACH_WAY = 4
# These are played first, so that a crash on a 1 or a 6 leaves the rest of the game seen to work.
_SAFE_FACES = (2, 3, 4, 5)
_LENGTHS = (12, 1, 10, 3, 10, 10, 10)  # past ten, since a history's array often has that size


def designed_throws(seed: int) -> list[Throw]:
    """Every way to lock, then each of the 216 rolls both as a first and as a second roll."""
    luck = random.Random(seed)
    throws = [locking_throw(locks, luck) for locks in WAYS_TO_LOCK[1:] * _TURNS_FOR_EACH_WAY]
    rolls = list(product(FACES, repeat=3))
    firsts, seconds = (
        sorted(luck.sample(rolls, len(rolls)), key=lambda dice: not set(dice) <= set(_SAFE_FACES))
        for _ in range(2)
    )
    return throws + [Throw(ROLL_ALL, *pair) for pair in zip(firsts, seconds, strict=True)]


def locking_throw(locks: Locks, luck: random.Random) -> Throw:
    """No new die equals an old one."""
    *first, new = luck.sample(_SAFE_FACES, 4)
    return Throw(locks, tuple(first), (new,) * 3)


class Plan:
    """Plays runs, and keeps those that are a fair test."""

    def __init__(self, program: Program, habits: Habits, trials: Iterable[Run] = ()) -> None:
        self.program, self.habits = program, habits
        self.runs: list[Run] = []
        self.replays = False
        self.experience = list(trials)  # every run that may tell what the program breaks on

    @property
    def turns(self) -> list[Turn]:
        return [turn for run in self.runs for turn in run.turns]

    @property
    def by_value(self) -> bool:
        return isinstance(self.habits.manner, Picks) and not self.habits.manner.labels

    def natural_throws(self, count: int) -> list[Throw]:
        """So many first and second rolls. To name a die by its value, that must be known."""
        manner = self.habits.manner
        if self.by_value and isinstance(manner, Picks):
            unknown = Throw(ROLL_ALL if manner.to_lock else LOCK_ALL)
            return (
                [unknown] * count if manner.to_lock else [unknown, Throw(first=PLAIN_DICE)] * count
            )
        return [Throw()] * count

    def play_twice(self) -> None:
        """A match, yes, a shorter match, no; with each pair of keys that the question suggests."""
        lengths, throws = (usual_length(self.habits.opening), 2), self.natural_throws(20)
        best = self.play_run("twice", self.playable(throws) or self._designed, lengths)
        while best.broke and not best.guessed and self.trouble < _MOST_TROUBLE / 2:
            self.keep(best)  # other dice may get further, unless these were the last turn's
            if throws[0].first and len(best.matches[-1].turns) >= best.matches[-1].asked:
                break
            best = self.play_run("twice", self.playable(throws := list(self._designed)), lengths)
        again, hints = best.matches[0].again, self.program.hints
        others = replay_keys(again)[1:] if again else []
        if again and not again.yes and {"again", "quit"} <= hints.keys():
            others.insert(0, (typed_as(hints["again"]), typed_as(hints["quit"])))
        for keys in others:
            if best.stop == "empty" or (best.replayed and best.stop == "ended"):
                break
            habits, self.habits = self.habits, replace(self.habits, replay=keys)
            run = self.play_run("twice", self.playable(throws) or self._designed, lengths)
            if run.replayed and (run.stop == "ended" or not best.replayed):
                best = run
            else:
                self.habits = habits
        self.replays = best.replayed and not best.broke
        self.keep(best)

    def play_once(self) -> None:
        """A match, then no."""
        throws = self.playable(self.natural_throws(20)) or self._designed
        self.keep(self.play_run("once", throws, [usual_length(self.habits.opening)]))

    def play(self, throws: Iterable[Throw]) -> None:
        queue, usual = self.playable(throws), usual_length(self.habits.opening)
        lengths: Iterator[int] = chain([usual] * 4, cycle(_LENGTHS))
        for _ in range(_MOST_RUNS):
            if not (queue := self.playable(queue)) or self.trouble >= _MOST_TROUBLE:
                return
            if not self.replays:
                # So long a match is no fair test: it is kept if it lasts, and its end never counts.
                run = self.play_run(len(self.runs), rest := queue.copy(), [len(rest)])
                if not rest and (run.matches[0].over or self.trouble):
                    self.runs.append(run)
                    return
            run = self.play_run(len(self.runs), queue, lengths if self.replays else _LENGTHS[:1])
            self.keep(run)
            if run.broke and (last := run.matches[-1]).asked > usual and len(last.turns) > usual:
                lengths = cycle([usual])  # it may be the length that breaks the program

    def playable(self, throws: Iterable[Throw]) -> deque[Throw]:
        """Those that the program has a way to play, and is not known to break down on."""
        hazards = find_hazards(self.experience)
        return deque(filter(None, (round_hazards(t, hazards, self.habits.refused) for t in throws)))

    def play_run(self, label: object, throws: deque[Throw], lengths: Iterable[int]) -> Run:
        player = Player if self.habits.manner else Watcher
        run = player(self.habits, throws, iter(lengths)).play(self.program, label)
        self.experience.append(run)
        return run

    def keep(self, run: Run) -> None:
        if run not in self.runs:
            self.runs.append(run)
            if not (run.guessed and run.broke):
                self.program.count(run.game)

    @property
    def _designed(self) -> deque[Throw]:
        return self.playable(designed_throws(self.program.seed))

    @property
    def trouble(self) -> int:
        return sum(1 if r.game.ending.how is End.CRASHED else 2 for r in self.runs if r.broke)
