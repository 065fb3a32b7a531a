"""feedback.zip: each student's page, under the name by which their platform takes it back."""

from __future__ import annotations

import zipfile
from collections import defaultdict
from collections.abc import Sequence

from grader.classroom.outcome import Outcome
from grader.classroom.sheets import CANVAS, MOODLE
from grader.classroom.store import Store, contents
from grader.classroom.students import Student
from grader.errors import MachineError
from grader.text import count

FILE = "feedback.zip"


def write_feedback(
    store: Store, platform: str, students: Sequence[tuple[Student, Outcome]]
) -> list[str]:
    """Returns notes on those who were left out."""
    entries: defaultdict[str, list[Outcome]] = defaultdict(list)
    left_out: defaultdict[str, list[str]] = defaultdict(list)
    for student, outcome in students:
        if student.work is None:
            continue
        if outcome.status == "failed":
            left_out["the grader failed"].append(outcome.title)
        elif student.feedback or platform not in (CANVAS, MOODLE):
            entries[student.feedback or f"{student.key}.html"].append(outcome)
        else:
            left_out[f"{platform} could not tell whose it is"].append(outcome.title)
    for name, team in list(entries.items()):  # one file goes to all of these
        if len({(o.score, o.marks, o.days_late) for o in team}) > 1:
            why = "their team would get one page, and their marks differ"
            left_out[why] += [outcome.title for outcome in entries.pop(name)]

    draft = store.scratch / FILE
    try:
        with zipfile.ZipFile(draft, "w") as archive:
            for name, (first, *_) in entries.items():
                entry = zipfile.ZipInfo(name)  # undated, so the same pages give the same zip
                entry.external_attr = 0o644 << 16
                page = contents(store.report(first.key, "html"))
                archive.writestr(entry, page, zipfile.ZIP_DEFLATED, compresslevel=1)
        draft.replace(store.root / FILE)
    except OSError as error:
        raise MachineError(f"cannot write {store.root / FILE}: {error.strerror}") from error

    notes = [f"{FILE} leaves out {'; '.join(names)}: {why}." for why, names in left_out.items()]
    if waiting := sum(bool(team[0].questions) for team in entries.values()):
        notes.append(f"{FILE} holds {count(waiting, 'page')} with no final score yet.")
    if platform == MOODLE and not any(student.row for student, _ in students):
        notes.append(f"If this is group work, give the worksheet as --roster before using {FILE}.")
    return notes
