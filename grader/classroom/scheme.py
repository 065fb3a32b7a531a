"""What it takes of an assignment to add up a score. A results folder keeps it for the markers."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.marks import ItemPoints, Marking
from grader.result import Points, ProgramResult, Report, points
from grader.score.submission import score_submission, with_lateness
from grader.spec.assignment import Assignment
from grader.spec.document import Document
from grader.spec.model import AssignmentFile, Late, Part
from grader.spec.rubric import Rubric

_NO_FILE = Document.parse("", b"name: none")


class Scheme(Struct, frozen=True):
    name: str
    title: str
    parts: tuple[Part, ...]
    late: Late
    rubric: Rubric

    @classmethod
    def of(cls, assignment: Assignment) -> Scheme:
        spec = assignment.spec
        parts = tuple(replace(part, reference=None, transcripts=()) for part in spec.parts)
        return cls(spec.name, spec.title or spec.name, parts, spec.late, spec.rubric)

    @property
    def max_score(self) -> Points:
        return points(self._assignment().max_score + self.rubric.out_of)

    def repriced(self, of_class: Marking) -> Scheme:
        """With the items' points as the markers changed them."""
        items = dict(self.rubric.items)
        for mark in of_class.marks(ItemPoints):
            if mark.item in items and self.rubric.items[mark.item].points == mark.was:
                items[mark.item] = replace(items[mark.item], points=mark.points)
        return replace(self, rubric=replace(self.rubric, items=items))

    def score(self, programs: Sequence[ProgramResult]) -> Report:
        return score_submission(programs, self._assignment())

    def with_lateness(self, report: Report, days: int) -> Report:
        return with_lateness(report, self._assignment(), days)

    def _assignment(self) -> Assignment:
        """Adding up asks only for the parts and the late policy."""
        spec = AssignmentFile(name=self.name, parts=self.parts, late=self.late)
        return Assignment(Path(), spec, {}, {}, {}, (), _NO_FILE, {})
