"""Moodle: `<Full Name>_<participant id>_assignsubmission_<kind>`, as a folder or a prefix.

A group's work has the group's name and number instead, and the default group has no number.
"""

from __future__ import annotations

import re

from grader.classroom.download import Node
from grader.classroom.identity import Identity
from grader.classroom.platforms.names import named_like
from grader.classroom.platforms.work import Handins, Work, strays
from grader.classroom.sheets import MOODLE

_NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(?P<old>_$)?_?(?P<file>.*)"
)


def recognise(nodes: list[Node]) -> Handins | None:
    named, rest = named_like(_NAME, nodes)
    people: dict[str, tuple[re.Match[str], dict[str, Node]]] = {}
    for found, node in named:
        _, files = people.setdefault(found["id"] or found["name"], (found, {}))
        whole = node.is_folder and found["kind"] == "file"
        files[found["file"] or ("" if whole else found["kind"])] = node
    works = [_work(found, files) for found, files in people.values()]
    return Handins(MOODLE, works, strays(rest)) if works else None


def feedback_path(who: Identity, like: str) -> str:
    """Moodle splits the folder's name at `_`. Before 4.1 it also wants one at the end."""
    name = re.sub(r'[_/\\:*?"<>|]', " ", who.name).strip(" .") or "Participant"
    ending = "_" if like.endswith("_/feedback.html") else ""
    return f"{name}_{who.number}_assignsubmission_file{ending}/feedback.html"


def _work(found: re.Match[str], files: dict[str, Node]) -> Work:
    if not (number := found["id"]):
        return Work(Identity(found["name"]), "", files)
    who = Identity(found["name"] or number, (), MOODLE, number)
    feedback = feedback_path(who, f"{found['old']}/feedback.html")
    return Work(who, number, files, feedback=feedback)
