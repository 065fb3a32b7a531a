"""Part 5: part 4, with each hand's best score under the table."""

from part1 import ACE, face_of
from part3 import Table
from part4 import play_three_rounds, show

BLACKJACK = 21


def best_score(hand: list[int]) -> int:
    """Aces count 1, except that one of them counts 11 where that does not bust the hand."""
    faces = [face_of(card) for card in hand]
    total = sum(1 if face == ACE else min(face, 10) for face in faces)
    if ACE in faces and total + 10 <= BLACKJACK:
        return total + 10
    return total


def show_with_scores(table: Table) -> None:
    """The hands, then both best scores."""
    show(table)
    print(f"Player: {best_score(table.player)}, Dealer: {best_score(table.dealer)}")


if __name__ == "__main__":
    play_three_rounds(show_with_scores)
