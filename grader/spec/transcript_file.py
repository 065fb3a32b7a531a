"""Reading a file of transcripts, and the rules that they bring with them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

from grader.errors import SpecError
from grader.spec.document import Document, Keys
from grader.spec.model import OUTPUT, AssignmentFile, Rule
from grader.spec.transcript import Line, NotationError, Transcript, parse_draw, parse_lines
from grader.spec.transcript_model import Markers, TranscriptEntry, TranscriptFile

_LONGEST_FILE_NAME = 255


def rule_id(name: str) -> str:
    """The id of the check that a transcript of this name is."""
    return re.sub(r"\W+", "-", unicodedata.normalize("NFC", name).lower()).strip("-")


def read_transcripts(
    document: Document, spec: AssignmentFile, topics: Collection[str], rules: dict[str, Rule]
) -> list[Transcript]:
    """Read one file, adding to `rules` each transcript that is a rule of its own."""
    file = document.convert(TranscriptFile)
    found = []
    for index, entry in enumerate(file.transcripts):
        keys: Keys = ["transcripts", index]
        document.require([*keys, "rule"], entry.rule, rules, "rule (for this part)")
        document.require([*keys, "topic"], entry.topic, topics, "topic")
        if entry.rule is None:
            _add_rule(document, keys, entry, spec, rules)
        elif entry.topic or entry.hint or entry.hidden or entry.points is not None:
            cause = "with `rule`, the topic, points, hint and hidden are set on that rule instead"
            raise document.error([*keys, "rule"], cause)
        _check_inputs(document, keys, entry)
        transcript = Transcript(
            name=entry.name,
            rule=entry.rule or rule_id(entry.name),
            lines=_lines(document, [*keys, "transcript"], entry.transcript, file.markers),
            args=entry.args,
            files=entry.files,
            exit=entry.exit,
            draws=_draws(document, [*keys, "draws"], entry.draws),
            given=entry.given,
            whitespace=entry.whitespace or spec.whitespace,
            case=entry.case or spec.case,
            origin=f"{document.name}:{document.line([*keys, 'given'])}",
        )
        found.append(transcript)
    return found


def _add_rule(
    document: Document,
    keys: Keys,
    entry: TranscriptEntry,
    spec: AssignmentFile,
    rules: dict[str, Rule],
) -> None:
    rule, topic = rule_id(entry.name), entry.topic or OUTPUT
    if not rule:
        raise document.error([*keys, "name"], "a name needs a letter or a digit")
    if rule in rules:
        raise document.error([*keys, "name"], f"another check is called `{rule}`; rename this one")
    if topic not in (OUTPUT, *spec.topics) and entry.points is None:
        cause = f"`{topic}` has no price under `topics`, so failing this would cost nothing"
        raise document.error([*keys, "topic"], cause)
    rules[rule] = Rule(
        topic=topic, title=entry.name, hint=entry.hint, points=entry.points, hidden=entry.hidden
    )


def _check_inputs(document: Document, keys: Keys, entry: TranscriptEntry) -> None:
    if any("\0" in argument for argument in entry.args):
        raise document.error([*keys, "args"], "an argument cannot hold a NUL character")
    for name in entry.files:
        steps = name.split("/")
        if {"", ".", ".."} & set(steps) or "\0" in name or len(name.encode()) > _LONGEST_FILE_NAME:
            cause = f"`{name}` is not a file inside the program's folder, as `data/in.txt` is"
            raise document.error([*keys, "files", name], cause)
        if any(other.startswith(f"{name}/") for other in entry.files):
            raise document.error([*keys, "files", name], f"`{name}` is both a file and a folder")


def _lines(document: Document, keys: Keys, text: str, markers: Markers) -> tuple[Line, ...]:
    node = document.entry(keys)[1]
    style, first = getattr(node, "style", None), node.start_mark.line
    if style == ">" or (not style and node.end_mark.line > first):
        raise document.error(keys, "write `transcript: |`, or YAML joins the lines into one")
    try:
        return parse_lines(text, markers)
    except NotationError as error:
        below = error.line + 1 if style == "|" else 0
        raise SpecError(f"{document.name}:{first + 1 + below}: {error}") from error


def _draws(document: Document, keys: Keys, written: tuple[str, ...]) -> tuple[tuple[int, int], ...]:
    draws = []
    for index, text in enumerate(written):
        try:
            draws.append(parse_draw(text))
        except ValueError as error:
            raise document.error([*keys, index], str(error)) from error
    return tuple(draws)
