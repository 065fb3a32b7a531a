"""The turns that are played, and in which sittings."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, cycle, product

from grader.api import End, Program

from .dice import FACES, LOCK_ALL, ROLL_ALL, WAYS_TO_LOCK, Locks, Throw
from .hazards import Hazards
from .manners import AllOrNone, Unasked
from .player import Player
from .prompts import typed_as
from .replay import replay_keys
from .sitting import Habits, Sitting
from .unasked import Spectator

_MOST_SITTINGS = 6  # for one list of throws; one is enough where `Y` starts a new game
_MOST_TROUBLE = 8  # after which no more is played; a crash counts 1, and a hang 2
_MOST_RETRIES = 3
_TURNS_PER_ANSWER = 4
# These are played first, so that a crash on a 1 or a 6 leaves the rest of the game seen to work.
_SAFE_FACES = (2, 3, 4, 5)
_LENGTHS = (12, 1, 10, 3, 10, 10, 10)  # past ten, since a history's array often has that size


def designed_throws(seed: int) -> list[Throw]:
    """Every way to lock, then each of the 216 rolls both as a first and as a second roll."""
    luck = random.Random(seed)
    ways = [locks for locks in WAYS_TO_LOCK if any(locks)]
    throws = [locking_throw(locks, luck) for locks in ways * _TURNS_PER_ANSWER]
    rolls = list(product(FACES, repeat=3))
    firsts, seconds = (
        sorted(luck.sample(rolls, len(rolls)), key=lambda dice: not set(dice) <= set(_SAFE_FACES))
        for _ in range(2)
    )
    throws += [Throw(ROLL_ALL, *pair) for pair in zip(firsts, seconds, strict=True)]
    return [*throws, Throw(ROLL_ALL, (7, 7, 7), (7, 7, 7))]


def locking_throw(locks: Locks, luck: random.Random) -> Throw:
    """No new die equals an old one."""
    *first, new = luck.sample(_SAFE_FACES, 4)
    return Throw(locks, tuple(first), (new,) * 3)


class Table:
    """Where the games are played. It keeps every sitting."""

    def __init__(self, program: Program, habits: Habits) -> None:
        self.program, self.habits = program, habits
        self.sittings: list[Sitting] = []
        self.replays = False
        self._hazards = Hazards()

    def play_twice(self) -> Sitting:
        """A game, yes, a shorter game, no; with each pair of keys that the question suggests."""
        throws = [Throw()] * 20
        best = self._play_twice(throws)
        for retry in range(_MOST_RETRIES):  # other dice may get further
            if best.guessed or not best.game.ending.cut_short:
                break
            if retry and (not self._hazards.suspect or len(best.turns) >= best.matches[0].asked):
                break
            self._keep(best)
            throws = designed_throws(self.program.seed)
            best = self._play_twice(throws)
        again, hints = best.matches[0].again, self.program.hints
        hinted = (
            [(typed_as(hints["again"]), typed_as(hints["quit"]))]
            if {"again", "quit"} <= hints.keys()
            else []
        )
        for keys in [*hinted, *replay_keys(again)[1:]] if again else ():
            if best.end == "empty" or (best.replayed and best.end == "ended"):
                break
            habits, self.habits = self.habits, replace(self.habits, replay=keys)
            sitting = self._play_twice(throws)
            if sitting.replayed and (sitting.end == "ended" or not best.replayed):
                best = sitting
            else:
                self.habits = habits
        self.replays = best.replayed and not best.game.ending.cut_short
        return self._keep(best)

    def play_once(self) -> Sitting:
        """A game, then no."""
        throws = self._playable(designed_throws(self.program.seed) if self._hazards.suspect else ())
        return self._keep(self._sit("once", throws, iter([self.habits.opening.length])))

    def play(self, throws: Iterable[Throw]) -> None:
        queue, usual = self._playable(throws), self.habits.opening.length
        lengths: Iterator[int] = chain([usual] * 4, cycle(_LENGTHS))
        if not self.replays and self._trouble < _MOST_TROUBLE:
            # So long a game is no fair test: it is kept if it lasts, and its ending never counts.
            rest = queue.copy()
            sitting = self._sit(len(self.sittings), rest, iter([len(rest)]))
            if not rest and (sitting.matches[0].over or self._trouble):
                self.sittings.append(sitting)
                queue = rest
        for _ in range(_MOST_SITTINGS):
            queue = self._playable(queue)
            if queue and self._trouble < _MOST_TROUBLE:
                given = lengths if self.replays else iter([_LENGTHS[0]])
                self._keep(self._sit(len(self.sittings), queue, given))

    @property
    def _trouble(self) -> int:
        endings = (sitting.game.ending for sitting in self.sittings)
        return sum(1 if ending.how is End.CRASHED else 2 for ending in endings if ending.cut_short)

    def _playable(self, throws: Iterable[Throw]) -> deque[Throw]:
        """Those that the program has a way to play, and is not known to break down on."""
        if isinstance(self.habits.manner, AllOrNone):
            throws = (throw for throw in throws if throw.locks in (LOCK_ALL, ROLL_ALL))
        return deque(filter(None, map(self._hazards.round_it, throws)))

    def _play_twice(self, throws: list[Throw]) -> Sitting:
        return self._sit("twice", self._playable(throws), iter([self.habits.opening.length, 2]))

    def _sit(self, label: object, throws: deque[Throw], lengths: Iterator[int]) -> Sitting:
        player = Spectator if isinstance(self.habits.manner, Unasked) else Player
        with self.program.start(self.program.world(label), probe=True) as play:
            sitting = player(play, self.habits, throws, lengths).sit()
        if not sitting.guessed:
            self._hazards.note(sitting)
        return sitting

    def _keep(self, sitting: Sitting) -> Sitting:
        self.sittings.append(sitting)
        if not (sitting.guessed and sitting.game.ending.cut_short):
            self.program.count(sitting.game)
        return sitting
