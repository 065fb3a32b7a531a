"""Who is on the roster, and in which team and section."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.classroom.identity import Directory, Identity
from grader.classroom.platforms.work import Work
from grader.classroom.sheets import MOODLE, Sheet, headings, whole
from grader.classroom.tables import Row, plain
from grader.errors import UsageError

TEAMS = headings("team, team name, group name, group")
_SECTIONS = headings("section, sections, section name, lab section, tutorial, recitation")


@dataclass(frozen=True)
class Person:
    who: Identity
    row: Row | None = None  # in the roster
    section: str = ""
    group: str = ""
    # A plain roster's `group` may be a tutorial group, whose members share no work.
    in_team: bool = False


def read_people(roster: Sheet | None, groups: Sheet | None, works: Sequence[Work]) -> list[Person]:
    people = _listed(roster, works) if roster else []
    if groups is None:
        return people
    if _group_column(groups, works) is None:
        raise UsageError(f"{groups.table.name} needs a column `group` or `team`")
    directory = Directory([person.who for person in people])
    for member in _listed(groups, works):
        found = directory.find(member.who).positions
        if len(found) > 1:
            raise UsageError(f"{groups.table.name}: `{member.who}` fits several on the roster")
        for at in found:
            people[at] = replace(people[at], group=member.group, in_team=bool(member.group))
        if not found:
            people.append(replace(member, row=None, in_team=bool(member.group)))
    return people


def team_of(work: Work, groups: Sequence[str]) -> str:
    """The group for which this work is named, if there is just one."""
    for name in (work.who.name, *work.who.aliases):
        alike = [group for group in groups if plain(group) == plain(name)]
        if fitting := [group for group in alike if group == name] or alike:
            return fitting[0] if len(fitting) == 1 else ""
    return ""


def named_otherwise(work: Work, person: Person) -> bool:
    """Whether work with this person's number bears another name altogether, such as a group's."""
    written, listed = plain(work.who.name), person.who
    if not work.who.platform or work.who.platform != listed.platform or written.isdigit():
        return False
    words = [plain(word) for word in re.split(r"[\s,]+", listed.name)]
    anonymous = person.row is not None and plain(person.row.text(0)).startswith(written)
    own = all(word in written for word in words) or any(w in written for w in words if w[2:])
    return not (own or anonymous)


def _listed(sheet: Sheet, works: Sequence[Work]) -> list[Person]:
    table = sheet.table
    group, section = _group_column(sheet, works), next(iter(table.columns(_SECTIONS)), None)
    meant = group is not None and bool(sheet.platform or plain(table.header[group]) != "group")
    names = [work.who.name for work in works]
    prefixes = {name[:at] for name in names for at, letter in enumerate(name) if letter == "-"}
    people: dict[object, Person] = {}
    spellings: dict[str, str] = {}
    for who, row in sheet.people:
        # A student in two sections is listed twice, but rows with a name alone may be namesakes.
        own = spellings.setdefault(_spelling(row.text(group)), row.text(group))
        in_team = meant and bool(own)
        if sheet.platform == MOODLE:  # where a team's work bears its name, before 4.1 as a prefix
            in_team = own.replace("_", " ") in prefixes and bool(own)
        person = Person(who, row, whole(row.text(section)) or own, own, in_team)
        people[who if who.ids else row.line] = person
    return list(people.values())


def _spelling(name: str) -> str:
    """`Red team` and `RED  TEAM.` are one team, but `1.1` and `11` are two."""
    return "".join(unicodedata.normalize("NFKC", whole(name)).casefold().split()).rstrip(".")


def _group_column(sheet: Sheet, works: Sequence[Work]) -> int | None:
    """In a worksheet of another language, it is where the download's names are found."""
    table = sheet.table
    found = [at for heading in TEAMS for at in table.columns([heading])]
    if not found and sheet.platform == MOODLE:
        names = {plain(work.who.name) for work in works} - {plain(w.name) for w, _ in sheet.people}
        columns = range(2, len(table.header))
        found = [at for at in columns if any(plain(row.text(at)) in names for row in table.rows)]
    return found[0] if found else None
