"""The handout's example games, replayed to the column on programs that deal in different ways."""

import pytest

from grader.api import judge_transcript

PROGRAMS = {
    "cedar/main.cpp": 3,
    "ginkgo/part3.cpp": 3,
    "dogwood/part4.cpp": 4,
    "juniper/part4.cpp": 4,
    "elm/Blackjack.cpp": 5,
    "ginkgo/part5.cpp": 5,
    "fir/proj2.cpp": 6,
    "hazel": 6,
}


@pytest.mark.parametrize(("file", "part"), PROGRAMS.items())
def test_examples_replay_exactly(file, part, blackjack, referee, trial_of, stacker_for):
    examples = [t for t in blackjack.transcripts[f"part{part}"] if "handout" in t.name]
    assert len(examples) == (3 if part == 6 else 1)
    with trial_of(f"fixtures/blackjack/solutions/{file}", part) as trial:
        stacker = stacker_for(trial)
        for example in examples:
            notes = stacker.play(example.name, referee("deals").planned(example, trial.handout))
            assert judge_transcript(example, notes.game).status == "passed"
        other = blackjack.transcripts[f"part{part}"][-1]
        assert judge_transcript(other, notes.game).status == "failed"


@pytest.mark.parametrize(
    ("part", "changes"),
    [
        *((part, {}) for part in range(3, 8)),
        *((7, {"dealer_stands_on": limit}) for limit in (14, 15, 16, 18, 20)),
        (6, {"dealer_hits_soft_17": True}),
    ],
)
def test_the_stacked_deals_cover_every_situation_and_card(part, changes, blackjack, referee):
    deals, situations = referee("deals"), referee("situations")
    settings = referee("settings").Settings(**changes)
    handout = referee("model").Handout(part, settings)
    rewritten = referee("adapting")._rewritten
    plans = [
        deals.planned(rewritten(t, handout), handout) for t in blackjack.transcripts[f"part{part}"]
    ]
    plans += deals.designed(handout, plans)
    missing = set(situations.wanted(handout))
    for plan in plans:
        assert all(deal.result == "tie" for deal in plan[:-1])
        for number, deal in enumerate(plan):
            missing -= set(situations.situations_in(deal, after_tie=number > 0))
    assert not missing
    assert len({card for plan in plans for deal in plan for card in deal.dealt}) == 52


def test_each_known_miscount_shows_without_scores(blackjack, referee, handout_of):
    handout, causes = handout_of(7), referee("causes")
    deals = [deal for plan in referee("deals").designed(handout) for deal in plan]
    for name, scoring in causes._MISCOUNTS.items():
        result_of = referee("model").result_of
        assert any(result_of(scoring(d.player), scoring(d.dealer)) != d.result for d in deals), name
