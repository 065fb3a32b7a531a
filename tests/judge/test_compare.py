"""Transcripts against games, without a process: a game here is a list of what happened."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.authoring.notation import transcribe
from grader.judge.game import Game, Setup
from grader.judge.transcripts import judge_transcript
from grader.run.recording import End, Ending, Output, Paused, Typed
from grader.screens.display import Display
from grader.spec.transcript import Transcript, parse_lines
from grader.world.world import Randomness, World

CLEAR = "\x1b[H\x1b[2J"
EXITED = Ending(End.EXITED)


def game_of(happened, ending=EXITED):
    """Text is printed, [text] is typed, and a number is a pause."""
    display, typed = Display(), []
    for item in [happened] if isinstance(happened, str) else happened:
        if isinstance(item, str):
            display.show(Output(item.replace("\n", "\r\n").encode()))
        elif isinstance(item, list):
            display.show(Typed(item[0], 0))
            typed += item
        else:
            display.show(Paused(item, 0))
    return Game(Setup(World(0, 0)), display.screens, tuple(typed), ending, Randomness())


def transcript_of(text, whitespace="exact", case="exact", exit=None, markers="guillemets"):
    lines = parse_lines(text, markers)
    return Transcript("t", "t", lines, (), {}, exit, (), {}, whitespace, case, "")


def verdict(text, happened, ending=EXITED, **settings):
    return judge_transcript(transcript_of(text, **settings), game_of(happened, ending))


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("a b", "\n\na b  \n\n", "a  b"),
        ("a\n\nb", "\x1b[31ma\x1b[0m\n \nb", "a\nb"),
        ("a\tb", "a       b", "a b"),
        ("café\xa0x", "cafe\u0301 x", "cafe x"),
        ("Hi", "Hi", "hi"),
        ("a", "a\n", "a\nb\n"),
        ("N? «1»\nok", ["N? ", ["1"], "ok"], "N? 1\nok"),
        ("N? «1»", ["N? ", ["1"]], ["N?", ["1"]]),
        ("«type clear»", [["clear"]], CLEAR),
        ("««a»", "«a»", "a"),
        ("a«*»z", "a to z", "a to y"),
        ("Total: «*»", "Total:", "Total"),
        ("«*» «1»", ["Anything? ", ["1"]], "Anything? 1"),
        ("«/\\d+ cards?/».", "1 card.", "no cards."),
        ("«/a|b/»c", "bc", "a"),
        ("«3.14 ± 0.01»", "3.15", "3.151"),
        ("«1000 +- 0»", "1e+03", "10000"),
        ("«*»«3.14 ± 0.01»«*»", "pi is 3.1416.", "pi is 13.14."),
        ("«*»«5 ± 0»", "1-5", "x = -5"),
        ("a\n«...»\nz", "a\nz\nm\nz", "a\nz\nm"),
        ("«...»\nz", "z", "y"),
        ("a«»\n«clear»\nb", [CLEAR, "a", [""], CLEAR + CLEAR, "b"], ["a", [""], "b"]),
        ("b", "never read" + CLEAR + "b", ["read", 1, CLEAR, "b"]),
        ("a\n«pause 2»\nb", ["a\n", 1, 1, "b"], ["a\n", 1, "b"]),
        ("a\n«pause 2»\nb", ["a\n", 2, "b"], [2, "a\nb"]),
        ("a\nb", ["a\n", 3, "b"], ["a", 3, "b"]),
    ],
)
def test_exact(text, right, wrong):
    assert verdict(text, right).status == "passed"
    assert verdict(text, wrong).status == "failed"


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("one two\nthree", "  one    two\n\n\nthree", "onetwo\nthree"),
        ("Sum: 12", "Sum :12", "Sum: 1 2"),
        ("3.5", " 3.5", "3 . 5"),
        ("N? «1»", ["N?\n", ["1"]], "N?\n1"),
        ("N?\n«1»", ["N?", ["1"]], ["M?", ["1"]]),
        ("x = «2 ± 0.1» m", "x=2.05  m", "x=2.5 m"),
        ("Correct«*» 3", "Correct! Tries:3", "Correct! Tries: 13"),
    ],
)
def test_loose(text, right, wrong):
    assert verdict(text, right, whitespace="loose").status == "passed"
    assert verdict(text, wrong, whitespace="loose").status == "failed"


def test_case_can_be_ignored():
    assert verdict("Été «/[a-z]/»", "éTÉ Q", case="ignore").status == "passed"


def test_many_wildcards_do_not_backtrack_without_end():
    assert verdict("«*»a" * 30 + "«*»b", "a" * 2000).status == "failed"


def test_a_mismatch_shows_what_matched_as_it_was_printed():
    finding = verdict("«*»\nN? «1»\nTwo", ["Hello\nN? ", ["1"], "Three\n"])
    assert finding.message == "Expected `Two`, but found `Three`."
    assert finding.expected == ("Hello", "N? 1", "Two")
    assert finding.actual == ("Hello", "N? 1", "Three")


def test_the_ending_counts():
    waiting, three = Ending(End.STOPPED), Ending(End.EXITED, 3)
    assert "waits for input" in verdict("a", "a", waiting).message
    assert verdict("a\n«...»", "a", waiting).status == "passed"
    assert "crashed" in verdict("a", "a", Ending(End.CRASHED)).message
    assert verdict("a", "a", three).status == "passed"
    assert verdict("a", "a", three, exit=3).status == "passed"
    assert verdict("a", "a", three, exit=0).message == "The exit status should be 0, not 3."


WORDS = ["«", "»", "{", "}", "*", "/", "...", "clear", "pause 2", "type ", "1 ± 2", " ", "\t", "é"]
LINE = st.lists(st.sampled_from(WORDS), max_size=5).map("".join)
HAPPENING = LINE | st.sampled_from(["\n", CLEAR, 0.25, 2]) | LINE.map(lambda line: [line])


@given(st.lists(HAPPENING, max_size=10), st.sampled_from(["guillemets", "braces"]), st.booleans())
def test_a_game_passes_its_own_transcript(happened, markers, loose):
    game = game_of(happened)
    whitespace = "loose" if loose else "exact"
    transcript = transcript_of(transcribe(game, markers), whitespace, markers=markers)
    assert tuple(transcript.typed) == game.typed
    assert judge_transcript(transcript, game).status == "passed"
    longer = game_of([*happened, "\nmore"])
    assert judge_transcript(transcript, longer).status == "failed"
