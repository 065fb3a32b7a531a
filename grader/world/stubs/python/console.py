"""The terminal: its streams, commands that clear it, and looking whether a key has been pressed."""

from __future__ import annotations

import builtins
import gc
import io
import os
import select
import sys

from . import clock, world
from .world import POLLING, POLLS, TERMINAL_FD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_CLEARS = ("clear", "/usr/bin/clear", "/bin/clear", "tput clear", "reset", "clear || cls")
_WINDOWS_COMMANDS = ("cls", "pause", "color", "title", "chcp", "mode")
_MOST_POLLS = 256  # a program that has looked for a key so often is waiting for one
_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
_real_system, _real_select, _real_input = os.system, select.select, input


def install() -> None:
    vars(os)["system"] = lambda command: _real_system(rest) if (rest := pretend(command)) else 0
    vars(select)["select"] = _select


def begin() -> None:
    """The launcher's streams were set up for no terminal; these behave as a fresh Python's."""
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        raw = io.FileIO(fd, "w" if fd else "r", closefd=False)
        buffered: Any = io.BufferedWriter(raw) if fd else io.BufferedReader(raw)
        stream = io.TextIOWrapper(buffered, "utf-8", "backslashreplace", line_buffering=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
    if not os.isatty(2):
        vars(builtins)["input"] = _input


def flush(file: Any) -> None:
    try:
        file.flush()
    except (OSError, ValueError, AttributeError):  # it is closed, or is no file at all
        return


def flush_files() -> None:
    for each in gc.get_objects():  # only the program's own, as the launcher froze the rest
        if type(each) in _FILES:
            flush(each)


def pretend(command: str) -> str:
    """Act out the commands that clear, sleep or need Windows. Returns what is left for a shell."""
    command = command.strip(" &@")
    name, _, argument = command.replace(">", " ").replace("&", " ").lower().partition(" ")
    if command in _CLEARS:
        _show("clear")
    elif name in _WINDOWS_COMMANDS and "||" not in command:
        _show(name)
        return pretend(command.partition("&")[2])
    elif name == "sleep" and argument.replace(".", "", 1).isdigit():
        clock.sleep(float(argument))
    else:
        return command
    return ""


def wait(look: Callable[[float | None], Any], fds: Iterable[Any], timeout: float | None) -> Any:
    """Wait to read, by the world's clock. `look(timeout)` does so by the real one."""
    if found := look(0):
        return found
    words, fds = world.words, list(fds)
    if any(map(_is_terminal, fds)):
        words[POLLS] += 1
        if timeout == 0 and words[POLLS] < _MOST_POLLS:
            return found
        if len(fds) == 1 or timeout == 0:  # the answer comes before any time has passed
            timeout = None
        words[POLLING] = 1
    try:
        if timeout is None or timeout <= 0:
            return look(timeout)
        rung, ring = os.pipe()
        alarm = clock.turns.set(-(-timeout // 0.001) / 1000, lambda: os.write(ring, b"!"))
        _real_select([rung, *fds], [], [])
        clock.turns.cancel(alarm)
        os.close(rung)
        os.close(ring)
        return look(0)
    finally:
        words[POLLING] = 0


def _select(reading: Any, writing: Any, odd: Any, timeout: float | None = None) -> Any:
    def look(seconds: float | None) -> Any:
        found = _real_select(reading, writing, odd, seconds)
        return any(found) and found

    if writing:
        return _real_select(reading, writing, odd, timeout)
    return wait(look, reading, timeout) or ([], [], [])


def _is_terminal(file: Any) -> bool:
    return os.isatty(file if isinstance(file, int) else file.fileno())


def _show(name: str) -> None:
    clear = "\033[H\033[2J\033[3J" * (name in ("clear", "cls"))
    os.write(TERMINAL_FD, f"\033_{name}\033\\{clear}".encode())


def _input(prompt: object = "", /) -> str:
    """On a terminal, Python's own writes its prompt to standard error."""
    print(prompt, end="")
    return _real_input()
