"""What is kept in memory of each student, and of the class: small, however large the reports."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from grader.classroom.platforms.work import Stray
from grader.report.feedback import Marks
from grader.result import Points

Status = Literal["graded", "review", "empty", "refused", "missing", "excused", "failed"]

DOUBT = "Most students disagree with the reference here, so it or the handout may be wrong."


class Question(Struct, frozen=True):
    """Something that a person must settle before the score is final."""

    text: str
    reason: str = ""  # the same, as the student is told


class Case(Struct, frozen=True, kw_only=True):
    """All that is known of a student before the marking. A results folder keeps it."""

    key: str
    work_key: str
    student: str
    name: str
    id: str
    section: str = ""
    team: str = ""
    turn: int = 0  # counts the works in the order in which they were first seen, for shares
    said: Marks = Marks()  # in the overrides
    days_late: int = 0
    handed_in: str = ""
    due: str = ""
    questions: tuple[Question, ...] = ()
    notes: tuple[str, ...] = ()
    work: str = ""  # a digest of the files, if any could be read
    ungraded: Status | None = None
    why: str = ""  # it was not graded

    @property
    def title(self) -> str:
        return self.name or self.student


class Mistake(Struct, frozen=True):
    topic: str
    title: str


class Game(Struct, frozen=True):
    """The smallest game that shows a failure, where the assignment is judged from its reference."""

    part: str
    topic: str
    text: str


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
    section: str = ""
    team: str = ""
    marked_by: str = ""
    unmarked: bool = False  # there is a rubric and work to mark, and nobody has finished it
    games: tuple[Game, ...] = ()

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
class Kept:
    """A cell of the instructor's gradebook that no run wrote."""

    student: str
    found: str
    ours: str
    replaced: bool = False  # by --overwrite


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
    files: list[str]  # what was written beside the reports
    kept: list[Kept] = field(default_factory=list)
    alike: list[str] = field(default_factory=list)  # the pairs that stand out, in words
    has_rubric: bool = False

    def having(self, status: Status) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status == status]

    @property
    def scores(self) -> list[Points]:
        return [outcome.score for outcome in self.outcomes if outcome.score is not None]

    @property
    def unmarked(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.unmarked]

    @property
    def queue(self) -> list[tuple[tuple[str, ...], list[Outcome]]]:
        """Each set of questions with those whom it concerns. The grader's failures come first."""
        asked: dict[tuple[str, ...], list[Outcome]] = {}
        for outcome in sorted(self.outcomes, key=lambda outcome: outcome.status != "failed"):
            if outcome.questions:
                asked.setdefault(outcome.questions, []).append(outcome)
        return list(asked.items())

    @property
    def games(self) -> list[tuple[Game, list[Outcome], bool]]:
        """Each smallest game with those who fail it, and whether the reference is in doubt."""
        failing: dict[Game, list[Outcome]] = {}
        for outcome in self.outcomes:
            for game in outcome.games:
                failing.setdefault(game, []).append(outcome)

        def most(game: Game, whom: list[Outcome]) -> bool:
            judged = sum(game.part in outcome.part.split(" + ") for outcome in self.outcomes)
            return game.topic in ("play", "format") and len(whom) > max(2, judged / 2)

        ranked = sorted(failing.items(), key=lambda pair: -len(pair[1]))
        return [(game, whom, most(game, whom)) for game, whom in ranked]
