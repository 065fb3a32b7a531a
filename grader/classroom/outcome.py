"""What is kept in memory of each student, and of the class: small, however large the reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from grader.classroom.platforms.work import Stray
from grader.report.feedback import Marks
from grader.result import Points

Status = Literal["graded", "review", "empty", "refused", "missing", "failed"]


class Mistake(Struct, frozen=True):
    topic: str
    title: str


class Outcome(Struct, frozen=True, kw_only=True):
    key: str
    student: str
    name: str
    id: str
    status: Status
    score: Points | None  # final
    earned: Points | None = None  # by the programs alone
    part: str = ""
    days_late: int = 0
    late_penalty: Points = 0
    handed_in: str = ""
    marks: Marks = Marks()
    mistakes: tuple[Mistake, ...] = ()
    questions: tuple[str, ...] = ()  # for a person to settle
    notes: tuple[str, ...] = ()
    basis: dict[str, str] = {}
    fresh: bool = False  # graded in this run

    @property
    def title(self) -> str:
        return self.name or self.student

    @property
    def settled(self) -> bool:
        return self.score is not None and not self.questions


@dataclass(frozen=True)
class Change:
    student: str
    before: Points | None
    after: Points | None
    why: str


@dataclass(frozen=True)
class Results:
    title: str
    max_score: Points
    platform: str
    due: str
    outcomes: list[Outcome]
    strays: list[Stray]
    changes: list[Change]
    notes: list[str]
    files: list[str]  # the gradebooks that were written

    def having(self, status: Status) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status == status]

    @property
    def scores(self) -> list[Points]:
        return [outcome.score for outcome in self.outcomes if outcome.score is not None]

    @property
    def queue(self) -> list[tuple[str, list[Outcome]]]:
        """Each question with those whom it concerns. The grader's own failures come first."""
        questions: dict[str, list[Outcome]] = {}
        for outcome in sorted(self.outcomes, key=lambda outcome: outcome.status != "failed"):
            for question in outcome.questions:
                questions.setdefault(question, []).append(outcome)
        return list(questions.items())
