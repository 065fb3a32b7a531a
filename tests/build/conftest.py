import json
import os
import shutil
from itertools import count

import pytest

from grader.grading import Options, grade
from grader.spec.assignment import load_assignment


@pytest.fixture
def course(write):
    """course(transcripts, files, **keys) makes an assignment of 10, and gives what grades for it.

    A transcript is its text, or its keys. It is called `t0`, `t1`… unless it has a name.
    """
    numbers = count()

    def make(transcripts, files=None, **keys):
        entries = [
            {"name": f"t{index}", **(each if isinstance(each, dict) else {"transcript": each})}
            for index, each in enumerate(transcripts)
        ]
        part = {"id": "all", "cap": 10, "transcripts": ["t.yaml"]}
        spec = {
            "assignment.yaml": json.dumps({"name": "work", "parts": [part], **keys}),
            "t.yaml": json.dumps({"format": 2, "transcripts": entries}, ensure_ascii=False),
        }
        folder = write(f"spec{next(numbers)}", {**spec, **(files or {})})

        def graded(handed_in):
            report = grade(
                write(f"work{next(numbers)}", handed_in), load_assignment(folder), Options()
            )
            return Graded(report)

        graded.folder = folder
        return graded

    return make


class Graded:
    def __init__(self, report):
        self.report, self.score = report, report.score
        self.program = next(each for each in report.programs if each.counts)
        unpassed = [c for c in self.program.checks if c.status in ("failed", "review")]
        self.failed = {check.id: check for check in unpassed}
        self.said = " ".join(f"{check.message} {check.hint}" for check in unpassed)

    def __repr__(self):
        return f"{self.score}: {self.failed}"


@pytest.fixture
def use_toolchain(monkeypatch, tmp_path):
    """Puts another compiler first on the PATH, or skips where it is not installed."""

    def use(name):
        folder = tmp_path / "tools"
        folder.mkdir()
        if name == "new":  # GCC 15 and JDK 21
            prefix = os.environ.get("GRADER_TEST_TOOLCHAIN") or pytest.skip("no newer toolchain")
            folder = f"{prefix}/bin"
        elif name != "system":
            real = shutil.which(name.removesuffix("-script")) or pytest.skip(f"no {name}")
            for link, clang in (("gcc", "clang"), ("g++", "clang++")):
                if name == "clang-script":
                    (folder / link).write_text(f'#!/bin/sh\nexec {clang} "$@"\n')
                    (folder / link).chmod(0o755)
                else:
                    (folder / link).symlink_to(shutil.which(clang) if name == "clang" else real)
        monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")

    return use
