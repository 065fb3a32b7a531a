"""What the roster, the overrides and the download say of each student, before any grading."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path

from grader.classroom.choices import Choices
from grader.classroom.lateness import lateness, show_extension
from grader.classroom.outcome import Case, Question
from grader.classroom.overrides import BLANK, Override, Overrides
from grader.classroom.sheets import Sheet
from grader.classroom.standing import Standing, standing
from grader.classroom.store import Store
from grader.classroom.students import Student
from grader.report.feedback import Marks
from grader.times import show_time

_WHEN = "When it was handed in is not settled, so the late penalty may change."
_DRAFT = Question(
    "Moodle has this as a draft, which was never submitted.",
    "Moodle has your work as a draft, which was never submitted.",
)


def read_overrides(
    students: Sequence[Student],
    roster: Sheet | None,
    choices: Choices,
    due: datetime | None,
    max_score: float,
    store: Store,
) -> Overrides:
    overrides = Overrides(students, max_score, due, choices.day_first)
    if roster:
        overrides.read_roster(roster)
    for path in choices.times:
        overrides.read(Path(path), times_only=True)
    if not store.overrides.exists():
        store.write(store.overrides, BLANK.encode())
    given = (*map(Path, choices.overrides), store.overrides)
    for file in {file.resolve(): file for file in given}.values():
        overrides.read(file)
    return overrides


def make_cases(
    overrides: Overrides, roster: Sheet | None, before: Sequence[Case]
) -> tuple[list[Case], list[str]]:
    """A case for each of the students, and notes. `before` are the last run's."""
    students, due = overrides.students, overrides.due
    timed = any(overrides.of(s).handed_in or (s.work and s.work.handed_in) for s in students)
    flagged = any(student.work and student.work.late is not None for student in students)
    notes = list(overrides.notes)
    if timed and not due:
        notes.append("There are hand-in times but no --due, so no lateness is counted from them.")
    elif due and not timed and not flagged:
        notes.append("Nothing says when the work was handed in, so --due is unused; give --times.")

    turns = {case.work_key: case.turn for case in before if case.turn}
    following = count(max(turns.values(), default=0) + 1)
    cases = []
    for student in students:
        if student.work and student.work_key not in turns:
            turns[student.work_key] = next(following)
        status = standing(roster, student.row, due.tzinfo if due else None, overrides.day_first)
        turn = turns.get(student.work_key, 0)
        cases.append(_case(student, overrides.of(student), status, due, timed, turn))
    return cases, notes


def _case(
    student: Student, said: Override, status: Standing, due: datetime | None, timed: bool, turn: int
) -> Case:
    work, overruled = student.work, said.extension is not None
    said = said if overruled else replace(said, extension=status.extension)
    late = lateness(work, said, due, timed)
    questions = [
        Question(late.question, _WHEN),
        Question(work.question if work else "", "It is not settled which of your files count."),
        Question(student.question, "It is not yet matched to the class list."),
    ]
    if work and status.draft:
        questions.append(_DRAFT)
    if late.days and status.unread and not overruled and said.days_late is None:
        text = f"Moodle says `{status.unread}`, which was not understood. Give an `extension`."
        questions.append(Question(text, _WHEN))
    extension = show_extension(said.extension)
    return Case(
        key=student.key,
        work_key=student.work_key,
        student=student.label,
        name=student.name,
        id=student.id,
        section=student.section,
        team=student.team,
        turn=turn,
        said=Marks(said.score, said.style, extension, said.days_late, said.comment),
        days_late=late.days,
        handed_in=show_time(late.handed_in) if late.handed_in else "",
        due=show_time(late.due) if late.due else "",
        questions=tuple(question for question in questions if question.text),
        notes=work.notes if work else (),
    )
