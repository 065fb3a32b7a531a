"""The references and the referee are two readings of the handout, and must agree on any game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.api import follow_money

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
DECK = [rank + suit for suit in "♣♦♥♠" for rank in RANKS]
LOW = [card for card in DECK if card[0] in "A2345"]

# Low cards make long hands and many aces, which a fair deck seldom does.
decks = st.permutations(DECK) | st.permutations(LOW).map(
    lambda low: low + [card for card in DECK if card not in LOW]
)
answers = st.text("hs", min_size=12, max_size=12)


@pytest.mark.parametrize("part", [3, 4, 5, 6, 7])
def test_the_reference_plays_any_deal_as_the_rules_say(part, referee, trial_of, stacker_for):
    with trial_of(f"reference/blackjack/part{part}.py", part) as trial:
        stacker = stacker_for(trial)

        @settings(max_examples=25)
        @given(decks, answers)
        def agree(deck, keys):
            game = trial.handout.play_out(deck, keys + "s" * 12)
            notes = stacker.play("property", (game,))
            assert notes.faults == []
            assert notes.outcomes[0].position == game

        agree()


def test_the_extra_credit_keeps_its_books_in_any_sitting(referee, trial_of):
    with trial_of("reference/blackjack/extra.py", 8) as trial:
        assert list(referee("keys").learn_keys(trial)) == []

        @settings(max_examples=15)
        @given(st.integers(), st.lists(st.sampled_from(["w", "s", "h", "hh"]), min_size=8))
        def agree(world, plan):
            strategy = referee("user").following(plan)
            notes = trial.play(trial.program.world(world), strategy, games=8)
            rounds = list(referee("rounds").rounds_of(notes))
            assert (notes.faults, len(rounds)) == ([], 8)
            assert {c.verdict for c in follow_money([[r.wager for r in rounds]])} == {"reported"}

        agree()
