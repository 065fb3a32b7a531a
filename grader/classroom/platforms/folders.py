"""No platform: a folder, an archive or a source file for each student, named for them."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace

from grader.classroom.download import Node
from grader.classroom.identity import Identity
from grader.classroom.platforms.names import could_be_work
from grader.classroom.platforms.work import Handins, Work, strays
from grader.intake.names import ARCHIVES, C_HEADERS, SOURCES


def by_name(nodes: list[Node]) -> Handins:
    groups: defaultdict[str, list[Node]] = defaultdict(list)
    for node in filter(could_be_work, nodes):
        groups[node.name if node.is_folder else _stem(node.name)].append(node)
    rest = [node for node in nodes if not could_be_work(node)]
    works = []
    for name, own in groups.items():
        if all(not node.is_folder and node.name.lower().endswith(C_HEADERS) for node in own):
            rest += own
        else:
            works.append(_work(name, own))
    return Handins("", _with_usernames(works), strays(rest))


def _with_usernames(works: list[Work]) -> list[Work]:
    """Cloned repositories are called `<assignment>-<username>`, and both may hold hyphens."""

    def cuts(name: str) -> list[int]:
        return [at + 1 for at, letter in enumerate(name) if letter == "-"]

    starts = Counter(work.who.name[:at] for work in works for at in cuts(work.who.name))

    def tails(name: str) -> tuple[str, ...]:
        shared = (name[at:] for at in cuts(name) if 2 * starts[name[:at]] > len(works))
        return tuple(tail for tail in shared if tail and not tail.isdigit())

    return [replace(work, who=replace(work.who, aliases=tails(work.who.name))) for work in works]


def _stem(name: str) -> str:
    suffix = max((s for s in (*ARCHIVES, *SOURCES) if name.lower().endswith(s)), key=len)
    return name[: -len(suffix)]


def _work(name: str, own: list[Node]) -> Work:
    folder = next((node for node in own if node.is_folder), None)
    if folder is None:
        return Work(Identity(name), "", {node.name: node for node in own})
    others = ", ".join(node.name for node in own if node is not folder)
    question = (
        others and f"The folder was graded, and {others} was not. Remove the one that is old."
    )
    return Work(Identity(name), "", {"": folder}, question=question)
