"""Runs a Python program in the world that grader/world/world.py describes.

The launcher loads this file once and calls `main` in each fork, which spares every game the
interpreter's start. It may import nothing from the grader.
"""

from __future__ import annotations

import _random
import atexit
import builtins
import contextlib
import datetime
import importlib.machinery
import io
import mmap
import os
import random
import site
import sys
import time
import traceback
import types
from typing import Any

WORLD_FD, TERMINAL_FD = 198, 199
ENTROPY, CLOCK, TOKEN, DRAWS, DEVICE_DRAWS, RESEEDS, SCRIPT_START, SCRIPT_LENGTH = range(8)
MOST_DRAWS = 16384
SCRIPT = 48
LOG = SCRIPT + MOST_DRAWS
CLEARS = ("clear", "/usr/bin/clear", "/bin/clear", "tput clear", "reset", "clear || cls")
WINDOWS_COMMANDS = ("cls", "pause", "color", "title", "chcp")
UNCAUGHT = 213  # the exit status that tells the grader of an exception


def stub_random(words: memoryview) -> None:
    device = _random.Random(words[ENTROPY])
    real_seed = random.Random.seed
    real_fraction, real_bits = _random.Random.random, _random.Random.getrandbits

    def draw(natural: int, bound: int, shown: bool) -> int:
        number = words[DRAWS]
        index = number - words[SCRIPT_START]
        n, k = divmod(words[SCRIPT + index], 1 << 32) if index < words[SCRIPT_LENGTH] else (0, 0)
        if bound == 1 and n != 1:  # no draw, unless the next chosen value is just that
            return 0
        words[DRAWS] = number + 1
        if not n:
            k = natural
        elif bound >= 2 * n * n:  # this means k whether it is scaled or divided
            middle = bound * (2 * k + 1) // (2 * n)
            k += middle - middle % n
        else:
            k %= bound
        if shown and number < MOST_DRAWS:
            words[LOG + number] = bound << 32 | k
        return k

    def below(self: random.Random, bound: int) -> int:
        while (natural := real_bits(self, bound.bit_length())) >= bound:
            pass
        return draw(natural, bound, bound < 1 << 32)

    def bits(self: random.Random, count: int) -> int:
        return draw(real_bits(self, count), 1 << count, count < 16)

    def fraction(self: random.Random) -> float:
        index = words[DRAWS] - words[SCRIPT_START]
        words[DRAWS] += 1
        if index >= words[SCRIPT_LENGTH]:
            return real_fraction(self)
        n, k = divmod(words[SCRIPT + index], 1 << 32)
        return (k + 0.5) / n

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        words[RESEEDS] += a is not None
        real_seed(self, device.getrandbits(64) if a is None else a, version)

    stubs: dict[str, Any] = {
        "_randbelow": below,
        "getrandbits": bits,
        "random": fraction,
        "seed": seed,
    }
    hidden = vars(random)["_inst"]
    for name, stub in stubs.items():
        setattr(random.Random, name, stub)
        setattr(random.SystemRandom, name, stub)
        setattr(random, name, getattr(hidden, name))
    hidden.seed()
    process = 1000 + device.getrandbits(21)
    vars(os).update(
        urandom=lambda size: device.getrandbits(8 * size).to_bytes(size, "little"),
        getpid=lambda: process,
    )


def stub_clock(words: memoryview) -> None:
    def now_ns() -> int:
        words[CLOCK] += 1009
        return words[CLOCK]

    def now() -> float:
        return now_ns() / 1e9

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        words[CLOCK] += int(seconds * 1e9)
        marker = f"\033_{words[TOKEN]}:{int(seconds * 1e6)}:{words[DRAWS]}\033\\"
        os.write(TERMINAL_FD, marker.encode())

    class Moment(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Moment:
            return cls.fromtimestamp(now(), tz)

    for name in ("time", "monotonic", "perf_counter"):
        vars(time).update({name: now, f"{name}_ns": now_ns})
    vars(time)["sleep"] = sleep
    vars(datetime)["datetime"] = Moment


def stub_shell() -> None:
    real_system = os.system

    def system(command: str) -> int:
        command = command.strip(" &@")
        name, _, argument = command.replace(">", " ").replace("&", " ").lower().partition(" ")
        if command in CLEARS:
            pretend("clear")
        elif name in WINDOWS_COMMANDS and "||" not in command:
            pretend(name)
            return system(command.partition("&")[2])
        elif name == "sleep" and argument.replace(".", "", 1).isdigit():
            time.sleep(float(argument))
        elif command:
            return real_system(command)
        return 0

    def pretend(name: str) -> None:
        clear = "\033[H\033[2J\033[3J" * (name in ("clear", "cls"))
        os.write(TERMINAL_FD, f"\033_{name}\033\\{clear}".encode())

    vars(os)["system"] = system


def open_terminal() -> None:
    """The launcher's streams were set up for no terminal; these behave as a fresh Python's."""
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        raw = io.FileIO(fd, "w" if fd else "r", closefd=False)
        buffered: Any = io.BufferedWriter(raw) if fd else io.BufferedReader(raw)
        stream = io.TextIOWrapper(buffered, "utf-8", "backslashreplace", line_buffering=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
    if not os.isatty(2):
        real_input = input

        def ask(prompt: object = "", /) -> str:
            """On a terminal, Python's own writes its prompt to standard error."""
            print(prompt, end="")
            return real_input()

        vars(builtins)["input"] = ask


def run(path: str) -> int:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(__file__=path, __builtins__=builtins)
    try:
        source = importlib.machinery.SourceFileLoader("__main__", path).get_data(path)
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) % 256
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        sys.stdout.flush()
        traceback.print_exception(type(error), error, getattr(error.__traceback__, "tb_next", None))
        return UNCAUGHT
    return 0


def main(argv: list[str]) -> int:
    words = memoryview(mmap.mmap(WORLD_FD, 0)).cast("Q")
    open_terminal()
    stub_random(words)
    stub_clock(words)
    stub_shell()
    site.setquit()
    sys.argv = argv
    sys.path.insert(0, argv[0].rpartition("/")[0])
    status = run(argv[0])
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    with contextlib.suppress(OSError, ValueError):
        sys.stdout.flush()
    return status
