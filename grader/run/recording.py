"""All that one run did, in order. Everything after this step is a pure function of it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from grader.build.toolchain import Crash

END_OF_INPUT = "\x04"  # Ctrl-D, where it stands among typed lines


class Output(NamedTuple):
    data: bytes


class ErrorOutput(NamedTuple):
    """Standard error, where that is kept apart from the screen."""

    data: bytes


class Typed(NamedTuple):
    text: str
    draws: int  # random numbers drawn so far
    echoed: bool = True


class Paused(NamedTuple):
    seconds: float
    draws: int


Event = Output | ErrorOutput | Typed | Paused


class End(Enum):
    EXITED = "exited"
    STOPPED = "stopped"  # by the referee, while it waited for input
    CRASHED = "crashed"
    CPU = "cpu"
    IDLE = "idle"
    WALL = "wall"
    OUTPUT = "output"
    MEMORY = "memory"
    PROCESSES = "processes"
    FILE_SIZE = "file size"
    DISK = "disk"


@dataclass(frozen=True)
class Ending:
    how: End
    status: int = 0
    crash: Crash | None = None
    cpu_seconds: float = 0

    @property
    def cut_short(self) -> bool:
        """The program crashed or met a limit, so what it never printed says nothing of it."""
        return self.how not in (End.EXITED, End.STOPPED)
