"""An assignment: one folder with assignment.yaml, transcripts and perhaps a referee."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from grader.errors import UsageError
from grader.spec.document import Document, Keys, suggest
from grader.spec.model import (
    AssignmentFile,
    Markers,
    Part,
    Rule,
    Topic,
    TranscriptEntry,
    TranscriptFile,
)
from grader.spec.transcript import NotationError, Transcript, parse_draw, parse_lines

BUILDS = "builds"
DOES_NOT_CRASH = "does-not-crash"
FINISHES = "finishes"
SHOWS_OUTPUT = "shows-output"

_BUILT_IN_RULES = {
    BUILDS: Rule(
        topic="build",
        title="the program compiles",
        hint="Mend the first error and compile again: later ones often follow from it.",
    ),
    DOES_NOT_CRASH: Rule(topic="crash", title="the program does not crash"),
    FINISHES: Rule(topic="hang", title="the program finishes"),
    SHOWS_OUTPUT: Rule(
        topic="format",
        title="the program prints what the handout shows",
        hint="Run it yourself, and hold what you see against the handout.",
    ),
}
_TRANSCRIPT_TOPIC = "output"


@dataclass(frozen=True)
class Assignment:
    folder: Path
    spec: AssignmentFile
    topics: Mapping[str, Topic]
    rules: Mapping[str, Mapping[str, Rule]]  # by part, then by id, in the order of the reports
    transcripts: Mapping[str, tuple[Transcript, ...]]  # by part

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def ladder(self) -> list[Part]:
        """The parts that build on each other, without extra credit."""
        return [part for part in self.spec.parts if part.requires is None]

    @property
    def max_score(self) -> float:
        return self.ladder[-1].cap

    def part(self, name: str) -> Part:
        """The part with this id; `Part 5` and `5` also name `part5`."""
        wanted = name.lower().replace(" ", "")
        for part in self.spec.parts:
            if part.id == name or part.id.lower() in (wanted, f"part{wanted}"):
                return part
        ids = ", ".join(part.id for part in self.spec.parts)
        raise UsageError(f"{self.name} has no part `{name}`; use one of: {ids}")


def load_assignment(folder: Path) -> Assignment:
    document = Document.read(folder / "assignment.yaml")
    spec = document.convert(AssignmentFile)
    built_in = [rule.topic for rule in _BUILT_IN_RULES.values()]
    topics = {name: Topic() for name in (*built_in, "source", _TRANSCRIPT_TOPIC)} | spec.topics
    _check_references(document, spec, topics)
    rules: dict[str, dict[str, Rule]] = {part.id: dict(_BUILT_IN_RULES) for part in spec.parts}
    for name, rule in spec.rules.items():
        for part_id in _parts_of(document, ["rules", name, "parts"], rule.parts, list(rules)):
            rules[part_id][name] = rule
    transcripts = {}
    for index, part in enumerate(spec.parts):
        found: list[Transcript] = []
        for position, file in enumerate(part.transcripts):
            if not (folder / file).is_file():
                keys: Keys = ["parts", index, "transcripts", position]
                raise document.error(keys, f"there is no file {folder / file}")
            found += _load_transcripts(folder / file, spec, topics, rules[part.id])
        transcripts[part.id] = tuple(found)
        _share_points(part, rules[part.id])
    return Assignment(folder, spec, topics, rules, transcripts)


def _require(document: Document, keys: Keys, name: str | None, known: list[str], what: str) -> None:
    if name is not None and name not in known:
        raise document.error(keys, f"unknown {what} `{name}`; {suggest(name, known)}")


def _check_references(document: Document, spec: AssignmentFile, topics: dict[str, Topic]) -> None:
    for index, part in enumerate(spec.parts):
        earlier = spec.parts[:index]
        if any(other.id == part.id for other in earlier):
            raise document.error(["parts", index, "id"], f"two parts are called `{part.id}`")
        if earlier and part.cap <= earlier[-1].cap:
            cause = f"each part's cap must be above the one before ({earlier[-1].cap:g})"
            raise document.error(["parts", index, "cap"], cause)
        ids = [other.id for other in earlier]
        _require(document, ["parts", index, "requires"], part.requires, ids, "earlier part")
        _require(document, ["parts", index, "shown_by"], part.shown_by, [*spec.rules], "rule")
    for name, topic in spec.topics.items():
        for other in topic.explains:
            _require(document, ["topics", name, "explains"], other, [*topics], "topic")
    for name, rule in spec.rules.items():
        _require(document, ["rules", name, "topic"], rule.topic, [*topics], "topic")


def _parts_of(document: Document, keys: Keys, span: str, ids: list[str]) -> list[str]:
    first, dots, last = (word.strip() for word in span.partition(".."))
    first, last = first or ids[0], (last or ids[-1]) if dots else first
    for name in (first, last):
        _require(document, keys, name, ids, "part")
    if ids.index(first) > ids.index(last):
        raise document.error(keys, f"`{first}` comes after `{last}`")
    return ids[ids.index(first) : ids.index(last) + 1]


def _load_transcripts(
    path: Path, spec: AssignmentFile, topics: dict[str, Topic], rules: dict[str, Rule]
) -> list[Transcript]:
    """Read one file, adding to `rules` each transcript that is a rule of its own."""
    document = Document.read(path)
    found = []
    file = document.convert(TranscriptFile)
    for index, entry in enumerate(file.transcripts):
        keys: Keys = ["transcripts", index]
        _require(document, [*keys, "rule"], entry.rule, [*rules], "rule (for this part)")
        _require(document, [*keys, "topic"], entry.topic, [*topics], "topic")
        rule = entry.rule or re.sub(r"\W+", "-", entry.name.lower()).strip("-")
        if entry.rule is None:
            if rule in rules or not rule:
                raise document.error([*keys, "name"], f"the name `{entry.name}` is taken or empty")
            rules[rule] = Rule(
                topic=entry.topic or _TRANSCRIPT_TOPIC,
                title=entry.name,
                hint=entry.hint,
                points=entry.points,
                hidden=entry.hidden,
            )
        elif entry.topic or entry.hint or entry.hidden or entry.points is not None:
            cause = "with `rule`, the topic, points, hint and hidden are set on that rule instead"
            raise document.error([*keys, "rule"], cause)
        found.append(_transcript(document, keys, entry, rule, spec, file.markers))
    return found


def _transcript(
    document: Document,
    keys: Keys,
    entry: TranscriptEntry,
    rule: str,
    spec: AssignmentFile,
    markers: Markers,
) -> Transcript:
    for name in entry.files:
        if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
            raise document.error([*keys, "files", name], f"`{name}` leaves the program's folder")
    try:
        lines = parse_lines(entry.transcript, markers)
        draws = tuple(parse_draw(draw) for draw in entry.draws)
    except NotationError as error:
        raise document.error([*keys, "transcript"], str(error), error.line + 1) from error
    except ValueError as error:
        raise document.error([*keys, "draws"], str(error)) from error
    return Transcript(
        name=entry.name,
        rule=rule,
        lines=lines,
        args=entry.args,
        files=entry.files,
        exit=entry.exit,
        draws=draws,
        given=entry.given,
        whitespace=entry.whitespace or spec.whitespace,
        case=entry.case or spec.case,
        origin=f"{document.name}:{document.line([*keys, 'given'])}",
    )


def _share_points(part: Part, rules: dict[str, Rule]) -> None:
    """Transcripts with neither points nor a topic share what the others leave of the cap."""
    own = {name: rule for name, rule in rules.items() if rule.topic == _TRANSCRIPT_TOPIC}
    unpriced = [name for name, rule in own.items() if rule.points is None]
    left = max(0, part.cap - sum(rule.points or 0 for rule in own.values()))
    for name in unpriced:
        rules[name] = replace(rules[name], points=left / len(unpriced))
