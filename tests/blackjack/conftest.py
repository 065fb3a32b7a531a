import importlib
from contextlib import contextmanager
from pathlib import Path

import pytest

from grader.grading import built
from grader.intake.submission import read_submission
from grader.judge.program import Program
from grader.judge.referee import referee_module
from grader.spec.catalogue import find_assignment

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def blackjack():
    return find_assignment("blackjack")


@pytest.fixture(scope="session")
def referee(blackjack):
    """referee("cards") is that module of the referee."""
    package = referee_module(blackjack).__name__
    return lambda name: importlib.import_module(f"{package}.{name}")


@pytest.fixture(scope="session")
def bench_for(blackjack, referee):
    """Build one program of the checkout, and seat the referee at it."""

    @contextmanager
    def seat(path, stage):
        submission = read_submission(ROOT / path, blackjack.spec.limits)
        with built(submission, blackjack) as (sandbox, builds):
            program = Program(next(builds), sandbox, submission, blackjack, 0, {})
            yield referee("bench").Bench(referee("driver").Driver(program, stage))

    return seat


@pytest.fixture(scope="session")
def stacker_for(referee):
    def learn(bench):
        referee("shuffle").play_seconds_apart(bench)
        stack = referee("stacking").learn_stack(bench)
        assert stack, "the deck could not be stacked"
        return referee("designed").Stacker(bench, stack)

    return learn
