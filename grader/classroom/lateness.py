"""How late a student is. What the evidence does not settle is put to the instructor."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta

from grader.classroom.overrides import Override
from grader.classroom.platforms.work import Work
from grader.errors import UsageError
from grader.score.deadline import days_after
from grader.times import END_OF_DAY, show_time

_ASK = "Give `days late` or `handed in` in the overrides."


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    handed_in: datetime | None = None
    question: str = ""
    due: datetime | None = None  # with any extension


def lateness(work: Work | None, said: Override, due: datetime | None, timed: bool) -> Lateness:
    """`timed` says that others in the class have a hand-in time, so that a missing one is odd."""
    if work is None:
        return Lateness()
    handed_in = said.handed_in or work.handed_in
    if handed_in and handed_in.tzinfo and due and due.tzinfo:
        handed_in = handed_in.astimezone(due.tzinfo)
    if said.days_late is not None:
        return Lateness(said.days_late, handed_in)
    if due and handed_in:
        due = _extended(due, said.extension)
        if handed_in.tzinfo and not due.tzinfo:
            raise UsageError(
                "the hand-in times have a zone, so --due needs one too, "
                'as in "2026-10-27 17:00 America/New_York"'
            )
        try:
            return Lateness(days_after(due, handed_in), handed_in, due=due)
        except UsageError as error:
            return Lateness(0, handed_in, f"Lateness is unknown: {error}.")
    if work.late and handed_in:
        return Lateness(0, handed_in, "Marked LATE. Give --due, so that the days can be counted.")
    if work.late:
        return Lateness(0, None, f"Marked LATE, with no time, so no penalty is taken yet. {_ASK}")
    if due and timed and work.late is None:
        return Lateness(0, None, f"No hand-in time, so no penalty is taken yet. {_ASK}")
    return Lateness(0, handed_in)


def show_extension(extension: timedelta | datetime | None) -> str:
    if isinstance(extension, datetime):
        return f"until {show_time(extension)}"
    if not extension:
        return ""
    hours = extension / timedelta(hours=1)
    amount, unit = (hours, "hour") if hours % 24 else (hours / 24, "day")
    return f"{amount:g} {unit}{'s' * (amount != 1)}"


def _extended(due: datetime, extension: timedelta | datetime | None) -> datetime:
    """An extension to a bare date keeps the usual time of day."""
    if not isinstance(extension, datetime):
        return due + (extension or timedelta())
    if extension.time() == END_OF_DAY:
        return datetime.combine(extension, due.timetz())
    return extension
