"""Everyone in the class: those who handed something in, and those on the roster who did not."""

from __future__ import annotations

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from grader.classroom.identity import Directory, Identity
from grader.classroom.platforms.moodle import feedback_path
from grader.classroom.platforms.work import Work
from grader.classroom.sheets import CANVAS, MOODLE, Sheet
from grader.classroom.tables import Row, plain
from grader.classroom.teams import Person, named_otherwise, read_people, team_of

_NOBODY = Person(Identity())


@dataclass(frozen=True)
class Student:
    label: str  # as the download has it, made unique
    name: str  # as the roster has it
    id: str
    who: Identity  # everything that names them
    work: Work | None = None
    row: Row | None = None  # in the roster
    question: str = ""
    key: str = ""  # names their files
    work_key: str = ""  # names their work's grade and marks, which a team shares
    section: str = ""
    team: str = ""
    feedback: str = ""  # their path in feedback.zip, where the platform needs one

    @property
    def title(self) -> str:
        return self.name or self.label


def enrol(
    works: Sequence[Work], roster: Sheet | None, groups: Sheet | None = None
) -> list[Student]:
    people = read_people(roster, groups, works)
    names = sorted({person.group for person in people} - {""})
    named = {index: team for index, work in enumerate(works) if (team := team_of(work, names))}
    own = {index: work for index, work in enumerate(works) if index not in named}
    places, questions = _match(own, people) if roster or groups else ({}, {})
    taken = set(places.values())
    others = [person for at, person in enumerate(people) if at not in taken]

    # Every work is named as it would be without teams, so that its marks outlast a new roster.
    students = _told_apart(
        [
            *(
                _student(w, people[places[n]] if n in places else _NOBODY)
                for n, w in enumerate(works)
            ),
            *(_student(None, person) for person in others),
        ]
    )
    owners, without = students[: len(works)], students[len(works) :]
    teams: defaultdict[str, list[Student]] = defaultdict(list)
    for index, owner in enumerate(owners):
        if team := named.get(index) or owner.team:
            teams[team].append(owner)
    unnamed = [
        works[n].who.name for n, at in places.items() if named_otherwise(works[n], people[at])
    ]
    kept = [
        _as_owner(owner, questions.get(index, ""), teams)
        if index not in named
        else replace(owner, question=f"Several submissions are named for {named[index]}.")
        for index, owner in enumerate(owners)
        if index not in named or len(teams[named[index]]) > 1
    ]
    for student, person in zip(without, others, strict=True):
        kept.append(_as_member(student, person, teams.get(person.group, []), unnamed))
    return sorted(kept, key=lambda student: (plain(student.label), student.key))


def _as_owner(student: Student, question: str, teams: Mapping[str, list[Student]]) -> Student:
    assert student.work
    copied = student.work.team or (student.team and student.work.who.platform == MOODLE)
    first = teams[student.team][0] if copied else student  # each member has the same files
    # Moodle would take an unknown group's number for some other student's.
    unknown = question and student.work.who.platform == MOODLE
    feedback = "" if unknown else student.work.feedback
    return replace(student, question=question, work_key=first.key, feedback=feedback)


def _as_member(
    student: Student, person: Person, handed_in: list[Student], unnamed: list[str]
) -> Student:
    """One with no work of their own gets their team's. `unnamed` are teams of unknown members."""
    if len(handed_in) == 1 and (work := handed_in[0].work):
        feedback = work.feedback
        if person.who.platform == MOODLE:
            feedback = feedback_path(person.who, like=feedback)
        elif work.who.platform == MOODLE:  # only the worksheet has this member's number
            feedback = ""
        key = handed_in[0].key
        return replace(student, work=work, work_key=key, team=person.group, feedback=feedback)
    if handed_in:
        question = f"{person.group} handed in several submissions. Remove those that are old."
    elif unnamed and not person.group and person.who.platform == CANVAS:
        question = (
            f"Perhaps in a group: Canvas zips a group's work, such as `{unnamed[0]}`, under one "
            "member. Export the group set from Canvas, and give it as --groups."
        )
    else:
        question = ""
    return replace(student, question=question, work_key=student.key)


def _match(
    works: Mapping[int, Work], people: list[Person]
) -> tuple[dict[int, int], dict[int, str]]:
    """Each work's place on the roster, or else the question that it raises."""
    directory = Directory([person.who for person in people])
    claims: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    places, questions = {}, {}
    for index, work in works.items():
        match = directory.find(work.who)
        if not match.positions:
            questions[index] = "Not on the roster."
        elif len(match.positions) > 1:
            questions[index] = "Several students on the roster could be meant. Give them ids."
        elif work.who.platform == MOODLE and named_otherwise(work, people[min(match.positions)]):
            questions[index] = (
                "The worksheet has another name under this number. If this is a group's work, "
                "give a worksheet with its `Group` column."
            )
        else:
            claims[min(match.positions)].append((match.doubt, index))
    for place, claimants in claims.items():
        (doubt, index), *others = sorted(claimants)
        if not others or doubt < others[0][0]:
            places[index] = place
        for _, index in claimants:
            if index not in places:
                questions[index] = "Another submission matches the same student on the roster."
    return places, questions


def _student(work: Work | None, person: Person) -> Student:
    own, listed = work.who if work else Identity(), person.who
    number = (work and work.id) or listed.number or next(iter(listed.ids), "")
    numbered = listed if listed.platform else own
    ids = tuple(filter(None, (own.name, number, *own.ids, *listed.ids)))
    who = Identity(listed.name, ids, numbered.platform, numbered.number, own.aliases)
    team = (work and work.team) or (person.group if person.in_team else "")
    label = own.name or str(listed)
    return Student(
        label, listed.name, number, who, work, person.row, section=person.section, team=team
    )


def _told_apart(students: list[Student]) -> list[Student]:
    """Namesakes get their ids, and no two get one file name, even where case does not count."""
    labels = Counter(student.label for student in students)
    stems = Counter(_stem(student).casefold() for student in students)
    seen: Counter[str] = Counter()
    result = []
    for student in students:
        label, key = student.label, _stem(student)
        if labels[label] > 1 and student.id:
            label = f"{label} ({student.id})"
        seen[label] += 1
        label += f" ({seen[label]})" * (seen[label] > 1)
        if stems[key.casefold()] > 1 or not key:
            key = f"{key}+{hashlib.sha256(label.encode()).hexdigest()[:8]}"
        who = replace(student.who, ids=(label, *student.who.ids))
        result.append(replace(student, label=label, key=key, who=who))
    return result


def file_name(text: str) -> str:
    safe = re.sub(r"[^\w.-]+", "_", text).strip("._-")
    return safe.encode()[:120].decode(errors="ignore")


def _stem(student: Student) -> str:
    number = student.work.id if student.work else student.id
    return file_name(student.label if number in student.label else f"{student.label}_{number}")
