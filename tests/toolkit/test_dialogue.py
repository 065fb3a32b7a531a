from contextlib import contextmanager

import pytest

from grader.grading import built
from grader.intake.submission import read_submission
from grader.judge.program import Program
from grader.spec.catalogue import find_assignment
from grader.toolkit.dialogue import learn_opening, other_openings, try_answers

ASSIGNMENT = find_assignment("blackjack")
GAME = """
while (key := input("GAME (a)dd, (l)ook or (q)uit? ")) != "q":
    print("added" if key == "a" else "")
"""


@pytest.fixture
def program(write):
    @contextmanager
    def start(opening):
        folder = write("work", {"game.py": opening + GAME})
        submission = read_submission(folder, ASSIGNMENT.spec.limits)
        with built(submission, ASSIGNMENT) as (sandbox, builds):
            yield Program(next(builds), sandbox, submission, ASSIGNMENT, 0, {})

    return start


def arrived(play):
    return "GAME" in play.fresh[-1]


@pytest.mark.parametrize(
    ("opening", "answers"),
    [
        ("int(input('Seed: '))", ["5"]),
        ("input('Your name? '); input('Press Enter')", ["Robin", ""]),
        ("assert 7 <= int(input('Stake, 7 to 9: '))", ["7"]),
        ("input('Mix (n/m), and with what number? '); int(input())", ["n", "5"]),
        ("assert input('Wie heisst du? ').isalpha()", ["Robin"]),
        ("while input('1) Help\\n2) Play\\nChoice: ') != '2': input('Press Enter')", ["2"]),
        ("if input('Finished already? (y/n) ') == 'y': exit()", ["n"]),
    ],
)
def test_each_question_gets_the_kind_of_answer_that_it_asks_for(program, opening, answers):
    with program(opening) as student:
        found = learn_opening(student, student.world(0), arrived)
        assert found.arrived
        assert [step.answer.text for step in found.steps] == answers
        assert student.games == []  # no experiment is held against the student


@pytest.mark.parametrize(
    ("opening", "own_fault"),
    [("input('Password? ') == 'sesame' or exit()", False), ("input('Name? '); 1 / 0", True)],
)
def test_a_puzzle_is_told_from_a_crash(program, opening, own_fault):
    with program(opening) as student:
        found = learn_opening(student, student.world(0), arrived)
        assert (found.arrived, found.always_cut_short) == (False, own_fault)


def test_every_key_on_offer_is_tried(program):
    with program("if input('Order: [n | s | x]: ') == 'x': exit()") as student:
        world = student.world(0)
        found = learn_opening(student, world, arrived)
        others = other_openings(student, world, arrived, found)
        assert [(o.steps[0].answer.text, o.arrived) for o in others] == [("s", True), ("x", False)]
        effects = try_answers(student, world, found.retype)
        assert [(e.answer, "added" in e.shown, e.asked_again) for e in effects] == [
            ("a", True, True),
            ("l", False, True),
            ("q", False, False),
        ]
