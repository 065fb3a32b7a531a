"""Imported by each file of a Python reference. instrument.py describes the log and the mutants."""

import os
import struct
from itertools import count
from pathlib import Path

_MUTANT, _MODE = struct.unpack("2i", Path("grader-mutant").read_bytes())
_LOG = os.open("grader-probes", os.O_WRONLY | os.O_CREAT)
_sides: dict[int, float] = {}
_seen: set[int] = set()
_before, _tests = [0], count()


def grader_note(site: int, outcome: int, tag: int) -> None:
    code = (site * 2 + outcome) * 2048 + tag
    if code not in _seen:
        _seen.add(code)
        os.write(_LOG, struct.pack("i", code))


def grader_t(site: int, value: object) -> object:
    outcome, far = int(bool(value)), 0
    if numeric := 2 * site in _sides or 2 * site + 1 in _sides:
        gap = _sides.pop(2 * site, 0) - _sides.pop(2 * site + 1, 0)
        while far < 30 and abs(gap) > (far if far < 8 else 8 << far - 8):
            far += 1
        far = -far if gap < 0 else far
    grader_note(site, outcome, 32 + far if numeric else 0)
    grader_note(site, outcome, 64 + _before[0])
    _before[0] = site * 2 + outcome
    if _MUTANT >= 0 and next(_tests) > 20000:
        os._exit(0)
    if site != _MUTANT:
        return value
    return bool(_MODE) if _MODE < 2 else bool(outcome) != (far == _MODE - 3)


def grader_v(slot: int, value: object) -> object:
    if slot < 0:
        a, b = _sides.get(2 * ~slot, -1), _sides.get(2 * ~slot + 1, 0)
        if b >= 1 and 0 <= a < 1e15:
            rest = a % b
            tag = 1 if rest == 0 else 2 if rest * 2 == b else 3 + (rest * 2 > b)
            grader_note(~slot, int(a // b) % 2, tag)
    elif isinstance(value, int | float) and abs(value) < 1e300:
        _sides[slot] = value
    elif isinstance(value, str) and len(value) == 1:
        _sides[slot] = ord(value)
    return value
