"""A game under gdb.

gdb runs uncontained, on a terminal that is relayed to the user's. Standing in between keeps the
world as it was in grading: each line that goes to the program, and not to gdb, moves the clock on
and brings the draws that were chosen at that point. The stubs' pause markers become real pauses.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
import signal
import sys
import termios
import time
from io import FileIO
from pathlib import Path

import pexpect

from grader.build.native_support import stubs
from grader.build.toolchain import Executable, find_tool
from grader.interactive.terminal import say
from grader.judge.game import Setup
from grader.sandbox.memory_file import memory_file
from grader.world.world import SIZE, TERMINAL_FD, WORLD_FD, WorldFile

_WRAPPER = Path(__file__).with_name("enter_world.py")
_PAUSE = re.compile(rb"\x1b_\d+:(\d+):\d+\x1b\\")
_UNFINISHED_PAUSE = re.compile(rb"\x1b(?:_[\d:]*\x1b?)?\Z")


def debug(executable: Executable, setup: Setup, folder: Path) -> None:
    gdb = find_tool("gdb", "gdb")
    say(
        "",
        "In gdb, `run` deals this game, as often as you like. `break main` stops at the start,",
        "`next` runs a line, `print NAME` shows a variable, `backtrace` says where, `quit` leaves.",
        "Under gdb the program is not contained, so debug only code that you trust.",
    )
    world = WorldFile(setup.world, memory_file("world", size=SIZE))
    try:
        with (
            FileIO(memory_file("start", os.pread(world.fd, SIZE, 0))) as start,
            FileIO(memory_file("input", setup.stdin)) as piped,
        ):
            arguments = _arguments(executable, setup, world.fd, start.fileno(), piped.fileno())
            _converse(gdb, arguments, folder, world, setup)
    finally:
        world.close()


def _arguments(executable: Executable, setup: Setup, *files: int) -> list[str]:
    wrapper = [sys.executable, "-I", "-S", str(_WRAPPER), str(WORLD_FD), str(TERMINAL_FD)]
    wrapper += [f"/proc/{os.getpid()}/fd/{fd}" for fd in files]
    if setup.stdin is None:
        wrapper[-1] = "-"
    env = {**executable.env, "LD_PRELOAD": stubs()}  # the sandbox may know it by another path
    wrapper += [*(f"{name}={value}" for name, value in env.items()), "--"]
    return [
        "--quiet",
        "--init-eval-command=set debuginfod enabled off",
        f"--eval-command=set exec-wrapper {shlex.join(wrapper)}",
        f"--directory={Path(executable.argv[0]).parent}",
        "--args",
        *executable.argv,
        *setup.args,
    ]


def _converse(gdb: str, arguments: list[str], folder: Path, world: WorldFile, setup: Setup) -> None:
    env = os.environ | {"SHELL": "/bin/sh"}  # gdb starts the wrapper through it
    child: pexpect.spawn[bytes] = pexpect.spawn(gdb, arguments, cwd=str(folder), env=env)

    def resize(*_: object) -> None:
        child.setwinsize(*reversed(shutil.get_terminal_size()))

    resize()
    before = signal.signal(signal.SIGWINCH, resize)
    relay = _Relay(child.child_fd, child.pid or 0, world, setup)
    try:
        child.interact(None, relay.typed, relay.printed)
    finally:
        signal.signal(signal.SIGWINCH, before)
        child.close(force=True)


class _Relay:
    def __init__(self, terminal: int, gdb: int, world: WorldFile, setup: Setup) -> None:
        self._terminal, self._gdb, self._world, self._setup = terminal, gdb, world, setup
        self._run = self._answers = 0
        self._held = b""

    def typed(self, data: bytes) -> bytes:
        reader = os.tcgetpgrp(self._terminal)  # each `run` is a process group of its own
        if reader != self._gdb:
            if reader != self._run:
                self._run, self._answers = reader, 0
            by_line = termios.tcgetattr(self._terminal)[3] & termios.ICANON
            for _ in re.findall(rb"[\r\n\x04]" if by_line else rb"[^\x03\x80-\xbf]", data):
                if (draws := self._setup.choices.get(self._answers)) is not None:
                    self._world.choose(draws)
                self._world.pass_typing_time()
                self._answers += 1
        return data

    def printed(self, data: bytes) -> bytes:
        *pieces, rest = _PAUSE.split(self._held + data)
        for output, microseconds in zip(pieces[::2], pieces[1::2], strict=True):
            sys.stdout.buffer.write(output)
            sys.stdout.buffer.flush()
            time.sleep(int(microseconds) / 1e6)
        cut = _UNFINISHED_PAUSE.search(rest)
        self._held = cut[0] if cut else b""
        return bytes(rest.removesuffix(self._held))
