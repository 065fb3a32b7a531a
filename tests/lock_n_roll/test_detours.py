"""One mistake that stands in the way of the whole game is played round, and charged once."""

import pytest

pytestmark = pytest.mark.usefixtures("fewer_turns")

OBSTACLES = {
    "no question, and no new dice": ("each-die-asked", "def ask_locks(d): return [True] * 3"),
    "no question, but a pause": (
        "each-die-asked",
        "def ask_locks(d): input('Press Enter to go on'); return [False] * 3",
    ),
    "one answer for all the dice": (
        "each-die-asked",
        "def ask_locks(d): return [input('(l)ock or (r)oll? ').startswith('l')] * 3",
    ),
    "a hidden first roll": (
        "first-roll-shown",
        """
        show_it, show = show, lambda dice: None
        def show_final(first, locks, final): show_it(final)
        """,
    ),
    "a first roll drawn at start-up": ("new-dice", "throw = throw().copy"),
    "a crash when all dice are locked": (
        "does-not-crash",
        "def show_final(first, locks, final): locks.index(False); show(final)",
    ),
    "a crash when no die is locked": (
        "does-not-crash",
        "def show_final(first, locks, final): locks.index(True); show(final)",
    ),
    "a crash on pairs": ("does-not-crash", "del BONUS['pair']"),
    "a crash on straights": ("does-not-crash", "del BONUS['straight']"),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_the_rest_is_seen_to_work(graded, assignment, obstacle):
    rule, change = OBSTACLES[obstacle]
    report, failures, reviews = graded(change)
    assert (list(failures), reviews) == ([rule], {})
    assert report.score == 100 - assignment.topics[failures[rule].topic].price
