"""What a download says of each student."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from grader.classroom.download import Node
from grader.classroom.identity import Identity


@dataclass(frozen=True)
class Work:
    """One student's last attempt."""

    who: Identity
    id: str  # the platform's, if it has one
    files: Mapping[str, Node]  # by the paths that the student gave them
    handed_in: datetime | None = None
    late: bool | None = None  # where the platform has a flag
    notes: tuple[str, ...] = ()  # for the instructor
    question: str = ""  # what a person must decide
    team: str = ""  # where the download itself says that several handed it in
    feedback: str = ""  # the path in feedback.zip by which the platform knows whose it is


@dataclass(frozen=True)
class Stray:
    path: str
    reason: str = "it belongs to no student"


@dataclass(frozen=True)
class Handins:
    platform: str
    works: list[Work]
    strays: list[Stray]


def strays(nodes: list[Node]) -> list[Stray]:
    return [Stray(node.label + "/" * node.is_folder) for node in nodes]
