"""The toolkit is enough for a new open-worded game, with a short referee."""

import json
from pathlib import Path

import pytest

GAME = Path(__file__).with_name("fourth_game")
RULES = {"new-cards-each-run", "no-card-twice", "five-rounds", "right-guess-scores"}


@pytest.fixture
def grade(run_grader, write):
    def graded(name, *edits):
        source = (GAME / "fixtures" / name).read_text(encoding="utf-8")
        for old, new in edits:
            assert source.count(old) == 1
            source = source.replace(old, new)
        run = run_grader("grade", write("own", {name: source}), "--assignment", GAME, "--json", "-")
        assert run.returncode == 0, run.stderr
        report = json.loads(run.stdout)
        checks = {c["id"]: c for c in report["programs"][0]["checks"] if c["id"] in RULES}
        assert set(checks) == RULES
        return report["score"], {name: c for name, c in checks.items() if c["status"] != "passed"}

    return graded


def test_the_referee_is_short():
    assert len((GAME / "referee.py").read_text(encoding="utf-8").splitlines()) < 300


@pytest.mark.parametrize("name", ["plain.c", "chatty.cpp", "spanish.py"])
def test_a_correct_program_passes_every_rule_in_any_words(grade, name):
    assert grade(name) == (100, {})


@pytest.mark.parametrize(
    ("name", "edit", "cause"),
    [
        ("plain.c", ("step > 0 :", "step >= 0 :"), "The score should be 0, not 1."),
        ("plain.c", ("> 0 : step < 0", ">= 0 : step <= 0"), "a card of the same rank."),
        ("chatty.cpp", ("card % 13 ? card % 13 : 13", "card % 13"), "as the lowest card."),
        ("plain.c", ("return card % 13;", "return card % 13 - (card % 13 == 9);"), "J"),
    ],
)
def test_a_wrong_score_is_shrunk_to_one_guess_and_named(grade, name, edit, cause):
    score, faults = grade(name, edit)
    assert (score, set(faults)) == (80, {"right-guess-scores"})
    fault = faults["right-guess-scores"]
    assert cause in fault["message"]
    assert len(fault["evidence"]["typed"]) == 1 + (name == "chatty.cpp")


def test_one_fault_does_not_hide_another(grade):
    edits = ("srand(time(0));", ""), ("round <= 5", "round < 5"), ("step < 0", "step <= 0")
    score, faults = grade("plain.c", *edits)
    assert (score, set(faults)) == (40, RULES - {"no-card-twice"})
    assert faults["five-rounds"]["message"] == "The game took 4 guesses."


def test_cards_that_are_put_back_come_twice(grade):
    score, faults = grade("plain.c", ("deck[i] = i;", "deck[i] = i % 13;"))
    assert (score, set(faults)) == (80, {"no-card-twice"})


def test_a_score_that_is_not_a_number_goes_to_review(grade):
    score, faults = grade("plain.c", ('"Score: %d\\n", score', '"%.*s\\n", score, "*****"'))
    assert (score, [fault["status"] for fault in faults.values()]) == (60, ["review"])
