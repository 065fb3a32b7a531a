"""What lateness costs."""

from __future__ import annotations

import math
from datetime import datetime, timedelta

from grader.errors import UsageError
from grader.spec.model import Late

_LONGEST = 100  # days; keeps the power a finite number


def days_late(due: datetime, handed_in: datetime) -> int:
    """Each day that has begun counts, by the clock on the wall where the work was due."""
    if (due.tzinfo is None) != (handed_in.tzinfo is None):
        raise UsageError("give a time zone with both the due time and the hand-in time, or neither")
    handed_in = handed_in.replace(second=0, microsecond=0)  # all of the due minute is on time
    if handed_in <= due:
        return 0
    if due.tzinfo:
        handed_in = handed_in.astimezone(due.tzinfo)
    late = handed_in.replace(tzinfo=None) - due.replace(tzinfo=None)
    return max(1, math.ceil(late / timedelta(days=1)))


def late_penalty(policy: Late, days: int) -> float:
    if days <= 0:
        return 0
    return float(policy.base ** min(days, _LONGEST) + policy.per_day * days)
