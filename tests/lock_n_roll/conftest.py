import textwrap
from pathlib import Path

import pytest

from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def assignment():
    return load_assignment(HERE.parents[1] / "specs" / "lock-n-roll")


@pytest.fixture
def graded(write, assignment):
    """Grades game.py with a change. Gives the report, and its failures and reviews by rule."""

    def run(change, hints_file="", **hints):
        game = (HERE / "fixtures" / "game.py").read_text()
        source = f"{game}\n{textwrap.dedent(change)}\nmain()\n"
        folder = write("work", {"game.py": source.encode(), "hints.txt": hints_file})
        report = grade(folder, assignment, Options(hints=hints))
        program = report.programs[0]
        return report, *({c.id: c for c in program.having(s)} for s in ("failed", "review"))

    return run


@pytest.fixture
def unpassed():
    """The rules of the game itself that a report does not show as passed."""
    return lambda report: {
        check.id
        for check in report.programs[0].checks
        if check.status != "passed" and check.topic != "source"
    }
