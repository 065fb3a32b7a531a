"""`extends` and `settings`, under an instructor's own referee."""

import json
import subprocess
import sys

import jsonschema
import pytest
import yaml

from grader.errors import SpecError
from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

BASE = {
    "assignment.yaml": """\
        name: hello
        title: Hello
        late: {base: 3}
        parts:
          - {id: main, cap: 10, reference: solution.py}
        topics:
          greeting: {price: 4, unseen: 5}
        rules:
          greets: {topic: greeting, title: it greets, hint: Say it.}
        """,
    "referee.py": """\
        from typing import Literal

        from grader.api import Section, failed, passed


        class Settings(Section, frozen=True, kw_only=True):
            word: str = "Hello"
            times: int = 1
            mood: Literal["glad", "sad"] = "glad"

            def __post_init__(self):
                if self.times > 9:
                    raise ValueError("no one greets so often")


        def judge(program, part):
            game = program.play(program.world("once"))
            right = game.lines.count(program.settings.word) == program.settings.times
            yield passed("greets") if right else failed("greets", "It does not greet.", game)
        """,
    "solution.py": """\
        import json, os

        given = json.load(open("settings.json")) if os.path.exists("settings.json") else {}
        for _ in range(given.get("times", 1)):
            print(given.get("word", "Hello"))
        """,
}
NEXT = """\
name: next
extends: ../base
late: {per_day: 1}
parts:
  - {id: main, cap: 20}
topics:
  greeting: {price: 7}
settings:
  word: no
  times: 2
"""


@pytest.fixture
def extend(write):
    write("base", BASE)
    return lambda text=NEXT: write("next", {"assignment.yaml": text})


def test_only_what_is_given_changes(extend):
    assignment = load_assignment(extend())
    spec = assignment.spec
    assert (spec.name, spec.title, spec.parts[0].cap) == ("next", "Hello", 20)
    assert (spec.topics["greeting"].price, spec.topics["greeting"].unseen) == (7, 5)
    assert (spec.late.base, spec.late.per_day) == (0, 1)
    assert (assignment.settings.word, assignment.settings.mood) == ("no", "glad")


def test_grades_follow_the_settings_and_the_prices(extend, write):
    assignment = load_assignment(extend())
    new, old = write("new", {"a.py": "print('no\\nno')"}), write("old", {"a.py": "print('Hello')"})
    assert [grade(path, assignment, Options()).score for path in (new, old)] == [20, 13]


def test_the_reference_the_kit_and_a_further_extension_follow(extend, write, run_grader, tmp_path):
    extend()
    third = write("third", {"assignment.yaml": "name: x\nextends: ../next\nsettings: {times: 3}"})
    assert "✓ x: 1 reference" in run_grader("verify", third).stdout
    assert run_grader("kit", third, "--out", tmp_path / "kit.pyz").returncode == 0
    subprocess.run(
        [sys.executable, "-m", "zipfile", "-e", "kit.pyz", "kit"], cwd=tmp_path, check=True
    )
    inside = load_assignment(tmp_path / "kit/grader/bundled/specs/x")
    assert (inside.settings.word, inside.settings.times, inside.max_score) == ("no", 3, 20)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (
            "times: 2",
            "time: 2",
            "next/assignment.yaml:10: unknown key `time`; did you mean `times`?",
        ),
        ("times: 2", "times: two", "next/assignment.yaml:10: `times`: expected a whole number"),
        ("times: 2", "times: 10", "next/assignment.yaml:8: `settings`: no one greets so often"),
        ("times: 2", "mood: gald", "did you mean `glad`?"),
        ("price: 7", "prise: 7", "next/assignment.yaml:7: unknown key `prise`"),
        ("../base", "blackjak", "next/assignment.yaml:2: no assignment or folder is called"),
        ("../base", ".", "leads back to this assignment"),
        ("../base", "[a, b]", "takes one assignment's name or folder"),
        ("times: 2", "word: again", "next/assignment.yaml:10: the key `word` is given twice"),
    ],
)
def test_a_mistake_is_refused_at_its_own_line(extend, old, new, complaint):
    with pytest.raises(SpecError) as refusal:
        load_assignment(extend(NEXT.replace(old, new)))
    assert complaint in str(refusal.value)


def test_a_mistake_in_the_base_is_shown_there(extend, write):
    folder = extend()
    write("base", {"assignment.yaml": BASE["assignment.yaml"].replace("hint:", "hnit:")})
    with pytest.raises(SpecError, match=r"base/assignment\.yaml:9: unknown key `hnit`"):
        load_assignment(folder)


def test_settings_that_nothing_reads_are_refused(extend, tmp_path):
    folder = extend()
    (tmp_path / "base/referee.py").unlink()
    with pytest.raises(SpecError, match="nothing reads `settings`"):
        load_assignment(folder)


def test_an_editor_knows_the_settings(extend, run_grader):
    folder = extend()
    assert run_grader("schema", "--into", folder).returncode == 0
    schema = json.loads((folder / ".schema/assignment.json").read_text())
    is_valid = jsonschema.Draft202012Validator(schema).is_valid
    assert is_valid(yaml.safe_load(NEXT))
    assert not is_valid(yaml.safe_load(NEXT.replace("times", "time")))
    assert not is_valid({"name": "whole", "parts": [{"id": "main"}]})
