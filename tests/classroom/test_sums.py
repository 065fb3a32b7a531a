"""The rows of a student's sum add up, and each step of it is named."""

from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.conclusion import conclude
from grader.classroom.marks import Change, Items, Marking, Price
from grader.classroom.outcome import Case
from grader.classroom.scheme import Scheme
from grader.report.feedback import Marks
from grader.report.sums import sum_rows
from grader.result import Check, ProgramResult
from grader.spec.model import Late, Part
from grader.spec.rubric import Item, Rubric

PARTS = (Part(id="base", cap=100), Part(id="extra", cap=110, requires="base"))
ITEMS = {"long": Item(title="Long", points=-8), "bare": Item(title="Bare", points=-4)}
SCHEME = Scheme("game", "Game", PARTS, Late(base=3), Rubric(items=ITEMS, most_lost=10))


def program(part, *losses):
    checks = tuple(Check(f"c{n}", "t", "failed", f"c{n}", lost=x) for n, x in enumerate(losses))
    cap = {"base": 100, "extra": 110}[part]
    return ProgramResult(part, (f"{part}.c",), max(0, cap - sum(losses)), cap, part, checks=checks)


def summed(programs, *marks, days=0, **said):
    case = Case(
        key="k",
        work_key="k",
        student="s",
        name="",
        id="",
        said=Marks(**said),
        days_late=days,
        ungraded=None if programs else "empty",
    )
    marking = Marking.of(Change(id=str(n), by="a", at="", mark=m) for n, m in enumerate(marks))
    end = conclude(
        case, SCHEME.score(programs) if programs else None, marking, Marking(), SCHEME, {}
    )
    return [
        (row.label, row.amount) for row in sum_rows(end.report, end.feedback)
    ], end.outcome.score


def test_extra_credit_adds_only_what_it_adds():
    rows, score = summed([program("extra", 3), program("base")])
    assert rows == [("`base.c` as base", 100), ("`extra.c` as extra", 10), ("c0", -3)]
    assert score == 107
    rows, score = summed([program("extra", 14), program("base")])
    assert (rows[-1], score) == (("Extra credit takes nothing away", 4), 100)


def test_a_waiver_unlocks_the_extra_credit():
    programs = [program("base", 2), program("extra")]
    assert summed(programs)[1] == 98
    assert summed(programs, Price("base", "c0", 1, "why"))[1] == 99
    assert summed(programs, Price("base", "c0", 0, "why"))[1] == 110


def test_floors_limits_and_an_override_are_rows():
    rows, score = summed([program("base", 70, 40)], Items(("long", "bare")), score=25)
    assert rows[3:] == [
        ("A program’s score stops at 0", 10),
        ("Long", -8),
        ("Bare", -4),
        ("The rubric stops at its limit", 2),
        ("A score stops at 0", 10),
        ("Set to 25, in place of 0", 25),
    ]
    assert score == 25


def test_a_style_mark_on_empty_work():
    assert summed([], style=5) == ([("No program was graded", 0), ("Style mark", 5)], 5)


LOSSES = st.lists(st.integers(0, 60), max_size=3)


@given(
    st.dictionaries(st.sampled_from(["base", "extra"]), LOSSES),
    st.sets(st.sampled_from(list(ITEMS))),
    st.lists(st.builds(Price, st.just("base"), st.just("c0"), st.integers(0, 9)), max_size=1),
    st.integers(0, 5),
    st.none() | st.integers(-20, 20),
    st.none() | st.integers(0, 110),
)
def test_every_sum_adds_up_without_an_unnamed_rest(losses, items, prices, days, style, score):
    programs = [program(part, *own) for part, own in losses.items()]
    rows, total = summed(
        programs, Items(tuple(items)), *prices, days=days, style=style, score=score
    )
    assert sum(amount for _, amount in rows) == total >= 0
    assert "Rounding" not in dict(rows)
