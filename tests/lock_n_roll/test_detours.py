"""One mistake that stands in the way of the whole game is played round, and charged once."""

import pytest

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
    "a crash whenever die 3 is rolled": (
        "does-not-crash",
        "def show_final(first, locks, final): 1 / locks[2]; show(final)",
    ),
    "a crash in the eleventh turn": (
        "does-not-crash",
        "def show_history(records, whole=show_history): range(11)[len(records)]; whole(records)",
    ),
    "a hang on triples": (
        "finishes",
        """
        def bonus(dice):
            while kind(dice) == "triple": pass
            return BONUS[kind(dice)]
        """,
    ),
    "the first question of each game goes by": (
        "each-die-asked",
        """
        def ask_turns():
            global leftover
            leftover = True
            return int(input("How many turns? "))
        def ask_locks(dice):
            global leftover
            text = "Lock or roll, as in LRL: "
            keys, leftover = print(text) or "" if leftover else input(text), False
            return [keys[n : n + 1] == "L" for n in range(3)]
        """,
    ),
    "a crash on sixes": (
        "does-not-crash",
        "def bonus(d): return BONUS[kind(d)] + ([0] * 6)[max(d)]",
    ),
    "the first die of each game goes by": (
        "each-die-asked",
        """
        def play_turn(number, turns, plain=play_turn):
            global leftover
            leftover = number == 1
            return plain(number, turns)
        def ask_locks(dice):
            asks = [print if leftover else input, input, input]
            return [ask(f"Die {n}: l or r? ") == "l" for n, ask in enumerate(asks, 1)]
        """,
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
    passed = {check.topic for check in report.programs[0].having("passed")}
    assert passed >= {"setup", "dice", "score", "turns", "history", "replay"}
    assert len(failures[rule].evidence.typed) <= (40 if "eleventh" in obstacle else 10)


def test_what_a_crash_always_hides_is_not_earned(graded, unpassed):
    report, failures, _ = graded("def show_final(first, locks, d): 1 / (not any(locks)); show(d)")
    assert list(failures) == ["does-not-crash"]
    assert (unpassed(report), report.score) == ({"does-not-crash", "locked-die-stays"}, 70)
