import codecs
import re
from dataclasses import replace
from pathlib import Path

import pytest

from grader.errors import SpecError, UsageError
from grader.spec import model
from grader.spec.assignment import load_assignment
from grader.spec.catalogue import bundled, find_assignment

ASSIGNMENT = """\
name: sums
parts:
  - id: main
    cap: 10
    transcripts: [runs.yaml]
"""
RUNS = """\
transcripts:
  - name: Two numbers!
    transcript: |
      First? «1»

      Sum:   «3 ± 0.5»
"""
SECOND = "  - name: other\n    transcript: x\n"


@pytest.fixture
def load(write):
    def load(assignment=ASSIGNMENT, runs=RUNS, encode=str.encode):
        files = {"assignment.yaml": encode(assignment), "runs.yaml": encode(runs)}
        return load_assignment(write("sums", files))

    return load


def prices(assignment):
    rules = assignment.rules["main"]
    return {name: rule.points for name, rule in rules.items() if rule.topic == "output"}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "the file is empty"),
        ("- a\n", 1, "expected keys with values"),
        ("name: x\n", 1, "lacks the key `parts`"),
        ("name: x\nparts:\n", 2, "expected at least one entry"),
        (ASSIGNMENT + "format: 3\n", 6, "reads format 1 or 2, not `3`"),
        (ASSIGNMENT + "whitspace: loose\n", 6, "did you mean `whitespace`?"),
        (ASSIGNMENT + "case: ignored\n", 6, "did you mean `ignore`?"),
        (ASSIGNMENT + "languages: [cpp, Java]\n", 6, "use one of: c, c++, java, python"),
        (ASSIGNMENT + "name: again\n", 6, "`name` is given twice"),
        (ASSIGNMENT + "limits:\n  cpu_second: 3\n", 7, "did you mean `cpu_seconds`?"),
        (ASSIGNMENT + "title: a: b\n", 6, "put quotes round"),
        (ASSIGNMENT + 'title: "open\ncase: exact\n', 6, "not valid YAML"),
        (ASSIGNMENT + "late:\n\tbase: 3\n", 7, "not tabs"),
        ("```yaml\n" + ASSIGNMENT, 1, "remove the ``` lines"),
        (ASSIGNMENT.replace(": sums", ":\xa0sums"), 2, "line 1 has a no-break space"),
        (ASSIGNMENT + "title: \x1b[31m\n", 6, "U+001B"),
        (ASSIGNMENT + "  - {id: main, cap: 20}\n", 6, "two parts are called `main`"),
        (ASSIGNMENT + "  - {id: more, cap: 10}\n", 6, "above the one before (10)"),
        (ASSIGNMENT + "  - {id: b, cap: 20, requires: mian}\n", 6, "did you mean `main`?"),
        (ASSIGNMENT + "rules:\n  r:\n    title: t\n    topic: crsh\n", 9, "mean `crash`?"),
        (ASSIGNMENT + "rules:\n  r:\n    title: t\n    parts: man..\n", 9, "mean `main`?"),
        (ASSIGNMENT + "topics: {a: {price: 1}}\nrules:\n  r: {title: t}\n", 8, "needs a `topic`"),
        (ASSIGNMENT + "hints: &a {x: *a}\n", 1, "too deeply nested"),
        (ASSIGNMENT.replace("10", "ten"), 4, "`cap`: expected a number, got `ten`"),
        (ASSIGNMENT.replace("10", "inf"), 4, "expected a number <= 1000000"),
        (ASSIGNMENT.replace("10", "nan"), 4, "expected a number"),
        (ASSIGNMENT.replace("runs", "run"), 5, "did you mean `runs.yaml`?"),
        (ASSIGNMENT.replace("[runs.yaml]", "runs.yaml"), 5, "such as [runs.yaml]"),
    ],
)
def test_a_bad_assignment_is_refused_with_its_line_and_cause(load, text, line, cause):
    with pytest.raises(SpecError, match=rf"assignment\.yaml:{line}: .*{re.escape(cause)}"):
        load(assignment=text)


@pytest.mark.parametrize(
    ("added", "line", "cause"),
    [
        ("    hnit: x\n", 7, "unknown key `hnit`; did you mean `hint`?"),
        ("    hint: {a}\n", 7, "put quotes round"),
        ("    hidden: maybe\n", 7, "expected true or false, got `maybe`"),
        ("    whitespace: lose\n", 7, "did you mean `loose`?"),
        ("    exit: 256\n", 7, "<= 255"),
        ("    points: -1\n", 7, ">= 0"),
        ("    topic: format\n", 7, "would cost nothing"),
        ("    rule: finishs\n", 7, "did you mean `finishes`?"),
        ("    rule: finishes\n    points: 1\n", 7, "set on that rule instead"),
        ("    draws:\n      - 1 of 6\n      - 6 of 6\n", 9, "a draw reads like"),
        ("    files: {../x: a}\n", 7, "not a file inside"),
        ("    files: {/x: a}\n", 7, "not a file inside"),
        ("    files: {a: x, a/b: y}\n", 7, "both a file and a folder"),
        ('    args: ["\\0"]\n', 7, "NUL"),
        ("      Next? «1\n", 7, "never closed"),
        ("      «1» and more\n", 7, "typed input ends its line"),
        ("      a «clear»\n", 7, "stand alone"),
        ("      «/(/»\n", 7, "not a regular expression"),
        ("      «1 ± -1»\n", 7, "cannot be negative"),
        ("  - name: two numbers\n    transcript: x\n", 7, "another check is called `two-numbers`"),
        ("  - name: b\n", 7, "lacks the key `transcript`"),
        ("  - name: b\n    transcript: a «1\n", 8, "never closed"),
        ("  - name: b\n    transcript: >\n      a\n      b\n", 8, "write `transcript: |`"),
        ("  - name: b\n    transcript:\n      a\n      b\n", 8, "write `transcript: |`"),
        ("  - name: b\n    transcript: |\n        a\n      b\n", 10, "write `|2`"),
    ],
)
def test_a_bad_transcript_is_refused_with_its_line_and_cause(load, added, line, cause):
    with pytest.raises(SpecError, match=rf"runs\.yaml:{line}: .*{re.escape(cause)}"):
        load(runs=RUNS + added)


def test_a_bad_spec_is_refused_before_the_submission_is_read(run_grader, write):
    folder = write("sums", {"assignment.yaml": ASSIGNMENT, "runs.yaml": RUNS + "    pionts: 1\n"})
    done = run_grader("grade", "absent.cpp", "-a", folder)
    cause = "unknown key `pionts`; did you mean `points`?"
    assert (done.returncode, done.stderr) == (2, f"grader: {folder}/runs.yaml:7: {cause}\n")


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "  \n").encode(),
        lambda text: text.rstrip().encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
)
def test_a_spec_means_the_same_however_it_was_saved(load, encode):
    assert replace(load(encode=encode), document=None) == replace(load(), document=None)


def test_a_check_has_one_id_however_its_accents_were_saved(load):
    assert "café" in load(runs=RUNS.replace("Two numbers", "Cafe\u0301")).rules["main"]


def test_values_stay_text(load):
    (run,) = load(runs=RUNS + "    args: [no, 010, 1:30, ~, 1.50]\n").transcripts["main"]
    assert run.args == ("no", "010", "1:30", "~", "1.50")


def test_numbers_and_truth_are_read_as_people_write_them(load):
    rule = load(runs=RUNS + "    points: .5\n    hidden: Yes\n").rules["main"]["two-numbers"]
    assert (rule.points, rule.hidden) == (0.5, True)


def test_braces_mean_what_guillemets_do(load):
    braces = "markers: braces\n" + RUNS.replace("«", "{{").replace("»", "}}")
    (run,) = load(runs=braces).transcripts["main"]
    assert run.typed == ["1"]
    assert replace(run, lines=(), origin="") == replace(
        load().transcripts["main"][0], lines=(), origin=""
    )
    assert run.lines[-1].pieces[-1][3:] == (3, 0.5)


def test_unpriced_checks_share_what_is_left(load):
    assignment = load(ASSIGNMENT + "rules: {own: {title: t, points: 4}}\n", RUNS + SECOND)
    assert prices(assignment) == {"own": 4, "two-numbers": 3, "other": 3}


def test_a_priced_output_topic_is_charged_instead_of_shares(load):
    assert prices(load(ASSIGNMENT + "topics: {output: {price: 2}}\n")) == {"two-numbers": None}


def test_a_check_that_would_be_worth_nothing_is_refused(load):
    with pytest.raises(SpecError, match="`other` would be worth nothing"):
        load(runs=RUNS + "    points: 10\n" + SECOND)


@pytest.mark.parametrize("name", bundled())
def test_bundled_assignments_load(name):
    assert find_assignment(name).name == name


def test_an_unknown_assignment_gets_the_nearest_name():
    with pytest.raises(UsageError, match="did you mean `blackjack`"):
        find_assignment("blakjack")


def test_the_manual_lists_every_key():
    manual = (Path(__file__).parents[2] / "docs" / "specs.md").read_text()
    kinds = [
        kind for kind in model.Section.__subclasses__() if kind.__module__.startswith("grader")
    ]
    keys = {key for kind in (*kinds, model.AssignmentFile) for key in kind.__struct_fields__}
    assert {key for key in keys if not re.search(f"`{key}[`:]", manual)} == set()
