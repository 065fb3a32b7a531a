"""A world, and the small shared file through which the stubs inside a program live in it.

The file is 64-bit words, in the order of `_Word`, then the crash's addresses, then
the chosen draws as pairs (k, n) of 32-bit numbers, then a log of the first draws in the same form,
where n is 0 unless the language shows the range. A program finds the file open as descriptor 198,
and its terminal as descriptor 199. A stub reports a sleep by writing to the terminal

    ESC _ <token in decimal> : <microseconds> : <draws so far> ESC \\

so that the sleep stays in order with what the user has really seen. The token is new for each run.
A stubbed command of the console, such as `cls`, writes ESC _ <its name> ESC \\.
"""

from __future__ import annotations

import hashlib
import mmap
import os
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

BELL_FD = 195  # see grader/run/turns.py
WORLD_FD = 198
TERMINAL_FD = 199
MOST_DRAWS = 16384
STACK_OVERFLOW = 2**64 - 1
WINDOWS_COMMANDS = ("cls", "pause", "color", "title", "chcp", "mode")

Draw = tuple[int, int]  # (k, n): the k-th of n equally likely outcomes, counting from 0

_FRAMES, _MOST_FRAMES = 16, 32
_SCRIPT = 8 * (_FRAMES + _MOST_FRAMES)
_LOG = _SCRIPT + 8 * MOST_DRAWS
SIZE = _LOG + 8 * MOST_DRAWS
_SECOND = 10**9


class _Word(IntEnum):
    ENTROPY = 0  # state of the generator behind random devices and the process id
    CLOCK = 1  # nanoseconds since 1970
    TOKEN = 2
    DRAWS = 3
    DEVICE_DRAWS = 4
    RESEEDS = 5
    SCRIPT_START = 6  # the number of the draw that takes the first chosen value
    SCRIPT_LENGTH = 7
    FRAME_COUNT = 8
    MARKED = 9
    STARTED = 10  # the stubs are in
    THREADED = 11  # the program has started a thread
    SLEEPERS = 12
    DUE = 13  # of those, how many wait for no time at all
    POLLS = 14  # looks for a key since the last input
    POLLING = 15  # a stub holds the program until a key comes


@dataclass(frozen=True)
class World:
    """The same world and the same typing always give the same run."""

    entropy: int
    clock: int  # seconds since 1970 at the start
    draws: tuple[Draw, ...] = ()  # the first random numbers; the program's own follow
    marked: bool = False  # a pause of no length shows where each draw is made

    @staticmethod
    def derive(seed: int, label: object, draws: Sequence[Draw] = ()) -> World:
        """Start times are scattered, since consecutive seeds correlate in some generators."""
        digest = hashlib.sha256(f"{seed}/{label}".encode()).digest()
        entropy, moment = struct.unpack_from("<QQ", digest)
        return World(entropy >> 1, 1_500_000_000 + moment % 500_000_000, tuple(draws))


@dataclass(frozen=True)
class Randomness:
    """How a program has used its random sources."""

    draws: int = 0
    device_draws: int = 0  # from a random device; in `draws` too, unless a generator drew next
    reseeds: int = 0


class Activity(NamedTuple):
    """What the stubs say of a running program; see `_Word`."""

    started: int
    threaded: int
    sleepers: int
    due: int
    polls: int
    polling: int


def read_draw_log(log: bytes) -> tuple[Draw | None, ...]:
    return tuple((k, n) if k < n else None for k, n in struct.iter_unpack("<2I", log))


class WorldFile:
    def __init__(self, world: World, fd: int) -> None:
        """Takes over a file of `SIZE` zeros. A program that could shrink it would crash us."""
        self.fd = fd
        self._map = mmap.mmap(fd, SIZE)
        self._words = memoryview(self._map).cast("Q")
        self.token = int.from_bytes(os.urandom(7), "little")
        self._words[_Word.ENTROPY] = world.entropy % 2**64
        # Early in its second, so that a program's first moments fall within one.
        self._words[_Word.CLOCK] = world.clock * _SECOND + world.entropy % (_SECOND // 2)
        self._words[_Word.TOKEN] = self.token
        self._words[_Word.MARKED] = world.marked
        self.choose(world.draws)

    def close(self) -> None:
        self._words.release()
        self._map.close()
        os.close(self.fd)

    def choose(self, draws: Sequence[Draw]) -> None:
        """Make these the next random numbers, in place of any that are left."""
        if len(draws) > MOST_DRAWS:
            raise ValueError(f"at most {MOST_DRAWS} draws can be chosen at once, not {len(draws)}")
        struct.pack_into(f"<{2 * len(draws)}I", self._map, _SCRIPT, *chain.from_iterable(draws))
        self._words[_Word.SCRIPT_START] = self._words[_Word.DRAWS]
        self._words[_Word.SCRIPT_LENGTH] = len(draws)

    def pass_typing_time(self) -> None:
        """Without this, a program that seeds each game from the clock would repeat one game."""
        self._words[_Word.CLOCK] = (self._words[_Word.CLOCK] + 3 * _SECOND // 2) % 2**64
        self._words[_Word.POLLS] = 0

    @property
    def seconds(self) -> float:
        return self._words[_Word.CLOCK] / _SECOND

    @property
    def activity(self) -> Activity:
        return Activity(*self._words[_Word.STARTED : _Word.POLLING + 1])

    @property
    def randomness(self) -> Randomness:
        return Randomness(*self._words[_Word.DRAWS : _Word.RESEEDS + 1])

    @property
    def draw_log(self) -> bytes:
        """For `read_draw_log`, which few games need."""
        return self._map[_LOG : _LOG + 8 * min(self._words[_Word.DRAWS], MOST_DRAWS)]

    @property
    def crash_addresses(self) -> tuple[int, ...]:
        """The call stack at a fatal signal, as offsets into the program, innermost first.

        Where the stack overflowed, `STACK_OVERFLOW` stands before them.
        """
        frames = min(self._words[_Word.FRAME_COUNT], _MOST_FRAMES)
        return tuple(self._words[_FRAMES : _FRAMES + frames])
