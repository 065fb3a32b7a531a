"""Part 6: the dealer plays alone, and the game goes on until it is decided."""

import time
from collections.abc import Callable

from part3 import Table
from part4 import QUESTION, asks_to_hit
from part5 import BLACKJACK, best_score, show_with_scores

DEALER_STANDS_ON = 17
PAUSE_SECONDS = 2


def dealer_hits(table: Table) -> bool:
    """Choose for the dealer, and leave the choice on the screen long enough to be read."""
    hits = best_score(table.dealer) < DEALER_STANDS_ON
    print(f"Dealer: {QUESTION}{'h' if hits else 's'}")
    time.sleep(PAUSE_SECONDS)
    return hits


def is_over(table: Table, stands_in_a_row: int) -> bool:
    """A bust, 21 against 21, or two stands in a row."""
    player, dealer = best_score(table.player), best_score(table.dealer)
    return max(player, dealer) > BLACKJACK or player == dealer == BLACKJACK or stands_in_a_row == 2


def take_turns(table: Table, show_table: Callable[[Table], None]) -> None:
    """Alternate, the player first, until the game is over."""
    players_turn = True
    stands_in_a_row = 0
    while not is_over(table, stands_in_a_row):
        show_table(table)
        hits = asks_to_hit("Player") if players_turn else dealer_hits(table)
        if hits:
            table.deal(table.player if players_turn else table.dealer)
            stands_in_a_row = 0
        else:
            stands_in_a_row += 1
        players_turn = not players_turn


def main() -> None:
    """One game, and its last table."""
    table = Table()
    take_turns(table, show_with_scores)
    show_with_scores(table)


if __name__ == "__main__":
    main()
