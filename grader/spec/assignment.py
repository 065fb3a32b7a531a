"""An assignment: one folder with assignment.yaml, transcripts and perhaps a referee."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader.errors import SpecError, UsageError
from grader.spec.course import NO_WARNINGS
from grader.spec.course_files import check_course
from grader.spec.document import Document, Keys, suggest
from grader.spec.explore_rules import (
    check_explore,
    explore_points,
    explore_topics,
    with_explore_rules,
)
from grader.spec.extending import locate, read_extended
from grader.spec.model import OUTPUT, AssignmentFile, Part, Rule, Topic
from grader.spec.referee_code import import_referee
from grader.spec.transcript import Transcript
from grader.spec.transcript_file import read_transcripts

BUILDS = "builds"
DOES_NOT_CRASH = "does-not-crash"
FINISHES = "finishes"
SHOWS_OUTPUT = "shows-output"
ENGINE_RULES = (BUILDS, DOES_NOT_CRASH, FINISHES, SHOWS_OUTPUT)  # those of every assignment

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


@dataclass(frozen=True)
class Assignment:
    folder: Path
    spec: AssignmentFile
    topics: Mapping[str, Topic]
    rules: Mapping[str, Mapping[str, Rule]]  # by part, then by id, in the order of the reports
    transcripts: Mapping[str, tuple[Transcript, ...]]  # by part
    folders: tuple[Path, ...]  # its own, and then those that it extends
    document: Document  # assignment.yaml, with all that it inherits
    explored: Mapping[str, float]  # the parts that are judged from their reference, with its points

    def locate(self, name: str) -> Path:
        """The file that the spec means by this name, which may be an inherited one."""
        return locate(self.folders, name)

    @cached_property
    def settings(self) -> Any:
        """The `settings` block as the referee's `Settings`; None if it defines no such class."""
        shape = getattr(import_referee(self.folders), "Settings", None)
        if shape is None and self.spec.settings:
            cause = "nothing reads `settings`: they need a referee with a class `Settings`"
            raise self.document.error(["settings"], cause)
        return shape and self.document.convert_entry("settings", self.spec.settings, shape)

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


def load_assignment(folder: Path, drafts: Mapping[Path, bytes] | None = None) -> Assignment:
    """`drafts` stand in for transcript files, to try a change before it is saved."""
    document, folders = read_extended(folder)
    spec = document.convert(AssignmentFile)
    built_in = [rule.topic for rule in _BUILT_IN_RULES.values()]
    topics = {name: Topic() for name in (*built_in, "source", OUTPUT)}
    topics |= (explore_topics(0) if spec.explore else {}) | spec.topics
    _check_references(document, spec, topics)
    check_course(document, spec, partial(locate, folders))
    rules: dict[str, dict[str, Rule]] = {part.id: dict(_BUILT_IN_RULES) for part in spec.parts}
    for own in rules.values() if spec.build.warnings else ():
        title = "the program compiles without warnings"
        own[NO_WARNINGS] = Rule(topic="build", title=title, points=spec.build.warnings)
    for name, rule in spec.rules.items():
        for part_id in _parts_of(document, ["rules", name, "parts"], rule.parts, list(rules)):
            rules[part_id][name] = rule
    files = {path: Document.parse(str(path), data) for path, data in (drafts or {}).items()}
    transcripts, explored = {}, {}
    if spec.explore:
        check_explore(document, spec.explore, partial(locate, folders))
        span = _parts_of(document, ["explore", "parts"], spec.explore.parts, list(rules))
        explored = dict.fromkeys(span, 0.0)
    for index, part in enumerate(spec.parts):
        found: list[Transcript] = []
        for position, name in enumerate(part.transcripts):
            if (path := locate(folders, name)) not in files:
                keys: Keys = ["parts", index, "transcripts", position]
                files[path] = _read_listed(document, keys, path)
            found += read_transcripts(
                files[path], spec, topics, rules[part.id], partial(locate, folders)
            )
        transcripts[part.id] = tuple(found)
        if spec.explore and part.id in explored:
            explored[part.id] = explore_points(spec.explore, part, rules[part.id])
            rules[part.id] = with_explore_rules(spec.explore, rules[part.id])
            topics |= explore_topics(explored[part.id]) | spec.topics
        if OUTPUT not in spec.topics:
            origin = document.place(["parts", index])
            _share_points(part, rules[part.id], origin, explored.get(part.id, 0))
    assignment = Assignment(folder, spec, topics, rules, transcripts, folders, document, explored)
    return _adapted(assignment) if spec.settings else assignment


def _adapted(assignment: Assignment) -> Assignment:
    """Check the settings, and let the referee make titles, hints and transcripts follow them."""
    _ = assignment.settings
    adapt = getattr(import_referee(assignment.folders), "adapt", None)
    adapted: Assignment = adapt(assignment) if adapt else assignment
    return adapted


def _read_listed(document: Document, keys: Keys, path: Path) -> Document:
    if os.path.isfile(path):  # noqa: PTH113  # Path's raises for a name that no file can have
        return Document.read(path)
    near = [file.name for file in path.parent.glob("*.y*ml") if file.name != "assignment.yaml"]
    advice = f"; {suggest(path.name, sorted(near))}" if near else ""
    raise document.error(keys, f"there is no file {path}{advice}")


def _check_references(document: Document, spec: AssignmentFile, topics: dict[str, Topic]) -> None:
    for index, part in enumerate(spec.parts):
        earlier = spec.parts[:index]
        if any(other.id == part.id for other in earlier):
            raise document.error(["parts", index, "id"], f"two parts are called `{part.id}`")
        if earlier and part.cap <= earlier[-1].cap:
            cause = f"each part's cap must be above the one before ({earlier[-1].cap:g})"
            raise document.error(["parts", index, "cap"], cause)
        ids = [other.id for other in earlier]
        document.require(["parts", index, "requires"], part.requires, ids, "earlier part")
        document.require(["parts", index, "shown_by"], part.shown_by, spec.rules, "rule")
    for name, topic in spec.topics.items():
        for other in topic.explains:
            document.require(["topics", name, "explains"], other, topics, "topic")
    for name, rule in spec.rules.items():
        document.require(["rules", name, "topic"], rule.topic, topics, "topic")
        if (
            spec.topics
            and rule.topic == OUTPUT
            and OUTPUT not in spec.topics
            and rule.points is None
        ):
            raise document.error(["rules", name], f"`{name}` needs a `topic` or its own `points`")


def _parts_of(document: Document, keys: Keys, span: str, ids: list[str]) -> list[str]:
    first, dots, last = (word.strip() for word in span.partition(".."))
    first, last = first or ids[0], (last or ids[-1]) if dots else first
    for name in (first, last):
        document.require(keys, name, ids, "part")
    if ids.index(first) > ids.index(last):
        raise document.error(keys, f"`{first}` comes after `{last}`")
    return ids[ids.index(first) : ids.index(last) + 1]


def _share_points(part: Part, rules: dict[str, Rule], origin: str, explored: float) -> None:
    """Checks with neither points nor a topic share what the others leave of the cap."""
    own = {name: rule for name, rule in rules.items() if rule.topic == OUTPUT}
    unpriced = [name for name, rule in own.items() if rule.points is None]
    taken = explored + sum(rule.points or 0 for rule in own.values())
    if unpriced and taken >= part.cap:
        raise SpecError(
            f"{origin}: other checks take {taken:g} points of the cap of {part.cap:g}, so "
            f"`{rules[unpriced[0]].title}` would be worth nothing; give it `points` too"
        )
    for name in unpriced:
        rules[name] = replace(rules[name], points=(part.cap - taken) / len(unpriced))
