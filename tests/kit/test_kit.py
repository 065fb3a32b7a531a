"""What a kit holds, and running one as a student does."""

import io
import os
import shlex
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pexpect
import pytest

from grader.bundle import bundle
from grader.errors import SpecError
from grader.kit.making import make_kit
from grader.spec.assignment import load_assignment
from grader.spec.catalogue import bundled

HIDDEN_RULE = "rules:\n  SECRET-rule: {topic: output, title: SECRET-title, hidden: true}\n"
CHECKS_IT = "from grader.api import passed\ndef more():\n    yield passed('SECRET-rule')\n"


def contents(folder):
    with zipfile.ZipFile(io.BytesIO(make_kit(load_assignment(folder)))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def append(file, text):
    file.write_text(file.read_text() + text)


@pytest.fixture
def run_kit(hello, student, tmp_path):
    (student / "hello.pyz").write_bytes(make_kit(load_assignment(hello)))

    def run(*arguments, python=sys.executable, **variables):
        env = {**os.environ, "GRADER_CACHE": str(tmp_path / "cache"), **variables}
        argv = [python, "hello.pyz", *arguments]
        return subprocess.run(argv, cwd=student, env=env, capture_output=True, text=True)

    return run


def test_nothing_secret_is_in_a_kit(hello, write):
    append(hello / "assignment.yaml", HIDDEN_RULE)
    append(hello / "games.yaml", "  - {name: b, rule: secret-transcript, transcript: SECRET-too}\n")
    referee = "from grader.api import judge_transcripts as judge\n"
    write("hello/referee", {"__init__.py": referee, "hidden.py": CHECKS_IT, "a.py~": "SECRET-"})
    kit = contents(hello)
    assert "grader/bundled/specs/hello/referee/__init__.py" in kit
    assert [name for name, data in kit.items() if b"secret-" in data.lower()] == []
    whole = b"".join(bundle(load_assignment(hello), hidden=True).values())
    assert b"SECRET-transcript" in whole
    assert b"passed('SECRET-rule')" in whole
    assert b"SECRET-solution" not in whole


@pytest.mark.parametrize("name", bundled())
def test_no_file_of_a_bundled_solution_is_in_its_kit(name):
    root = Path(__file__).parents[2]
    files = [file for top in ("reference", "fixtures") for file in (root / top).rglob("*")]
    private = {file.read_bytes() for file in files if file.is_file()} - {b""}
    kit = contents(bundled()[name])
    assert private
    assert private.isdisjoint(kit.values())
    assert {path.split("/")[3] for path in kit if path.startswith("grader/bundled/")} == {name}


def test_a_referee_that_gives_a_hidden_rule_away_is_refused(hello, write):
    append(hello / "assignment.yaml", HIDDEN_RULE)
    write("hello", {"referee.py": CHECKS_IT + "judge = more\n"})
    with pytest.raises(SpecError, match="checks the hidden rule `SECRET-rule`"):
        contents(hello)


def test_a_kit_that_would_check_nothing_is_refused(hello):
    games = hello / "games.yaml"
    games.write_text(games.read_text().replace("by name\n", "by name\n    hidden: true\n"))
    with pytest.raises(SpecError, match=r"would not work:\n.*`main` has no transcript"):
        contents(hello)


def test_the_command_writes_the_same_file_each_time(run_grader, hello, tmp_path):
    done = run_grader("kit", hello, cwd=tmp_path)
    assert "python3 hello.pyz check" in done.stdout
    assert (tmp_path / "hello.pyz").read_bytes() == make_kit(load_assignment(hello))


def test_a_student_checks_and_replays_with_it(run_kit, student, tmp_path):
    (student / "zipfile.py").write_text("raise SystemExit('the kit imported my file')")
    good, bad = run_kit("check", "good.py"), run_kit("check", "bad.py")
    assert (good.returncode, bad.returncode) == (0, 1)
    assert "✓ good.py passes" in good.stdout
    assert "Helo, 010." in bad.stdout

    words = shlex.split(bad.stdout.partition("Play this game yourself:")[2])
    assert words[:3] == [sys.executable, "hello.pyz", "replay"]
    env = {**os.environ, "GRADER_CACHE": str(tmp_path / "cache")}
    with pexpect.spawn(words[0], words[1:], cwd=student, env=env, encoding="utf-8") as replay:
        replay.expect(r"Name\? ")
        replay.sendline("Zoe")
        replay.expect("Helo, Zoe.")


def test_it_offers_only_the_students_commands(run_kit):
    listed = run_kit("--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    assert [line.split()[0] for line in listed.splitlines()] == ["check", "replay", "doctor"]
    assert run_kit("grade", "good.py").returncode == 2


def test_a_python_without_pip_is_told_what_to_install(run_kit, tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    done = run_kit("check", "good.py", python=tmp_path / "bare/bin/python")
    assert done.returncode == 3
    assert done.stderr.endswith("sudo apt install python3-pip\n")
    assert not list((tmp_path / "cache").glob("libraries*"))
