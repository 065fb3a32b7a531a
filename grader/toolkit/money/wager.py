"""One round of a betting game, and what can be said of the money that follows it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True, eq=False)
class Wager:
    """Sums are in cents."""

    result: str | None  # the referee's name for how it ended; None if that is not known
    bet: int
    cost: int | None  # what the player must lose by it; None for a win, which may gain any sum
    closing: tuple[str, ...]  # what the user could read once it was over
    opening: tuple[str, ...] = ()  # what came as it began
    heading: tuple[str, ...] = ()  # what stood above its last screen
    is_redealt: bool = False  # its bet rode on through a tie
    mentions_ruin: bool = False  # the program speaks of a player who cannot pay

    @property
    def is_lost(self) -> bool:
        return self.cost == self.bet


class MoneyCheck(NamedTuple):
    verdict: Literal["reported", "unreported", "wrong", "tie charged", "unclear"]
    wager: Wager
    what: str = ""  # for a report: what the program did, such as "the money stays at $5.00"


def dollars(cents: int) -> str:
    return f"{'−' * (cents < 0)}${abs(cents) / 100:.2f}"
