"""The references and the referee are two readings of the handout, and must agree on any game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
DECK = [rank + suit for suit in "♣♦♥♠" for rank in RANKS]
LOW = [card for card in DECK if card[0] in "A2345"]

# Low cards make long hands and many aces, which a fair deck seldom does.
decks = st.permutations(DECK) | st.permutations(LOW).map(
    lambda low: low + [card for card in DECK if card not in LOW]
)
answers = st.text("hs", min_size=12, max_size=12)


@pytest.mark.parametrize("stage", [3, 4, 5, 6, 7])
def test_the_reference_plays_any_deal_as_the_rules_say(stage, referee, bench_for, stacker_for):
    with bench_for(f"reference/blackjack/part{stage}.py", stage) as bench:
        stacker = stacker_for(bench)

        @settings(max_examples=25)
        @given(decks, answers)
        def agree(deck, keys):
            game = referee("cards").play_out(deck, keys + "s" * 12, stage)
            sheet = stacker.play("property", [game])
            assert sheet.failures == []
            assert sheet.outcomes[0].position == game

        agree()


def test_the_extra_credit_keeps_its_books_in_any_sitting(referee, bench_for):
    with bench_for("reference/blackjack/extra.py", 8) as bench:
        assert list(referee("dialogue").learn_keys(bench)) == []

        @settings(max_examples=15)
        @given(st.integers(), st.lists(st.sampled_from(["w", "s", "h", "hh"]), min_size=8))
        def agree(world, plan):
            strategy = referee("driver").following(plan)
            sheet = bench.play(bench.driver.program.world(world), strategy, games=8)
            rounds = list(referee("rounds").rounds_of(sheet))
            assert (sheet.failures, len(rounds)) == ([], 8)
            assert {f.status for f in referee("money").judge_money([rounds])} == {"passed"}

        agree()
