"""Days late, from times that may lack a zone or a time of day."""

from __future__ import annotations

from datetime import datetime, time

from grader.errors import UsageError
from grader.score.late import days_late
from grader.times import END_OF_DAY, show_time


def days_after(due: datetime, handed_in: datetime) -> int:
    """A hand-in time with no zone is in the due time's. A bare date must settle the answer."""
    if handed_in.tzinfo is None:
        handed_in = handed_in.replace(tzinfo=due.tzinfo)
    days = days_late(due, handed_in)
    if handed_in.time() == END_OF_DAY:
        earliest = datetime.combine(handed_in, time(0, 1), handed_in.tzinfo)
        if days_late(due, earliest) != days:
            raise UsageError(
                f"the hand-in date {show_time(handed_in)} needs a time of day, "
                f"since the work was due at {show_time(due)}"
            )
    return days
