"""What a Moodle worksheet's `Status` says, in whatever language: drafts and extensions."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime, tzinfo

from grader.classroom.sheets import MOODLE, Sheet, headings
from grader.classroom.tables import Row
from grader.errors import UsageError
from grader.times import read_time

_STATUS = headings("status, statut, estado, estatus, stato, estat, stav, tila")
_DATED = re.compile(r"[^:：\d]+[:：]\s*(.*\d{4}.*)")  # Extension granted until: <date>


@dataclass(frozen=True)
class Standing:
    extension: datetime | None = None
    unread: str = ""  # an extension whose date was not understood
    draft: bool = False


def standing(
    roster: Sheet | None, row: Row | None, zone: tzinfo | None, day_first: bool | None
) -> Standing:
    if roster is None or row is None or roster.platform != MOODLE:
        return Standing()
    status = row.text(next(iter(roster.table.columns(_STATUS)), None))
    first, *others = (piece.strip(" -") for piece in re.split(r"\s+-\s+|\n", status))
    draft = first.lower() == "draft" or bool(re.fullmatch(r"[^:]+[(（]\D+[)）]", first))
    for found in filter(None, map(_DATED.fullmatch, (first, *others))):
        try:
            return Standing(read_time(found[1], "", zone, day_first), draft=draft)
        except UsageError:
            return Standing(unread=found[0], draft=draft)
    return Standing(draft=draft)
