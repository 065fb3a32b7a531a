"""A student's final score: the grade, then waivers, lateness, the rubric and the overrides."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from grader.classroom.marks import Accepted, Comment, ItemPoints, Marking, Price, Score
from grader.classroom.outcome import Case, Game, Mistake, Outcome, Question, Status
from grader.classroom.scheme import Scheme
from grader.classroom.waivers import doubts, repriced, waivers
from grader.report.feedback import Applied, Feedback, LineComment, Marks
from grader.result import Points, Report, points

RESUBMITTED = Question(
    "Resubmitted since it was marked. The marks still count; look them over.",
    "Your marks were given for an earlier version of your work.",
)
_CONFLICT = Question(
    "Two markers disagree. Choose between them in `grader mark`.", "The marking is not finished."
)
_UNMARKED = Question("Not marked yet, and the rubric holds points.", "The marking is not finished.")
_NO_GRADE_YET = "The grader could not finish. That is not your fault, and your instructor is told."


@dataclass(frozen=True)
class Conclusion:
    outcome: Outcome
    report: Report  # the grader's checks, with the scores that the waivers make of them
    feedback: Feedback
    acceptable: tuple[str, ...]  # the questions that a marker may wave through


def conclude(
    case: Case,
    graded: Report | None,
    marking: Marking,
    of_class: Marking,
    scheme: Scheme,
    sources: Mapping[str, str],
) -> Conclusion:
    """`sources` serve only to put comments beside their lines."""
    scheme = scheme.repriced(of_class)
    blank = Report(assignment=scheme.name, title=scheme.title, score=0, max_score=0)
    prices = marking.marks(Price)
    report = scheme.with_lateness(repriced(graded or blank, prices, scheme), case.days_late)
    marks = _marks(case, marking, scheme, sources)
    marks = replace(marks, waivers=tuple(waivers(graded, prices)) if graded and prices else ())
    score: Points | None = marks.score
    if score is None and case.ungraded in (None, "empty"):
        score = points(max(0, report.score + (marks.style or 0) + (marks.rubric or 0)))

    finished = marking.finished(case.work)
    unmarked = bool(scheme.rubric.items and graded and not finished and marks.score is None)
    accepted = {mark.question for mark in marking.marks(Accepted) if mark.accepted}
    asked = [q for q in (*doubts(report, scheme), *case.questions) if q.text not in accepted]
    asked = asked if marks.score is None else []
    acceptable = tuple(dict.fromkeys(q.text for q in asked)) if score is not None else ()
    if case.said.score is None:
        asked += _of_marking(case, marking, of_class, unmarked and bool(scheme.rubric.out_of))

    status: Status = "review" if asked else "graded"
    counted = sorted((p for p in report.programs if p.counts), key=lambda program: program.cap)
    failures = [(p, check) for p in counted for check in p.having("failed")]
    outcome = Outcome(
        key=case.key,
        student=case.student,
        name=case.name,
        id=case.id,
        status=case.ungraded if case.ungraded and marks.score is None else status,
        score=score,
        earned=points(report.score + report.late_penalty) if graded else None,
        part=" + ".join(program.title for program in counted if program.part),
        days_late=case.days_late,
        late_penalty=report.late_penalty,
        handed_in=case.handed_in,
        marks=marks,
        mistakes=tuple(dict.fromkeys(Mistake(check.topic, check.title) for _, check in failures)),
        questions=tuple(dict.fromkeys(question.text for question in asked)),
        notes=(*case.notes, *report.notes),
        section=case.section,
        team=case.team,
        marked_by=finished.by if finished else "",
        unmarked=unmarked,
        games=tuple(
            dict.fromkeys(
                Game(p.title, c.topic, c.smallest_game) for p, c in failures if c.smallest_game
            )
        ),
    )
    feedback = Feedback(
        student=case.title,
        score=score,
        marks=marks,
        notice=_notice(case),
        reasons=tuple(dict.fromkeys(filter(None, (question.reason for question in asked)))),
        handed_in=case.handed_in,
        due=case.due,
    )
    programs = tuple(
        replace(old, score=new.score, counts=new.counts)
        for old, new in zip((graded or blank).programs, report.programs, strict=True)
    )
    shown = replace(report, programs=programs, needs_review=bool(asked), max_score=scheme.max_score)
    return Conclusion(outcome, shown, feedback, acceptable)


def placed(comment: Comment, sources: Mapping[str, str]) -> LineComment:
    """Beside its line, wherever that has moved in a resubmission; with no line if it is gone."""
    names = [comment.file] if comment.file in sources else list(sources)
    places = [
        (abs(number - comment.line), name, number)
        for name in names
        for number, line in enumerate(sources[name].split("\n"), 1)
        if line.strip() == comment.quote
    ]
    if not places:
        return LineComment(comment.file, None, comment.text, comment.quote)
    _, name, number = min(places)
    return LineComment(name, number, comment.text, comment.quote)


def _marks(case: Case, marking: Marking, scheme: Scheme, sources: Mapping[str, str]) -> Marks:
    said, rubric = case.said, scheme.rubric
    items = tuple(
        Applied(name, item.title, points(item.points), item.hint)
        for name, item in rubric.items.items()
        if name in marking.items
    )
    comments = [comment for comment in marking.marks(Comment) if comment.text]
    words = [said.comment, *(comment.text for comment in comments if not comment.file)]
    for given in marking.marks(Score):
        if said.score is None and given.score is not None:
            said = replace(said, score=points(given.score))
            words.append(given.reason)
    return replace(
        said,
        comment="\n".join(filter(None, words)),
        items=items,
        rubric=points(rubric.total(item.points for item in items)) if items else None,
        lines=tuple(placed(comment, sources) for comment in comments if comment.file),
    )


def _of_marking(
    case: Case, marking: Marking, of_class: Marking, lacks_points: bool
) -> Iterator[Question]:
    disputed = (changes[0].mark for changes in of_class.conflicts)
    items = {mark.item for mark in disputed if isinstance(mark, ItemPoints)}
    if marking.conflicts or items.intersection(marking.items):
        yield _CONFLICT
    if marking.outdated(case.work):
        yield RESUBMITTED
    elif lacks_points:
        yield _UNMARKED


def _notice(case: Case) -> str:
    if case.ungraded == "failed":  # the grader's own complaint may name the instructor's files
        return _NO_GRADE_YET
    if case.ungraded in ("missing", "review"):
        return "Nothing was found under your name."
    return "You are excused from this assignment." if case.ungraded == "excused" else case.why
