"""Moodle: `<Full Name>_<participant id>_assignsubmission_<kind>`, as a folder or a prefix."""

from __future__ import annotations

import re

from grader.classroom.download import Node
from grader.classroom.identity import Identity
from grader.classroom.platforms.names import named_like
from grader.classroom.platforms.work import Handins, Work, strays
from grader.classroom.sheets import MOODLE

_NAME = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)")


def recognise(nodes: list[Node]) -> Handins | None:
    named, rest = named_like(_NAME, nodes)
    people: dict[str, tuple[str, dict[str, Node]]] = {}
    for found, node in named:
        _, files = people.setdefault(found["id"], (found["name"], {}))
        whole = node.is_folder and found["kind"] == "file"
        files[found["file"] or ("" if whole else found["kind"])] = node
    works = [
        Work(Identity(name or number, (), MOODLE, number), number, files)
        for number, (name, files) in people.items()
    ]
    return Handins(MOODLE, works, strays(rest)) if works else None
