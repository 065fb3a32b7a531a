"""Part 3: deal two hands and show them side by side."""

from itertools import zip_longest

from handout import HEADER, OPENING_DEAL, ROW
from part1 import name_of
from part2 import ask_for_seed, shuffled_deck

ROUNDS = 3


class Table:
    """A shuffled deck and two hands."""

    def __init__(self) -> None:
        """The player gets two cards and then the dealer two, unless the handout alternates them."""
        self.deck = shuffled_deck()
        self.player: list[int] = []
        self.dealer: list[int] = []
        pairs = (self.player, self.player, self.dealer, self.dealer)
        alternate = (self.player, self.dealer, self.player, self.dealer)
        for hand in pairs if OPENING_DEAL == "pairs" else alternate:
            self.deal(hand)

    def deal(self, hand: list[int]) -> None:
        """Move the top card to this hand."""
        hand.append(self.deck.pop(0))


def print_hands(table: Table, hide_first: bool = False) -> None:
    """The two hands in columns, under their header."""
    player = [name_of(card) for card in table.player]
    dealer = [name_of(card) for card in table.dealer]
    if hide_first:
        dealer[0] = "**"
    print(HEADER.rstrip())
    for left, right in zip_longest(player, dealer, fillvalue=""):
        print(ROW.format(player=left, dealer=right))


def main() -> None:
    """Show the opening deal, then three rounds of one card each."""
    table = Table()
    print_hands(table)
    for _ in range(ROUNDS):
        table.deal(table.player)
        table.deal(table.dealer)
        print()
        print_hands(table)


if __name__ == "__main__":
    ask_for_seed()
    main()
