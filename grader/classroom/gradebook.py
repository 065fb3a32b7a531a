"""grades.csv"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from grader.classroom.outcome import Outcome
from grader.classroom.tables import as_text, to_csv

_COLUMNS: dict[str, Callable[[Outcome], object]] = {
    "student": lambda o: o.student,
    "score": lambda o: o.score,
    "status": lambda o: o.status,
    "name": lambda o: o.name,
    "id": lambda o: o.id,
    "part": lambda o: o.part,
    "earned": lambda o: o.earned,
    "handed_in": lambda o: o.handed_in,
    "days_late": lambda o: o.days_late,
    "late_penalty": lambda o: o.late_penalty,
    "extension": lambda o: o.marks.extension,
    "style": lambda o: o.marks.style,
    "override": lambda o: o.marks.score,
    "comment": lambda o: o.marks.comment,
    "failed_topics": lambda o: " ".join(dict.fromkeys(m.topic for m in o.mistakes)),
    "needs_a_person": lambda o: " ".join(o.questions),
    "notes": lambda o: " ".join(o.notes),
    "report": lambda o: f"reports/{o.key}.html",
}


def grades_csv(outcomes: Sequence[Outcome]) -> bytes:
    rows = [[_cell(column(outcome)) for column in _COLUMNS.values()] for outcome in outcomes]
    return to_csv([list(_COLUMNS), *rows])


def _cell(value: object) -> object:
    return as_text(value) if isinstance(value, str) else value
