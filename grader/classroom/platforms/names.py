"""Telling a platform by how it names files."""

from __future__ import annotations

import re

from grader.classroom.download import Node
from grader.intake.names import SOURCES, is_archive

Named = list[tuple[re.Match[str], Node]]


def could_be_work(node: Node) -> bool:
    return node.is_folder or is_archive(node.name) or node.name.lower().endswith(SOURCES)


def named_like(pattern: re.Pattern[str], nodes: list[Node]) -> tuple[Named, list[Node]]:
    """The nodes that match, and the rest. None do, if they are outnumbered by other work."""
    named = [(found, node) for node in nodes if (found := pattern.fullmatch(node.name))]
    rest = [node for node in nodes if not pattern.fullmatch(node.name)]
    return (named, rest) if len(named) >= sum(map(could_be_work, rest)) else ([], nodes)
