"""The parts of the referee that read text, without running a program."""

from importlib import import_module
from types import SimpleNamespace

import pytest

from grader.api import read_prompt
from grader.judge.referee import referee_module

PAID = {"pair": 5, "triple": 20, "straight": 10}
MONOLITH = """
import java.util.Random;
public class Game {
    public static void main(String[] args) {
        Random idle = new Random();
        while (true) System.out.println((int) (Math.random() * 6) + 1);
    }
}
"""


@pytest.fixture
def part(assignment):
    return lambda name: import_module(f"{referee_module(assignment).__name__}.{name}")


@pytest.mark.parametrize(
    ("rules", "broken"),
    [
        ("Pair +5, straight +10, triple +20", None),
        ("5 for a pair, 10 for a straight, 20 for a triple", None),
        ("Pair  Straight  Triple\n 5  10  20", None),
        ("A pair is worth 5, a straight 10, and a triple is best: 4 4 4 scores 32.", None),
        ("A pair gives 5, a straight 10 and a triple (up to 18 in dice) gives\n20 points.", None),
        ("Pairs, triples and straights earn a bonus.", None),
        ("Pair +5, straight +10, triple +30", [("triple", 30)]),
        ("Pair  Straight  Triple\n 5  10  15", [("triple", 15)]),
        ("1. A pair earns 5.\n2. Three of a kind earn 15.\n3. A straight, 10.", [("triple", 15)]),
        ("pair 3, straight 10, triple 20", [("pair", 3)]),
        ("Pair: 5\nTriple (no pair bonus): 25\nStraight (2-3-4): 10", [("triple", 25)]),
        ("Pair +10, straight +5, triple +20", [("pair", 10), ("straight", 5)]),
    ],
)
def test_the_rules_are_held_against_the_bonuses_that_are_paid(part, rules, broken):
    assert part("promises").broken_promises(rules.split("\n"), PAID) == dict(broken or ())


@pytest.mark.parametrize(
    ("question", "keys"),
    [
        ("Die 1 [1:keep 2:reroll] ", {"1", "2"}),
        ("Die 1 (enter 1 to roll, -1 to lock) ", {"1", "-1"}),
        ("Die 1 (+ to lock, - to roll): ", {"+", "-"}),
        ("Die 1? hold h, throw t: ", {"h", "t"}),
        ("Die 1: STAY or GO? ", {"STAY", "GO"}),
    ],
)
def test_the_keys_in_a_question_are_tried_first(part, question, keys):
    source = " ".join(f'"{key}"' for key in keys)
    first, *_ = part("manners").likely_manners(read_prompt([question]), [], source, {})
    assert {first.lock, first.roll} == keys


@pytest.mark.parametrize(
    ("heading", "row", "swapped"),
    [
        ("Turn  Roll 1  Roll 2  Sum", "4  6 4 6  4 1 4  16", True),
        ("", "4. [6, 4, 6] -> [4, 1, 4]", True),
        ("Turn  Final  First  Sum", "4  6 4 6  4 1 4  16", False),
        ("Final results", "Turn 4: 6 4 6 (first roll 4 1 4), final sum 16", False),
        ("Turn  Roll 1  Roll 2  Sum", "4  4 1 4  6 4 6  16", False),
    ],
)
def test_final_dice_may_come_first_unless_the_words_say_otherwise(part, heading, row, swapped):
    assert part("labels").swapped_rolls([heading], [row], (4, 1, 4), (6, 4, 6)) is swapped


def test_each_technical_requirement_is_read_from_the_source(part, assignment):
    def failures(sources):
        program = SimpleNamespace(
            language="java", files=tuple(sources), sources=sources, assignment=assignment
        )
        findings = list(part("source").judge_source(program, "{name}_Project1.java"))
        assert {f.rule for f in findings if f.status in ("passed", "failed")} == rules
        return {f.rule for f in findings if f.status == "failed"}

    rules = {name for name, rule in assignment.rules["game"].items() if rule.topic == "source"}
    assert failures({"Game.java": MONOLITH}) == rules - {"five-methods"}
    (file,) = (assignment.folder / assignment.spec.fixtures / "solutions/menu-numbers").iterdir()
    assert failures({file.name: file.read_text()}) == set()
