"""What the referee cannot understand goes to review, and a hint settles it."""

import pytest

pytestmark = pytest.mark.usefixtures("fewer_turns")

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
    assert failures == {}
    (check,) = reviews.values()
    assert check.evidence.actual
    assert all(f"`{name}: " in check.hint for name in hints)


def test_the_hints_of_one_submission_settle_every_puzzle(graded):
    change = "\n".join(change for change, _ in PUZZLES.values())
    report, _, _ = graded(change, "".join(f"{k}: {v}\n" for k, v in ALL_HINTS.items()))
    assert (report.score, report.needs_review) == (100, False)


def test_hints_for_a_whole_class_do_no_harm_where_they_do_not_fit(graded):
    report, _, _ = graded(PUZZLES["keys"][0], **ALL_HINTS)
    assert (report.score, report.needs_review) == (100, False)
