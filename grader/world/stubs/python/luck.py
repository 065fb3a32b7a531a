"""Random sources. A generator still runs from the seed that the program gave it, so a fixed seed
shows; each draw is counted, and replaced while chosen values remain."""

from __future__ import annotations

import _random
import os
import random

from . import world
from .world import (
    DRAWS,
    ENTROPY,
    LOG,
    MARKED,
    MOST_DRAWS,
    RESEEDS,
    SCRIPT,
    SCRIPT_LENGTH,
    SCRIPT_START,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_device = _random.Random(0)
_hidden: random.Random = vars(random)["_inst"]  # the generator behind the module's functions
_real_seed = random.Random.seed
_real_fraction, _real_bits = _random.Random.random, _random.Random.getrandbits
_process = 0


def install() -> None:
    stubs: dict[str, Any] = {
        "_randbelow": _below,
        "getrandbits": _bits,
        "random": _fraction,
        "seed": _seed,
    }
    for name, stub in stubs.items():
        setattr(random.Random, name, stub)
        setattr(random.SystemRandom, name, stub)
        setattr(random, name, getattr(_hidden, name))
    vars(os).update(
        urandom=lambda size: _device.getrandbits(8 * size).to_bytes(size, "little"),
        getpid=lambda: _process,
        cpu_count=lambda: 4,
    )


def begin() -> None:
    _start_from(world.words[ENTROPY])
    os.register_at_fork(
        after_in_child=lambda: _start_from(_device.getrandbits(64)),
        after_in_parent=lambda: _device.getrandbits(64),
    )


def _start_from(entropy: int) -> None:
    global _process
    _device.seed(entropy)
    _hidden.seed()
    _process = 1000 + _device.getrandbits(21)


def _next_chosen(bound: int = 0) -> tuple[int, int]:
    """Count a draw, and return the (k, n) that was chosen for it, or (0, 0)."""
    words = world.words
    index = words[DRAWS] - words[SCRIPT_START]
    n, k = divmod(words[SCRIPT + index], 1 << 32) if index < words[SCRIPT_LENGTH] else (0, 0)
    if bound != 1 or n == 1:  # a choice of one is no draw, unless just that was chosen
        if words[MARKED]:
            world.show_pause(0)
        words[DRAWS] += 1
    return k, n


def _draw(natural: int, bound: int, logged: bool) -> int:
    words = world.words
    number = words[DRAWS]
    k, n = _next_chosen(bound)
    if not n:
        k = natural
    elif bound >= 2 * n * n:  # this means k whether it is scaled or divided
        middle = bound * (2 * k + 1) // (2 * n)
        k += middle - middle % n
    else:
        k %= bound
    if logged and number < words[DRAWS] <= MOST_DRAWS:
        words[LOG + number] = bound << 32 | k
    return k


def _below(self: random.Random, bound: int) -> int:
    while (natural := _real_bits(self, bound.bit_length())) >= bound:
        pass
    return _draw(natural, bound, bound < 1 << 32)


def _bits(self: random.Random, count: int) -> int:
    return _draw(_real_bits(self, count), 1 << count, count < 16)


def _fraction(self: random.Random) -> float:
    k, n = _next_chosen()
    return (k + 0.5) / n if n else _real_fraction(self)


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    world.words[RESEEDS] += a is not None
    _real_seed(self, _device.getrandbits(64) if a is None else a, version)
