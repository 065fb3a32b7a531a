import textwrap
from itertools import count

import pytest

from grader.explore import exploring, settling
from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

HEAD = "format: 2\nname: small\nparts:\n  - {id: main, cap: 100, reference: reference%s}\n"


class Exercise:
    def __init__(self, write, source, block, name, files, part):
        self.source, self.name, self.write, self.count = (
            textwrap.dedent(source),
            name,
            write,
            count(),
        )
        spec = HEAD % part + textwrap.dedent(block)
        self.folder = write("spec", {"assignment.yaml": spec, f"reference/{name}": source, **files})

    @property
    def assignment(self):
        return load_assignment(self.folder)

    def edited(self, *edits):
        """A submission: the reference, with each old text replaced by the new one that follows."""
        source = self.source
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        return self.write(f"student{next(self.count)}", {self.name: source})

    def grade(self, *edits, seed=0, assignment=None):
        options = Options(seed=seed, allow_uncontained=True)
        return grade(self.edited(*edits), assignment or self.assignment, options).programs[0]

    def losses(self, *edits):
        """Each check that is not passed or excused, with what it cost."""
        checks = self.grade(*edits).checks
        return {c.id: c.lost for c in checks if c.lost or c.status in ("failed", "review")}


@pytest.fixture
def exercise(write, monkeypatch):
    """These references are so small that a tenth of the usual exploring does."""
    effort = exploring._Effort(blind=60, guided=80, mutants=30, repeats=16)
    monkeypatch.setattr(exploring, "_NATIVE", effort)
    monkeypatch.setattr(exploring, "_EFFORTS", {"java": exploring._Effort(2, 2, 8, 3)})
    monkeypatch.setattr(settling, "_GLANCES", 1)
    monkeypatch.setattr(exploring, "_MOST_GAMES", 30)
    monkeypatch.setattr(exploring, "_MOST_WITH_RANDOM", 30)

    def make(source, block, name="main.py", files=None, part=""):
        return Exercise(write, source, block, name, files or {}, part)

    return make
