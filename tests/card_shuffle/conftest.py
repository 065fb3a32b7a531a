"""A way to referee the program of lab.py.

It runs inside the test, so that many manners take little time; test_programs.py has real ones.
"""

import random
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from grader.api import End, Ending, Game, Randomness, Screen, World
from grader.judge.referee import referee_module
from grader.judge.verdicts import decide
from grader.spec.assignment import load_assignment

SPEC = Path(__file__).parents[2] / "specs" / "card-shuffle"
SOME_SIZES = (1, 2, 5, 7, 10, 13)


class Terminal:
    """Plays a generator that yields what it prints, or None when it reads a line."""

    def __init__(self, program):
        self._program, self._text, self._mark, self.typed = program, "", 0, []
        self._ending = None
        self._run(None)

    def _run(self, line):
        try:
            while (text := self._program.send(line)) is not None:
                self._text, line = self._text + text, None
        except StopIteration:
            self._ending = End.EXITED
        except (ValueError, IndexError):
            self._ending = End.CRASHED

    def wait(self):
        return self._ending is None

    def type(self, line):
        self.typed.append(line)
        self._text += line + "\n"
        self._mark = len(self._text)
        self._run(line)

    @property
    def fresh(self):
        return tuple(line.rstrip() for line in self._text[self._mark :].split("\n"))

    @property
    def screens(self):
        return (Screen(tuple(line.rstrip() for line in self._text.split("\n")), (), False),)

    def finish(self):
        ending = Ending(self._ending or End.STOPPED)
        return Game(None, self.screens, tuple(self.typed), ending, Randomness())


@pytest.fixture(scope="session")
def referee():
    """referee(lab, **hints) gives the verdicts other than `passed`, by rule.

    It plays a few sizes once. With more rounds, which a test of chance needs, it plays all 13.
    """
    assignment = load_assignment(SPEC)
    rules = assignment.rules["lab8"]

    module = referee_module(assignment)

    def verdicts(lab, rounds=1, more=0, **hints):
        @contextmanager
        def start(world, probe):
            yield Terminal(lab(random.Random(world.entropy)))

        program = SimpleNamespace(
            start=start,
            world=lambda label: World.derive(0, label),
            count=lambda game: None,
            hints=hints,
            files=("lab.cpp",),
            sources={"lab.cpp": "enum Suit {CLUBS};"},
        )
        sizes = module.SIZES if rounds + more > 1 else SOME_SIZES
        with patch.multiple(module, ROUNDS=rounds, MORE_ROUNDS=more, SIZES=sizes):
            found = decide(module.judge(program, "lab8"), rules, assignment.topics)
        return {
            rule: verdict
            for rule, verdict in found.items()
            if verdict.status != "passed" and rules[rule].topic != "source"
        }

    return verdicts
