"""Part 5: part 4, with each hand's best score under the table."""

from handout import SCORE_LINE
from part1 import ACE, face_of
from part2 import ask_for_seed
from part3 import Table
from part4 import play_three_rounds, show

BLACKJACK = 21


def low_total(hand: list[int]) -> int:
    """Aces count 1, and jacks, queens and kings 10."""
    return sum(1 if face_of(card) == ACE else min(face_of(card), 10) for card in hand)


def best_score(hand: list[int]) -> int:
    """One ace counts 11, where that does not bust the hand."""
    total = low_total(hand)
    has_ace = any(face_of(card) == ACE for card in hand)
    if has_ace and total + 10 <= BLACKJACK:
        return total + 10
    return total


def show_with_scores(table: Table) -> None:
    """The hands, then both best scores."""
    show(table)
    print(SCORE_LINE.format(player=best_score(table.player), dealer=best_score(table.dealer)))


if __name__ == "__main__":
    ask_for_seed()
    play_three_rounds(show_with_scores)
