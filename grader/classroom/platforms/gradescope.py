"""Gradescope's export: `submission_<id>` folders, and submission_metadata.yml to say whose."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from datetime import timezone

import msgspec
import yaml
from msgspec import Struct

from grader.classroom.download import Node
from grader.classroom.identity import Identity
from grader.classroom.platforms.work import Handins, Work, strays
from grader.errors import UsageError
from grader.text import count
from grader.times import read_time

_METADATA = "submission_metadata.yml"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # all is text, and Ruby's tags do nothing


class _Submitter(Struct, rename=":{}".format):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Submission(Struct, rename=":{}".format):
    submitters: list[_Submitter] = []
    created_at: str = ""


def recognise(nodes: list[Node]) -> Handins | None:
    rest = {node.name: node for node in nodes}
    if (metadata := rest.pop(_METADATA, None)) is None:
        return None
    attempts: defaultdict[str, list[Work]] = defaultdict(list)
    for folder, submission in _read(metadata).items():
        node = rest.pop(folder, None) if submission.submitters else None
        files = {"" if node.is_folder else node.name: node} if node else {}
        written, where = submission.created_at, f"{metadata.label}, {folder}"
        handed_in = read_time(written, where, timezone.utc) if written else None
        for one in submission.submitters:
            ids = tuple(filter(None, (one.sid, one.email)))
            who = Identity(one.name or next(iter(ids), folder), ids)
            team = folder if len(submission.submitters) > 1 else ""
            work = Work(who, next(iter(ids), ""), files, handed_in, team=team)
            attempts[one.email or one.sid or who.name].append(work)
    works = [_last(own) for own in attempts.values()]
    return Handins("Gradescope", works, strays(list(rest.values())))


def _read(metadata: Node) -> dict[str, _Submission]:
    try:
        with metadata.open() as stream:
            content = yaml.load(stream, _LOADER)
        return msgspec.convert(content, dict[str, _Submission])
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise UsageError(f"{metadata.label} is not as Gradescope writes it: {error}") from error


def _last(attempts: list[Work]) -> Work:
    last = max(attempts, key=lambda work: work.handed_in.timestamp() if work.handed_in else 0)
    notes = (f"The last of {count(len(attempts), 'attempt')} counts.",)
    return replace(last, notes=notes) if len(attempts) > 1 else last
