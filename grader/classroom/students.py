"""Everyone in the class: those who handed something in, and those on the roster who did not."""

from __future__ import annotations

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.classroom.identity import Directory, Identity
from grader.classroom.platforms.work import Work
from grader.classroom.sheets import Sheet
from grader.classroom.tables import Row, plain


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

    @property
    def title(self) -> str:
        return self.name or self.label


def enrol(works: Sequence[Work], roster: Sheet | None) -> list[Student]:
    # A student in two sections is listed twice, but two rows with a name alone may be two people.
    rows = roster.people if roster else ()
    people = list({who if who.ids else row.line: (who, row) for who, row in rows}.values())
    places, questions = _match(works, [who for who, _ in people]) if roster else ({}, {})
    students = [
        _student(work, *people[places[index]])
        if index in places
        else replace(_student(work, Identity(), None), question=questions.get(index, ""))
        for index, work in enumerate(works)
    ]
    taken = set(places.values())
    students += [_student(None, *person) for at, person in enumerate(people) if at not in taken]
    return sorted(_told_apart(students), key=lambda student: (plain(student.label), student.key))


def _match(works: Sequence[Work], people: list[Identity]) -> tuple[dict[int, int], dict[int, str]]:
    """Each work's place on the roster, or else the question that it raises."""
    directory = Directory(people)
    claims: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    places, questions = {}, {}
    for index, work in enumerate(works):
        match = directory.find(work.who)
        if len(match.positions) == 1:
            claims[min(match.positions)].append((match.doubt, index))
        elif match.positions:
            questions[index] = "Several students on the roster could be meant. Give them ids."
        else:
            questions[index] = "Not on the roster."
    for place, claimants in claims.items():
        (doubt, index), *others = sorted(claimants)
        if not others or doubt < others[0][0]:
            places[index] = place
        for _, index in claimants:
            if index not in places:
                questions[index] = "Another submission matches the same student on the roster."
    return places, questions


def _student(work: Work | None, listed: Identity, row: Row | None) -> Student:
    own = work.who if work else Identity()
    number = (work and work.id) or listed.number or next(iter(listed.ids), "")
    numbered = listed if listed.platform else own
    ids = tuple(filter(None, (own.name, number, *own.ids, *listed.ids)))
    who = Identity(listed.name, ids, numbered.platform, numbered.number)
    return Student(own.name or str(listed), listed.name, number, who, work, row)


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


def _stem(student: Student) -> str:
    number = student.work.id if student.work else student.id
    text = student.label if number in student.label else f"{student.label}_{number}"
    safe = re.sub(r"[^\w.-]+", "_", text).strip("._-")
    return safe.encode()[:120].decode(errors="ignore")
