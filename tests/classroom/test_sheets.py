from datetime import timedelta

import pytest

from grader.classroom.identity import Identity
from grader.classroom.lateness import lateness
from grader.classroom.overrides import Override, Overrides
from grader.classroom.platforms.work import Work
from grader.classroom.sheets import read_sheet
from grader.classroom.students import enrol
from grader.errors import UsageError
from grader.times import read_time

DUE = read_time("2026-10-27 17:00 America/New_York", "due")


def named(*names):
    return [Work(Identity(name), "", {}) for name in names]


@pytest.fixture
def sheet(tmp_path):
    def save(content):
        path = tmp_path / "sheet.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def said(sheet):
    def read(content, day_first=None):
        students = enrol(named("Zoë Lee", "bo", "007", "Kim Wu", "Wu Kim"), None)
        overrides = Overrides(students, 100, DUE, day_first)
        overrides.read(sheet(content))
        words = {student.label: overrides.of(student) for student in students}
        return {name: word for name, word in words.items() if word != Override()}, overrides.notes

    return read


CLEAN = "student,score,handed in\nZoë Lee,87.5,2026-10-28 09:30\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        f"```csv\n{CLEAN}Total,87.5,\n```\n",
        CLEAN.replace("\n", "\r").encode("cp1252"),
        "sep=;\nStudent;SCORE;Handed_In\nzoë lee;87,5;28.10.2026 09:30\n;;\n",
        'Name,Dr X,\n,,\nName,Score,Submitted\n"Lee, Zoe","87,5",10/28/2026 9:30 AM\n',
        'First name, Surname, Override, Time\nZoë, Lee, 87.50, "Oct 28, 2026 13:30 UTC"\n',
        "email|score|handed in\nzoe.lee@example.edu|87.5|46323.3958333\n",
    ],
)
def test_a_sheet_reads_alike_however_it_was_saved(said, content):
    time = read_time("2026-10-28 09:30 America/New_York", "")
    assert said(content) == ({"Zoë Lee": Override(score=87.5, handed_in=time)}, [])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("student,score\nbo,87,5", r"sheet.csv:2: .*more cells"),
        ("student,score\nbo,950", r":2: score must be a number from 0 to 200"),
        ("student,score\nbo,nan", r":2: score must be a number"),
        ("student,days late\nbo,1.5", "whole number"),
        ("student,score\nbob,5", "did you mean `bo`"),
        ("student,score\n,5", "names no student"),
        ('student,score\n"Wu, Kim",5', "could be Kim Wu or Wu Kim"),
        ("student,id,score\nbo,007,5", "could be 007 or bo"),
        ("student,score\nbo,5\n\nbo,6", r":4: this score differs from the one at .*:2"),
        ("student,score,grade\nbo,5,6", "mean the same"),
        ("student,extension\nbo,03/11/2026", "day or the month may come first"),
        ('student,comment\nbo,"open\n007,next', r":2: a quotation mark"),
        ("bo,5\n", "needs a header row"),
        ("student,scroe\nbo,5", "no column to read"),
        ("Overrides (format 2)\nstudent,score\n", "format 2"),
        (b"PK\x03\x04", "save it as CSV"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(said, content, complaint):
    with pytest.raises(UsageError, match=complaint):
        said(content)


def test_rows_add_up_and_nothing_is_skipped_in_silence(said):
    words, notes = said(
        "id,style,extension,time,coment\n7,−2,,,x\n7.0,(2),36 hours\n"
        "bo,,,03/11/2026 10:00\nbo,,,28/10/2026 10:00\ngone,,,28/10/2026 10:00\n"
    )
    assert words["007"] == Override(style=-2, extension=timedelta(hours=36))
    assert words["bo"].handed_in == read_time("2026-11-03 15:00Z", "")
    assert "`coment` was not read" in notes[0]
    assert "gone has a hand-in time" in notes[1]


def test_the_roster_is_matched_by_the_best_evidence(sheet):
    roster = 'Name,Login\n"Lee, Ann",alee\nBo Wu,bwu1\nBo Wu,bwu2\nCy Oh,coh\nCy Oh,coh\n'
    students = enrol(named("ALEE", "ann_lee", "Bo Wu", "bwu2", "eve"), read_sheet(sheet(roster)))
    assert [(s.label, s.id, bool(s.work), s.question[:7]) for s in students] == [
        ("ALEE", "alee", True, ""),
        ("ann_lee", "", True, "Another"),
        ("Bo Wu", "", True, "Several"),
        ("Bo Wu (bwu1)", "bwu1", False, ""),
        ("bwu2", "bwu2", True, ""),
        ("Cy Oh", "coh", False, ""),
        ("eve", "", True, "Not on "),
    ]


def test_a_namesake_with_another_canvas_id_is_somebody_else(sheet):
    roster = read_sheet(sheet('Student,ID,Section\n  Points Possible,,\n"Lee, Ann",11,A\n'))
    students = enrol([Work(Identity("leeann", ("12",), "Canvas", "12"), "12", {})], roster)
    assert {(s.id, bool(s.work)) for s in students} == {("11", False), ("12", True)}


def test_every_student_gets_a_safe_file_name_of_their_own():
    keys = [s.key for s in enrol(named("a b", "a_b", "A B", "..", "?", "é" * 200), None)]
    assert len({key.casefold() for key in keys}) == 6
    assert all(key[0] != "." and len(key.encode()) < 200 for key in keys)


@pytest.mark.parametrize(
    ("handed_in", "extension", "days"),
    [
        ("2026-10-27 17:00", None, 0),
        ("2026-10-27 21:00:59 UTC", None, 0),  # within the minute that the due time names
        ("2026-10-27 21:01:00 UTC", None, 1),
        ("2026-10-28 17:00:59", None, 1),
        ("2026-10-29 17:01", None, 3),
        ("2026-10-29 17:01", timedelta(days=2), 1),
        ("2026-10-29 17:01", "2026-10-29", 1),
        ("2026-10-29 17:01", "2026-10-29 18:00", 0),
        ("2026-11-02 21:59 UTC", timedelta(days=6), 0),  # the clocks went back in between
    ],
)
def test_days_late(handed_in, extension, days):
    if isinstance(extension, str):
        extension = read_time(extension, "", DUE.tzinfo)
    work = Work(Identity("bo"), "", {}, read_time(handed_in, ""))
    late = lateness(work, Override(extension=extension), DUE, timed=True)
    assert (late.days, late.question) == (days, "")


@pytest.mark.parametrize(
    ("handed_in", "flag", "question"),
    [(None, True, "Marked LATE"), (None, None, "No hand-in time"), ("2026-10-28", None, "of day")],
)
def test_lateness_is_never_guessed(handed_in, flag, question):
    work = Work(Identity("bo"), "", {}, handed_in and read_time(handed_in, ""), flag)
    late = lateness(work, Override(), DUE, timed=True)
    assert late.days == 0
    assert question in late.question
