"""One entry of a transcript file, read into the transcripts that it stands for."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ParamSpec, TypeVar

from grader.errors import SpecError
from grader.spec.document import Document, Keys
from grader.spec.transcript import (
    Lines,
    NotationError,
    Transcript,
    parse_draw,
    parse_lines,
    plain_lines,
)
from grader.spec.transcript_data import input_files, read_file, read_kept
from grader.spec.transcript_model import Kept, Strictness, TranscriptEntry, TranscriptFile
from grader.text import decode

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_FILE_NAME = 255
_OF_A_RUN = ("args", "stdin", "stderr", "writes", "exit", "raises", "driver", "memory")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x02\x07\x0e-\x1a\x1c-\x1f\x7f]")


@dataclass(frozen=True)
class EntryReader:
    """It knows where the entry stands, so that each complaint has its line."""

    document: Document
    keys: Keys
    file: TranscriptFile
    locate: Callable[[str], Path]
    strictness: Strictness

    def read(self, entry: TranscriptEntry) -> list[Transcript]:
        """They have no `rule` yet."""
        self._check_keys(entry)
        files = {
            name: self._content(["files", name], value)
            for name, value in input_files(entry).items()
        }
        stdin = None if entry.stdin is None else self._content(["stdin"], entry.stdin)
        common = Transcript(
            name=entry.name,
            rule="",
            lines=() if entry.transcript is None else self._screen("transcript", entry.transcript),
            args=entry.args,
            files=files,
            exit=entry.exit,
            draws=tuple(self.at(["draws", i], parse_draw, d) for i, d in enumerate(entry.draws)),
            given=entry.given,
            whitespace=entry.whitespace or self.strictness.whitespace,
            case=entry.case or self.strictness.case,
            origin=self.document.place([*self.keys, "given"]),
            prompts=entry.prompts or self.strictness.prompts,
            extra_lines=entry.extra_lines or self.strictness.extra_lines,
            stdin=stdin.encode() if isinstance(stdin, str) else stdin,
            stderr=None if entry.stderr is None else self._screen("stderr", entry.stderr),
            writes={name: self._expected(["writes", name], v) for name, v in entry.writes.items()},
            raises=entry.raises,
            driver=entry.driver,
            memory=entry.memory is not None,
        )
        self._check_run(common)
        return [common] if common.lines else self._of_functions(entry, common)

    def at(self, keys: Keys, read: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """Call `read`, and make its ValueError a complaint about the value at `keys`."""
        try:
            return read(*args, **named)
        except NotationError as error:
            node = self.document.entry([*self.keys, *keys])[1]
            line = node.start_mark.line + 1
            if getattr(node, "style", None) == "|":
                line += 1 + error.line
            raise SpecError(f"{self.document.name}:{line}: {error}") from error
        except ValueError as error:
            raise self.error(keys, str(error)) from error

    def error(self, keys: Keys, cause: str) -> SpecError:
        return self.document.error([*self.keys, *keys], cause)

    def _of_functions(self, entry: TranscriptEntry, common: Transcript) -> list[Transcript]:
        from grader.spec.calls import list_tests, parse_calls

        if entry.pytest:
            source = decode(self.at(["pytest"], read_file, self.locate(entry.pytest)))
            tests = self.at(["pytest"], list_tests, Path(entry.pytest).name, source)
            return [replace(common, name=f"{entry.name}: {t.title}", test=t) for t in tests]
        self._require_block(["calls"])
        if not (calls := self.at(["calls"], parse_calls, entry.calls or "")):
            raise self.error(["calls"], "no line has a result, as `add(1, 2) -> 3` has")
        return [replace(common, name=f"{entry.name}: {call.code}", call=call) for call in calls]

    def _check_keys(self, entry: TranscriptEntry) -> None:
        kinds = [k for k in ("transcript", "calls", "pytest") if getattr(entry, k) is not None]
        if not kinds:
            raise self.error([], "this entry lacks the key `transcript`")
        others = [k for k in _OF_A_RUN if getattr(entry, k) not in (None, (), {})]
        if kinds != ["transcript"] and (odd := [*kinds[1:], *others]):
            raise self.error([odd[0]], f"`{odd[0]}` does not go with `{kinds[0]}`")
        if entry.raises and entry.exit is not None:
            raise self.error(["exit"], "a run that `raises` has no exit status of its own")
        if any("\0" in argument for argument in entry.args):
            raise self.error(["args"], "an argument cannot hold a NUL character")
        if entry.driver:
            self.at(["driver"], read_file, self.locate(entry.driver))
        for key, names in (("files", input_files(entry)), ("writes", entry.writes)):
            for name in names:
                too_long = len(name.encode()) > _LONGEST_FILE_NAME
                if {"", ".", ".."} & set(name.split("/")) or "\0" in name or too_long:
                    cause = "is not a file inside the program's folder, as `data/in.txt` is"
                    raise self.error([key, name], f"`{name}` {cause}")
                if any(other.startswith(f"{name}/") for other in names):
                    raise self.error([key, name], f"`{name}` is both a file and a folder")

    def _check_run(self, transcript: Transcript) -> None:
        waits = bool(transcript.lines) and transcript.lines[-1].kind == "waiting"
        if transcript.stdin is not None and (waits or transcript.typed):
            cause = "with `stdin` nothing is typed, so the transcript holds the output alone"
            raise self.error(["transcript"], cause)
        if waits and (transcript.exit is not None or transcript.raises):
            raise self.error(["transcript"], "a program cannot both wait for input and have ended")

    def _content(self, keys: Keys, value: str | Kept) -> str | bytes:
        if isinstance(value, str):
            return value
        return self.at(keys, read_kept, self.locate(value.file), value.binary)

    def _screen(self, key: str, value: str | Kept) -> Lines:
        if isinstance(value, Kept):
            text = decode(self.at([key], read_file, self.locate(value.file)))
            return plain_lines(_INVISIBLE.sub("", text))
        return self._marked([key], value)

    def _expected(self, keys: Keys, value: str | Kept) -> Lines | bytes:
        if isinstance(value, str):
            return self._marked(keys, value)
        content = self._content(keys, value)
        return plain_lines(content) if isinstance(content, str) else content

    def _marked(self, keys: Keys, text: str) -> Lines:
        self._require_block(keys)
        lines = self.at(keys, parse_lines, text, self.file.markers, self.file.format)
        for line in lines if keys != ["transcript"] else ():
            typed = any(piece.kind == "typed" for piece in line.pieces)
            if typed or line.looks or line.kind not in ("text", "skip"):
                cause = "only wildcards, patterns and numbers can be marked"
                raise self.error(keys, f"under `{keys[0]}`, {cause}")
        return lines

    def _require_block(self, keys: Keys) -> None:
        node = self.document.entry([*self.keys, *keys])[1]
        style, spans = getattr(node, "style", "|"), node.end_mark.line > node.start_mark.line
        if style == ">" or (not style and spans):
            raise self.error(keys, f"write `{keys[-1]}: |`, or YAML joins the lines into one")
