"""The commands, as scripts and people meet them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PART_3 = (ROOT / "fixtures/blackjack/solutions/cedar/main.cpp").read_bytes()
SHIFTED = PART_3.replace(b'setw(9) << "Dealer"', b'setw(8) << "Dealer"')


def test_json_alone_on_standard_output_with_the_fixed_keys(run_grader, write):
    done = run_grader("grade", write("a", {"a.cpp": SHIFTED}), "--json", "-", "--days-late", 2)
    report = json.loads(done.stdout)
    fixed = {"schema": 1, "assignment": "blackjack", "score": 38, "max_score": 100}
    fixed |= {"late_penalty": 9, "needs_review": False}
    assert {key: report[key] for key in fixed} == fixed
    (program,) = report["programs"]
    assert (program["part"], program["files"], program["score"]) == ("part3", ["a.cpp"], 47)
    assert all(check.keys() >= {"id", "topic", "status", "message"} for check in program["checks"])


def test_the_caret_stands_under_the_first_difference(run_grader, write):
    done = run_grader("grade", write("a", {"a.cpp": SHIFTED}))
    lines = done.stdout.splitlines()
    row = next(i for i, line in enumerate(lines) if "Player···Dealer" in line)
    assert lines[row + 1].index("^") == lines[row].index("Player··Dealer") + len("Player··")
    assert (done.returncode, "\x1b" in done.stdout) == (0, False)


def test_make_takes_any_folder_name(write):
    folder = write("it's a $HOME; `x`", {"a.cpp": PART_3})
    make = ["make", "grade", f"SUBMISSION={folder}", "DAYS_LATE=1", "JSON=-", f"VENV={sys.prefix}"]
    ready = ["--assume-old", f"{sys.prefix}/.installed", "--no-print-directory"]
    done = subprocess.run(make + ready, cwd=ROOT, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["score"] == 47


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing"], "missing"),
        (["empty"], "empty"),
        (["work", "--part", "part9"], "no part `part9`"),
        (["work", "--assignment", "blackjak"], "blackjack"),
    ],
)
def test_a_wrong_call_gets_one_line(arguments, said, run_grader, write, tmp_path):
    write("empty", {})
    write("work", {"a.cpp": PART_3})
    done = run_grader("grade", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert said in done.stderr


def test_a_missing_compiler_is_no_grade(run_grader, write):
    done = run_grader("grade", write("a", {"a.cpp": PART_3}), env={**os.environ, "PATH": "/none"})
    assert (done.returncode, done.stdout) == (3, "")
    assert "apt install g++" in done.stderr


def test_help_imports_nothing_heavy(run_grader):
    done = run_grader("--help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and "Examples" in done.stdout
    assert not imported & {"rich", "yaml", "pexpect", "msgspec", "pyte", "jinja2", "tree_sitter"}
    assert "webencodings" not in imported


@pytest.mark.parametrize(
    ("shell", "status", "said"),
    [
        ("{} >&- <&-", 0, ""),
        ("{} >/dev/full", 3, "No space left"),
        ("LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0 {} >&2", 0, "✓"),
    ],
)
def test_odd_standard_streams_give_no_traceback(shell, status, said):
    command = f"{sys.executable} -m grader grade reference/blackjack/part1.py"
    done = subprocess.run(shell.format(command), shell=True, cwd=ROOT, capture_output=True)
    assert done.returncode == status
    assert said.encode() in done.stderr
    assert b"Traceback" not in done.stderr
