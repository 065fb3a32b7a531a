import json

import pytest

from grader.errors import UsageError
from grader.times import read_time, read_zone, show_time


@pytest.mark.parametrize(
    "text",
    [
        "2026-10-27 17:00",
        "2026-10-27T21:00:00Z",
        "2026-10-27 23:00 UTC+2",
        "2026-10-27 14:00:00.000000000 -07:00",
        "27 October 2026 22:00 europe/berlin",
        "10/27/26 5:00\u202fPM",
        "27.10.2026 17:00",
        "Tuesday, October 27, 2026 5:00:00 PM EDT",
        "Dienstag, 27. Oktober 2026, 17:00",
        "mardi 27 octobre 2026, 17:00",
        "martes, 27 de octubre de 2026, 17:00",
    ],
)
def test_one_moment_in_many_spellings(text):
    zone = read_zone("America/New_York")
    assert show_time(read_time(text, "", zone).astimezone(zone)) == "2026-10-27 17:00 EDT"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("03/04/2026 10:00", "day or the month"),
        ("October 27 17:00", "needs a year"),
        ("2026-10-27 17:00 CST", "not one zone"),
        ("2026-10-27 17:00 Mars/Olympus", "no time zone"),
        ("2026-02-30", "write it like"),
        ("soon", "write it like"),
    ],
)
def test_nothing_is_guessed(text, complaint):
    with pytest.raises(UsageError, match=complaint):
        read_time(text, "--due")


def test_grade_takes_times_and_writes_each_format(run_grader, write, assignment, programs):
    folder = write("ann", {"sum.py": programs.unsigned})
    done = run_grader(
        *("grade", folder, "-a", assignment, "--json", "-"),
        *("--html", folder / "r.html", "--junit", folder / "r.xml"),
        *("--due", "2026-10-27 17:00 America/New_York", "--handed-in", "2026-10-28T21:01Z"),
    )
    assert json.loads(done.stdout)["score"] == 60 - 9
    assert "<strong>51</strong>" in (folder / "r.html").read_text("utf-8")
    assert 'failures="1"' in (folder / "r.xml").read_text("utf-8")


def test_grade_refuses_a_due_time_alone(run_grader, tmp_path):
    done = run_grader("grade", tmp_path, "--due", "2026-10-27 17:00")
    assert done.returncode == 2
    assert "--handed-in" in done.stderr
