"""The gradebooks in the results folder: grades.csv and upload.csv."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from grader.classroom.basis import digest
from grader.classroom.outcome import Outcome
from grader.classroom.store import LastRun, Store, contents
from grader.classroom.students import Student
from grader.classroom.tables import as_text, to_csv
from grader.classroom.upload import Upload
from grader.result import points
from grader.text import count

GRADES, UPLOAD = "grades.csv", "upload.csv"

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
    "rubric": lambda o: o.marks.rubric,
    "rubric_items": lambda o: " ".join(item.id for item in o.marks.items),
    "waived": lambda o: points(sum(w.was - w.now for w in o.marks.waivers)) or None,
    "marked_by": lambda o: o.marked_by,
    "section": lambda o: o.section,
    "team": lambda o: o.team,
}


def write_books(
    store: Store,
    students: Sequence[tuple[Student, Outcome]],
    upload: Upload | None,
    max_score: float,
    last: LastRun,
) -> tuple[dict[str, str], list[str]]:
    """Returns each gradebook's digest, and notes. One that was edited by hand is kept."""
    books, notes = {GRADES: grades_csv([outcome for _, outcome in students])}, []
    if upload:
        if last.cells is None and UPLOAD in last.written:
            olds = {outcome.key: outcome for outcome in last.outcomes}
            upload.adopt(
                {s.row: olds[s.key] for s, _ in students if s.row and s.key in olds}, max_score
            )
        rows = {student.row: outcome for student, outcome in students if student.row}
        books[UPLOAD] = upload.filled(rows, max_score)
        if unmarked := sum(outcome.unmarked and outcome.settled for outcome in rows.values()):
            notes.append(f"Before you upload: {UPLOAD} has {count(unmarked, 'student')} unmarked.")
        notes += upload.notes
    elif (store.root / UPLOAD).exists():
        notes.append(f"{UPLOAD} is from an earlier run, and is left as it was; give --roster.")
    for name, data in books.items():
        path = store.root / name
        found = contents(path)
        if found and found != data and digest(found) != last.written.get(name):
            notes.append(
                f"{name} had been edited, and is kept as {store.set_aside(path).name}. "
                "Only marks, and changes in overrides.csv, last."
            )
        store.write(path, data)
    return last.written | {name: digest(data) for name, data in books.items()}, notes


def grades_csv(outcomes: Sequence[Outcome]) -> bytes:
    rows = [[_cell(column(outcome)) for column in _COLUMNS.values()] for outcome in outcomes]
    return to_csv([list(_COLUMNS), *rows])


def _cell(value: object) -> object:
    return as_text(value) if isinstance(value, str) else value
