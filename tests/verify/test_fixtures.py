"""Reading fixtures, and refusing those that would test nothing."""

import json

import pytest

from grader.errors import SpecError
from grader.spec.assignment import load_assignment
from grader.verify.fixtures import read_fixtures, write_edited


def case(old="Hello", file="main.py", **changes):
    edits = [{"file": file, "old": old, "new": "Grüß"}]
    return {"name": "a", "solution": "ann", "edits": edits, "topics": ["roll"]} | changes


def listing(*cases):
    return json.dumps({"format": 1, "cases": cases}, ensure_ascii=False, indent=1)


@pytest.fixture
def read(dice, write, solution):
    def with_files(files):
        write("dice/fixtures", {"solutions/ann/main.py": solution, **files})
        return read_fixtures(load_assignment(dice))

    return with_files


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[]", 'this grader reads {"format": 1'),
        ('{"format": 2, "cases": []}', 'this grader reads {"format": 1'),
        ('{"format": 1,\n"cases": [}', "cases.json:2: not valid JSON"),
        (listing(case(topic="roll")), "unknown field `topic`"),
        (listing(case(topics=["rol"])), "did you mean `roll`"),
        (listing(case(rule="greet")), "did you mean `greets`"),
        (listing(case(topics=[])), "give its verdict"),
        (listing(case(), case()), "two cases have this name"),
        (listing(case(solution="bo")), "bo does not exist"),
        (listing(case(old="absent")), "is there 0 times"),
        (listing(case(old="print")), "is there 3 times"),
        (listing(case(file="../../../solution.py")), "holds no file"),
    ],
)
def test_a_bad_listing_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(SpecError) as refusal:
        read({"cases.json": text})
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("file", "cause"),
    [("corect/a.py", "did you mean `correct`"), ("loose.py", "has no verdict")],
)
def test_a_sample_with_no_verdict_is_refused(read, file, cause):
    with pytest.raises(SpecError, match=cause):
        read({file: "print()"})


def test_notes_and_leftovers_are_no_fixtures(read):
    files = ["README.md", "correct/a.py", "correct/a.py~", "correct/.DS_Store", "__pycache__/a.py"]
    assert [each.name for each in read(dict.fromkeys(files, "x"))] == ["correct/a.py"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows_give_the_same_edit(read, solution, tmp_path, encoding):
    def saved(text):
        return text.replace("\n", "\r\n").encode(encoding)

    cases = listing(case(old='")\nprint(f"Hello'))
    (fixture,) = read({"cases.json": saved(cases), "solutions/ann/main.py": saved(solution)})
    write_edited(fixture, tmp_path / "copy")
    assert 'input("Name? Grüß, {name}.")' in (tmp_path / "copy/main.py").read_text("utf-8")
