"""Reading a file of transcripts, and the rules that they bring with them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count
from pathlib import Path

from grader.spec.document import Document, Keys
from grader.spec.model import OUTPUT, AssignmentFile, Rule
from grader.spec.table import rows_of
from grader.spec.transcript import Transcript
from grader.spec.transcript_data import kept_paths
from grader.spec.transcript_entry import EntryReader
from grader.spec.transcript_model import TranscriptEntry, TranscriptFile


def rule_id(name: str) -> str:
    """The id of the check that a transcript of this name is."""
    return re.sub(r"\W+", "-", unicodedata.normalize("NFC", name).lower()).strip("-")


def named_files(entry: TranscriptEntry) -> list[str]:
    """The files, from the assignment's folder, without which an entry cannot be read or played."""
    return list(dict.fromkeys(path for row in rows_of(entry) for path in kept_paths(row)))


def read_transcripts(
    document: Document,
    spec: AssignmentFile,
    topics: Collection[str],
    rules: dict[str, Rule],
    locate: Callable[[str], Path] | None = None,
) -> list[Transcript]:
    """Read one file, adding to `rules` each transcript that is a rule of its own.

    `locate` finds the files that it names; by default they are beside it.
    """
    file = document.convert(TranscriptFile)
    locate = locate or Path(document.name).parent.joinpath
    found = []
    for index, entry in enumerate(file.transcripts):
        keys: Keys = ["transcripts", index]
        document.require([*keys, "rule"], entry.rule, rules, "rule (for this part)")
        document.require([*keys, "topic"], entry.topic, topics, "topic")
        reader = EntryReader(document, keys, file, locate, spec)
        _check_price(reader, entry, spec)
        if entry.table and entry.pytest:
            raise reader.error(["table"], "`table` does not go with `pytest`; parametrize the test")
        rows = reader.at(["table"], rows_of, entry, file.markers)
        checks = [(row, transcript) for row in rows for transcript in reader.read(row)]
        for row, transcript in checks:
            rule = entry.rule or _new_id(reader, transcript.name, rules, several=len(checks) > 1)
            if entry.rule is None:
                rules[rule] = Rule(
                    topic=entry.topic or OUTPUT,
                    title=transcript.name,
                    hint=row.hint,
                    points=None if entry.points is None else entry.points / len(checks),
                    hidden=entry.hidden,
                )
            found.append(replace(transcript, rule=rule))
    return found


def _check_price(reader: EntryReader, entry: TranscriptEntry, spec: AssignmentFile) -> None:
    priced = entry.points is not None
    if entry.rule is not None and (entry.topic or entry.hint or entry.hidden or priced):
        cause = "with `rule`, the topic, points, hint and hidden are set on that rule instead"
        raise reader.error(["rule"], cause)
    if (entry.topic or OUTPUT) not in (OUTPUT, *spec.topics) and not priced:
        cause = f"`{entry.topic}` has no price under `topics`, so failing this would cost nothing"
        raise reader.error(["topic"], cause)


def _new_id(reader: EntryReader, name: str, taken: Collection[str], several: bool) -> str:
    rule = rule_id(name)
    if several and (rule in taken or not rule):  # `add(1, 2)` and `add(1, -2)` have the same id
        return next(other for n in count(2) if (other := f"{rule or 'row'}-{n}") not in taken)
    if not rule:
        raise reader.error(["name"], "a name needs a letter or a digit")
    if rule in taken:
        raise reader.error(["name"], f"another check is called `{rule}`; rename this one")
    return rule
