"""`grader check`, once and on each save."""

import sys

import pexpect
import pytest

from grader import watch
from grader.errors import SubmissionError
from grader.limits import Limits


def test_it_shows_the_first_fault_and_no_hidden_one(run_grader, hello, student):
    good, bad = (run_grader("check", student / f, "-a", hello) for f in ("good.py", "bad.py"))
    assert (good.returncode, bad.returncode) == (0, 1)
    assert "greets by name" in bad.stdout
    assert "SECRET" not in good.stdout + bad.stdout
    assert "other check" not in bad.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["nosuch.py"], "does not exist"), (["good.py", "--part", "9"], "no part `9`")],
)
def test_a_wrong_call_ends_a_watch_at_once(run_grader, hello, student, arguments, cause):
    done = run_grader("check", "--watch", "-a", hello, *arguments, cwd=student)
    assert done.returncode == 2
    assert cause in done.stderr


def test_watching_follows_saves_until_ctrl_c(hello, student):
    file = student / "bad.py"
    arguments = ["-m", "grader", "check", str(file), "-a", str(hello), "--watch"]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120) as terminal:
        terminal.expect("(?s)Helo.*Waiting for the next save")
        file.unlink()
        terminal.expect("(?s)does not exist.*Waiting for the next save")
        (student / "good.py").rename(file)
        terminal.expect("(?s)passes.*Waiting for the next save")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before
    assert terminal.exitstatus == 130


@pytest.fixture
def seen(write, monkeypatch):
    """The versions that are checked when each of these saves happens between two looks."""

    def watching(*saves):
        folder = write("work", {"a.py": "open('words.txt')"})
        waiting, found = [*saves, {}, {}], []

        def nap(_):
            if not waiting:
                raise KeyboardInterrupt
            write("work", waiting.pop(0))

        monkeypatch.setattr(watch.time, "sleep", nap)
        with pytest.raises(KeyboardInterrupt):
            for version in watch.versions(folder, Limits()):
                assert not isinstance(version, SubmissionError)
                found.append(version.files)
        return found[1:]

    return watching


@pytest.mark.parametrize("file", ["a.py", "new/b.py", "words.txt", "hints.txt"])
def test_a_change_to_what_is_graded_is_checked_once(seen, file):
    assert [files[file] for files in seen({file: "x = 1"})] == [b"x = 1"]


def test_other_files_and_a_save_without_a_change_start_nothing(seen):
    files = {"a.out": b"\0", ".a.py.swp": "x", "log.txt": "x", "a.py": "open('words.txt')"}
    assert seen(files) == []


def test_half_a_save_is_not_checked(seen):
    assert [files["a.py"] for files in seen({"a.py": ""}, {"a.py": "x = 1"})] == [b"x = 1"]
