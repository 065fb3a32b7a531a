"""`grader record`: an instructor plays their solution, and the run becomes a transcript.

A transcript is saved only once it has been read back and the solution has passed it in other
worlds. One that held only by luck would fail correct students, and one that expects nothing would
pass wrong ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grader.authoring.entries import entry_text, save, target_of, with_entry
from grader.authoring.exploring import propose
from grader.authoring.keeping import Keeper
from grader.authoring.notation import transcribe
from grader.authoring.request import Entry, chosen_draws, first_keys
from grader.authoring.request import Request as Request
from grader.authoring.results import files_written, reads_to_the_end, results_of, with_end_of_input
from grader.build.toolchain import BuildFailure
from grader.errors import UsageError
from grader.interactive.live import mishap, play_live
from grader.interactive.play import chosen_part, solution
from grader.interactive.terminal import Keyboard, attended, say
from grader.judge.drivers import judge_with
from grader.judge.finding import Finding
from grader.judge.game import Game, Setup
from grader.judge.program import Program
from grader.judge.transcript_checks import complaint, expects_nothing
from grader.judge.transcripts import judge_transcript, play_transcript
from grader.reference import SETTINGS_FILE
from grader.run.recording import END_OF_INPUT, End
from grader.spec.assignment import Assignment, load_assignment
from grader.spec.document import Document
from grader.spec.model import Part
from grader.spec.transcript import Transcript
from grader.spec.transcript_model import Markers, TranscriptFile

_OTHER_WORLDS = 12  # a toss of a coin goes unnoticed in one recording of 4,096


@dataclass(frozen=True)
class _Target:
    assignment: Assignment
    part: Part
    file: Path
    markers: Markers

    def read_back(self, entry: Entry) -> tuple[bytes, Transcript]:
        """The file with the entry added, and the entry as grading would read it from there."""
        data = with_entry(self.file, entry)
        changed = load_assignment(self.assignment.folder, {self.file: data})
        return data, changed.transcripts[self.part.id][-1]


def record(assignment: Assignment, request: Request) -> None:
    part = chosen_part(assignment, request.part)
    file = target_of(assignment, part)
    target = _Target(assignment, part, file, Document.read(file).convert(TranscriptFile).markers)
    draws = chosen_draws(request)
    with Keeper(assignment.folder) as keeper:
        entry = first_keys(request, assignment, part, keeper)
        writes = dict.fromkeys(request.writes, "")
        draft = with_entry(file, entry | {"writes": writes, "transcript": ""})
        changed = load_assignment(assignment.folder, {file: draft})  # before anyone types in vain
        plan = changed.transcripts[part.id][-1]
        with solution(changed, part, request.solution) as program:
            setup = Setup(program.world(plan.name, draws), plan.args, plan.files)
            setup = replace(setup, stdin=plan.stdin, stderr_apart=request.stderr)
            game = _play(
                program, replace(setup, collect=request.writes, driver=plan.driver), request
            )
            if game.ending.how is End.STOPPED and not request.waiting:
                game = _ended(program, game, request, target, entry)
            written = files_written(program, game)
            if missing := [name for name in request.writes if name not in written]:
                raise UsageError(f"nothing was saved. The solution did not write `{missing[0]}`.")
            entry |= _data_beside(program, plan, written, entry, keeper)
            if used := draws[: game.randomness.draws]:
                entry["draws"] = tuple(f"{k} of {n}" for k, n in used)
            entry |= results_of(game, written, target.markers, keeper)
            entry["transcript"] = transcribe(game, target.markers, request.waiting, request.colours)
            _save(program, target, entry, game, keeper)
            proposed = propose(assignment.folder, part.id, program)
    say("", f"Added `{plan.name}` to {file}.", *_notes(game, entry, request), *proposed)


def _play(program: Program, setup: Setup, request: Request) -> Game:
    built = program.variant(setup.driver) if setup.driver else program.executable.failure
    if isinstance(built, BuildFailure):
        raise UsageError(f"{program.files[0]} does not build. {built.message}")
    if attended() and setup.stdin is None:
        say(f"Recording {program.files[0]}. Ctrl-D ends the input; Ctrl-C drops the run.", "")
    game = play_live(program, setup, Keyboard(None if setup.stdin is None else ()))
    raised = game.ending.crash and game.ending.crash.exception
    if (problem := mishap(program, game)) and not (raised and request.raises):
        advice = " If the handout asks for that, add --raises." if raised else ""
        raise UsageError(f"nothing was saved. {problem}{advice}")
    if request.raises and not raised:
        raise UsageError("nothing was saved. The solution raised no exception.")
    if request.waiting and game.ending.how is not End.STOPPED:
        raise UsageError("nothing was saved. The solution ended, and did not wait for input.")
    return game


def _ended(program: Program, game: Game, request: Request, target: _Target, entry: Entry) -> Game:
    """The input ran out while the program waited. It gets Ctrl-D, if that is how it ends."""
    ended = with_end_of_input(program, game)
    if ended is None and request.eof:
        raise UsageError("nothing was saved. The solution does not end well after Ctrl-D.")
    cut_off = target.read_back(entry | {"transcript": transcribe(game, target.markers)})[1]
    if ended and (request.eof or expects_nothing(cut_off) or reads_to_the_end(program, game)):
        text = transcribe(ended, target.markers)
        say("", "At the end of its input:", *text.rpartition("eof")[2].split("\n")[1:])
        return ended
    return game


def _data_beside(
    program: Program, plan: Transcript, written: dict[str, bytes], entry: Entry, keeper: Keeper
) -> Entry:
    """Files that lie beside the solution will not lie beside a student's, so the run gets them."""
    supplied = {*plan.files, *program.executable.data, *written, SETTINGS_FILE}
    beside = {n: data for n, data in program.data_files.items() if n not in supplied}
    files = {name: keeper.store(data, f"data/{name}") for name, data in beside.items()}
    given = entry.get("files")
    return {"files": (given if isinstance(given, dict) else {}) | files} if files else {}


def _save(program: Program, target: _Target, entry: Entry, game: Game, keeper: Keeper) -> None:
    try:
        data, transcript = target.read_back(entry)
        if expects_nothing(transcript):
            raise UsageError(complaint(transcript))
        _require_repeatable(program, transcript, game)
        save(target.file, data)
    except UsageError:
        keeper.needed = True
        say("", "Not saved. Here is the run, to edit and paste:", "")
        say(*entry_text(entry).split("\n"))
        raise


def _require_repeatable(program: Program, transcript: Transcript, game: Game) -> None:
    unchosen = game.randomness.draws - len(transcript.draws)
    for number in range(_OTHER_WORLDS if unchosen else 1):  # one shows a clock

        def judge(built: Program, label: int = number) -> tuple[Finding, Game]:
            again = play_transcript(built, transcript, built.world(label, transcript.draws))
            return judge_transcript(transcript, again), again

        if (finding := judge(_built(program, transcript))[0]).status == "failed":
            advice = (
                "It draws random numbers, so choose them: --draws '41 of 100' makes the first the "
                "42nd of 100 outcomes, and --outcomes 6 writes down every roll of a die."
                if unchosen
                else "Put a wildcard in place of what changes, such as the date."
            )
            raise UsageError(f"the solution's next run differs. {finding.message}\n{advice}")
    if transcript.driver or transcript.memory:
        finding = judge_with(program, transcript, judge)
    if finding.status == "failed":
        raise UsageError(f"the solution would fail this check. {finding.message}")


def _built(program: Program, transcript: Transcript) -> Program:
    built = program.variant(transcript.driver)
    assert not isinstance(built, BuildFailure), "it has just been played"
    return built


def _notes(game: Game, entry: Entry, request: Request) -> Iterator[str]:
    if END_OF_INPUT in game.typed:
        yield "Submissions get Ctrl-D there too. For one that must ask again, use --waiting."
    elif game.ending.how is End.STOPPED and not request.waiting:
        yield "The program was still waiting for input, so what follows is left unchecked."
    if "exit" in entry:
        yield f"Submissions must end with exit status {entry['exit']} too, as `exit` says."
    if isinstance(written := entry.get("writes"), dict):
        yield f"Submissions must write {', '.join(written)} too, as `writes` says."
