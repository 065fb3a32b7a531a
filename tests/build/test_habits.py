"""Habits of correct programs that must survive a course's drivers and input files."""

import pytest

from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

SPEC = "name: habits\nparts: [{id: main, cap: 10, transcripts: [runs.yaml]}]\n"
CHECKING = """#include <stdio.h>
int larger(int, int);
void check(int right) { puts(right ? "7" : "wrong"); }
int main() { check(larger(3, 7) == 7); }
"""
OWN_CHECK = """int check(int a) { return a > 0; }
int larger(int a, int b) { return check(a - b) ? a : b; }
"""
READING_LOOP = """import sys
def larger(a, b): return max(a, b)
while sys.stdin.readline().strip() != "q": pass
"""
BESIDE = "import pathlib\nprint((pathlib.Path(__file__).parent / 'n.txt').read_text())\n"


@pytest.mark.parametrize(
    ("keys", "course", "own"),
    [
        ("driver: d.c", {"d.c": CHECKING}, {"a.c": OWN_CHECK}),
        ("driver: d.cpp", {"d.cpp": CHECKING}, {"a.cpp": OWN_CHECK}),
        ("driver: d.py", {"d.py": "import a\nprint(a.larger(3, 7))"}, {"a.py": READING_LOOP}),
        ("files: {n.txt: 7}", {}, {"a.py": BESIDE}),
        ("exit: 0", {}, {"a.py": "import os\nos.system('mode con cols=80')\nprint(7)"}),
    ],
    ids=["C namesake", "C++ namesake", "unguarded readline", "beside __file__", "mode con"],
)
def test_it_gets_full_marks(write, keys, course, own):
    runs = f"format: 2\ntranscripts: [{{name: seven, transcript: 7, {keys}}}]"
    spec = write("spec", {"assignment.yaml": SPEC, "runs.yaml": runs, **course})
    report = grade(write("ann", own), load_assignment(spec), Options())
    assert (report.score, report.needs_review) == (10, False)
