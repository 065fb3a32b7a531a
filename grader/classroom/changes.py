"""Whose score moved since the last finished run, and why."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from grader.classroom import basis
from grader.classroom.outcome import Change, Outcome
from grader.text import count

_CAUSES = {
    basis.SUBMISSION: "the submission changed",
    basis.ASSIGNMENT: "the assignment changed",
    basis.SETTINGS: "the seed or the hints changed",
    basis.GRADER: "the grader or a compiler changed",
}
_UNGRADED = {
    "empty": "the submission is now empty",
    "refused": "the submission is now refused",
    "missing": "the submission is gone",
    "excused": "they are excused",
    "failed": "the grader failed this time",
}


def find_changes(
    before: Sequence[Outcome], after: Sequence[Outcome], now: Mapping[str, str]
) -> list[Change]:
    """`now` is the basis of this run. A first run has no changes."""
    olds = {outcome.key: outcome for outcome in before}
    changes = []
    for new in after if before else ():
        old = olds.pop(new.key, None)
        if old is None and new.score is not None:
            changes.append(Change(new.title, None, new.score, "new in this run"))
        elif old and old.score != new.score:
            why = "; ".join(_reasons(old, new, now)) or "it was graded again"
            changes.append(Change(new.title, old.score, new.score, why))
    gone = (old for old in olds.values() if old.score is not None)
    return changes + [Change(old.title, old.score, None, "no longer in the class") for old in gone]


def _reasons(old: Outcome, new: Outcome, now: Mapping[str, str]) -> Iterator[str]:
    if old.marks.score != new.marks.score:
        yield f"the instructor’s score was {'removed' if new.marks.score is None else 'set'}"
        return
    if new.earned is None and old.status != new.status and new.status in _UNGRADED:
        yield _UNGRADED[new.status]
    elif old.earned is None and new.earned is not None:
        yield "it could be graded this time" if old.status != "missing" else "it was handed in"
    elif old.earned != new.earned:
        if waived := old.marks.waivers != new.marks.waivers:
            yield "a check was waived or repriced"
        if not waived or old.basis != new.basis:
            yield from _regraded(old, new, now)
    if old.marks.rubric != new.marks.rubric:
        same = [item.id for item in old.marks.items] == [item.id for item in new.marks.items]
        yield "the rubric’s points changed" if same else "the rubric’s marks changed"
    if old.marks.style != new.marks.style:
        yield "the style mark changed"
    if old.marks.extension != new.marks.extension:
        yield "the extension changed"
    if old.days_late != new.days_late:
        yield f"{count(new.days_late, 'day')} late, not {old.days_late}"
    elif old.earned == new.earned and old.late_penalty != new.late_penalty:
        yield "the late policy changed"


def _regraded(old: Outcome, new: Outcome, now: Mapping[str, str]) -> Iterator[str]:
    causes = basis.changed(old.basis, {**now, **new.basis})
    yield from (text for cause, text in _CAUSES.items() if cause in causes)
    if old.part != new.part:
        yield f"now {new.part or 'no part'}, not {old.part or 'no part'}"
    for label, these, those in (("now fails", new, old), ("no longer fails", old, new)):
        if titles := [f"“{m.title}”" for m in these.mistakes if m not in those.mistakes]:
            more = f" and {len(titles) - 2} more" if len(titles) > 2 else ""
            yield f"{label} {', '.join(titles[:2])}{more}"
