"""What `grader record` is asked for, checked and turned into the first keys of a transcript."""

from __future__ import annotations

import random
import re
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from grader.authoring.keeping import Keeper, read_given
from grader.errors import UsageError
from grader.interactive.terminal import Keyboard, attended, say
from grader.result import points
from grader.spec.assignment import Assignment
from grader.spec.model import Part
from grader.spec.transcript import parse_draw
from grader.spec.transcript_data import as_text
from grader.spec.transcript_file import rule_id
from grader.spec.transcript_model import MOST_CHOSEN, Kept
from grader.world.world import Draw

Entry = dict[str, object]


@dataclass(frozen=True)
class Request:
    name: str | None = None
    part: str | None = None
    solution: Path | None = None
    args: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    draws: tuple[str, ...] = ()
    outcomes: int | None = None
    points: float | None = None
    hint: str = ""
    hidden: bool = False
    stdin: Path | None = None  # `-` is the grader's own
    stderr: bool = False
    writes: tuple[str, ...] = ()
    driver: Path | None = None
    memory: bool = False
    raises: bool = False
    waiting: bool = False
    eof: bool = False
    colours: bool = False


def first_keys(request: Request, assignment: Assignment, part: Part, keeper: Keeper) -> Entry:
    """All that is known before the program runs."""
    name, file_names = _name(assignment, part, request.name), [path.name for path in request.files]
    for text in (name, request.hint, *request.args, *file_names, *request.writes):
        if re.search("[\udc80-\udcff]", text):  # Python's stand-ins for undecodable bytes
            raise UsageError(f"`{text}` is not UTF-8 text; set your terminal to UTF-8")
    files: dict[str, Kept] = {}
    for path in request.files:
        kept = keeper.keep(path, f"data/{path.name}")
        if read_given(assignment.folder / files.setdefault(path.name, kept).file) != read_given(
            path
        ):
            raise UsageError(f"two input files are called {path.name}")
    entry: Entry = {"name": name}
    if request.points is not None:
        entry["points"] = points(request.points)
    given = {
        "hint": request.hint,
        "hidden": request.hidden,
        "driver": request.driver and keeper.keep(request.driver, request.driver.name).file,
        "memory": "checked" * request.memory,
        "args": request.args,
        "files": files,
    }
    entry |= {key: value for key, value in given.items() if value}
    return entry | ({"stdin": _piped(request.stdin, keeper)} if request.stdin else {})


def chosen_draws(request: Request) -> list[Draw]:
    try:
        draws = [parse_draw(text) for listed in request.draws for text in listed.split(",")]
    except ValueError as error:
        raise UsageError(f"--draws: {error}") from error
    if len(draws) > MOST_CHOSEN:
        raise UsageError(f"--draws: at most {MOST_CHOSEN} can be chosen")
    if n := request.outcomes:
        draws += [(random.randrange(n), n) for _ in range(MOST_CHOSEN - len(draws))]
    return draws


def _piped(path: Path, keeper: Keeper) -> str | Kept:
    if str(path) != "-":
        return keeper.keep(path, f"data/{path.name}")
    if attended():
        say("Type the input, and end it with Ctrl-D.")
    data = sys.stdin.buffer.read()
    text = as_text(data)
    return keeper.store(data, "data/input.bin") if text is None else text


def _name(assignment: Assignment, part: Part, given: str | None) -> str:
    taken = assignment.rules[part.id]
    spare = next(name for n in count(1) if rule_id(name := f"run {n}") not in taken)
    if given is None and attended():
        say(f"What will this run show? Students see it as the check's title. [{spare}]")
        given = Keyboard().read()
    name = (given or "").strip() or spare
    if not rule_id(name):
        raise UsageError(f"the name `{name}` needs a letter or a digit")
    if rule_id(name) in taken:
        raise UsageError(f"a check is called `{rule_id(name)}` already; choose another name")
    return name
