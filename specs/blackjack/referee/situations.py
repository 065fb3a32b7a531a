"""The situations in which beginners' programs go wrong, and which of them a deal went through."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .model import (
    DEALER_BUSTS,
    DEALER_WINS,
    PLAYER_BUSTS,
    PLAYER_WINS,
    TIE,
    Handout,
    Position,
    aces,
    best_score,
    is_soft,
)
from .notes import Notes

TWO_TIES = "two ties in a row"
TOO_RARE = {"three aces", "four aces", "six cards for the dealer"}  # for any search to find

_ACES = {(1, True): "an ace as 11", (1, False): "an ace as 1"}
_ACES |= {(2, True): "two aces, one as 11", (2, False): "two aces, both as 1"}
_SEQUENCES = {  # who starts, and the moves
    "the player stands, then the dealer": (0, "ss"),
    "the dealer stands, then the player": (1, "ss"),
    "the player stands, and later hits": (0, "shhs"),
    "the dealer stands twice round a hit": (1, "shs"),
}


def wanted(handout: Handout) -> dict[str, str]:
    """Every situation of this part, with the rule that it puts to the test."""
    limit = handout.settings.dealer_stands_on
    hits, stands = "dealer-hits-below-17", "dealer-stands-on-17"
    table = [
        (3, "table-layout", "a 10 for the player|a 10 for the dealer"),
        (4, "hit-or-stand", "the player's hand the longer|the dealer's hand the longer"),
        (4, "table-layout", "a 10 beside an empty place"),
        (5, "best-score", "|".join(_ACES.values()) + "|three aces|four aces"),
        (5, "best-score", "soft 21|soft 21 in three cards"),
        (6, "hit-or-stand", "six cards for the player|six cards for the dealer"),
        (6, hits, f"the dealer on {limit - 1}|the dealer on {limit - 1} with four cards"),
        (6, hits, f"the dealer on soft {limit - 1}"),
        (6, stands, f"the dealer on {limit}|the dealer on {limit} with five cards"),
        (6, stands, "|".join(f"the dealer on soft {n}" for n in (limit, limit + 1, 17, 21))),
        (6, "ends-on-bust", "the player busts|the dealer busts|the player on 22|the dealer on 22"),
        (6, "ends-on-21-all", "21 against 21"),
        (6, "ends-on-two-stands", "|".join([*_SEQUENCES][:2])),
        (6, "plays-until-the-end", "|".join([*_SEQUENCES][2:])),
        (6, "plays-until-the-end", "the player wins on 21|the dealer wins on 21"),
        (7, "right-result", "the player wins by one|the dealer wins by one|a win with a soft hand"),
        (7, "best-score", "the player stands with two aces|two aces, one as 11, decide a game"),
        (7, "tie-is-reported", "a tie"),
        (7, "tie-starts-new-game", TWO_TIES if handout.part == 7 else "a tie"),
    ]
    rows = (row for row in table if handout.part >= row[0])
    return {name: rule for _, rule, names in rows for name in names.split("|")}


def situations_in(game: Position, after_tie: bool = False) -> Iterator[str]:
    player, dealer, moves = game
    result, margin = game.result, best_score(player) - best_score(dealer)
    for who, hand, other in (("player", player, dealer), ("dealer", dealer, player)):
        facts = {
            f"a 10 for the {who}": any(card[0] == "1" for card in hand),
            f"the {who}'s hand the longer": len(hand) > len(other) + 1,
            f"six cards for the {who}": len(hand) >= 6,
            f"the {who} on 22": best_score(hand) == 22,
            f"the {who} wins on 21": best_score(hand) == 21 > best_score(other),
        }
        yield from filter(facts.get, facts)
        for held in (hand[:size] for size in range(2, len(hand) + 1)):
            many = {3: "three aces", 4: "four aces"}.get(aces(held), "")
            yield _ACES.get((aces(held), is_soft(held)), many)
            if is_soft(held) and best_score(held) == 21:
                yield "soft 21 in three cards" if len(held) > 2 else "soft 21"
    choices = moves[1::2]
    for held in (dealer[: 2 + choices[:turn].count("h")] for turn in range(len(choices))):
        on = f"the dealer on {'soft ' * is_soft(held)}{best_score(held)}"
        yield from (on, f"{on} with four cards", f"{on} with five cards")[: max(1, len(held) - 2)]
    for name, (first, run) in _SEQUENCES.items():
        if any(moves.startswith(run, turn) for turn in range(first, len(moves), 2)):
            yield name
    # Without scores, an ace as 11 shows only where the dealer stands or the player wins.
    telling = [dealer] * moves.endswith("ss") + [player] * (result == PLAYER_WINS)
    facts = {
        "a 10 beside an empty place": any(card[0] == "1" for card in dealer[len(player) :]),
        "the player busts": result == PLAYER_BUSTS,
        "the dealer busts": result == DEALER_BUSTS,
        "21 against 21": bool(moves) and best_score(player) == best_score(dealer) == 21,
        "the player wins by one": result == PLAYER_WINS and margin == 1,
        "the dealer wins by one": result == DEALER_WINS and margin == -1,
        "a win with a soft hand": result == PLAYER_WINS and is_soft(player),
        "the player stands with two aces": aces(player) > 1 and moves.endswith("ss"),
        "two aces, one as 11, decide a game": any(aces(h) > 1 and is_soft(h) for h in telling),
        "a tie": result == TIE and bool(moves),
        TWO_TIES: result == TIE and after_tie,
    }
    yield from filter(facts.get, facts)


def met_in(games: Iterable[Notes]) -> set[str]:
    met: set[str] = set()
    for notes in games:
        tied = False
        for outcome in notes.outcomes:
            game = outcome.position if outcome.finished else None
            met.update(situations_in(game, tied) if game else ())
            tied = game is not None and game.result == TIE
    return met
