"""The situations in which beginners' programs go wrong, and which of them a game went through."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from .cards import (
    DEALER_BUSTS,
    DEALER_WINS,
    PLAYER_BUSTS,
    PLAYER_WINS,
    TIE,
    Hand,
    Position,
    aces,
    best_score,
    is_soft,
)
from .sheet import Sheet

A_TIE, TWO_TIES = "a tie", "two ties in a row"


class Situation(NamedTuple):
    name: str
    stages: range
    holds: Callable[[Position], bool]
    sought: bool = True  # False: so rare that no budget of games would be enough


def _stages_of(hand: Hand) -> Iterator[Hand]:
    return (hand[:size] for size in range(2, len(hand) + 1))


def _either(test: Callable[[Hand], bool]) -> Callable[[Position], bool]:
    return lambda game: any(
        test(h) for hand in (game.player, game.dealer) for h in _stages_of(hand)
    )


def _dealer_on(total: int, soft: bool, cards: int = 2) -> Callable[[Position], bool]:
    def holds(game: Position) -> bool:
        choices = game.moves[1::2]
        held = (game.dealer[: 2 + choices[:turn].count("h")] for turn in range(len(choices)))
        return any(len(h) >= cards and (best_score(h), is_soft(h)) == (total, soft) for h in held)

    return holds


def _ends(player: int, dealer: int) -> Callable[[Position], bool]:
    return lambda game: (best_score(game.player), best_score(game.dealer)) == (player, dealer)


def _margin(game: Position) -> int:
    player, dealer = best_score(game.player), best_score(game.dealer)
    return player - dealer if max(player, dealer) <= 21 else 0


def _two_aces_decide(game: Position) -> bool:
    """Without scores, an ace as 11 shows only where the dealer stands or the player wins."""
    hands = [game.dealer] * game.moves.endswith("ss") + [game.player] * (_margin(game) > 0)
    return any(aces(hand) > 1 and is_soft(hand) for hand in hands)


def _moves(pattern: str, first: int) -> Callable[[Position], bool]:
    return lambda game: any(game.moves.startswith(pattern, i) for i in range(first, 20, 2))


_FROM = {stage: range(stage, 9) for stage in range(3, 8)}
_ALL = (
    Situation("a 10 for the player", _FROM[3], lambda g: any(c[0] == "1" for c in g.player)),
    Situation("a 10 for the dealer", _FROM[3], lambda g: any(c[0] == "1" for c in g.dealer)),
    Situation(
        "the player's hand the longer", _FROM[4], lambda g: len(g.player) > len(g.dealer) + 1
    ),
    Situation(
        "the dealer's hand the longer", _FROM[4], lambda g: len(g.dealer) > len(g.player) + 1
    ),
    Situation(
        "a 10 beside an empty place",
        _FROM[4],
        lambda g: any(c[0] == "1" for c in g.dealer[len(g.player) :]),
    ),
    Situation("six cards for the player", _FROM[6], lambda g: len(g.player) >= 6),
    Situation("six cards for the dealer", _FROM[6], lambda g: len(g.dealer) >= 6, sought=False),
    Situation("an ace as 11", _FROM[5], _either(lambda h: aces(h) == 1 and is_soft(h))),
    Situation("an ace as 1", _FROM[5], _either(lambda h: aces(h) == 1 and not is_soft(h))),
    Situation("two aces, one as 11", _FROM[5], _either(lambda h: aces(h) == 2 and is_soft(h))),
    Situation("two aces, both as 1", _FROM[5], _either(lambda h: aces(h) == 2 and not is_soft(h))),
    Situation("three aces", _FROM[5], _either(lambda h: aces(h) == 3), sought=False),
    Situation("four aces", _FROM[5], _either(lambda h: aces(h) == 4), sought=False),
    Situation("soft 21", _FROM[5], _either(lambda h: is_soft(h) and best_score(h) == 21)),
    Situation(
        "soft 21 in three cards",
        _FROM[5],
        _either(lambda h: len(h) > 2 and is_soft(h) and best_score(h) == 21),
    ),
    Situation("the dealer on 16", _FROM[6], _dealer_on(16, soft=False)),
    Situation("the dealer on 17", _FROM[6], _dealer_on(17, soft=False)),
    Situation("the dealer on 16 with four cards", _FROM[6], _dealer_on(16, soft=False, cards=4)),
    Situation("the dealer on 17 with five cards", _FROM[6], _dealer_on(17, soft=False, cards=5)),
    Situation("the dealer on soft 16", _FROM[6], _dealer_on(16, soft=True)),
    Situation("the dealer on soft 17", _FROM[6], _dealer_on(17, soft=True)),
    Situation("the dealer on soft 18", _FROM[6], _dealer_on(18, soft=True)),
    Situation("the dealer on soft 21", _FROM[6], _dealer_on(21, soft=True)),
    Situation("the player busts", _FROM[6], lambda g: g.result == PLAYER_BUSTS),
    Situation("the dealer busts", _FROM[6], lambda g: g.result == DEALER_BUSTS),
    Situation("the player on 22", _FROM[6], lambda g: best_score(g.player) == 22),
    Situation("the dealer on 22", _FROM[6], lambda g: best_score(g.dealer) == 22),
    Situation("21 against 21", _FROM[6], lambda g: bool(g.moves) and _ends(21, 21)(g)),
    Situation("the player stands, then the dealer", _FROM[6], _moves("ss", 0)),
    Situation("the dealer stands, then the player", _FROM[6], _moves("ss", 1)),
    Situation("the player stands, and later hits", _FROM[6], _moves("shhs", 0)),
    Situation("the dealer stands twice round a hit", _FROM[6], _moves("shs", 1)),
    Situation(
        "the player wins on 21",
        _FROM[6],
        lambda g: g.result == PLAYER_WINS and best_score(g.player) == 21,
    ),
    Situation(
        "the dealer wins on 21",
        _FROM[6],
        lambda g: g.result == DEALER_WINS and best_score(g.dealer) == 21,
    ),
    Situation("the player wins by one", _FROM[7], lambda g: _margin(g) == 1),
    Situation("the dealer wins by one", _FROM[7], lambda g: _margin(g) == -1),
    Situation("a win with a soft hand", _FROM[7], lambda g: _margin(g) > 0 and is_soft(g.player)),
    Situation(
        "the player stands with two aces",
        _FROM[7],
        lambda g: aces(g.player) > 1 and g.moves.endswith("ss"),
    ),
    Situation("two aces, one as 11, decide a game", _FROM[7], _two_aces_decide),
    Situation(A_TIE, _FROM[7], lambda g: g.result == TIE and bool(g.moves)),
)


def all_at(stage: int) -> dict[str, bool]:
    """Every situation of this stage, and whether it is worth searching for."""
    names = {each.name: each.sought for each in _ALL if stage in each.stages}
    return names | ({TWO_TIES: True} if stage == 7 else {})


def among(wanted: Iterable[str], game: Position, after_tie: bool) -> set[str]:
    wanted = set(wanted)
    found = {each.name for each in _ALL if each.name in wanted and each.holds(game)}
    return found | ({TWO_TIES} & wanted if after_tie and game.result == TIE else set())


def met(wanted: Iterable[str], sheets: Sequence[Sheet]) -> set[str]:
    """Those of `wanted` that came up in these sittings."""
    missing = set(wanted)
    for sheet in sheets:
        tied = False
        for outcome in sheet.outcomes:
            game = outcome.position if outcome.finished else None
            if game:
                missing -= among(missing, game, tied)
            tied = game is not None and game.result == TIE
    return set(wanted) - missing
