"""Part 4: three rounds in which the user chooses for both hands."""

import os
from collections.abc import Callable

from part3 import ROUNDS, Table, print_hands

QUESTION = "(h)it or (s)tand? "


def show(table: Table, hide_first: bool = False) -> None:
    """Replace the screen with the two hands."""
    os.system("clear")
    print_hands(table, hide_first)


def asks_to_hit(name: str) -> bool:
    """Ask the user about one hand."""
    return input(f"{name}: {QUESTION}").strip() == "h"


def play_three_rounds(show_table: Callable[[Table], None]) -> None:
    """The player goes first, and the table is shown before each choice and at the end."""
    table = Table()
    for _ in range(ROUNDS):
        for name, hand in (("Player", table.player), ("Dealer", table.dealer)):
            show_table(table)
            if asks_to_hit(name):
                table.deal(hand)
    show_table(table)


if __name__ == "__main__":
    play_three_rounds(show)
