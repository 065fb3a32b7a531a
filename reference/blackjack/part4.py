"""Part 4: three rounds in which the user chooses for both hands."""

import os
from collections.abc import Callable

from handout import KEYS, PROMPT
from part2 import ask_for_seed
from part3 import ROUNDS, Table, print_hands


def show(table: Table, hide_first: bool = False) -> None:
    """Replace the screen with the two hands."""
    os.system("clear")
    print_hands(table, hide_first)


def asks_to_hit(who: str, round_number: int) -> bool:
    """Ask the user about one hand."""
    return input(PROMPT.format(who=who, round=round_number)).strip() == KEYS["hit"]


def play_three_rounds(show_table: Callable[[Table], None]) -> None:
    """The player goes first, and the table is shown before each choice and at the end."""
    table = Table()
    for round_number in range(1, ROUNDS + 1):
        for who, hand in (("Player", table.player), ("Dealer", table.dealer)):
            show_table(table)
            if asks_to_hit(who, round_number):
                table.deal(hand)
    show_table(table)


if __name__ == "__main__":
    ask_for_seed()
    play_three_rounds(show)
