"""Designed games that need no transcript: between them, every total and every rank decides one.

Each is the player's ranks, the dealer's ranks and, where it matters, what the player types.
Otherwise a hand hits until it has its ranks. T is a 10.
"""

from __future__ import annotations

import re
from collections import Counter

from .cards import PLAYER, SUITS, Position

# Parts 4 and 5: the user plays both hands, for three turns each.
_BY_HAND = """
    23456 789TJ | QKA23 45678 | 9TJQK A2345 | 6789T JQKA2 | AK A9A | A5A4 AA9K | TTA 55A | 9AA A2AK
    A6 A7 | A8 A3T | KQJ2 77 | 777 AT | A4 A5 | 38A 2AA8 | 56 KQJT9 | 2A2A2 3A3A
"""

# From part 6 on.
_AGAINST_THE_DEALER = """
    T7 98 | 98 A6 | J8 99 | A7 Q8 | K9 A8 | 568 J9 | QJ A9 | 2345A5 KT | 777 AK | AQ 6J5 | 4K7 AA9
    T8 K7 | 99 J9 | Q9 T8 | K9 JQ | JT 9K | QK 489 | 9Q2 TK | TQ AJ | AT KJ | 97 Q7 | 23 T7
    K2Q 88 | 99 T2K | TJ 23456 | QJ K6Q | 88A 222236 | A2 A2A2A | AA AA5 | A5K 3AT4 | AAT AAK6
    K4A6 A47A4 | A3A2A4 T43 | 222233334 9A | 9T 2222333 | AK AQ | A9A AT | 7J4 AJ | AK5 T8
    T92A 5J3 | 55A 4A2 | KQA 79A | A9A8 A5K2 | 32 T25 | 66 KA | 89 J2A4 | T6 5A9A3 | KJQ 9T
    T8 K25 | T9 2348 | TJ 23345 | T9 23344A | AA8 T7 | K9 A7 | KQ A3AAA | A5AAA T8
    234 235K shs | 237 2438 shshs | 2356 Q8 hhs
    2235 6225K hshh | T23 223T shsh | 543 928 shs | A24K 33224K sshhs
"""

# From part 7 on: a tie leaves aces, cards or counts behind, on which the next deal (after /) turns.
_AFTER_TIES = """
    A8 A8 / 56 T8 | A7 A34 / T9 657 | A9 A9 / T6K T7 | A6 A6 / T8 T6Q | 23445 23256 / K9 Q8
    K8 Q8 / J9 T9 / K7 J7 / A234A 5A9A3
"""


def designed(stage: int) -> list[list[Position]]:
    """Sittings, each of one deal or of ties and the deal that settles them."""
    if stage < 4:
        return []
    text = _BY_HAND if stage <= 5 else _AGAINST_THE_DEALER + _AFTER_TIES * (stage >= 7)
    used: Counter[tuple[str, str]] = Counter()
    sittings = []
    for line in filter(str.strip, re.split(r"[|\n]", text)):
        taken: set[str] = set()
        sittings.append([_game(stage, used, taken, *deal.split()) for deal in line.split("/")])
    return sittings


def _game(
    stage: int,
    used: Counter[tuple[str, str]],
    taken: set[str],
    player: str,
    dealer: str,
    keys: str = "",
) -> Position:
    def card(rank: str, who: str) -> str:
        """Of the suits that are left, the one least seen in this column."""
        names = [rank.replace("T", "10") + suit for suit in SUITS]
        name = min((name for name in names if name not in taken), key=lambda n: used[who, n])
        taken.add(name)
        used[who, name] += 1
        return name

    position = Position(
        tuple(card(rank, "Player") for rank in player[:2]),
        tuple(card(rank, "Dealer") for rank in dealer[:2]),
    )
    while not position.is_over(stage):
        mine = position.turn == PLAYER
        left = player[len(position.player) :] if mine else dealer[len(position.dealer) :]
        typed = keys[len(position.keys(stage)) :][:1]
        move = position.forced_move(stage) or ("h" if left and typed != "s" else "s")
        position = position.after(move, card(left[0], position.turn) if move == "h" else "")
    return position
