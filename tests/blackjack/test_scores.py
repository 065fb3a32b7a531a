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
