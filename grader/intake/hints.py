"""`hints.txt`: a few `name: value` lines that tell a referee a program's keys or notation."""

from __future__ import annotations

import re

from grader.intake.submission import Submission
from grader.text import decode

HINTS_FILE = "hints.txt"


def read_hints(submission: Submission) -> dict[str, str]:
    """A referee confirms a hint by what the program does, so a false one earns nothing."""
    hints = {}
    for name, data in submission.files.items():
        if name.rpartition("/")[2].lower() == HINTS_FILE:
            for line in decode(data).splitlines():
                if found := re.fullmatch(r"\s*([\w-]+)\s*[:=]\s*(.*?)\s*", line):
                    hints[found[1].lower()] = found[2].strip("\"'“”‘’")
    return hints
