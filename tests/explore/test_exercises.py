"""A sample of fixtures/exercises, explored in full. `grader verify` on a folder there tries all."""

from pathlib import Path

import pytest

EXERCISES = Path(__file__).parents[2] / "fixtures" / "exercises"


@pytest.mark.parametrize(
    ("exercise", "only"),
    [
        ("fruit-machine", "jackpot-ignores-bet"),  # in too long a game to be among the smallest
        ("high-low", "perfect-with-ties"),  # only in a game that just misses a rare ending
        ("triangle", "finch"),
        ("triangle", "flat"),
        ("twenty-one", "ganges"),
        ("word-count", "congo"),
    ],
)
def test_each_fixture_gets_its_verdict(run_grader, exercise, only):
    done = run_grader("verify", EXERCISES / exercise, "--only", only, "--jobs", 1)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "fixture" in done.stdout
