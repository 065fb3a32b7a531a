"""Another year's handout, as settings."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from grader.errors import SpecError
from grader.grading import Options, grade
from grader.kit.making import make_kit
from grader.spec.assignment import load_assignment
from grader.spec.transcript import parse_lines
from grader.verify.references import check_reference

IRONWOOD = Path(__file__).parents[2] / "fixtures/blackjack/solutions/ironwood"
MESSY = (Path(__file__).parent / "fixtures/messy.py").read_text("utf-8")

FIVE = {
    "prompt": "{who}, another card (y/n)? ",
    "keys": {"hit": "y", "stand": "n"},
    "opening_deal": "alternate",
    "dealer_stands_on": 16,
    "pause_seconds": 1,
}
THE_REST = {
    "prompt": "Round {round} {who}'s turn\nmore? ",
    "keys": {"hit": "1", "stand": "0"},
    "header": " You    House\n+------+------+",
    "row": "| {player:>3}  | {dealer:>3}  |",
    "score_line": "{dealer} against your {player}",
    "results": {"player_busts": "Too many!", "player_wins": "Yours.", "dealer_wins": "Mine."},
    "dealer_hits_soft_17": True,
    "shuffle": "each-position",
    "pause_seconds": 0,
    "bet": 15,
    "opening_question": {"prompt": "Seed: ", "answer": "2019"},
}


@pytest.fixture
def next_year(tmp_path):
    def write(settings):
        folder = tmp_path / "next-year"
        folder.mkdir(exist_ok=True)
        spec = {"format": 1, "name": "next-year", "extends": "blackjack", "settings": settings}
        (folder / "assignment.yaml").write_text(json.dumps(spec))
        return folder

    return write


def failed(report):
    return {check.id: check for check in report.programs[0].having("failed")}


def test_five_settings_at_once(next_year, write):
    folder = next_year(FIVE)
    verify = [sys.executable, "-m", "grader", "verify", folder, "--jobs", "1"]
    done = subprocess.run(
        [*verify, "--only", "reference"], capture_output=True, text=True, check=False
    )
    assert (done.returncode, "8 references" in done.stdout) == (0, True), done.stdout + done.stderr

    assignment = load_assignment(folder)
    habits = ["yes or no", "alternates", "stands on 16", "short pause"]
    follows = MESSY.replace("HABITS = set()", f"HABITS = {habits}").replace("sleep(2)", "sleep(1)")
    assert grade(write("work", {"game.py": follows.encode()}), assignment, Options()).score == 100

    last_years = failed(grade(IRONWOOD, assignment, Options()))
    assert {check.topic for check in last_years.values()} == {"format", "deal", "dealer", "pause"}
    assert last_years["dealer-stands-on-17"].title == "the dealer stands on 16"
    assert "It should stand on 16 or more." in last_years["dealer-stands-on-17"].message
    assert "`sleep(1)`" in last_years["dealer-pauses"].hint


@pytest.mark.parametrize("part", range(1, 8))
def test_the_references_follow_every_other_setting(part, next_year):
    assignment = load_assignment(next_year(THE_REST))
    outcome = check_reference(assignment, assignment.spec.parts[part], seed=0)
    assert outcome.status == "passed", outcome


@pytest.mark.parametrize("prompt", ["{who}: ", "{who}, more?\n", "\nmore? "])
def test_a_bare_prompt_is_told_from_other_lines(prompt, next_year):
    assignment = load_assignment(next_year({"prompt": prompt, "header": "Us   Them\n"}))
    outcome = check_reference(assignment, assignment.part("part6"), seed=0)
    assert outcome.status == "passed", outcome


@pytest.mark.parametrize(
    ("settings", "failures"),
    [
        ({"shuffle": "any"}, set()),
        ({"shuffle": "fisher-yates"}, {"two-hundred-swaps"}),
        ({"swaps": 300}, {"two-hundred-swaps"}),
        ({"dealer_hits_soft_17": True}, {"dealer-hits-below-17"}),
        ({"opening_question": {"prompt": "Seed: ", "answer": "7"}}, {"opening-question"}),
        ({"row": "| {player:>3} | {dealer:>3} |"}, {"table-layout"}),
        ({"results": {"dealer_wins": "The house wins"}}, {"result-wording"}),
    ],
)
def test_last_years_program_fails_what_has_changed(settings, failures, next_year):
    assert set(failed(grade(IRONWOOD, load_assignment(next_year(settings)), Options()))) == failures


def test_no_title_or_hint_keeps_an_old_value(next_year):
    assignment = load_assignment(next_year(THE_REST | FIVE | {"dealer_hits_soft_17": False}))
    words = " ".join(
        f"{r.title} {r.hint}" for part in assignment.rules.values() for r in part.values()
    )
    stale = [
        "17",
        "two seconds",
        "sleep(2)",
        "$5",
        "$2.50",
        "200",
        "column 13",
        "`h`",
        "clock",
        "Dealer, Dealer",
    ]
    assert [each for each in stale if each in words] == []


@pytest.mark.parametrize("part", range(2, 8))
def test_every_transcript_is_one_that_can_be_rewritten(part, blackjack, referee, handout_of):
    for transcript in blackjack.transcripts[f"part{part}"]:
        plan = referee("deals").planned(transcript, handout_of(part))
        written = referee("adapting").transcript_of(plan, handout_of(part))
        assert parse_lines(written) == transcript.lines, transcript.name


def test_the_kit_follows(next_year, tmp_path):
    kit = tmp_path / "kit.pyz"
    kit.write_bytes(make_kit(load_assignment(next_year({"dealer_stands_on": 16}))))
    done = subprocess.run(
        [sys.executable, kit, "check", IRONWOOD], capture_output=True, text=True, check=False
    )
    assert (done.returncode, "stands on 16" in done.stdout) == (1, True), done.stdout + done.stderr


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"prompt": "{name}? "}, "`prompt` cannot be filled in"),
        ({"row": "{player}"}, "it must hold {player} and {dealer}"),
        ({"row": "{player:d} {dealer}"}, "`row` cannot be filled in"),
        ({"row": "{player} {dealer} {player}"}, "once"),
        ({"keys": {"hit": "s"}}, "`keys` must differ"),
        ({"results": {"player_wins": "Dealer wins"}}, "must differ"),
        ({"dealer_stands_on": 30}, "dealer_stands_on"),
        ({"opening_deal": "alternating"}, "alternate"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(settings, cause, next_year):
    with pytest.raises(SpecError) as refusal:
        load_assignment(next_year(settings))
    assert cause in str(refusal.value)
