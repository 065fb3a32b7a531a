"""One submission's share of a run: its grade, stored or made anew, and its students' reports."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from grader.bundle import plain_name
from grader.classroom import basis
from grader.classroom.attempt import NAME, Ungraded, attempt
from grader.classroom.conclusion import conclude
from grader.classroom.copies.traits import Starter, Traits, traits_of
from grader.classroom.download import read_work, texts_of
from grader.classroom.mark_files import CLASS
from grader.classroom.marks import Marking
from grader.classroom.outcome import Case, Outcome, Question
from grader.classroom.platforms.work import Work
from grader.classroom.scheme import Scheme
from grader.classroom.store import Grade, Sources, Store, contents
from grader.grading import Options, grade_submission
from grader.intake.submission import Submission
from grader.report.feedback import feedback_json
from grader.report.html import to_html
from grader.report.students import concealed
from grader.result import Check, ProgramResult
from grader.spec.assignment import Assignment

_NO_SOURCES = Sources(work="", files={})


@dataclass(frozen=True)
class Graded:
    students: list[tuple[Case, Outcome]]  # several, for a team
    traits: Traits | None = None


@dataclass(frozen=True)
class Regrader:
    assignment: Assignment
    options: Options
    store: Store
    scheme: Scheme
    markings: Mapping[str, Marking]
    starter: Starter
    basis: Mapping[str, str]
    reports_digest: str

    def grade(self, work: Work, cases: Sequence[Case]) -> Graded:
        key = cases[0].work_key
        stored = self.store.load(self.store.grade(key), Grade)
        sources = _NO_SOURCES
        files: dict[str, bytes] = {}

        def read() -> Submission:
            nonlocal sources
            submission = read_work(NAME, work.files, self.assignment.spec.limits)
            files.update(submission.files)
            sources = Sources(work=basis.work_digest(submission), files=texts_of(submission))
            return submission

        result = attempt(read, partial(self._current, key, stored))
        self.store.save(self.store.sources(key), sources)
        if isinstance(result, Ungraded):
            names = ", ".join(filter(None, work.files)) if result.status == "empty" else ""
            notes = (f"Handed in: {names}.",) if names else ()
            cases = [replace(_ungraded(c, result), notes=(*c.notes, *notes)) for c in cases]
        grade = None if isinstance(result, Ungraded) else result[0]
        students = []
        for case in (replace(case, work=sources.work) for case in cases):
            outcome = self._publish(case, grade, sources, files)
            if grade:
                outcome = replace(outcome, basis=grade.basis, fresh=grade is not stored)
            students.append((case, outcome))
        return Graded(
            students, traits_of(sources.files, grade.report if grade else None, self.starter)
        )

    def give_up(self, cases: Sequence[Case], why: Ungraded) -> Graded:
        cases = [_ungraded(case, why) for case in cases]
        return Graded([(case, self._publish(case, None, _NO_SOURCES, {})) for case in cases])

    def _current(self, key: str, stored: Grade | None, submission: Submission) -> Grade:
        """Whatever keeps a grade from being finished is raised, so it is never stored."""
        now = {**self.basis, basis.SUBMISSION: basis.submission_digest(submission)}
        if stored and not basis.changed(stored.basis, now):
            return stored
        parts: set[str] = set()
        watched = basis.watched(self.assignment, parts)
        # The build looks through every part, but only for its drivers, on which all grades rest.
        report = grade_submission(submission, watched, self.options, meanwhile=parts.clear)
        parts.update(program.part for program in report.programs if program.part)
        grade = Grade(basis=basis.narrowed(now, parts), report=report)
        self.store.save(self.store.grade(key), grade)
        return grade

    def _publish(
        self, case: Case, grade: Grade | None, sources: Sources, files: Mapping[str, bytes]
    ) -> Outcome:
        marking, of_class = (self.markings.get(key, Marking()) for key in (case.work_key, CLASS))
        graded = grade.report if grade else None
        end = conclude(case, graded, marking, of_class, self.scheme, sources.files)
        report = concealed(end.report)
        data = feedback_json(report, end.feedback)
        self.store.write(self.store.report(case.key, "json"), data)
        # A page is slow to make, so it ends with a digest of all that it was made from.
        made_from = (data, sources.work, self.basis[basis.SETTINGS], self.reports_digest)
        stamp = f"<!-- {basis.digest(*made_from)} -->\n".encode()
        page = self.store.report(case.key, "html")
        if not contents(page).endswith(stamp):
            self.store.write(
                page, to_html(report, files, self._replay, end.feedback) + b"\n" + stamp
            )
        return end.outcome

    def _replay(self, program: ProgramResult, check: Check) -> str:
        """As a student types it: with the kit, in the folder that they handed in."""
        main = program.files[0]
        alone = len(program.files) == 1 and not main.startswith("-")
        words = ["python3", f"{plain_name(self.assignment)}.pyz", "replay"]
        words += [main, check.id] if alone else [".", check.id, f"--file={main}"]
        words += ["--seed", str(self.options.seed)] if self.options.seed else []
        words += [
            word for hint in self.options.hints.items() for word in ("--hint", "=".join(hint))
        ]
        return shlex.join(words)


def _ungraded(case: Case, why: Ungraded) -> Case:
    others = [question for question in case.questions if question.text != why.reason]
    questions = (Question(why.reason), *others) if why.reason else ()
    return replace(case, ungraded=why.status, why=why.reason, questions=questions)
