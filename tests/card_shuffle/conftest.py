"""A way to referee the program of lab.py.

It runs inside the test, so that many manners take little time; test_programs.py has real ones.
"""

import random
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from grader.api import DECK, World
from grader.judge.judgement import Judgement
from grader.judge.referee import referee_module
from grader.judge.verdicts import decide
from grader.score.program import score_program
from grader.spec.assignment import load_assignment

from .terminal import Terminal

SPEC = Path(__file__).parents[2] / "specs" / "card-shuffle"
SOME_SIZES = (1, 2, 5, 7, 10, 13, 5)  # one twice, to see that the hands change


class Luck(random.Random):
    """In a world with chosen draws, a shuffle takes each as the place of its next card."""

    def __init__(self, world):
        super().__init__(world.entropy)
        self._places = [place for place, _ in world.draws]

    def sample(self, cards, number):
        ordered = sorted(cards)
        return [ordered[at] for at in self._places] or super().sample(cards, number)


STACK = SimpleNamespace(cards=DECK, draws=lambda deck: [(DECK.index(card), 52) for card in deck])


class Report(dict):
    """The verdicts other than `passed`, by rule; with the score, and the rules that passed."""

    score: float
    passed: set

    def __repr__(self):
        return repr({rule: (verdict.status, verdict.message) for rule, verdict in self.items()})


@pytest.fixture(scope="session")
def referee():
    """referee(lab, **hints) gives a `Report`, having checked that each rule got a verdict.

    It plays a few sizes once. With more rounds, which a test of chance needs, it plays all 13.
    If `stacked`, it also plays the decks that are designed to be hard on a sort.
    """
    assignment = load_assignment(SPEC)
    rules = assignment.rules["lab8"]
    own = {name for name, rule in rules.items() if assignment.topics[rule.topic].unseen}
    module = referee_module(assignment)
    games = sys.modules[module.play_games.__module__]

    def report(lab, rounds=1, more=0, stacked=False, **hints):
        @contextmanager
        def start(world, probe):
            yield Terminal(lab(Luck(world)), world)

        program = SimpleNamespace(
            start=start,
            world=lambda label, draws=(): World.derive(0, label, draws),
            count=lambda game: None,
            seed=0,
            hints=hints,
            assignment=assignment,
            settings=assignment.settings,
            files=("lab.cpp",),
            sources={"lab.cpp": "enum Suit {CLUBS};"},
        )
        sizes = games.SIZES if rounds + more > 1 else SOME_SIZES
        plan = {"BY_LUCK": rounds * len(sizes), "FURTHER": more * len(sizes), "SIZES": sizes}
        if stacked:
            plan |= {"FURTHER": 24, "_learn_stack": lambda *_: STACK}
        with patch.multiple(games, **plan):
            found = decide(module.judge(program, "lab8"), rules, assignment.topics)
        assert own <= set(found)
        found = {name: v for name, v in found.items() if rules[name].topic != "source"}
        result = Report({name: v for name, v in found.items() if v.status != "passed"})
        result.passed = set(found) - set(result)
        result.score = score_program(Judgement("lab8", (), "c++", found), assignment).score
        return result

    return report
