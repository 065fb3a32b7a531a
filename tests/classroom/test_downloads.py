import pytest

from grader.classroom.download import read_work
from grader.classroom.platforms import find_handins
from grader.errors import SubmissionError, UsageError
from grader.limits import Limits
from grader.times import show_time


@pytest.fixture(params=["folder", "zip", "wrapped zip", "zip in a zip"])
def handins(request, write, make_zip, tmp_path):
    def find(files):
        if request.param == "folder":
            path = write("class", files)
        elif request.param == "wrapped zip":
            wrapped = {f"week 3/{name}": data for name, data in files.items()}
            path = make_zip("class.zip", wrapped | {"__MACOSX/week 3/._x": "", ".DS_Store": ""})
        else:
            path = make_zip("class.zip", files)
        if request.param == "zip in a zip":
            path = make_zip("outer.zip", {"class.zip": path.read_bytes()})
        return find_handins(path, tmp_path, [])

    return find


def contents(found):
    return {
        (work.who.name, work.id): {
            name: data.decode()
            for name, data in read_work("it", work.files, Limits()).files.items()
        }
        for work in found.works
    }


def stray_names(found):
    return sorted(stray.path.rstrip("/").rpartition("/")[2] for stray in found.strays)


def test_a_folder_a_zip_or_a_file_for_each_student(handins, make_zip):
    found = handins(
        {
            "ann/src/a.py": "A",
            "ann/a.out": b"\x7fELF\0",
            "bo.lee.zip": make_zip("bo.zip", {"proj/b.py": "B"}).read_bytes(),
            "cy.cpp": "C",
            "cy.h": "H",
            "Zoë.py": "Z",
            "notes.pdf": "?",
            "lonely.h": "?",
        }
    )
    assert found.platform == ""
    assert contents(found) == {
        ("ann", ""): {"src/a.py": "A"},
        ("bo.lee", ""): {"b.py": "B"},
        ("cy", ""): {"cy.cpp": "C", "cy.h": "H"},
        ("Zoë", ""): {"Zoë.py": "Z"},
    }
    assert stray_names(found) == ["lonely.h", "notes.pdf"]


def test_canvas(handins):
    found = handins(
        {
            "de_la_peña_LATE_11_901_main-1.cpp": '#include "deck.h"\n#include "suit-4.h"',
            "de_la_peña_LATE_11_902_deck-2.h": "D",
            "de_la_peña_LATE_11_903_suit-4.h": "S",
            "leebo_12_904_part-1.cpp": "1",
            "leebo_12_905_part-2.cpp": "2",
            "leebo_13_999_2_proj.cpp": "old",
            "leebo_13_1000_2_proj-1.cpp": "new",
            "LATE_anon_x7Kq2_908_a.cpp": "X",
            "wu_14_text.html": "sorry",
            "who.cpp": "?",
        }
    )
    assert found.platform == "Canvas"
    read = contents(found)
    assert list(read.pop(("de_la_peña", "11"))) == ["deck.h", "main.cpp", "suit-4.h"]
    assert read == {
        ("leebo", "12"): {"part-1.cpp": "1", "part-2.cpp": "2"},
        ("leebo", "13"): {"2_proj.cpp": "new"},
        ("anon_x7Kq2", "x7Kq2"): {"a.cpp": "X"},
        ("wu", "14"): {"text.html": "sorry"},
    }
    assert {work.id for work in found.works if work.late} == {"11", "x7Kq2"}
    assert stray_names(found) == ["who.cpp"]


@pytest.mark.parametrize("pattern", ["{}_2026_10_hw", "hw_2026_10_{}"])
def test_dates_in_file_names_are_not_taken_for_canvas(write, tmp_path, pattern):
    names = [pattern.format(student) for student in ("ann", "bo")]
    found = find_handins(write("class", {f"{name}.py": "" for name in names}), tmp_path, [])
    assert [work.who.name for work in found.works] == names


def test_moodle(handins):
    found = handins(
        {
            "Ann Lee_71_assignsubmission_file/src/a.py": "A",
            "Ann Lee_71_assignsubmission_onlinetext/onlinetext.html": "hi",
            "Ann Lee_72_assignsubmission_file_/b.py": "B",
            "Jörg_Ü_73_assignsubmission_file_my_c.py": "C",
        }
    )
    assert contents(found) == {
        ("Ann Lee", "71"): {"onlinetext/onlinetext.html": "hi", "src/a.py": "A"},
        ("Ann Lee", "72"): {"b.py": "B"},
        ("Jörg_Ü", "73"): {"my_c.py": "C"},
    }


def test_blackboard_takes_the_last_attempt_whole(handins):
    found = handins(
        {
            "Project_2_s_lee_attempt_2026-10-26-09-00-00_old.py": "old",
            "Project_2_s_lee_attempt_2026-10-28-09-00-00_new_one.py": "new",
            "Project_2_s_lee_attempt_2026-10-28-09-00-00.txt": "Name: Sam Lee (s_lee)\r\n",
            "Project_2_b_wu_attempt_2026-10-27-16-59-59_b.py": "B",
        }
    )
    assert contents(found) == {
        ("s_lee", "s_lee"): {"new_one.py": "new"},
        ("b_wu", "b_wu"): {"b.py": "B"},
    }
    times = sorted(show_time(work.handed_in) for work in found.works)
    assert times == ["2026-10-27 16:59:59", "2026-10-28 09:00"]


GRADESCOPE = """\
---
submission_2:
  :submitters:
  - {':name': Ann Lee, ':sid': '007', ':email': ann@example.edu}
  - :name: No
    :sid:
    :email: no@example.edu
  :created_at: 2026-10-28 01:12:45.123456000 -07:00
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    score: 3.0
submission_1:
  :submitters:
  - {':name': Ann Lee, ':sid': '007', ':email': ann@example.edu}
  :created_at: 2026-10-28 07:00:00.000000000 Z
"""


def test_gradescope_with_a_group_and_an_earlier_attempt(handins):
    files = {f"submission_{n}/a.py": str(n) for n in (1, 2, 3)}
    files["submission_metadata.yml"] = GRADESCOPE
    found = handins({f"assignment_9_export/{name}": data for name, data in files.items()})
    assert contents(found) == {
        ("Ann Lee", "007"): {"a.py": "2"},
        ("No", "no@example.edu"): {"a.py": "2"},
    }
    assert show_time(found.works[0].handed_in) == "2026-10-28 01:12:45 UTC-07:00"
    assert stray_names(found) == ["submission_3"]


def test_a_class_of_one_is_not_taken_apart(write, tmp_path):
    folder = write("class", {"ann/part1.py": "1", "ann/part2.py": "2"})
    assert list(contents(find_handins(folder, tmp_path, []))) == [("ann", "")]


def test_a_folder_beside_its_zip_is_put_to_the_instructor(write, tmp_path):
    found = find_handins(write("class", {"ann/a.py": "1", "ann.zip": "PK"}), tmp_path, [])
    assert "ann.zip was not" in found.works[0].question


def test_one_students_bad_files_are_theirs_alone(make_zip, tmp_path):
    files = {"ann/a.py": "A", "bo/b.py": "#" * 2**21, "../out.py": "x", "ann/a.py/b.py": "x"}
    found = find_handins(make_zip("class.zip", files), tmp_path, [])
    assert [stray.path for stray in found.strays] == ["../out.py", "ann/a.py/b.py"]
    ann, bo = found.works
    assert read_work("it", ann.files, Limits(submission_mb=1)).files == {"a.py": b"A"}
    with pytest.raises(SubmissionError, match="too large"):
        read_work("it", bo.files, Limits(submission_mb=1))


@pytest.mark.parametrize(
    ("name", "complaint"), [("", "holds no student"), ("a.pdf", "is no zip"), ("b", "not exist")]
)
def test_what_is_no_class_is_refused(write, tmp_path, name, complaint):
    with pytest.raises(UsageError, match=complaint):
        find_handins(write("class", {"a.pdf": "%PDF"}) / name, tmp_path, [])


def test_canvas_names_the_eighth_upload_with_a_uuid(handins):
    uuids = ("3f2b8c1e-9d4a-4c7b-a1e2-123456789012", "0a2b8c1e-9d4a-4c7b-a1e2-abcdefabcdef")
    files = {f"lee_11_901_Main-{uuids[0]}.java": "M", f"lee_11_902_deck-{uuids[1]}.h": "D"}
    assert contents(handins(files)) == {("lee", "11"): {"Main.java": "M", "deck.h": "D"}}


def test_brightspace_without_usernames(handins):
    files = {
        "51-900 - Ann Lee - Sep 20, 2024 1035 PM/a.py": "new",
        "51-900 - Ann Lee - Sep 9, 2024 935 AM/b.py": "old",
        "52-900 - de la Peña - Sep 20, 2024 1205 AM - c.py": "C",
        "index.html": "",
    }
    found = handins(files)
    assert contents(found) == {
        ("Ann Lee", "51"): {"a.py": "new"},
        ("de la Peña", "52"): {"c.py": "C"},
    }
    times = [show_time(work.handed_in) for work in found.works]
    assert (times, found.strays) == (["2024-09-20 22:35", "2024-09-20 00:05"], [])
