"""Brightspace: `<id>-<id> - [username ]Name - Sep 20, 2024 1035 PM`, as a folder or a prefix."""

from __future__ import annotations

import re
from collections import defaultdict
from datetime import datetime

from grader.classroom.download import Node
from grader.classroom.identity import Identity
from grader.classroom.platforms.names import Named, named_like
from grader.classroom.platforms.work import Handins, Work, strays
from grader.classroom.sheets import BRIGHTSPACE
from grader.text import count
from grader.times import read_time

_NAME = re.compile(
    r"(?P<attempt>(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<date>[^-]+? \d{4}),?\s"
    r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?[Mm]\.?)?)(?: - (?P<file>.+))?"
)


def recognise(nodes: list[Node]) -> Handins | None:
    named, rest = named_like(_NAME, nodes)
    users: defaultdict[str, Named] = defaultdict(list)
    for found, node in named:
        users[found["id"]].append((found, node))
    # A course shows everyone's username or nobody's, and a username is not written as a name is.
    firsts = [found["name"].partition(" ") for found, _ in named]
    usernames = all(name and first.isascii() and not first.istitle() for first, _, name in firsts)
    usernames |= all(name and re.search(r"\d", first) for first, _, name in firsts)
    works = [_work(user, own, usernames) for user, own in users.items()]
    others = [node for node in rest if node.name != "index.html"]
    return Handins(BRIGHTSPACE, works, strays(others)) if works else None


def _work(user: str, own: Named, usernames: bool) -> Work:
    times = {found["attempt"]: _time(found, node) for found, node in own}
    last = max(times, key=times.__getitem__)
    chosen = [(found, node) for found, node in own if found["attempt"] == last]
    written = chosen[0][0]["name"].strip()
    first, _, rest = written.partition(" ")
    who = Identity(rest, (first,)) if usernames else Identity(written, aliases=(rest,))
    files = {found["file"] or "": node for found, node in chosen}
    notes = (f"The last of {count(len(times), 'attempt')} counts.",) if len(times) > 1 else ()
    number = first if usernames else user
    return Work(who, number, files, times[last], None, notes, feedback=f"{last}/feedback.html")


def _time(found: re.Match[str], node: Node) -> datetime:
    clock = f"{found['hour']}:{found['minute']}{found['half'] or ''}"
    return read_time(f"{found['date']} {clock}", node.label)
