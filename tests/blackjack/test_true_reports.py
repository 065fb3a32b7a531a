"""Whatever a program's habits and faults, each sentence of its report is true of its screens."""

import random
import re
from pathlib import Path

import pytest

from grader.grading import Options, grade

SOURCE = (Path(__file__).parent / "fixtures/messy.py").read_text("utf-8")
CARD = r"(?:10|[2-9JQKA])[♣♦♥♠]"

# One of each group at most. These cost `format`, and must not disturb anything else.
HABITS = [
    ["bars", "hands as rows"],
    ["two-line prompt", "yes or no", "menu of moves", "Spanish"],
    ["own results", "odd results"],
    ["asks a name", "opening menu", "press enter"],
    ["heading", "debug line", "goodbye", "play again"],
]
# By topic: each fault, with the rules that it breaks.
FAULTS = {
    "shuffle": {
        "52 swaps": {"two-hundred-swaps"},
        "library shuffle": {"two-hundred-swaps"},
        "asks a seed": {"new-deck-each-run", "nothing-extra"},
    },
    "deal": {"alternates": {"deal-order"}},
    "clear": {"no clear": {"clears-the-screen"}, "cls": {"clears-the-screen"}},
    "dealer": {"hits 17": {"dealer-stands-on-17"}, "stands on 16": {"dealer-hits-below-17"}},
    "pause": {"short pause": {"dealer-pauses"}},
    "score": {"aces always 11": {"best-score"}},
    "ending": {
        "plays on at 21 all": {"ends-on-21-all"},
        "stand remembered": {"plays-until-the-end"},
    },
    "hidden": {"nothing hidden": {"first-card-hidden"}},
    "result": {"bust player wins": {"right-result"}},
    "tie": {"tie goes to the dealer": {"tie-is-reported"}},
}
FORMAT = {"table-layout", "nothing-extra", "prompt-wording", "result-wording"}


def best(cards):
    low = sum(1 if c[0] == "A" else int(c[:-1]) if c[0].isdigit() else 10 for c in cards)
    return low + 10 if low <= 11 and any(c[0] == "A" for c in cards) else low


def assert_true_of_its_screens(check):
    """Every card that it names was shown, every score is right, and every quotation was printed."""
    evidence, message = check.evidence, check.message
    if evidence is None:
        assert not re.search(CARD, message)
        return
    shown = "\n".join([*(line for screen in evidence.before for line in screen), *evidence.actual])
    unseen = [card for card in re.findall(CARD, message) if card not in shown]
    assert len(unseen) <= ("**" in shown), message  # the face-down card is named too
    for hand, score in re.findall(rf"((?:{CARD} )+)\((\d+)\)", message):
        assert best(hand.split()) == int(score), message
    for printed in re.findall(r"(?:nothing like|program says) `([^`]*)`", message):
        assert printed in shown, message
    for missing in re.findall(r"should (?:read|be) `([^`]*)`|`([^`]*)` does not follow", message):
        assert "".join(missing) not in evidence.actual, message
    if evidence.expected is not None:
        assert evidence.expected != evidence.actual, message


@pytest.mark.parametrize("seed", range(24))
def test_a_messy_program_gets_a_true_report(seed, blackjack, write):
    chooser = random.Random(seed)
    habits = [chooser.choice(group) for group in HABITS if chooser.random() < 0.6]
    topics = chooser.sample(sorted(FAULTS), chooser.choice([2, 3]))
    faults = {topic: chooser.choice(sorted(FAULTS[topic])) for topic in topics}
    text = SOURCE.replace("HABITS = set()", f"HABITS = {[*habits, *faults.values()]!r}")
    report = grade(write("work", {"game.py": text.encode()}), blackjack, Options(seed=seed))
    (program,) = report.programs

    failures = program.having("failed")
    about = habits, faults, [(check.id, check.message) for check in failures]
    broken = {rule for topic, fault in faults.items() for rule in FAULTS[topic][fault]}
    assert (program.part, report.needs_review) == ("part7", False), about
    assert {check.id for check in failures} - (FORMAT if habits else set()) <= broken, about
    due = {*topics, *["format"] * bool(habits or "nothing-extra" in broken)}
    assert {check.topic for check in failures} == due, about
    assert {check.topic for check in program.checks if check.lost} <= due, about
    assert [check.id for check in program.checks] == list(blackjack.rules["part7"])
    for check in failures:
        assert_true_of_its_screens(check)
