"""What cannot be understood goes to review, and a hint settles it."""

from .dialogues import COMMANDS, menu
from .faults import FAULTS
from .lab import assert_fails_alone, assert_flawless, lab, statuses


def test_unreadable_cards_go_to_review_until_a_hint_names_them(referee):
    numbers = {"show": lambda s, title, cards: f"{title} {[13 * a + b for a, b in cards]}\n"}
    verdicts = referee(lab(numbers))
    assert (statuses(verdicts), verdicts.score) == ({"ordered-deck-shown": "review"}, 0)
    assert verdicts["ordered-deck-shown"].game.lines[0].startswith("The new deck: [0, 1, 2")
    hints = {"cards": "0..51", "ignore": "How many"}
    assert_flawless(referee(lab(numbers), **hints))
    faulty = referee(lab(numbers, FAULTS["unsorted"][1]), **hints)
    assert_fails_alone(faulty, "hands-in-order")


def test_unreadable_sorted_hands_are_not_taken_for_missing(referee):
    def hands(self, hands):
        yield self.table("Dealt", hands)
        yield "".join(f"{[13 * s + r for s, r in sorted(hand)]}\n" for hand in hands)

    assert statuses(referee(lab({"hands": hands}), rounds=2)) == {"hands-shown-again": "review"}


def test_secret_commands_go_to_review_until_a_hint_gives_them(referee):
    words = menu("? ", COMMANDS, quiet=False)
    assert statuses(referee(lab(words))) == {"ordered-deck-shown": "review"}
    assert_flawless(referee(lab(words), answers="deck, shuffle, deal, SIZE, sort"))


def test_hints_for_another_program_change_nothing(referee):
    hints = {"answers": "1, 2, SIZE", "cards": "0..51", "ignore": "Hearts"}
    assert_flawless(referee(lab(), **hints))
    faulty = referee(lab(FAULTS["unsorted"][1]), **hints)
    assert_fails_alone(faulty, "hands-in-order")
