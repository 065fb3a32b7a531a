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
SCRIPT = 48
CLEARS = ("clear", "/usr/bin/clear", "/bin/clear", "tput clear", "reset", "clear || cls")
UNCAUGHT = 213  # the exit status that tells the grader of an exception


def stub_random(words: memoryview) -> None:
    device = _random.Random(words[ENTROPY])
    real_seed = random.Random.seed
    real_fraction, real_bits = _random.Random.random, _random.Random.getrandbits

    def chosen() -> tuple[int, int] | None:
        index = words[DRAWS] - words[SCRIPT_START]
        words[DRAWS] += 1
        if index >= words[SCRIPT_LENGTH]:
            return None
        n, k = divmod(words[SCRIPT + index], 1 << 32)
        return k, n

    def below(self: random.Random, bound: int) -> int:
        if draw := chosen():
            k, n = draw
            middle = bound * (2 * k + 1) // (2 * n)
            return middle - middle % n + k if bound >= 2 * n * n else k % bound
        while (value := real_bits(self, bound.bit_length())) >= bound:
            pass
        return value

    def bits(self: random.Random, count: int) -> int:
        return below(self, 1 << count)

    def fraction(self: random.Random) -> float:
        draw = chosen()
        return (draw[0] + 0.5) / draw[1] if draw else real_fraction(self)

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
        name, _, argument = command.strip().partition(" ")
        if command.strip() in CLEARS:
            os.write(TERMINAL_FD, b"\033[H\033[2J\033[3J")
        elif name == "sleep" and argument.replace(".", "", 1).isdigit():
            time.sleep(float(argument))
        else:
            return real_system(command)
        return 0

    vars(os)["system"] = system


def open_terminal() -> None:
    """The launcher's streams were set up for no terminal; these behave as a fresh Python's."""
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        raw = io.FileIO(fd, "w" if fd else "r", closefd=False)
        buffered: Any = io.BufferedWriter(raw) if fd else io.BufferedReader(raw)
        stream = io.TextIOWrapper(buffered, "utf-8", "backslashreplace", line_buffering=True)
        vars(sys).update({name: stream, f"__{name}__": stream})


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
