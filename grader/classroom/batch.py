"""One run over a class. All that the instructor gave is checked before anyone is graded."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from grader.classroom import basis
from grader.classroom.attempt import failure
from grader.classroom.changes import find_changes
from grader.classroom.gradebook import grades_csv
from grader.classroom.lateness import lateness
from grader.classroom.marking import Case, Marker
from grader.classroom.outcome import Outcome, Results
from grader.classroom.overrides import BLANK, Overrides
from grader.classroom.overview import overview
from grader.classroom.platforms import find_handins
from grader.classroom.sheets import Sheet, read_sheet
from grader.classroom.store import Store, Stored, contents, open_store
from grader.classroom.students import Student, enrol
from grader.classroom.upload import plan_upload
from grader.errors import GraderError, UsageError
from grader.grading import Options
from grader.judge.referee import load_referee
from grader.result import points
from grader.spec.assignment import Assignment
from grader.times import show_time
from grader.workers import Lost, run_tasks

if TYPE_CHECKING:
    from grader.report.terminal import Replay

Progress = Callable[[int, int], None]  # how many are done, of how many

_GRADES, _UPLOAD = "grades.csv", "upload.csv"
_STUCK_AFTER = 30  # times the wall limit of one run; a backstop for a referee that never ends


@dataclass(frozen=True)
class Job:
    download: Path
    out: Path
    assignment: Assignment
    options: Options
    replay: Replay
    due: datetime | None = None
    roster: Path | None = None
    column: str | None = None
    overrides: tuple[Path, ...] = ()
    times: tuple[Path, ...] = ()
    day_first: bool | None = None
    jobs: int | None = None

    @property
    def sheets(self) -> list[Path]:
        return [*filter(None, [self.roster]), *self.overrides, *self.times]


class _LastRun(Stored, frozen=True, kw_only=True):
    outcomes: list[Outcome]
    written: dict[str, str]  # each gradebook's digest, which shows an edit by hand


def run_class(job: Job, progress: Progress) -> Results:
    _check_paths(job)
    assignment = job.assignment
    load_referee(assignment)
    roster = read_sheet(job.roster) if job.roster else None
    upload = plan_upload(roster, job.column, assignment)
    with open_store(job.out) as store:
        handins = find_handins(job.download, store.scratch, [job.out, *job.sheets])
        cases, notes = _cases(job, enrol(handins.works, roster), roster, store)
        now = basis.class_basis(assignment, job.options)
        marker = Marker(assignment, job.options, store, job.replay, now, basis.reports_digest())
        outcomes = _mark_all(marker, cases, job.jobs, progress)

        books = {_GRADES: grades_csv(outcomes)}
        if upload:
            rows = {c.student.row: o for c, o in zip(cases, outcomes, strict=True) if c.student.row}
            books[_UPLOAD], remarks = upload.filled(rows, assignment.max_score)
            notes += remarks
        last = store.load(store.last_run, _LastRun) or _LastRun(outcomes=[], written={})
        notes += _write_books(store, books, last)
        results = Results(
            title=assignment.spec.title or assignment.name,
            max_score=points(assignment.max_score),
            platform=handins.platform,
            due=show_time(job.due) if job.due else "",
            outcomes=outcomes,
            strays=handins.strays,
            changes=find_changes(last.outcomes, outcomes, now),
            notes=notes,
            files=list(books),
        )
        store.write(store.root / "index.html", overview(results))
        for key in {outcome.key for outcome in last.outcomes} - {o.key for o in outcomes}:
            store.forget(key)
        written = {name: basis.digest(data) for name, data in books.items()}
        store.save(store.last_run, _LastRun(outcomes=outcomes, written=written))
    return results


def _check_paths(job: Job) -> None:
    out = job.out.resolve()
    if not job.download.exists():
        raise UsageError(f"{job.download} does not exist; give the class as a folder or a zip")
    if job.download.resolve() in (out, out / "reports"):
        raise UsageError("--out must be a folder of its own, not the class's")
    for path in job.sheets:
        if path.resolve() in (out / _GRADES, out / _UPLOAD):
            raise UsageError(f"{path} is written afresh by every run; give a copy of it")


def _cases(
    job: Job, students: Sequence[Student], roster: Sheet | None, store: Store
) -> tuple[list[Case], list[str]]:
    overrides = Overrides(students, job.assignment.max_score, job.due, job.day_first)
    if roster:
        overrides.read_roster(roster)
    for path in job.times:
        overrides.read(path, times_only=True)
    if not store.overrides.exists():
        store.write(store.overrides, BLANK.encode())
    for path in {path.resolve(): path for path in (*job.overrides, store.overrides)}.values():
        overrides.read(path)
    said = [(student, overrides.of(student)) for student in students]
    timed = any(word.handed_in or (one.work and one.work.handed_in) for one, word in said)
    flagged = any(one.work and one.work.late is not None for one in students)
    notes = overrides.notes
    if timed and not job.due:
        notes.append("There are hand-in times but no --due, so no lateness is counted from them.")
    elif job.due and not timed and not flagged:
        notes.append("Nothing says when the work was handed in, so --due is unused; give --times.")
    return [Case(one, word, lateness(one.work, word, job.due, timed)) for one, word in said], notes


def _mark_all(
    marker: Marker, cases: Sequence[Case], jobs: int | None, progress: Progress
) -> list[Outcome]:
    def task(index: int) -> Outcome | Lost:
        try:
            return marker.mark(cases[index])
        except Exception as error:  # while writing the reports
            return Lost(str(error) if isinstance(error, GraderError) else repr(error))

    done: dict[int, Outcome] = {}
    seconds = _STUCK_AFTER * marker.assignment.spec.limits.wall_seconds
    progress(0, len(cases))
    processes = jobs or len(os.sched_getaffinity(0))
    with closing(run_tasks(task, len(cases), processes, seconds)) as results:
        for index, result in results:
            if isinstance(result, Lost):
                done[index] = marker.mark_ungraded(cases[index], failure(result.reason))
            else:
                done[index] = result
            progress(len(done), len(cases))
    return [done[index] for index in range(len(cases))]


def _write_books(store: Store, books: dict[str, bytes], last: _LastRun) -> list[str]:
    """An edited gradebook is kept, and one that this run would leave out of date is removed."""
    notes = []
    for name in {**last.written, **books}:
        path = store.root / name
        found = contents(path)
        if found and found != books.get(name) and basis.digest(found) != last.written.get(name):
            notes.append(
                f"{name} had been edited, and is kept as {store.set_aside(path).name}. "
                "Only changes in overrides.csv last."
            )
        if name in books:
            store.write(path, books[name])
        else:
            path.unlink(missing_ok=True)
    return notes
