"""What a transcript asks of a game besides its screens: its ending, standard error and files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from grader.judge.compare import compare_text
from grader.judge.compare_messages import Mismatch
from grader.judge.finding import Finding, failed
from grader.judge.game import Game
from grader.run.recording import End, Ending
from grader.spec.transcript import Lines, Transcript
from grader.text import count, decode

_COLOUR_CODE = re.compile(r"\x1b\[[\d;:]*m")
_BYTES_SHOWN = 8


def wrong_results(transcript: Transcript, game: Game) -> Iterator[Finding]:
    """For a game whose screens are right."""
    if message := _wrong_ending(transcript, game):
        yield failed(transcript.rule, message, game)
    if transcript.stderr is not None:
        errors = error_text(game)
        if mismatch := compare_text(transcript, transcript.stderr, errors):
            yield _failure(transcript, game, "On standard error", mismatch)
    for name, content in transcript.writes.items():
        if name not in game.written:
            yield failed(transcript.rule, f"The program should write `{name}`, but did not.", game)
        elif isinstance(content, bytes):
            yield from _wrong_bytes(transcript, game, name, content)
        elif mismatch := compare_text(transcript, content, decode(game.written[name])):
            yield _failure(transcript, game, f"In the file `{name}`", mismatch)


def cause_of_mismatch(transcript: Transcript, game: Game) -> str | None:
    """Why the screens differ, if an exception is missing or text went to the wrong place."""
    if transcript.raises and game.ending.how is End.EXITED:
        return _wrong_ending(transcript, game)
    if transcript.stderr is None:
        return None
    errors, printed = error_text(game), "\n".join(game.lines)
    if printed.strip() and not errors.strip() and _is_among(transcript, transcript.stderr, printed):
        return "This message belongs on standard error, but it went to standard output."
    if errors.strip() and not printed.strip() and _is_among(transcript, transcript.lines, errors):
        return "This text belongs on standard output, but it went to standard error."
    return None


def as_required(transcript: Transcript, game: Game) -> Game:
    """The game as the rules for all assignments should see it: a required exception is no crash."""
    if transcript.raises and _raised(game, transcript.raises):
        return replace(game, ending=Ending(End.EXITED, cpu_seconds=game.ending.cpu_seconds))
    return game


def error_text(game: Game) -> str:
    return _COLOUR_CODE.sub("", game.stderr).replace("\r\n", "\n")


def _is_among(transcript: Transcript, lines: Lines, text: str) -> bool:
    lenient = replace(transcript, extra_lines="allow")
    return any(line.pieces for line in lines) and not compare_text(lenient, lines, text)


def _raised(game: Game, name: str) -> bool:
    """`invalid_argument` also names `std::invalid_argument`."""
    raised = game.ending.crash.exception if game.ending.crash else ""
    return bool(raised) and re.split(r"[.:$]", raised)[-1] == re.split(r"[.:$]", name)[-1]


def _wrong_ending(transcript: Transcript, game: Game) -> str | None:
    ending, last = game.ending, transcript.lines[-1].kind
    waiting, wanted = ending.how is End.STOPPED, transcript.exit
    must_end = last not in ("skip", "waiting") or wanted is not None or transcript.raises
    if waiting and must_end:
        return "The program should end here, but waits for input."
    if transcript.raises:
        if _raised(game, transcript.raises):
            return None
        other = ending.crash and ending.crash.exception
        fate = "crashed or had to be stopped" if ending.cut_short else "ended without one"
        fate = f"raised {other}" if other else fate
        return f"The program should end with the exception {transcript.raises}, but it {fate}."
    if last == "waiting" and not waiting:
        fate = "crashed or had to be stopped" if ending.cut_short else "ended"
        return f"The program should wait for another answer here, but it {fate}."
    if ending.cut_short:
        return "The output is right, but then the program crashed or had to be stopped."
    if wanted == "nonzero":
        failure = "The program should report a failure with an exit status other than 0."
        return None if ending.status else failure
    if wanted is not None and ending.status != wanted:
        return f"The exit status should be {wanted}, not {ending.status}."
    return None


def _failure(transcript: Transcript, game: Game, place: str, mismatch: Mismatch) -> Finding:
    message = f"{place}: {mismatch.message[0].lower()}{mismatch.message[1:]}"
    if mismatch.actual == () and mismatch.expected:
        message = f"{place}: expected `{mismatch.expected[0]}`, but it is empty."
    return failed(
        transcript.rule, message, game, expected=mismatch.expected, actual=mismatch.actual
    )


def _wrong_bytes(transcript: Transcript, game: Game, name: str, wanted: bytes) -> Iterator[Finding]:
    found = game.written[name]
    if found == wanted:
        return
    pairs = enumerate(zip(wanted, found, strict=False))
    at = next((index for index, (one, other) in pairs if one != other), None)
    causes = []
    if len(found) != len(wanted):
        causes.append(f"has {count(len(found), 'byte')} where it should have {len(wanted)}")
    if at is not None:
        due, got = (data[at : at + _BYTES_SHOWN].hex(" ") for data in (wanted, found))
        causes.append(f"first differs at offset {at}: expected the bytes {due}, but found {got}")
    yield failed(transcript.rule, f"The file `{name}` {', and '.join(causes)}.", game)
