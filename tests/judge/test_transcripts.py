"""Chosen draws against programs that use their random numbers in other ways."""

import pytest

from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

SPEC = {
    "assignment.yaml": "{name: guess, parts: [{id: main, cap: 10, transcripts: [runs.yaml]}]}",
    "runs.yaml": """
        transcripts:
          - name: run
            draws: [41 of 100]
            transcript: |
              ? «50»
              high
              ? «25»
              low
              ? «42»
        """,
}
GAME = """
import random, time
{start}
while (guess := int(input("? "))) != (now := {secret}):
    print("low" if guess < now else "high")
{end}
"""
DRAW = "random.randint(1, 100)"


@pytest.mark.parametrize(
    ("start", "secret", "end", "status"),
    [
        ("s = int(random.random() * 100) + 1", "s", "", "passed"),
        (f"for _ in range(50): s = {DRAW}", "s", "", "passed"),
        (f"{DRAW}; s = {DRAW}", "s", DRAW, "passed"),
        ("", DRAW, "", "failed"),  # a new secret for every guess
        ("s = random.randint(0, 99)", "s", "", "failed"),
        ("s = 7", "s", "", "failed"),
        ("s = int(time.time()) % 100 + 1", "s", "", "review"),
    ],
)
def test_verdict(write, start, secret, end, status):
    student = write("student", {"game.py": GAME.format(start=start, secret=secret, end=end)})
    report = grade(student, load_assignment(write("guess", SPEC)), Options())
    assert [check.status for check in report.programs[0].checks if check.id == "run"] == [status]
