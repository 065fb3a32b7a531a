"""One student's share of a run: the grade, lateness, the instructor's word, and their reports."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.classroom import basis
from grader.classroom.attempt import NAME, Ungraded, attempt
from grader.classroom.download import read_work
from grader.classroom.lateness import Lateness, show_extension
from grader.classroom.outcome import Mistake, Outcome
from grader.classroom.overrides import Override
from grader.classroom.store import Store, Stored, contents
from grader.classroom.students import Student
from grader.grading import Options, grade_submission
from grader.intake.submission import Submission
from grader.report.feedback import Feedback, Marks, concealed, feedback_json
from grader.report.html import to_html
from grader.result import Points, Report, points
from grader.score.submission import with_lateness
from grader.spec.assignment import Assignment
from grader.times import show_time

if TYPE_CHECKING:
    from grader.report.terminal import Replay

_MISSING = Ungraded("missing", "Nothing was handed in.")
_NO_GRADE_YET = "The grader could not finish. That is not your fault, and your instructor is told."


class _Grade(Stored, frozen=True, kw_only=True):
    basis: dict[str, str]
    report: Report


@dataclass(frozen=True)
class Case:
    student: Student
    said: Override
    late: Lateness


@dataclass(frozen=True)
class Marker:
    assignment: Assignment
    options: Options
    store: Store
    replay: Replay
    basis: Mapping[str, str]
    reports_digest: str

    def mark(self, case: Case) -> Outcome:
        if (work := case.student.work) is None:
            return self.mark_ungraded(case, _MISSING)
        file = self.store.grade(case.student.key)
        grade = stored = self.store.load(file, _Grade)

        def current(submission: Submission) -> Report:
            nonlocal grade
            now = {**self.basis, basis.SUBMISSION: basis.submission_digest(submission)}
            if grade is None or basis.changed(grade.basis, now):
                grade = self._grade(submission, now)
                self.store.save(file, grade)
            return grade.report

        result = attempt(partial(read_work, NAME, work.files, self.assignment.spec.limits), current)
        if isinstance(result, Ungraded):
            return self.mark_ungraded(case, result)
        assert grade
        report = with_lateness(grade.report, self.assignment, case.late.days)
        outcome = _graded(case, report)
        self._publish(outcome, report, result[1].files, grade.basis)
        return replace(outcome, basis=grade.basis, fresh=grade is not stored)

    def mark_ungraded(self, case: Case, why: Ungraded) -> Outcome:
        """Only an empty submission has a score. The instructor's score settles any of them."""
        empty, work = why.status == "empty", case.student.work
        names = ", ".join(filter(None, work.files)) if work and empty else ""
        notes = (f"Handed in: {names}.",) if names else ()
        outcome = _outcome(case, 0 if empty else None, [why.reason], notes)
        if outcome.marks.score is None:
            outcome = replace(outcome, status=why.status)
        spec = self.assignment.spec
        most = points(self.assignment.max_score)
        blank = Report(assignment=spec.name, title=spec.title or spec.name, score=0, max_score=most)
        # The grader's own complaint may name the instructor's files.
        notice = _NO_GRADE_YET if why.status == "failed" else why.reason
        self._publish(outcome, blank, {}, {}, notice)
        return outcome

    def _grade(self, submission: Submission, now: Mapping[str, str]) -> _Grade:
        parts: set[str] = set()
        report = grade_submission(submission, basis.watched(self.assignment, parts), self.options)
        parts.update(program.part for program in report.programs if program.part)
        return _Grade(basis=basis.narrowed(now, parts), report=report)

    def _publish(
        self,
        outcome: Outcome,
        report: Report,
        files: Mapping[str, bytes],
        made_from: Mapping[str, str],
        notice: str = "",
    ) -> None:
        report = replace(concealed(report), needs_review=bool(outcome.questions))
        feedback = Feedback(outcome.title, outcome.score, outcome.marks, notice)
        data = feedback_json(report, feedback)
        self.store.write(self.store.report(outcome.key, "json"), data)
        # A page is slow to make, so it ends with a digest of all that it was made from.
        stamp = f"<!-- {basis.digest(data, made_from, self.reports_digest)} -->\n".encode()
        page = self.store.report(outcome.key, "html")
        if not contents(page).endswith(stamp):
            self.store.write(page, to_html(report, files, self.replay, feedback) + b"\n" + stamp)


def _graded(case: Case, report: Report) -> Outcome:
    counted = [program for program in report.programs if program.counts]
    ladder = sorted(counted, key=lambda program: program.cap)
    doubts = [check.message for program in counted for check in program.having("review")]
    doubt = " ".join(doubts[:1] or report.notes) or "The grader could not judge all of it."
    failures = (check for program in counted for check in program.having("failed"))
    return replace(
        _outcome(case, report.score, [doubt] if report.needs_review else [], report.notes),
        earned=points(report.score + report.late_penalty),
        part=" + ".join(program.title for program in ladder if program.part),
        late_penalty=report.late_penalty,
        mistakes=tuple(dict.fromkeys(Mistake(check.topic, check.title) for check in failures)),
    )


def _outcome(
    case: Case, score: Points | None, questions: list[str], notes: tuple[str, ...] = ()
) -> Outcome:
    student, said, late = case.student, case.said, case.late
    work = student.work
    if said.score is not None:
        score, questions = said.score, []
    else:
        questions = [*questions, late.question, work.question if work else ""]
        score = None if score is None else points(max(0, score + (said.style or 0)))
    asked = tuple(filter(None, (*questions, student.question)))
    extension = show_extension(said.extension)
    return Outcome(
        key=student.key,
        student=student.label,
        name=student.name,
        id=student.id,
        status="review" if asked else "graded",
        score=score,
        days_late=late.days,
        handed_in=show_time(late.handed_in) if late.handed_in else "",
        marks=Marks(said.score, said.style, extension, said.days_late, said.comment),
        questions=asked,
        notes=(*(work.notes if work else ()), *notes),
    )
