"""Transcripts against games, without a process: a game here is a list of what happened."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.authoring.notation import transcribe
from grader.judge.compare import compare
from grader.judge.compare_prompts import results_of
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


def transcript_of(text, whitespace="exact", case="exact", exit=None, markers="guillemets", **more):
    lines = parse_lines(text, markers)
    return Transcript("t", "t", lines, (), {}, exit, (), {}, whitespace, case, "", **more)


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
WORDS += ["eof", "waiting", "red: "]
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


@pytest.mark.parametrize(
    "number", ["9,000,000", "9_000_000", "9'000'000.00", "9.000.000", "$9,000,000.", "9000000"]
)
def test_thousands_may_be_separated(number):
    assert verdict("«*»«9,000,000 ± 0»«*»", f"E: {number}").status == "passed"


@pytest.mark.parametrize("number", ["90,00,000", "9,000,000,000", "-9,000,000", "1,9,000,000"])
def test_a_separated_number_is_taken_whole(number):
    assert verdict("«*»«9000000 ± 0»«*»", f"E: {number}").status == "failed"


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        ("How tall? ", "passed"),
        ("", "passed"),
        ("\nHow tall?\n", "passed"),
        ("How tall?\n> ", "passed"),
        ("Welcome\nHow tall? ", "failed"),
    ],
)
@pytest.mark.parametrize("text", ["a\n\nHeight: «2»\n##", "a\nHeight:\n«2»\n##"])
def test_any_prompt_is_one_line_of_the_students_own(text, asked, status):
    assert verdict(text, ["a\n" + asked, ["2"], "##"], prompts="any").status == status
    assert verdict(text, ["b\n" + asked, ["2"], "##"], prompts="any").status == "failed"


def test_a_result_above_an_answer_or_a_number_in_a_prompt_is_still_wanted():
    assert verdict("Sum is 5\n«y»", ["Sum is 6\n", ["y"]], prompts="any").status == "failed"
    assert verdict("«*»«5 ± 0»«*» «y»", ["Is it 6? ", ["y"]], prompts="any").status == "failed"


@pytest.mark.parametrize(
    ("between", "right"),
    [
        ("No such item.\nItem? ", True),
        ("Item\n", True),
        ("Total: 4\n", False),
        ("Total: 4\nItem? ", False),
        ("Oh\ndear\nItem? ", False),
    ],
)
def test_asking_again_may_say_why_but_not_give_a_result(between, right):
    results = results_of([transcript_of("Item: «taco»\nTotal: 3", prompts="any")])
    again = transcript_of("Item: «bad»\nItem: «end»", prompts="any")
    assert (compare(again, game_of([["bad"], between, ["end"]]), results) is None) == right


@pytest.mark.parametrize(
    ("printed", "right"),
    [
        ("Side 1: Side 2? Area: 6", True),
        ("Sides:\nArea: 6", True),
        ("Side: Area: 7", False),
        ("Area: 5 Side: Area: 6", False),
        ("Side: Area:", False),
    ],
)
def test_prompts_for_piped_input_run_on_into_the_result(printed, right):
    piped = transcript_of("Area: 6", prompts="any", stdin=b"2 3")
    assert (compare(piped, game_of(printed), results_of([piped])) is None) == right


def test_extra_lines_may_stand_anywhere_but_results_keep_their_turn():
    text, allowed = "N? «1»\nOne\nN? «2»\nTwo", {"extra_lines": "allow"}
    chatty = ["Hi\nN? ", ["1"], "So:\nOne\n\nN? ", ["2"], "Two\nBye"]
    assert verdict(text, chatty, **allowed).status == "passed"
    assert verdict(text, ["N? ", ["1"], "N? ", ["2"], "One\nTwo"], **allowed).status == "failed"


@pytest.mark.parametrize(
    ("text", "happened", "how", "message"),
    [
        ("a\nb", "a\n", End.STOPPED, "Expected `b`, but the program was still waiting for input."),
        ("a", "a\nMore?", End.STOPPED, "should end here, but it printed `More?` and waited for"),
        ("a\nb", "a\n", End.CRASHED, "Expected `b`, but the program crashed before that."),
        ("N? «1»", "", End.EXITED, "but the program ended without reading that input."),
        ("«1»", [["2"]], End.EXITED, "Expected the input `1`, but found the input `2`."),
        ("x" * 300 + "a", "x" * 300 + "b", End.EXITED, f"but found `…{'x' * 30}b`."),
    ],
)
def test_messages(text, happened, how, message):
    assert message in verdict(text, happened, Ending(how)).message


@given(st.data())
def test_no_message_contradicts_itself_and_no_answers_are_merged(data):
    printed = st.lists(st.sampled_from(["a\n", "N? ", "\n", " "]), max_size=2).map("".join)
    marked = st.lists(st.sampled_from(["a\n", "N? ", "«*»", "\n«...»\n"]), max_size=2).map("".join)
    text = f"{data.draw(marked)}«1»\n{data.draw(marked)}«2»\n{data.draw(marked)}"
    happened = [data.draw(printed), ["1"], data.draw(printed), ["2"], data.draw(printed)]
    keys = {"whitespace": ("exact", "loose"), "prompts": ("exact", "any")}
    finding = verdict(text, happened, **{k: data.draw(st.sampled_from(v)) for k, v in keys.items()})
    assert not re.fullmatch(r"Expected (.*), but found \1\.", finding.message)
    assert not any("1" in line and "2" in line for line in finding.expected or ())
