"""What whole submissions earn."""

from pathlib import Path

import pytest

from grader.grading import Options, grade

SOLUTIONS = Path(__file__).parents[2] / "fixtures/blackjack/solutions"


def source(name, old="", new=""):
    text = (SOLUTIONS / name).read_text("utf-8")
    assert old in text
    return text.replace(old, new).encode() if old else text.encode()


PART_7 = source("ironwood/proj2.cpp")
OFF_BY_A_COLUMN = source("ironwood/proj2.cpp", '<<"      ";', '<<"     ";')
TIE_CRASHES = source("ironwood/proj2.cpp", "cout<<\"It's", "*(volatile int*)0 = 1; cout<<\"It's")
PART_6 = source("fir/proj2.cpp")
EXTRA = source("pine/extracredit.cpp")
WRONG_HALF = source("pine/extracredit.cpp", "const double BET", "const int BET")


@pytest.fixture
def graded(write, blackjack):
    return lambda files, **options: grade(write("work", files), blackjack, Options(**options))


def failed(report):
    return [check.id for program in report.programs for check in program.having("failed")]


@pytest.mark.parametrize(
    ("files", "score", "failures"),
    [
        ({"a.cpp": OFF_BY_A_COLUMN}, 97, ["table-layout"]),
        ({"part7.cpp": source("elm/Blackjack.cpp")}, 85, []),
        ({"a.cpp": source("fir/proj2.cpp", "usleep", "(void)")}, 92, ["dealer-pauses"]),
        ({"a.cpp": PART_6, "b.cpp": OFF_BY_A_COLUMN}, 97, ["table-layout"]),
        ({"a.cpp": PART_7, "b.cpp": WRONG_HALF}, 107, ["withdrawal-costs-half"]),
        ({"a.cpp": OFF_BY_A_COLUMN, "b.cpp": EXTRA}, 97, ["table-layout"]),
    ],
)
def test_a_submission_earns(files, score, failures, graded):
    report = graded(files)
    assert (report.score, failed(report), report.needs_review) == (score, failures, False)
    assert len(report.programs) == len(files)


def test_a_crash_on_a_tie_is_charged_once_with_its_line(graded):
    report = graded({"a.cpp": TIE_CRASHES})
    (crash,) = report.programs[0].having("failed")
    line = TIE_CRASHES[: TIE_CRASHES.index(b"volatile")].count(b"\n") + 1
    assert (report.score, crash.topic, crash.line) == (95, "crash", line)
    assert "SIGSEGV" in crash.message


def test_eating_memory_is_one_mistake(graded):
    hog = "for(int i = 0; ; i++) new char[1 << 20]();"
    report = graded({"a.cpp": source("ironwood/proj2.cpp", "sleep(2); //", f"{hog} //")})
    assert (report.score, failed(report)) == (95, ["does-not-crash"])


def test_extra_credit_alone_goes_to_a_person(graded):
    report = graded({"b.cpp": EXTRA})
    assert (report.needs_review, report.programs[0].score) == (True, 110)


@pytest.mark.parametrize("text", ["int main() { return }", "int main() {}"])
def test_no_output_is_no_part(text, graded):
    report = graded({"a.cpp": text})
    assert (report.score, report.programs[0].part) == (0, None)


def test_a_part_can_be_asked_for(graded):
    report = graded({"a.cpp": PART_6, "b.cpp": source("elm/Blackjack.cpp")}, part="part5")
    assert [(p.files, p.score) for p in report.programs] == [(("b.cpp",), 85)]


def test_a_card_face_down_is_no_part_6(graded):
    assert "table-layout" in failed(graded({"a.cpp": PART_7}, part="part6"))


def test_part_1_must_keep_its_cards(graded):
    program = """
        for suit in "♣♦♥♠":
            for face in range(2, 15):
                print(f"{face if face < 11 else 'JQKA'[face - 11]:>2}{suit}")
    """
    assert failed(graded({"a.py": program})) == ["cards-in-an-array"]


def test_a_hint_settles_keys_that_nobody_could_guess(graded):
    secret = source("pine/extracredit.cpp", "'y' || reply == 'Y'", "'o'").replace(b" (y/n)", b"")
    assert graded({"a.cpp": PART_7, "b.cpp": secret}).needs_review
    report = graded({"hints.txt": "again: o\nwithdraw: o\n"})
    assert (report.score, report.needs_review) == (110, False)


def messy(*habits, old="", new=""):
    text = (Path(__file__).parent / "fixtures/messy.py").read_text("utf-8").replace(old, new)
    return {"game.py": text.replace("HABITS = set()", f"HABITS = {habits}").encode()}


def test_taking_the_shuffle_out_never_raises_a_score(graded):
    faults = "aces always 11", "hits 17", "tie goes to the dealer"
    shuffled = graded(messy(*faults))
    unshuffled = graded(messy(*faults, old="else 200", new="else 0"))
    assert shuffled.score == 88
    assert unshuffled.score <= shuffled.score - 5
    (aces,) = (check for check in unshuffled.programs[0].checks if check.id == "best-score")
    assert (aces.status, aces.lost) == ("blocked", 5)


def test_a_failure_is_shown_in_a_short_game(graded):
    rare = 'hits = score(hand) < 17 or hand[0][0] == "5" and 0 < len(hand) and score(hand) < 21 #'
    (check,) = graded(messy(old="hits = score(hand) <", new=rare)).programs[0].having("failed")
    assert (check.id, len(check.evidence.typed) <= 2) == ("dealer-stands-on-17", True)


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ('if has("asks a name"):', 'while input("Password: ") != "x7":', "cards-are-distinct"),
        ("input(question) == hit", 'input("Eh? ") == "ja"', "hit-or-stand"),
    ],
)
def test_what_cannot_be_answered_goes_to_a_person(old, new, rule, graded):
    report = graded(messy(old=old, new=new))
    assert [check.id for check in report.programs[0].having("review")] == [rule]
    assert (report.needs_review, failed(report), report.score <= 50) == (True, [], True)


def test_a_question_in_the_middle_of_a_game_costs_format_alone(graded):
    asks = 'turn += 1\n        hits and player[-1][0] == "A" and int(input("Ace as 1 or 11? "))'
    report = graded(messy(old="turn += 1", new=asks))
    assert (report.score, failed(report)) == (97, ["nothing-extra"])


def test_a_question_that_stops_every_game_goes_to_a_person(graded):
    asks = 'while input("Your lucky number? ") != "77":\n            pass\n        turn += 1'
    report = graded(messy(old="turn += 1", new=asks))
    assert (report.needs_review, failed(report)) == (True, ["nothing-extra"])


def test_a_hint_does_not_mend_a_wrong_key(graded):
    report = graded({**messy(old="== hit", new='== "x"'), "hints.txt": "hit: x\n"})
    assert (report.needs_review, report.score < 100) == (True, True)


def test_only_asking_to_play_again_is_extra_credit_beside_a_part_7(graded):
    report = graded({**messy("play again"), "a.cpp": PART_7})
    assert sorted(program.part for program in report.programs) == ["extra", "part7"]
    assert {"money-reported", "withdrawal-offered"} == set(failed(report))
