"""Filling a platform's gradebook loses nothing, and the feedback goes back in its own shape."""

import json
import re
from datetime import datetime

import openpyxl
import pytest

from grader.errors import UsageError

DUE = ("--due", "2026-10-27 17:00 America/New_York")
COLUMN = "Running sum (6)"


@pytest.fixture
def save(tmp_path):
    def to_file(text, name="roster.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return to_file


def canvas(*cells, column=COLUMN):
    people = ('"Lee, Ann",11', '"Wu, Bo",12', '"Oh, Cy",13')
    rows = [f"{who},A,{cell}" for who, cell in zip(people, cells, strict=True)]
    return "\n".join([f"Student,ID,Section,{column}", "Points Possible,,,100.00", *rows, ""])


@pytest.fixture
def three(write, programs):
    names = ("leeann_11_901", "wubo_12_902", "ohcy_13_903")
    return write("class", {f"{name}_sum.py": programs.unsigned for name in names})


def cells(run, column=COLUMN):
    return [row[column] for row in run.upload() if "Points Possible" not in row.values()]


def test_only_empty_cells_and_our_own_are_replaced(batch, three, save, programs):
    run = batch(three, "--roster", save(canvas("", "EX", "75.00")))
    assert cells(run) == ["60", "EX", "75.00"]
    assert f"fills the column `{COLUMN}` for 1 student" in run.said
    assert "Wu, Bo: EX (ours is 60)" in run.said
    assert "Oh, Cy: 75.00 (ours is 60)" in run.said

    for file in three.iterdir():
        file.write_text(programs.right)
    assert cells(batch()) == ["100", "EX", "75.00"]
    # The first run's file was the one uploaded, and Cy's mark was then typed by hand.
    save(canvas("60.00", "EX", "60.00"))
    assert cells(batch()) == ["100", "EX", "60.00"]
    told = batch(None, "--overwrite")
    assert cells(told) == ["100", "100", "100"]
    assert "Replaced in upload.csv" in told.said
    assert cells(batch()) == ["100", "EX", "60.00"]


def test_what_the_release_wrote_counts_as_ours(batch, three, save, programs):
    last = batch(three, "--roster", save(canvas("", "", ""))).out / ".grader/last-run.json"
    kept = {key: json.loads(last.read_bytes())[key] for key in ("format", "outcomes", "written")}
    last.write_text(json.dumps(kept))
    (three / "leeann_11_901_sum.py").write_text(programs.right)
    assert cells(batch(three, "--roster", save(canvas("60.00", "61", "")))) == ["100", "61", "60"]


@pytest.mark.parametrize("column", ["Quiz 1 (5)", "Summary (5)"])
def test_another_assignments_column_is_not_filled(batch, three, save, column):
    with pytest.raises(UsageError, match=re.escape(f"give --column one of: `{column}`")):
        batch(three, "--roster", save(canvas("9", "", "7", column=column)))


def test_a_lone_empty_column_is_filled_and_named(batch, three, save):
    run = batch(three, "--roster", save(canvas("", "", "", column="Project 2 (5)")))
    assert cells(run, "Project 2 (5)") == ["60"] * 3
    assert "`Project 2 (5)`" in run.said
    save(canvas("60", "70", "", column="Project 2 (5)"))
    assert cells(batch(), "Project 2 (5)") == ["60", "70", "60"]


def test_a_run_without_the_roster_keeps_the_upload(batch, three, save):
    roster = save(canvas("", "", ""))
    before = batch(three, "--roster", roster).upload()
    roster.unlink()
    run = batch(three)
    assert run.upload() == before
    assert "is gone, so the copy from the last run is used" in run.said
    run = batch(three, "--forget", "roster")
    assert run.upload() == before
    assert "left as it was" in run.said


def test_canvas_teammates(batch, write, save, programs):
    files = {"redteam_12_902_sum.py": programs.unsigned, "ohcy_13_903_sum.py": programs.right}
    run = batch(write("class", files), "--roster", save(canvas("", "", "")))
    assert run.rows["Lee, Ann"]["status"] == "review"
    assert "--groups" in run.rows["Lee, Ann"]["needs_a_person"]

    groups = (
        "name,canvas_user_id,login_id,group_name\nAnn Lee,11,al,Red Team\nBo Wu,12,bw,Red Team\n"
    )
    run = batch(None, "--groups", save(groups, "groups.csv"))
    assert cells(run) == ["60", "60", "100"]
    assert "0 run now" in run.said
    assert set(run.feedback()) == {"redteam_12_902_feedback.html", "ohcy_13_903_feedback.html"}
    assert [(row["student_a"], row["student_b"]) for row in run.similar()] == [
        ("Lee, Ann + Wu, Bo", "ohcy")
    ]
    (run.out / "overrides.csv").write_text("student,style\nRed Team,-1\n11,\n")
    assert cells(batch()) == ["59", "59", "100"]
    (run.out / "overrides.csv").write_text("student,comment\n12,See me.\n")
    assert list(batch().feedback()) == ["ohcy_13_903_feedback.html"]


def test_a_team_column_added_to_a_canvas_export_is_read_and_not_uploaded(
    batch, write, save, programs
):
    roster = canvas(",1", ",1", ",2", column=f"{COLUMN},Group")
    run = batch(write("class", {"wubo_12_902_sum.py": programs.right}), "--roster", save(roster))
    assert cells(run) == ["100", "100", ""]
    assert "Group" not in run.upload()[0]


def test_canvas_feedback_names_hold_the_user_and_an_upload_first(batch, write, programs):
    files = {"de_la_peña_LATE_11_901_2_sum.py": programs.right, "wu_14_text.html": "sorry"}
    run = batch(write("class", files))
    assert list(run.feedback()) == ["delapena_11_901_feedback.html"]
    assert "feedback.zip leaves out wu" in run.said


MOODLE = (
    "Identifier,Full name,{group}Status,Grade,Maximum Grade,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
)
MONDAY, THURSDAY = '"Monday, 26 October 2026, 9:00 AM"', '"Thursday, 29 October 2026, 9:00 AM"'


@pytest.mark.parametrize("heading", ["Group", "Gruppe"])
def test_a_moodle_groups_number_is_nobodys(batch, write, save, programs, heading):
    files = {
        "Team A_72_assignsubmission_file/sum.py": programs.right,
        "Team B_5_assignsubmission_file/sum.py": programs.unsigned,
        "Default group_assignsubmission_file/sum.py": "print()",
    }
    people = ("71,Ann Lee,Team A", "72,Bo Wu,Team B", "73,Cy_Oh,Team A", "74,Di Fox,Default group")
    rows = "".join(f"Participant {who},Submitted,,100,{MONDAY},-,\n" for who in people)
    run = batch(write("class", files), "--roster", save(MOODLE.format(group=f"{heading},") + rows))
    assert cells(run, "Grade") == ["100", "60", "100", "0"]
    pages = run.feedback()
    folders = ("Ann Lee_71", "Bo Wu_72", "Cy Oh_73", "Di Fox_74")
    assert set(pages) == {f"{folder}_assignsubmission_file/feedback.html" for folder in folders}
    assert "<strong>60</strong>" in pages["Bo Wu_72_assignsubmission_file/feedback.html"]


def test_without_the_group_column_a_group_goes_to_a_person(batch, write, save, programs):
    folder = write("class", {"Team A_72_assignsubmission_file/sum.py": programs.right})
    roster = MOODLE.format(group="") + f"Participant 72,Bo Wu,Submitted,,100,{MONDAY},-,\n"
    run = batch(folder, "--roster", save(roster))
    assert (cells(run, "Grade"), run.feedback()) == ([""], {})
    assert "`Group` column" in run.said


def test_groups_before_moodle_4_1(batch, write, save, programs):
    people = {71: "Ann Lee", 72: "Bo Wu"}
    folders = [f"Team A-{name}_{n}_assignsubmission_file_" for n, name in people.items()]
    rows = [f"Participant {n},{name},Team A,Submitted,,100,-,-,\n" for n, name in people.items()]
    folder = write("class", {f"{name}/sum.py": programs.right for name in folders})
    run = batch(folder, "--roster", save(MOODLE.format(group="Group,") + "".join(rows)))
    assert cells(run, "Grade") == ["100", "100"]
    assert set(run.feedback()) == {f"{name}/feedback.html" for name in folders}
    assert run.similar() == []


def test_moodle_extensions_drafts_and_comments(batch, write, save, programs):
    statuses = {
        71: "Submitted for grading - Extension granted until: Friday, 30 October 2026, 5:00 PM - ",
        72: "Zur Bewertung abgegeben - Verlängert bis: Mittwoch, 28. Oktober 2026, 17:00",
        73: "Draft (not submitted) - Assignment is overdue by: 1 day 16 hours",
        74: "Submitted for grading - 1 day 16 hours late",
        75: "Submitted for grading - Extension granted until: Blursday 2026",
    }
    rows = [f'Participant {n},S{n},"{text}",,100,{THURSDAY},-,' for n, text in statuses.items()]
    rows[3] += "Well done"
    files = {f"S{n}_{n}_assignsubmission_file/sum.py": programs.right for n in statuses}
    word = save("student,comment\nS74,Ours\n", "word.csv")
    roster = save(MOODLE.format(group="") + "\n".join(rows))
    run = batch(write("class", files), "--roster", roster, "--overrides", word, *DUE)
    assert cells(run, "Grade") == ["100", "97", "", "91", ""]
    assert run.upload()[3]["Feedback comments"] == "Well done"
    assert "draft" in run.rows["S73"]["needs_a_person"]
    assert "Blursday" in run.rows["S75"]["needs_a_person"]
    assert "Provisional" in run.page("S73")
    assert "as a draft" in run.page("S73")
    assert "due 2026-10-28 17:00 EDT; handed in 2026-10-29 09:00 EDT" in run.page("S72")


def test_brightspace(batch, write, save, programs):
    last = "51-900 - alee Ann Lee - Oct 27, 2026 500 PM"
    files = {
        "51-900 - alee Ann Lee - Oct 27, 2026 1135 AM/sum.py": programs.unsigned,
        f"{last}/sum.py": programs.right,
        "52-900 - bwu Bo Wu-Li - Oct 28, 2026 1205 AM - my - sum.py": programs.right,
        "index.html": "",
    }
    column = "Running sum Points Grade <Numeric MaxPoints:20 Weight:10>"
    roster = (
        f"OrgDefinedId,Username,Quiz Points Grade <Numeric MaxPoints:5>,{column},"
        "End-of-Line Indicator\n#007,#alee,4,,#\n#008,#bwu,5,,#\n"
    )
    run = batch(write("class", files), "--roster", save(roster), *DUE)
    assert (run.out / "upload.csv").read_text() == roster.replace("4,,", "4,20,").replace(
        "5,,", "5,19.4,"
    )
    assert f"{last}/feedback.html" in run.feedback()
    assert "Not graded" not in run.said


def test_blackboards_gradebook(batch, write, tmp_path, programs):
    column = "Running sum [Total Pts: 50 Score] |1344236"
    rows = [
        ("Last Name", "First Name", "Username", "Sum [Total Pts: up to 50 Score] |13", column),
        ("Lee", "Ann", "alee", "0", "Needs Grading"),
        ("Wu", "Bo", "bwu", "41", "41.00"),
    ]
    text = "".join("\t".join(f'"{cell}"' for cell in row) + "\n" for row in rows)
    (tmp_path / "gc.xls").write_text(text, "utf-16")
    files = {f"Sum_{u}_attempt_2026-10-26-09-00-00_sum.py": programs.right for u in ("alee", "bwu")}
    run = batch(write("class", files), "--roster", tmp_path / "gc.xls")
    assert cells(run, column) == ["50", "41.00"]


def test_cloned_repositories(batch, write, save, programs):
    names = {"ann-lee": programs.right, "lee": programs.unsigned, "red-team": programs.right}
    files = {f"sum-2026-{name}/sum.py": text for name, text in names.items()}
    roster = (
        "identifier,github_username,github_id,name,group_name\ns1,Ann-Lee,5,Ann Lee,\n"
        "s2,lee,6,,\ns3,cy,7,Cy Oh,Red Team\ns4,di,8,Di Fox,RED TEAM\ns5,,,,\n"
    )
    folder = write("class", files | {"sum-2026-lee/.git/HEAD": "ref: refs/heads/main"})
    run = batch(folder, "--roster", save(roster))
    scores = {row["id"]: row["score"] for row in run.rows.values()}
    assert scores == {"s1": "100", "s2": "60", "s3": "100", "s4": "100", "s5": ""}


def test_a_tutorial_group_shares_no_work(batch, write, save, programs):
    roster = save("student,group\nann,Tuesday\nbo,Tuesday\n")
    run = batch(write("class", {"ann.py": programs.right}), "--roster", roster)
    assert run.column("status") == {"ann": "graded", "bo": "missing"}


def test_a_workbook_is_read_like_a_csv(batch, write, tmp_path, programs):
    book = openpyxl.Workbook()
    rows = [
        ["Class list"],
        [],
        ["Name", "ID", "Submitted", "Style"],
        ["Zoë Lee", 4115, datetime(2026, 10, 28, 9, 30), -0.1 - 0.2],
        ["Bo Wu", 7.0],
    ]
    book.active.append(["Notes for the markers"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path := tmp_path / "roster.xlsx")
    folder = write("class", {"4115.py": programs.right})
    run = batch(folder, "--roster", path, "--overrides", path, *DUE)
    assert [(row["name"], row["id"], row["score"]) for row in run.rows.values()] == [
        ("Zoë Lee", "4115", "96.7"),
        ("Bo Wu", "7", ""),
    ]


def test_an_override_settles_a_student_who_is_off_the_roster(batch, write, save, programs):
    run = batch(write("class", {"eve.py": programs.right}), "--roster", save("student\nann\n"))
    assert run.rows["eve"]["status"] == "review"
    (run.out / "overrides.csv").write_text("student,score\neve,90\n")
    assert [batch().rows["eve"][name] for name in ("status", "needs_a_person")] == ["graded", ""]


def test_options_are_remembered_and_follow_a_moved_course(batch, write, programs, tmp_path):
    files = {"class/ann.py": programs.unsigned, "times.csv": "student,time\nann,2026-10-28 9:00\n"}
    course = write("course", files)
    options = (*DUE, "--times", course / "times.csv", "--seed", 4)
    batch(course / "class", *options, out=course / "results")
    out = course.rename(tmp_path / "moved") / "results"
    run = batch(out=out)
    assert (run.column("score"), run.json("ann")["seed"]) == ({"ann": "57"}, 4)
    assert "0 run now" in run.said
    assert batch(None, "--due", "2026-10-26 17:00", out=out).column("score") == {"ann": "51"}
    assert batch(None, "--forget", "due", out=out).column("score") == {"ann": "60"}
    assert batch(out=out).column("score") == {"ann": "60"}
