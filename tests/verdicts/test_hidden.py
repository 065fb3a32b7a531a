"""Nothing of a hidden check's game reaches a student, whichever rule it breaks."""

import pytest

from grader.grading import Options, grade
from grader.report.data import to_json
from grader.report.gradescope import to_gradescope
from grader.report.html import to_html
from grader.report.students import concealed
from grader.spec.assignment import load_assignment

SECRET = "xyzzy"
SPEC = """\
name: echo
parts: [{id: main, cap: 10, transcripts: [runs.yaml]}]
topics: {crash: {price: 1}, hang: {price: 1}, format: {price: 1}}
limits: {cpu_seconds: 0.5}
"""
OPEN = """\
transcripts:
  - name: open
    points: 4
    transcript: |
      Word? «plain»
      You said plain
"""
BY_TRANSCRIPT = {
    "assignment.yaml": SPEC,
    "runs.yaml": OPEN
    + f"""\
  - name: closed
    points: 4
    hidden: true
    transcript: |
      Word? «{SECRET}»
      You said {SECRET}
""",
}
# This referee says nothing of its game unless the program gets to the end of it.
BY_REFEREE = {
    "assignment.yaml": SPEC + "rules: {closed: {title: closed, points: 4, hidden: true}}",
    "runs.yaml": OPEN,
    "referee.py": f"""\
from grader.api import failed, judge_transcripts, passed

def judge(program, part):
    game = program.play(program.world("own"), ["{SECRET}"])
    yield from judge_transcripts(program, part)
    if not game.ending.cut_short:
        right = "You said {SECRET}" in game.lines
        yield passed("closed") if right else failed("closed", "It is wrong.", game)
""",
}


def graded(write, spec, when, mishap):
    source = f"word = input('Word? ')\nif {when}:\n    {mishap}\nprint('You said', word)\n"
    return grade(write("ann", {"a.py": source}), load_assignment(write("echo", spec)), Options())


@pytest.mark.parametrize("spec", [BY_TRANSCRIPT, BY_REFEREE], ids=["transcript", "referee"])
@pytest.mark.parametrize(
    "mishap",
    ["raise ValueError(word)", "while True: pass", "print('You say', word); exit()"],
)
def test_a_mishap_in_a_hidden_game_shows_the_instructor_alone(write, spec, mishap):
    report = graded(write, spec, "word != 'plain'", mishap)
    assert report.score < 10
    assert SECRET.encode() in to_json(report)
    view = concealed(report)
    page = to_html(view, {"a.py": b""}, lambda program, check: f"replay-{check.id}")
    for output in (to_json(view), to_gradescope(report), page):
        assert SECRET.encode() not in output
        assert b"replay-" not in output
    assert 10 - sum(check.lost for check in view.programs[0].checks) == report.score


@pytest.mark.parametrize("spec", [BY_TRANSCRIPT, BY_REFEREE], ids=["transcript", "referee"])
def test_a_crash_in_both_kinds_of_game_is_shown_in_the_open_one(write, spec):
    view = concealed(graded(write, spec, "True", "raise ValueError(word)"))
    (crash,) = [check for check in view.programs[0].checks if check.topic == "crash"]
    assert crash.evidence.typed == ("plain",)
    assert SECRET.encode() not in to_json(view)
