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


@pytest.mark.parametrize(("file", "stage"), PROGRAMS.items())
def test_examples_replay_exactly(file, stage, blackjack, referee, bench_for, stacker_for):
    examples = [t for t in blackjack.transcripts[f"part{stage}"] if "handout" in t.name]
    assert len(examples) == (3 if stage == 6 else 1)
    with bench_for(f"fixtures/blackjack/solutions/{file}", stage) as bench:
        stacker = stacker_for(bench)
        for example in examples:
            sheet = stacker.play(example.name, referee("designed").planned(example, stage))
            assert judge_transcript(example, sheet.sitting.game).status == "passed"
        other = blackjack.transcripts[f"part{stage}"][-1]
        assert judge_transcript(other, sheet.sitting.game).status == "failed"


@pytest.mark.parametrize("stage", [3, 4, 5, 6, 7])
def test_designed_games_cover_every_situation(stage, blackjack, referee):
    situations = referee("situations")
    missing = set(situations.all_at(stage))
    sittings = [
        referee("designed").planned(t, stage) for t in blackjack.transcripts[f"part{stage}"]
    ]
    for games in sittings + referee("deals").designed(stage):
        assert all(game.result == "tie" for game in games[:-1])
        for number, game in enumerate(games):
            missing -= situations.among(missing, game, after_tie=number > 0)
    assert not missing
