"""Blackboard: `<title>_<username>_attempt_<time>_<file>`, and a receipt for each attempt."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime

from grader.classroom.download import Node
from grader.classroom.identity import Identity
from grader.classroom.platforms.names import Named, named_like
from grader.classroom.platforms.work import Handins, Work, strays
from grader.classroom.sheets import BLACKBOARD
from grader.errors import SubmissionError
from grader.limits import KB
from grader.text import count, decode

_NAME = re.compile(
    r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))",
)
_RECEIPT = re.compile(r"[^:\n]+: *(?P<name>.*) \((?P<user>[^()\n]+)\)")


def recognise(nodes: list[Node]) -> Handins | None:
    named, rest = named_like(_NAME, nodes)
    heads: defaultdict[str, Named] = defaultdict(list)
    for found, node in named:
        heads[found["head"]].append((found, node))
    # Titles and usernames may both hold underscores. The title is what everyone shares.
    shared = os.path.commonprefix(list(heads))  # noqa: RUF071  (these are no paths)
    title = shared[: shared.rfind("_") + 1]
    works = [_work(head.removeprefix(title), own) for head, own in heads.items()]
    return Handins(BLACKBOARD, works, strays(rest)) if works else None


def _work(user: str, own: Named) -> Work:
    times = sorted({found["time"] for found, _ in own})
    last = [(found, node) for found, node in own if found["time"] == times[-1]]
    name = ""
    for found, node in last:
        with suppress(SubmissionError):
            receipt = None if found["file"] else _RECEIPT.match(decode(node.head(KB)))
            if receipt and found["head"].endswith(f"_{receipt['user']}"):
                name, user = receipt["name"], receipt["user"]
    handed_in = None
    with suppress(ValueError):
        handed_in = datetime.strptime(times[-1], "%Y-%m-%d-%H-%M-%S")
    files = {found["file"]: node for found, node in last if found["file"]}
    notes = (f"The last of {count(len(times), 'attempt')} counts.",) if len(times) > 1 else ()
    return Work(
        Identity(user, (user, name) if name else (user,)), user, files, handed_in, None, notes
    )
