import pytest

SOLUTION = """\
import random

name = input("Name? ")
print(f"Hello, {name}.")
print("You roll", random.randint(1, 6))
if name == "root":
    print("Welcome back.")
"""
FILES = {
    "assignment.yaml": """\
        name: dice
        parts:
          - {id: main, cap: 10, transcripts: [games.yaml], reference: solution.py}
        topics:
          greeting: {price: 3}
          roll: {price: 2}
        """,
    "games.yaml": """\
        transcripts:
          - name: greets
            topic: greeting
            transcript: |
              Name? «Ann»
              Hello, Ann.
              «...»
          - name: rolls
            topic: roll
            transcript: |
              «*»«Bo»
              «*»
              You roll «*»
        """,
    "solution.py": SOLUTION,
}


@pytest.fixture
def dice(write):
    """A small assignment whose transcripts never look at the number rolled."""
    return write("dice", FILES)


@pytest.fixture
def solution():
    return SOLUTION
