"""Every sentence of a report is true of the screens beside it.

The programs combine rewordings, opening questions, extra lines and two or three faults. The screens
are read here with each program's own formats, and not with the referee's reader.
"""

import random
import re
from pathlib import Path

import pytest

from grader.grading import Options, grade

SOURCE = (Path(__file__).parent / "fixtures" / "messy.py").read_text()
FAULTS = {
    "setup": ["no rules", "no name"],
    "dice": ["from zero", "never a six"],
    "score": ["unsorted", "triple and pair", "short sum", "stale bonus"],
    "lock": ["locks shifted", "third stuck"],
    "turns": ["turn too many"],
    "history": ["gain reversed", "first unlisted"],
    "replay": ["yes ignored", "no ignored"],
}
ROLLS = [
    "You threw {dice}: sum {sum}, bonus {bonus}, total {total}",
    "{total} points ({sum} + {bonus}) for [{dice}]",
    "| {dice} | {sum} | {bonus} | {total} |",
]
ROWS = [
    "Turn {n}: {first} then {final}, sum {sum}, bonus {bonus}, total {total}, change {gain}",
    "{n}.  {first}  /  {final}   {sum}  {bonus}  {total}  {gain}",
]
ASKS = [
    ("Die {n} is {die}. (l)ock or (r)oll? ", "l"),
    ("Hold the {die}? [y/n] ", "y"),
    ("Die {n}: 1 to keep, 0 to throw: ", "1"),
]
OPENINGS = [
    '("Press Enter to begin", lambda text: True)',
    '("Your lucky number? ", str.isdigit)',
    '("Colours or plain [c | p]: ", lambda text: text in ("c", "p"))',
    '("1) Quit\\n2) Play\\nChoice: ", lambda text: text == "2" or exit())',
]
AGAINS = ["Play again? (Y/N) ", "One more game [y/n]? "]
CHATTER = ["", "DEBUG: in play_turn, 3 dice", "Rattle, rattle... good luck, 007!"]
PAID = {"pair": 4, "straight": 9, "triple": 25, "no combination": 0}


def kind_of(dice):
    if len(set(dice)) < 3:
        return "pair" if len(set(dice)) == 2 else "triple"
    return "straight" if max(dice) - min(dice) == 2 else "no combination"


def numbers(text):
    return [int(word) for word in text.split()]


class Screens:
    """The evidence of one check."""

    def __init__(self, evidence, roll, row, lock):
        self.text, self.lock = "\n".join(evidence.actual), lock
        self.typed = evidence.typed
        self.rolls, self.rows = self.read(roll), self.read(row)
        self.turns = list(zip(self.rolls[::2], self.rolls[1::2], strict=False))

    def read(self, template):
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>-?\\d+(?: \\d \\d)?)", re.escape(template))
        found = re.finditer(rf"(?m)^{pattern}$", self.text)
        return [{name: numbers(text) for name, text in each.groupdict().items()} for each in found]

    def roll(self, which, dice):
        """The roll that the message speaks of, which later sentences refer to."""
        rolls = self.rolls[which == "second" :: 2]
        self.shown = [roll for roll in rolls if roll["dice"] == numbers(dice)][-1]
        self.which, self.dice = which, self.shown["dice"]
        return True

    def turn(self, number, first, final):
        before, after = self.turns[int(number) - 1]
        self.totals = before["total"] + after["total"]
        return [before["dice"], after["dice"]] == [numbers(first), numbers(final)]

    def row(self, number):
        return next((row for row in self.rows if row["n"] == [int(number)]), None)

    def answered(self, first, answers, second):
        keys = re.findall("`(.*?)`", answers)
        self.kept = [die for die, key in zip(numbers(first), keys, strict=True) if key == self.lock]
        self.keys, self.first, self.second = keys, numbers(first), numbers(second)
        rolled = [(a["dice"], b["dice"]) for a, b in self.turns]
        return (self.first, self.second) in rolled and "".join(keys) in "".join(self.typed)

    def lost(self, dice):
        return dice == self.kept and any(self.second.count(d) < dice.count(d) for d in dice)

    def wrong_total(self, total):
        return self.shown["total"] != [total] == [sum(self.dice) + PAID[kind_of(self.dice)]]


ROLL = r"The (first|second) roll is (\d \d \d)"
KIND = r"(?:a|which is) (pair|triple|straight|no combination)"
TURN = r"turn (\d+), which went from (\d \d \d) to (\d \d \d)"
STORY = r"With the dice (\d \d \d), answering (.*) should {}, but the second roll is (\d \d \d)"
# Each sentence that may be said, and what makes it true. `s` is the screens, `f` the faults.
TRUTHS = {
    "The game starts without showing its rules": lambda s, f: "Roll three dice" not in s.text,
    "The first roll comes before the program has waited for the player's name": (
        lambda s, f: s.rolls and "Name" not in s.text
    ),
    rf"{ROLL}, but no die has a (\d)": (
        lambda s, f, w, d, n: s.roll(w, d) and int(n) in set(s.dice) - set(range(1, 7))
    ),
    r"In \d+ (?:first|second) rolls, no die showed a 6": (
        lambda s, f: "never a six" in f and all(6 not in roll["dice"] for roll in s.rolls)
    ),
    r"Fair luck does that less than once in [\d,]+ times": lambda s, f: "never a six" in f,
    rf"{ROLL}, {KIND}": lambda s, f, w, d, kind: s.roll(w, d) and kind_of(s.dice) == kind,
    rf"{ROLL}, so its sum is (\d+), but that is not shown": (
        lambda s, f, w, d, n: s.roll(w, d) and s.shown["sum"] != [int(n)] == [sum(s.dice)]
    ),
    rf"{ROLL}, {KIND}, so its total should be (\d+)": (
        lambda s, f, w, d, k, n: s.roll(w, d) and kind_of(s.dice) == k and s.wrong_total(int(n))
    ),
    r"Elsewhere a (\w+) earns (\d+), so its total should be \d+ \+ \2 = (\d+)": (
        lambda s, f, kind, bonus, n: PAID[kind] == int(bonus) and s.wrong_total(int(n))
    ),
    r"In the order (\d \d \d), the same dice score rightly": (
        lambda s, f, d: (
            "unsorted" in f and s.dice != numbers(d) and sorted(s.dice) == sorted(numbers(d))
        )
    ),
    "Only second rolls go wrong": lambda s, f: (
        s.which == "second" and {"short sum", "stale bonus"} & f
    ),
    r"Your rules give that (\d+), but it earns (\d+)": (
        lambda s, f, said, paid: (
            f"{kind_of(s.dice)} {said}" in s.text and s.shown["bonus"] == [int(paid)]
        )
    ),
    r"It is given the (\w+) bonus of (\d+)(?: as well)?": (
        lambda s, f, kind, n: s.shown["bonus"][0] - PAID[kind_of(s.dice)] == PAID[kind] == int(n)
    ),
    STORY.format(r"keep ([\d ]+)"): (
        lambda s, f, first, keys, kept, then: (
            s.answered(first, keys, then) and s.lost(numbers(kept))
        )
    ),
    STORY.format(r"roll die (\d)"): lambda s, f, first, keys, n, then: (
        s.answered(first, keys, then)
        and s.keys[int(n) - 1] != s.lock
        and s.first[int(n) - 1] in s.second
    ),
    r"That die kept its value in all of \d+ such turns": (
        lambda s, f: {"third stuck", "locks shifted"} & f
    ),
    r"The game should have (\d+) turns?, but it had (\d+)": (
        lambda s, f, asked, had: asked in s.typed and len(s.turns) == int(had) != int(asked)
    ),
    f"The history leaves out {TURN}": lambda s, f, n, a, b: s.turn(n, a, b) and not s.row(n),
    rf"For {TURN}, the history should give the improvement (-?\d+): .* from (\d+) to (\d+)": (
        lambda s, f, n, a, b, gain, before, after: (
            s.turn(n, a, b)
            and s.totals == [int(before), int(after)]
            and s.row(n)["gain"] != [int(gain)] == [int(after) - int(before)]
        )
    ),
    "After the game, answering `([yY])` ends the program; it should start a new game": (
        lambda s, f, key: "yes ignored" in f and s.typed[-1] == key
    ),
    "Answering `([nN])` starts another game; it should end the program": (
        lambda s, f, key: "no ignored" in f and s.typed[-1] == key
    ),
}


@pytest.mark.parametrize("seed", [*range(6), 18, 21, 25, 27])
def test_every_sentence_is_true_of_its_screens(write, assignment, seed):
    luck = random.Random(seed)
    topics = luck.sample(list(FAULTS), luck.choice((2, 3)))
    faults = {luck.choice(FAULTS[topic]) for topic in topics}
    if faults >= {"short sum", "gain reversed"}:  # without a right total, no improvement is due
        faults, topics = faults - {"gain reversed"}, [t for t in topics if t != "history"]
    roll, row, ask, again, chatter = map(luck.choice, (ROLLS, ROWS, ASKS, AGAINS, CHATTER))
    opening = ", ".join(luck.sample(OPENINGS, luck.randint(0, 2)))
    head = f"FAULTS, ROLL, ROW, ASK, AGAIN, CHATTER = {faults, roll, row, ask, again, chatter}"
    folder = write("work", {"game.py": f"{head}\nOPENING = [{opening}]\n{SOURCE}".encode()})
    report = grade(folder, assignment, Options(seed=seed))
    program = report.programs[0]

    assert {check.topic for check in program.having("failed")} == set(topics), faults
    assert {check.topic for check in program.having("passed")} >= set(FAULTS) - set(topics)
    assert not report.needs_review
    assert report.score == 100 - sum(assignment.topics[topic].price for topic in topics)
    for check in program.having("failed"):
        screens = Screens(check.evidence, roll, row, ask[1])
        assert len(screens.typed) <= 16  # two short games at the most
        for sentence in check.message.removesuffix(".").split(". "):
            known = [(t, m) for p, t in TRUTHS.items() if (m := re.fullmatch(p, sentence))]
            assert known, f"{sentence!r} is not among the sentences that are checked"
            is_true, found = known[0]
            assert is_true(screens, faults, *found.groups()), (sentence, faults, screens.text)
