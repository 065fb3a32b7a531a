"""Telling a name that is the student's choice from one that is a mistake."""

from __future__ import annotations

from collections.abc import Mapping
from difflib import get_close_matches

from .cards import RANK_ORDER

_LADDERS = {RANK_ORDER, (RANK_ORDER[-1], *RANK_ORDER[:-1])}
_PLACEHOLDERS = ("unknown", "invalid", "error", "none", "null", "default", "undefined", "joker")


def misnamed(names: list[str], known: Mapping[str, str]) -> tuple[str, bool] | None:
    """A rank or a suit that is not one, and whether that is certain. `names` are in deck order."""
    usual = set(known.values())
    strange = [name for name in names if name not in usual]
    absent = [name for name, meaning in known.items() if meaning not in names]
    for name in strange:  # a `case` without its `break` prints the next name too
        word = name.lower()
        if any(word.startswith(start) and word[len(start) :] in known for start in absent):
            return name, True
    if len(strange) != 1:  # with several, the deck is in another language
        return None
    name, word = strange[0], strange[0].lower()
    if word in _PLACEHOLDERS or (word in ("0", "1") and {"10", "A"} <= set(names)):
        return name, True
    alike = get_close_matches(word, absent) or word[0] in (other[0] for other in absent)
    if alike or len(word) == 1 or word.isdecimal():
        return None
    # Another word for a rank stands where that rank belongs.
    mended = tuple(known[absent[0]] if each == name else each for each in names)
    return name, len(names) == len(RANK_ORDER) and not {mended, mended[::-1]} & _LADDERS
