"""`grader record`: an instructor plays their solution, and the run becomes a transcript.

A transcript is saved only once it has been read back and the solution has passed it in other
worlds. One that held only by luck would fail correct students.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from grader.authoring.entries import entry_text, save, with_entry
from grader.authoring.notation import transcribe
from grader.errors import UsageError
from grader.interactive.live import mishap, play_live
from grader.interactive.play import chosen_part, solution
from grader.interactive.terminal import Keyboard, attended, say
from grader.judge.game import Game, Setup
from grader.judge.program import Program
from grader.judge.transcripts import judge_transcript, play_transcript
from grader.result import points
from grader.run.recording import End
from grader.spec.assignment import Assignment, load_assignment
from grader.spec.document import Document
from grader.spec.model import Part
from grader.spec.transcript import Transcript, parse_draw
from grader.spec.transcript_file import rule_id
from grader.spec.transcript_model import MOST_CHOSEN, TranscriptFile
from grader.text import decode, is_utf16
from grader.world.world import Draw

_OTHER_WORLDS = 12  # a toss of a coin goes unnoticed in one recording of 4,096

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


def record(assignment: Assignment, request: Request) -> None:
    part = chosen_part(assignment, request.part)
    file = _target(assignment, part)
    markers = Document.read(file).convert(TranscriptFile).markers
    files, draws = _read_files(request.files), _draws(request)
    entry = _entry(request, _name(assignment, part, request.name), files)
    _read_back(assignment, part, file, entry | {"transcript": ""})  # before anyone types in vain
    with solution(assignment, part, request.solution) as program:
        if attended():
            say(f"Recording {program.files[0]}. Ctrl-D ends the run early; Ctrl-C drops it.", "")
        setup = Setup(program.world(entry["name"], draws), request.args, files)
        game = play_live(program, setup, Keyboard())
        if problem := mishap(program, game):
            raise UsageError(f"nothing was saved. {problem}")
        if used := draws[: game.randomness.draws]:
            entry["draws"] = tuple(f"{k} of {n}" for k, n in used)
        if game.ending.status:
            entry["exit"] = game.ending.status
        entry["transcript"] = transcribe(game, markers)
        try:
            data, transcript = _read_back(assignment, part, file, entry)
            _require_repeatable(program, transcript, game)
            save(file, data)
        except UsageError:
            say("", "Not saved. Here is the run, to edit and paste:", "")
            say(*entry_text(entry).split("\n"))
            raise
    say("", f"Added `{transcript.name}` to {file}.")
    if game.ending.how is End.STOPPED:
        say("The program was still waiting for input, so what follows is left unchecked.")
    elif game.ending.status:
        say(f"Submissions must end with exit status {game.ending.status} too, as `exit` says.")


def _target(assignment: Assignment, part: Part) -> Path:
    if not part.transcripts:
        raise UsageError(
            f"`{part.id}` has no file to record into; list one under its `transcripts` in "
            f"{assignment.folder / 'assignment.yaml'}, and write `transcripts: []` in that file"
        )
    return assignment.folder / part.transcripts[-1]


def _read_files(paths: tuple[Path, ...]) -> dict[str, str]:
    files: dict[str, str] = {}
    for path in paths:
        try:
            data = path.read_bytes()
        except OSError as error:
            raise UsageError(f"cannot read {path}: {error.strerror}") from error
        if b"\0" in data and not is_utf16(data):
            raise UsageError(f"{path} is not text, and a transcript holds only text files")
        if files.setdefault(path.name, decode(data)) != decode(data):
            raise UsageError(f"two input files are called {path.name}")
    return files


def _draws(request: Request) -> list[Draw]:
    try:
        draws = [parse_draw(text) for listed in request.draws for text in listed.split(",")]
    except ValueError as error:
        raise UsageError(f"--draws: {error}") from error
    if len(draws) > MOST_CHOSEN:
        raise UsageError(f"--draws: at most {MOST_CHOSEN} can be chosen")
    if n := request.outcomes:
        draws += [(random.randrange(n), n) for _ in range(MOST_CHOSEN - len(draws))]
    return draws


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


def _entry(request: Request, name: str, files: dict[str, str]) -> Entry:
    for text in (name, request.hint, *request.args, *files):
        if re.search("[\udc80-\udcff]", text):  # Python's stand-ins for undecodable bytes
            raise UsageError(f"`{text}` is not UTF-8 text; set your terminal to UTF-8")
    entry: Entry = {"name": name}
    if request.points is not None:
        entry["points"] = points(request.points)
    given = {"hint": request.hint, "hidden": request.hidden, "args": request.args, "files": files}
    return entry | {key: value for key, value in given.items() if value}


def _read_back(
    assignment: Assignment, part: Part, file: Path, entry: Entry
) -> tuple[bytes, Transcript]:
    """The file with the entry added, and the entry as grading would read it from there."""
    data = with_entry(file, entry)
    return data, load_assignment(assignment.folder, {file: data}).transcripts[part.id][-1]


def _require_repeatable(program: Program, transcript: Transcript, game: Game) -> None:
    unchosen = game.randomness.draws - len(transcript.draws)
    for number in range(_OTHER_WORLDS if unchosen else 1):  # one shows a clock
        again = play_transcript(program, transcript, program.world(number, transcript.draws))
        finding = judge_transcript(transcript, again)
        if finding.status == "failed":
            advice = (
                "It draws random numbers, so choose them: --draws '41 of 100' makes the first the "
                "42nd of 100 outcomes, and --outcomes 6 writes down every roll of a die."
                if unchosen
                else "Put a wildcard in place of what changes, such as the date."
            )
            raise UsageError(f"the solution's next run differs. {finding.message}\n{advice}")
