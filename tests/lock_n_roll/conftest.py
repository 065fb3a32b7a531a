import textwrap
from pathlib import Path

import pytest

from grader.grading import Options, grade
from grader.judge.referee import referee_module
from grader.spec.assignment import load_assignment

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def assignment():
    return load_assignment(HERE.parents[1] / "specs" / "lock-n-roll")


@pytest.fixture
def fewer_turns(assignment, monkeypatch):
    """Plays each roll in one order only, which halves the cost of a grade."""
    referee = referee_module(assignment)
    designed = referee.designed_throws

    def fewer(seed):
        throws = designed(seed)
        rolls = {tuple(sorted(throw.first)): throw for throw in throws if not any(throw.locks)}
        return [*(throw for throw in throws if any(throw.locks)), *rolls.values()]

    monkeypatch.setattr(referee, "designed_throws", fewer)


@pytest.fixture
def graded(write, assignment):
    """Grades game.py with a change, and gives the report with its messages by status and rule."""

    def run(change, hints_file="", **hints):
        source = f"{(HERE / 'game.py').read_text()}\n{textwrap.dedent(change)}\nmain()\n"
        folder = write("work", {"game.py": source.encode(), "hints.txt": hints_file})
        report = grade(folder, assignment, Options(hints=hints))
        program = report.programs[0]
        return report, *({c.id: c for c in program.having(s)} for s in ("failed", "review"))

    return run
