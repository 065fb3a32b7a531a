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
    """referee("model") is that module of the referee."""
    package = referee_module(blackjack).__name__
    return lambda name: importlib.import_module(f"{package}.{name}")


@pytest.fixture(scope="session")
def handout_of(blackjack, referee):
    return lambda part: referee("model").Handout(part, blackjack.settings)


@pytest.fixture(scope="session")
def trial_of(blackjack, referee, handout_of):
    """Build one program of the checkout, and play its first games."""

    @contextmanager
    def begin(path, part):
        submission = read_submission(ROOT / path, blackjack.spec.limits)
        with built(submission, blackjack) as (sandbox, builds):
            program = Program(next(builds), sandbox, submission, blackjack, 0, {})
            trial, games = referee("opening").meet(program)
            trial.handout = handout_of(part)
            trial.unsteered = [trial.judge(played) for played in games]
            yield trial

    return begin


@pytest.fixture(scope="session")
def stacker_for(referee):
    def learn(trial):
        stack = referee("stacking").stack_of(trial)
        assert stack, "the deck could not be stacked"
        return referee("stacking").Stacker(trial, stack)

    return learn
