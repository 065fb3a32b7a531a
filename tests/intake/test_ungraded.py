"""A file that looks like the student's work and is not graded is named, with the reason."""

import shutil

import pytest

from grader.errors import SubmissionError
from grader.intake.submission import read_submission
from grader.limits import Limits

C = b"#include <stdio.h>\nint main() {}\n"
UNGRADED = [
    ("add.c.txt", C, "its name ends in .txt; rename it to add.c"),
    ("add", C, "has no suffix; if it is your program, rename it to add.c"),
    ("game", b"name = input('?')\n", "rename it to game.py"),
    ("Add.DOCX", b"PK\3\4\0", "it is a Word document"),
    ("add.ipynb", b"{}", "it is a notebook"),
    ("add.cs", b"class A {}", "not in C, C++, Java or Python"),
    ("add.rar", b"Rar!\x1a\x07\0", "is a .rar archive"),
    ("add.7z", b"7z\xbc\xaf\0", "is a .7z archive"),
]


@pytest.mark.parametrize(("name", "data", "reason"), UNGRADED)
def test_it_is_named_in_a_folder_in_a_zip_and_alone(write, tmp_path, name, data, reason):
    folder = write("work", {name: data, "other.py": b"pass"})
    for path in (folder, shutil.make_archive(tmp_path / "work", "zip", folder)):
        submission = read_submission(tmp_path / path, Limits())
        (note,) = submission.notes
        assert name in note and reason in note
        assert submission.incomplete == ("archive" in reason)
    with pytest.raises(SubmissionError) as refusal:
        read_submission(folder / name, Limits())
    assert reason in str(refusal.value)


def test_data_and_notes_are_not_remarked_on(write):
    files = {
        "a.c": C,
        "Makefile": b"a:",
        "README": C,
        "words.txt": C,
        "LICENSE": b"MIT",
        "~$a.docx": b"",
    }
    assert read_submission(write("work", files), Limits()).notes == ()


def test_without_any_source_every_file_is_named(write):
    notes = read_submission(write("work", {"a.txt": C, "b.md": b"# me"}), Limits()).notes
    assert ["rename it to a.c" in notes[0], "b.md was not graded" in notes[1]] == [True, True]
