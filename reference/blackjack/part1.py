"""Part 1: build the deck and list it.

A card is one number, 20 × suit + face, with faces from 2 to 14 (the ace).
"""

SUITS = "♣♦♥♠"
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
LETTERS = {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}


def new_deck() -> list[int]:
    """All 52 cards, suit by suit."""
    return [20 * suit + face for suit in range(4) for face in range(2, ACE + 1)]


def face_of(card: int) -> int:
    return card % 20


def name_of(card: int) -> str:
    """Such as 7♣, 10♥ or A♠."""
    face = face_of(card)
    return LETTERS.get(face, str(face)) + SUITS[card // 20]


def list_cards(cards: list[int]) -> None:
    """One card a line, right-justified."""
    for card in cards:
        print(f"{name_of(card):>3}")


if __name__ == "__main__":
    list_cards(new_deck())
