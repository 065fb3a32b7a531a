"""Part 6: the dealer plays alone, and the game goes on until it is decided."""

import time
from collections.abc import Callable

from handout import DEALER_HITS_SOFT_17, DEALER_STANDS_ON, KEYS, PAUSE_SECONDS, PROMPT
from part2 import ask_for_seed
from part3 import Table
from part4 import asks_to_hit
from part5 import BLACKJACK, best_score, low_total, show_with_scores


def pause() -> None:
    """Leave the screen alone long enough for it to be read."""
    if PAUSE_SECONDS:
        time.sleep(PAUSE_SECONDS)


def dealer_hits(hand: list[int], round_number: int) -> bool:
    """Choose for the dealer, and print the choice as if it had been typed."""
    is_soft_17 = best_score(hand) == 17 and low_total(hand) == 7
    hits = best_score(hand) < DEALER_STANDS_ON or (DEALER_HITS_SOFT_17 and is_soft_17)
    print(PROMPT.format(who="Dealer", round=round_number) + KEYS["hit" if hits else "stand"])
    pause()
    return hits


def is_over(table: Table, stands_in_a_row: int) -> bool:
    """A bust, 21 against 21, or two stands in a row."""
    player, dealer = best_score(table.player), best_score(table.dealer)
    return max(player, dealer) > BLACKJACK or player == dealer == BLACKJACK or stands_in_a_row == 2


def take_turns(table: Table, show_table: Callable[[Table], None]) -> None:
    """Alternate, the player first, until the game is over."""
    turns = 0
    stands_in_a_row = 0
    while not is_over(table, stands_in_a_row):
        show_table(table)
        round_number = turns // 2 + 1
        if turns % 2 == 0:
            hand, hits = table.player, asks_to_hit("Player", round_number)
        else:
            hand, hits = table.dealer, dealer_hits(table.dealer, round_number)
        if hits:
            table.deal(hand)
            stands_in_a_row = 0
        else:
            stands_in_a_row += 1
        turns += 1


def main() -> None:
    """One game, and its last table."""
    table = Table()
    take_turns(table, show_with_scores)
    show_with_scores(table)


if __name__ == "__main__":
    ask_for_seed()
    main()
