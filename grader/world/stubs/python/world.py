"""The shared file that grader/world/world.py describes, as the other stubs use it."""

from __future__ import annotations

import mmap
import os

BELL_FD, WORLD_FD, TERMINAL_FD = 195, 198, 199
ENTROPY, CLOCK, TOKEN, DRAWS, DEVICE_DRAWS, RESEEDS, SCRIPT_START, SCRIPT_LENGTH = range(8)
MARKED, STARTED, THREADED, SLEEPERS, DUE, POLLS, POLLING = range(9, 16)
MOST_DRAWS = 16384
SCRIPT = 48
LOG = SCRIPT + MOST_DRAWS

words = memoryview(bytearray(8 * SCRIPT)).cast("Q")  # until a game begins


def enter() -> None:
    global words
    words = memoryview(mmap.mmap(WORLD_FD, 0)).cast("Q")
    words[STARTED] = 1


def show_pause(nanoseconds: int) -> None:
    os.write(
        TERMINAL_FD, b"\033_%d:%d:%d\033\\" % (words[TOKEN], nanoseconds // 1000, words[DRAWS])
    )
