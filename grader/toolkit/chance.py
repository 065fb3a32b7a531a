"""Tests of chance: is this more than bad luck?

Each gives a `Surprise` only if a sound program would do the same less often than `FALSE_ALARM`.
With too few tries it gives None, so `tries_needed` says how many to play. The tries must be
independent, and left to the program's own luck: a steered game proves nothing here.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

__all__ = [
    "FALSE_ALARM",
    "Surprise",
    "always_same",
    "never_as_other",
    "never_seen",
    "too_often",
    "too_seldom",
    "tries_needed",
]

Outcome = TypeVar("Outcome", bound=Hashable)

# For one test. At ten tests a grade, a class of 1,000 meets a false alarm once in 1,000 years.
FALSE_ALARM = 1e-7


@dataclass(frozen=True)
class Surprise(Generic[Outcome]):
    outcomes: tuple[Outcome, ...]  # those never seen, or the one always seen
    tries: int
    false_alarm: float  # at most this often does a sound program do the same

    @property
    def odds(self) -> str:
        """A sentence for the report."""
        power = int(-math.log10(max(self.false_alarm, 1e-12)) + 1e-9)
        return f"Fair luck does that less than once in {10**power:,} times."


def tries_needed(chance: float, among: int = 1, false_alarm: float = FALSE_ALARM) -> int:
    """After so many tries, each of `among` outcomes that have this chance should have come up."""
    if not 0 < chance <= 1:
        raise ValueError(f"a chance is above 0 and at most 1, not {chance}")
    return 1 if chance == 1 else math.floor(math.log(false_alarm / among) / math.log1p(-chance)) + 1


def never_seen(
    seen: Iterable[Outcome],
    possible: Iterable[Outcome],
    *,
    tries: int | None = None,
    chance: float | None = None,
    among: int = 1,
    false_alarm: float = FALSE_ALARM,
) -> Surprise[Outcome] | None:
    """The possible outcomes that never came up, if luck cannot explain that.

    By default each of `seen` is one try, and all outcomes are equally likely. For 250 deals of four
    cards, give `tries=250, chance=4 / 52`. `among` counts the places put to this same test, such as
    each of three dice.
    """
    came, wanted = list(seen), list(dict.fromkeys(possible))
    had = set(came)
    missing = tuple(outcome for outcome in wanted if outcome not in had)
    if not missing:
        return None
    tries = len(came) if tries is None else tries
    chance = 1 / len(wanted) if chance is None else chance
    # Some set of that many is missed; missing one outcome makes it no likelier to miss another.
    rate = among * math.comb(len(wanted), len(missing)) * (1 - chance) ** (tries * len(missing))
    return Surprise(missing, tries, rate) if rate < false_alarm else None


def always_same(
    seen: Sequence[Outcome], chance: float, *, among: int = 1, false_alarm: float = FALSE_ALARM
) -> Surprise[Outcome] | None:
    """The one outcome that came every time. `chance` is that of the likeliest outcome."""
    if len(set(seen)) != 1:
        return None
    rate = among * chance ** (len(seen) - 1)
    return Surprise((seen[0],), len(seen), rate) if rate < false_alarm else None


def too_often(
    times: int, tries: int, chance: float, *, among: int = 1, false_alarm: float = FALSE_ALARM
) -> Surprise[int] | None:
    """Whether something whose chance is at most `chance` happened too many times."""
    rate = among * sum(_exactly(k, tries, chance) for k in range(times, tries + 1))
    return Surprise((times,), tries, rate) if rate < false_alarm else None


def too_seldom(
    times: int, tries: int, chance: float, *, among: int = 1, false_alarm: float = FALSE_ALARM
) -> Surprise[int] | None:
    """Whether something whose chance is at least `chance` happened too few times."""
    rate = among * sum(_exactly(k, tries, chance) for k in range(times + 1))
    return Surprise((times,), tries, rate) if rate < false_alarm else None


def never_as_other(
    times: int, of: int, tries: int, *, among: int = 1, false_alarm: float = FALSE_ALARM
) -> Surprise[int] | None:
    """Something came up `times` in `of` tries of a sound program, and in none of these `tries`.

    For an unknown chance. Were both programs alike, any of all the tries could have had it.
    """
    rate = among * math.comb(of, times) / math.comb(of + tries, times)
    return Surprise((times,), tries, rate) if rate < false_alarm else None


def _exactly(times: int, tries: int, chance: float) -> float:
    if chance in (0, 1):
        return float(times == tries * chance)
    ways = math.lgamma(tries + 1) - math.lgamma(times + 1) - math.lgamma(tries - times + 1)
    return math.exp(ways + times * math.log(chance) + (tries - times) * math.log1p(-chance))
