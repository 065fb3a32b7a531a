"""Small assignments of each kind, with submissions whose right result is known."""

import re
import shutil
from pathlib import Path

import pytest

from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize(
    ("path", "score", "says"),
    [
        ("groceries/good.py", 10, ""),
        ("groceries/wrong-count.py", 0, "Expected `2 items`"),
        ("shout/as-it-goes.c", 10, ""),
        ("shout/all-at-once.cpp", 10, ""),
        ("shout/drops-last-line.c", 5, "Expected `TWO`"),
        ("course-library/good.c", 10, ""),
        ("course-library/good.py", 10, ""),
        ("stack/good", 10, ""),
        ("stack/leaks", 7, "leak|never freed"),
        ("stack/own-driver", 3, "Expected `3 2`"),
        ("letter/good.py", 10, ""),
        ("letter/no-file.py", 0, "should write `letter.txt`"),
        ("usage/good.c", 10, ""),
        ("usage/to-stdout.c", 0, "belongs on standard error"),
        ("height/good.py", 10, ""),
        ("height/quits.py", 5, "should wait for another answer here, but it ended"),
        ("strict/warns.c", 0, "unused"),
        ("energy/commas.py", 10, ""),
        ("two-sums/choice-of-one.py", 10, ""),
        ("die/seven-faces.py", 8.33, "asks for one of 7 random outcomes where there should be 6"),
        ("add/reads-to-the-end.cpp", 0, "was still waiting for input"),
        ("backtracking/long-sentence.py", 0, "takes too long on this output"),
    ],
)
def test_case(tmp_path, path, score, says):
    source = FIXTURES / path
    if source.is_file():  # away from the other submissions
        source = Path(shutil.copy(source, tmp_path))
    report = grade(source, load_assignment((FIXTURES / path).parent / "spec"), Options())
    messages = " ".join(check.message for program in report.programs for check in program.checks)
    assert (report.score, report.needs_review) == (score, path.startswith("backtracking"))
    assert re.search(says, messages)
