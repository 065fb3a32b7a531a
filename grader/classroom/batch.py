"""One run over a class. All that the instructor gave is checked before anyone is graded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

from grader.classroom import basis, feedback_zip
from grader.classroom.attempt import Ungraded, failure
from grader.classroom.books import GRADES, UPLOAD, write_books
from grader.classroom.cases import make_cases, read_overrides
from grader.classroom.changes import find_changes
from grader.classroom.choices import Choices, remember
from grader.classroom.copies import evidence
from grader.classroom.copies.given import read_earlier, read_starter
from grader.classroom.copies.pairs import Entry
from grader.classroom.mark_files import MarkFiles
from grader.classroom.marks_notes import notes_on_marks
from grader.classroom.outcome import Case, Results
from grader.classroom.overview import overview
from grader.classroom.platforms import find_handins
from grader.classroom.regrading import Graded, Regrader
from grader.classroom.scheme import Scheme
from grader.classroom.sheets import read_sheet
from grader.classroom.store import LastRun, Store, open_store
from grader.classroom.students import Student, enrol
from grader.classroom.upload import Upload, plan_upload
from grader.errors import GraderError, UsageError
from grader.grading import Options
from grader.judge.referee import load_referee
from grader.report.pages import environment
from grader.spec.assignment import Assignment
from grader.times import read_time, show_time
from grader.workers import Lost, run_tasks

Progress = Callable[[int, int], None]  # how many are done, of how many

_STUCK_AFTER = 10  # times the limits on one run and on its judging; only a backstop
_MISSING = Ungraded("missing", "Nothing was handed in.")


@dataclass(frozen=True)
class Job:
    out: Path
    choices: Choices
    assignment: Assignment
    options: Options
    overwrite: bool = False
    jobs: int | None = None
    notes: Sequence[str] = ()


def run_class(job: Job, progress: Progress) -> Results:
    _check_paths(job)
    assignment, choices, scheme = job.assignment, job.choices, Scheme.of(job.assignment)
    load_referee(assignment)
    due = read_time(choices.due, "--due", day_first=choices.day_first) if choices.due else None
    roster, groups = (read_sheet(Path(p)) if p else None for p in (choices.roster, choices.groups))
    starter = read_starter(assignment, choices.starter)
    with open_store(job.out) as store:
        last = store.load(store.last_run, LastRun) or LastRun()
        upload = plan_upload(roster, choices.column, assignment, last.cells or {}, job.overwrite)
        ours = [job.out, *choices.sheets, *map(Path, (*choices.starter, *choices.earlier))]
        handins = find_handins(Path(choices.download), store.scratch, ours)
        students = enrol(handins.works, roster, groups)
        overrides = read_overrides(students, roster, choices, due, scheme.max_score, store)
        cases, notes = make_cases(overrides, roster, last.cases)
        markings = MarkFiles(job.out, scheme.name, (c.work_key for c in cases)).markings()
        earlier, unread = read_earlier(
            choices.earlier, starter, assignment.spec.limits, store.scratch
        )
        remember(store, choices)

        now = basis.class_basis(assignment, job.options)
        regrader = Regrader(
            assignment, job.options, store, scheme, markings, starter, now, basis.reports_digest()
        )
        graded = _grade_all(regrader, students, cases, upload, job.jobs, progress)
        by_key = {case.key: (case, outcome) for each in graded for case, outcome in each.students}
        cases = [by_key[student.key][0] for student in students]
        outcomes = [by_key[student.key][1] for student in students]
        both = list(zip(students, outcomes, strict=True))

        written, remarks = write_books(store, both, upload, scheme.max_score, last)
        notes += [*remarks, *feedback_zip.write_feedback(store, handins.platform, both)]
        entries = [*(_entry(each, store) for each in graded if each.traits), *earlier]
        results = Results(
            title=scheme.title,
            max_score=scheme.max_score,
            platform=handins.platform,
            due=show_time(due) if due else "",
            outcomes=outcomes,
            strays=handins.strays,
            changes=find_changes(last.outcomes, outcomes, now),
            notes=[*job.notes, *notes, *notes_on_marks(markings, cases, scheme), *unread],
            files=[GRADES, *[UPLOAD] * bool(upload), feedback_zip.FILE, *evidence.FILES],
            kept=upload.kept if upload else [],
            alike=evidence.write_similar(store, scheme.title, entries, starter),
            has_rubric=bool(scheme.rubric.items),
        )
        store.write(store.root / "index.html", overview(results))
        store.forget(last, cases)
        cells = upload.written if upload else last.cells
        this = LastRun(outcomes=outcomes, written=written, cells=cells, cases=cases, scheme=scheme)
        store.save(store.last_run, this)
    return results


def _check_paths(job: Job) -> None:
    out, download = job.out.resolve(), Path(job.choices.download)
    if not download.exists():
        raise UsageError(f"{download} does not exist; give the class as a folder or a zip")
    if download.resolve() in (out, out / "reports", out / "marks"):
        raise UsageError("--out must be a folder of its own, not the class's")
    for path in job.choices.sheets:
        if path.resolve() in (out / GRADES, out / UPLOAD):
            raise UsageError(f"{path} is written afresh by every run; give a copy of it")


def _grade_all(
    regrader: Regrader,
    students: Sequence[Student],
    cases: Sequence[Case],
    upload: Upload | None,
    jobs: int | None,
    progress: Progress,
) -> list[Graded]:
    """A team's work is graded once."""
    done, teams, works = [], defaultdict(list), {}
    for student, case in zip(students, cases, strict=True):
        if student.work:
            teams[case.work_key].append(case)
            works[case.work_key] = student.work
        elif upload and upload.excuses(student.row):
            done.append(regrader.give_up([case], Ungraded("excused", "")))
        else:
            why = Ungraded("review", student.question) if student.question else _MISSING
            done.append(regrader.give_up([case], why))
    keys = list(teams)

    def task(index: int) -> Graded | Lost:
        try:
            return regrader.grade(works[keys[index]], teams[keys[index]])
        except Exception as error:  # while writing the reports
            return Lost(str(error) if isinstance(error, GraderError) else repr(error))

    _prepare(regrader.assignment)
    limits = regrader.assignment.spec.limits
    seconds = _STUCK_AFTER * (limits.wall_seconds + limits.judging_seconds)
    results: dict[int, Graded] = {}
    progress(0, len(keys))
    with closing(run_tasks(task, len(keys), jobs, seconds)) as finished:
        for index, result in finished:
            if isinstance(result, Lost):
                result = regrader.give_up(teams[keys[index]], failure(result.reason))
            results[index] = result
            progress(len(results), len(keys))
    return [*(results[index] for index in range(len(keys))), *done]


def _prepare(assignment: Assignment) -> None:
    """What every worker would otherwise do for itself."""
    import_module("grader.classifying")
    if assignment.explored:
        from grader.explore.store import prepare

        prepare(assignment)
    for template in ("page", "report", "game", "source", "sum"):
        environment().get_template(f"{template}.html")


def _entry(graded: Graded, store: Store) -> Entry:
    assert graded.traits
    cases = [case for case, _ in graded.students]
    students = " + ".join(case.student for case in cases)
    titles = " + ".join(case.title for case in cases)
    read = partial(store.texts, cases[0].work_key)
    return Entry(students, titles, graded.traits, read, cases[0].team)
