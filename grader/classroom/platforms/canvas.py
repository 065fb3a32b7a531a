"""Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder."""

from __future__ import annotations

import re
from collections import defaultdict
from contextlib import suppress

from grader.classroom.download import Node
from grader.classroom.identity import Identity
from grader.classroom.platforms.names import Named, named_like
from grader.classroom.platforms.work import Handins, Work, strays
from grader.classroom.sheets import CANVAS
from grader.classroom.tables import plain
from grader.errors import SubmissionError
from grader.limits import KB

_NAME = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon_(?P<anon>[^\W_]+)|(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_UUID = re.compile(r"-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=\.|$)", re.IGNORECASE)
_REPEAT = re.compile(r"-\d{1,2}(?=\.|$)")


def recognise(nodes: list[Node]) -> Handins | None:
    named, rest = named_like(_NAME, nodes)
    users: defaultdict[str, Named] = defaultdict(list)
    for found, node in sorted(named, key=lambda pair: int(pair[0]["attachment"] or 0)):
        users[found["anon"] or found["id"]].append((found, node))
    if not users or _by_chance(list(users.values())):
        return None
    return Handins(CANVAS, [_work(user, own) for user, own in users.items()], strays(rest))


def _by_chance(users: list[Named]) -> bool:
    """Whether the numbers are no ids, as in `ann_2026_10_hw.cpp` or `hw_2026_10_ann.cpp`."""
    shared_user = any(len({found["name"] for found, _ in own}) > 1 for own in users)
    attachments = [found["attachment"] for own in users for found, _ in own]
    shared_attachment = len(users) == 1 and len(set(attachments)) < len(attachments)
    only_folders = all(node.is_folder for own in users for _, node in own)
    return shared_user or shared_attachment or only_folders


def _work(user: str, own: Named) -> Work:
    last = own[-1][0]
    uploads = [(found["file"], node) for found, node in own]
    files: dict[str, Node] = {}
    notes = []
    for name, node in uploads:
        original = _original(name, uploads)
        if original in files:
            notes.append(f"{files[original].name} gave way to a later upload.")
        files[original] = node
    if last["anon"]:
        who = Identity(f"anon_{user}", (user,))
    else:
        who = Identity(last["name"] or user, (user,), CANVAS, user)
    # Canvas takes the first two numbers in a returned file's name for the user and the upload.
    owner = "anon" if last["anon"] else re.sub(r"^(?=\d*$)", "student", plain(last["name"]))
    feedback = f"{owner}_{user}_{last['attachment']}_feedback.html" if last["attachment"] else ""
    late = bool(last["late"] or last["late_anon"])
    return Work(who, user, files, late=late, notes=tuple(notes), feedback=feedback)


def _original(name: str, uploads: list[tuple[str, Node]]) -> str:
    """Canvas turns a repeated `deck.h` into `deck-1.h`, but `part-1.cpp` may be the real name.

    From the eighth upload on it adds a UUID instead, which is nobody's real name.
    """
    if _UUID.search(name):
        return _UUID.sub("", name)
    bare = _without_repeat(name)
    alike = {other for other, _ in uploads if _without_repeat(other) == bare}
    if bare == name or (len(alike) > 1 and bare not in alike):
        return name
    for _, node in uploads:
        with suppress(SubmissionError):  # reported when the work is read
            if f'#include"{name}"'.encode() in b"".join(node.head(16 * KB).split()):
                return name
    return bare


def _without_repeat(name: str) -> str:
    last = max(_REPEAT.finditer(name), key=lambda found: found.start(), default=None)
    return name[: last.start()] + name[last.end() :] if last and last.start() else name
