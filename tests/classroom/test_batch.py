import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from grader.errors import UsageError
from grader.grading import Options, grade
from grader.spec.catalogue import find_assignment

DUE = ("--due", "2026-10-27 17:00 America/New_York")


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_everyone_is_accounted_for(batch, write, programs, assignment):
    folder = write(
        "class",
        {
            "ann/sum.py": programs.right,
            "=1+1/sum.py": programs.unsigned,
            "spinner.py": programs.runaway,
            "broken.zip": "PK not really",
            "lost.pdf": "%PDF",
            "roster.csv": "student\nann\n=1+1\nspinner\nbroken\nblank\nabsent\n",
        },
    )
    (folder / "blank").mkdir()
    os.utime(folder / "ann/sum.py", (2e9, 2e9))
    run = batch(folder, "--roster", folder / "roster.csv", *DUE, out=folder / "results")
    assert run.status == 0
    assert {name: (row["score"], row["status"]) for name, row in run.rows.items()} == {
        "ann": ("100", "graded"),
        "'=1+1": ("60", "graded"),
        "spinner": ("0", "graded"),
        "blank": ("0", "empty"),
        "broken": ("", "refused"),
        "absent": ("", "missing"),
    }
    assert list(run.rows["ann"])[:2] == ["student", "score"]
    assert grade(folder / "=1+1", find_assignment(assignment), Options()).score == 60
    for shown in (run.said, (run.out / "index.html").read_text("utf-8")):
        assert all(word in shown for word in ("lost.pdf", "absent", "blank", "broken", "--times"))
    theirs = run.page("'=1+1") + str(run.json("'=1+1"))
    assert "hidden check 1" in theirs
    assert not any(word in theirs for word in ("secret", "-777", "spinner", str(folder)))


def test_only_what_changed_is_graded_again(batch, write, programs, assignment):
    folder = write("class", {"ann.py": programs.right, "bo.py": programs.unsigned, "cy/x.txt": ""})
    first = batch(folder)
    assert "2 run now" in first.said
    written = (first.out / "reports/ann.html").stat().st_mtime_ns
    edit(assignment / "sum.yaml", "transcripts:", "# a remark\ntranscripts:")
    edit(assignment / "assignment.yaml", "base: 3", "base: 2")
    again = batch(folder)
    assert "0 run now, 2 unchanged" in again.said
    assert "moved" not in again.said
    assert (first.out / "reports/ann.html").stat().st_mtime_ns == written

    (folder / "bo.py").write_text(programs.right)
    (folder / "cy").rename(folder.parent / "dropped")
    said = batch(folder).said
    assert "1 run now" in said
    assert "bo: 60 → 100 (the submission changed; no longer fails “secret negatives”)" in said
    assert "cy: 0 → none (no longer in the class)" in said
    assert not (first.out / "reports/cy.html").exists()

    edit(assignment / "sum.yaml", "Sum: 5", "Total: 5")
    assert "ann: 100 → 40 (the assignment changed; now fails “adds two" in batch(folder).said


TWO_PARTS = {
    "assignment.yaml": """\
        name: two
        languages: [python]
        parts: [{id: a, cap: 50, transcripts: [a.yaml]}, {id: b, cap: 100, transcripts: [b.yaml]}]
        """,
    "a.yaml": "transcripts: [{name: says a, transcript: a}]",
    "b.yaml": "transcripts: [{name: says b, transcript: b}]",
    "referee.py": """\
        import os, signal
        from grader.api import judge_transcripts

        def classify(program):
            with program.start(program.world("which")) as play:
                word = play.finish().lines[0]
            if word == "die":
                os.kill(os.getpid(), signal.SIGKILL)
            return {"a": "a", "b": "b"}[word]

        judge = judge_transcripts
        """,
}


def test_a_change_to_one_part_regrades_those_at_that_part(batch, write):
    two = write("two", TWO_PARTS)
    folder = write("class", {"ann.py": "print('a')", "bo.py": "print('b')"})
    assert batch(folder, "-a", two).column("score") == {"ann": "50", "bo": "100"}
    edit(two / "b.yaml", "transcript: b", "transcript: c")
    run = batch(folder, "-a", two)
    assert "1 run now, 1 unchanged" in run.said
    assert float(run.rows["bo"]["score"]) < 100


@pytest.fixture
def swept(monkeypatch):
    """A killed worker leaves its scratch folder, so that goes where it will be removed."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield


def test_a_failure_of_the_grader_is_no_zero_and_stops_nobody(batch, write, swept):
    files = {"1.py": "print('die')", "2.py": "print('raise')", "3.py": "print('b')"}
    run = batch(write("class", files), "-a", write("two", TWO_PARTS), "--jobs", 1)
    assert run.status == 3
    assert run.column("score") == {"1": "", "2": "", "3": "100"}
    assert "killed" in run.rows["1"]["needs_a_person"]
    assert "KeyError" in run.rows["2"]["needs_a_person"]
    assert run.json("2")["score"] is None
    assert "KeyError" not in run.page("2")


def test_a_killed_run_resumes(batch, write, programs, assignment, tmp_path):
    files = {"a.py": programs.right, "b.py": programs.runaway, "c.py": programs.unsigned}
    folder, out = write("class", files), tmp_path / "killed"
    arguments = ["batch", folder, "--out", out, "-a", assignment, "--jobs", "1"]
    with subprocess.Popen([sys.executable, "-m", "grader", *arguments]) as process:
        while not (out / "reports/a.html").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(UsageError, match="another `grader batch`"):
                batch(folder, out=out)
        finally:
            process.kill()
    assert not (out / "grades.csv").exists()
    resumed = batch(folder, out=out)
    assert "3 run now" not in resumed.said
    assert resumed.column("score") == {"a": "100", "b": "0", "c": "60"}


def test_the_instructors_word_lasts(batch, write, programs):
    folder = write("class", {f"{name}.py": programs.right for name in ("ann", "bo", "cy")})
    times = "student,submitted\nann,2026-10-29 09:00\nbo,2026-10-29 09:00\ncy,2026-10-20 09:00\n"
    options = (*DUE, "--times", write("in", {"times.csv": times}) / "times.csv")
    first = batch(folder, *options)
    assert first.column("score") == {"ann": "91", "bo": "91", "cy": "100"}
    with (first.out / "overrides.csv").open("a") as file:
        file.write("ann,,-2.5,1,,,<b>Indent</b>\ncy,0,,,,,=copied\n")
    word = (first.out / "overrides.csv").read_bytes()
    edit(first.out / "grades.csv", "bo,91", "bo,99")

    run = batch(folder, *options)
    assert run.column("score") == {"ann": "94.5", "bo": "91", "cy": "0"}
    assert "0 run now" in run.said
    assert "the style mark changed; the extension changed; 1 day late, not 2" in run.said
    assert "bo,99" in (run.out / "grades-edited-1.csv").read_text("utf-8")
    assert run.rows["cy"]["comment"] == "'=copied"
    assert "&lt;b&gt;Indent" in run.page("ann")
    assert "your instructor’s" in run.page("cy")
    assert run.json("cy")["instructor"] == {"score": 0, "comment": "=copied"}
    assert batch(folder, *options, "--seed", 5).column("score") == run.column("score")
    assert (run.out / "overrides.csv").read_bytes() == word


CANVAS = """\
Student,ID,SIS User ID,Section,Quiz (5),Project 2: Running sum (6),Current Score
,,,,,Manual Posting,
    Points Possible,,,,10.00,50.00,(read only)
"Lee, Ann",11,0042,A,9.00,,90
"Wu, Bo",12,0043,A,8.00,,80
"Oh, Cy",13,0044,A,7.00,EX,70
"""


def test_a_canvas_export_is_filled_in(batch, write, make_zip, programs):
    files = {"leeann_11_1_sum.py": programs.unsigned, "wubo_LATE_12_2_sum.py": programs.right}
    download, sheets = make_zip("submissions.zip", files), write("in", {"canvas.csv": CANVAS})
    run = batch(download, "--roster", sheets / "canvas.csv")
    assert run.column("status") == {"leeann": "graded", "wubo": "review", "Oh, Cy": "excused"}
    assert "Marked LATE" in run.said
    expected = CANVAS.replace("9.00,,", "9.00,30,")
    assert (run.out / "upload.csv").read_text("utf-8") == expected

    (run.out / "overrides.csv").write_text("id,days late\n12,1\n")
    batch(download, "--roster", sheets / "canvas.csv")
    assert (run.out / "upload.csv").read_text("utf-8") == expected.replace("8.00,,", "8.00,48.5,")
    with pytest.raises(UsageError, match=r"one of: `Quiz \(5\)`"):
        batch(download, "--roster", sheets / "canvas.csv", "--column", "Exam")


MOODLE = """\
ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in71,Ann Lee,Abgegeben,,"100,00","Mittwoch, 28. Oktober 2026, 09:00",-,
Teilnehmer/in72,Ann Lee,Abgegeben,,"100,00","Montag, 26. Oktober 2026, 09:00",-,
"""  # noqa: E501


def test_a_moodle_worksheet_gives_times_and_is_filled_in(batch, write, programs):
    files = {f"Ann Lee_{n}_assignsubmission_file/sum.py": programs.right for n in (71, 72)}
    word = "student,style,comment\nAnn Lee (71),0.5,a < b\n72,5,\n"
    sheets = write("in", {"moodle.csv": MOODLE, "word.csv": word})
    options = ("--roster", sheets / "moodle.csv", "--overrides", sheets / "word.csv", *DUE)
    run = batch(write("class", files), *options)
    assert run.column("score") == {"Ann Lee (71)": "97.5", "Ann Lee (72)": "105"}
    assert "Moodle skips a grade above the maximum" in run.said
    expected = MOODLE.replace(",,", ',"97,5",', 1).replace(",,", ",100,")
    expected = expected.replace(",-,\n", ",-,<p>a &lt; b</p>\n", 1)
    assert (run.out / "upload.csv").read_text("utf-8") == expected


def test_a_grade_rests_on_what_bears_on_it_but_not_on_the_rubric(batch, write, programs, rubric):
    base = rubric.parent
    (base / "course.py").write_text("WORD = 'Sum:'\n")
    child = write(
        "next", {"assignment.yaml": "name: next\nextends: ../sum\nprovided: [course.py]\n"}
    )
    text = "from course import WORD\n" + programs.right.replace('"Sum:"', "WORD")
    assert batch(write("class", {"ann.py": text}), "-a", child).column("score") == {"ann": "100"}
    edit(rubric, "points: -2", "points: -3")
    assert "0 run now" in batch().said
    edit(base / "sum.yaml", "Sum: 5", "Sum: 6")
    assert batch().column("score") == {"ann": "40"}
    edit(base / "course.py", "Sum:", "Total:")
    assert "the assignment changed" in batch().said


def test_a_fault_of_the_machine_is_not_stored(batch, write, programs, assignment, run_grader):
    folder = write("class", {"ann.py": programs.right})
    out, broken = folder.with_name("out"), {**os.environ, "GRADER_CACHE": str(folder / "ann.py/x")}
    done = run_grader("batch", folder, "--out", out, "-a", assignment, env=broken)
    assert done.returncode == 3
    assert "ann: The grader failed: cannot write the cache" in done.stdout
    assert not list(out.glob(".grader/grades/*"))
    assert batch().column("score") == {"ann": "100"}


def test_a_referee_that_never_ends_costs_one_student(batch, write):
    two = write("two", TWO_PARTS)
    edit(two / "referee.py", 'if word == "die":', 'while word == "loop":')
    edit(two / "referee.py", "os.kill(os.getpid(), signal.SIGKILL)", "pass")
    edit(two / "assignment.yaml", "name: two", "name: two\nlimits: {judging_seconds: 0.5}")
    run = batch(write("class", {"ann.py": "print('loop')", "bo.py": "print('b')"}), "-a", two)
    assert (run.status, run.column("score")) == (3, {"ann": "", "bo": "100"})
    assert "judging_seconds" in run.rows["ann"]["needs_a_person"]


def test_a_students_page_gives_the_kits_command_and_their_hints(batch, write, programs):
    files = {"ann/sum.py": programs.right.replace("+", "*"), "ann/hints.txt": "quit: q\n"}
    page = batch(write("class", files), "--seed", 3).page("ann")
    assert "python3 sum.pyz replay sum.py adds-two-numbers --seed 3" in page
    assert "hints.txt says: quit: q" in page
