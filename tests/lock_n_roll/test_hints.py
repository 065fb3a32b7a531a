"""What the referee cannot understand goes to review, and a hint settles it."""

import pytest

# Each program's change, and the hints that explain it.
PUZZLES = {
    "keys": (
        "def ask_locks(d): return [{'@': True, '%': False}[input('Well? ')] for _ in d]",
        {"lock": "@", "roll": "%"},
    ),
    "faces": (
        "def show(d): print(*('I II III IV V VI'.split()[n - 1] for n in d), score(d))",
        {"faces": "I, II, III, IV, V, VI"},
    ),
    "opening": (
        "def welcome(): input(RULES + '\\nPassword? ') == 'sesame' or exit(); input('Name? ')",
        {"opening": "sesame, name, turns"},
    ),
    "replay": (
        "def again(): return {'encore': True, 'adieu': False}[input('Et maintenant? ')]",
        {"again": "encore", "quit": "adieu"},
    ),
}
ALL_HINTS = {name: value for _, hints in PUZZLES.values() for name, value in hints.items()}


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_puzzle_goes_to_review_and_names_the_hint(graded, puzzle):
    change, hints = PUZZLES[puzzle]
    report, failures, reviews = graded(change)
    assert report.needs_review
    assert (failures, report.score < 100) == ({}, True)
    (check,) = reviews.values()
    assert check.evidence.actual
    assert all(f"`{name}: " in check.hint for name in hints)


def test_the_hints_of_one_submission_settle_every_puzzle(graded, unpassed):
    change = "\n".join(change for change, _ in PUZZLES.values())
    report, _, _ = graded(change, "".join(f"{k}: {v}\n" for k, v in ALL_HINTS.items()))
    assert (report.score, report.needs_review, unpassed(report)) == (100, False, set())


def test_hints_for_a_whole_class_do_no_harm_where_they_do_not_fit(graded, unpassed):
    report, _, _ = graded(PUZZLES["keys"][0], **ALL_HINTS)
    assert (report.score, report.needs_review, unpassed(report)) == (100, False, set())


@pytest.mark.parametrize(
    ("change", "hints", "rule"),
    [
        ("def again(): return input('Play again? (Y/N) ') == 'N'", "again: N\nquit: Y", "no-ends"),
        ("def welcome(): input(RULES + '\\nPress Enter')", "opening: name, turns", "name-asked"),
        ("def die(): return random.randrange(6)", "faces: 0, 1, 2, 3, 4, 5", "one-to-six"),
    ],
)
def test_a_students_hints_take_no_fault_away(graded, change, hints, rule):
    assert rule in graded(change, hints)[1]
