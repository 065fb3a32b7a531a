"""options.json: what a results folder remembers of the call, so that a rerun needs no options."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.store import Store, contents
from grader.errors import UsageError
from grader.spec.folders import bundled
from grader.text import decode

FORMAT = 1
FILE = "options.json"

_SHEETS = ("roster", "groups", "overrides", "times")


class Choices(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Named as the options are. Leave to run code uncontained, or to overwrite, is never kept."""

    download: str = ""
    assignment: str | None = None
    due: str | None = None
    roster: str | None = None
    groups: str | None = None
    column: str | None = None
    overrides: tuple[str, ...] = ()
    times: tuple[str, ...] = ()
    starter: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    dates: Literal["day-first", "month-first"] | None = None
    seed: int = 0
    hints: dict[str, str] = {}

    @property
    def day_first(self) -> bool | None:
        return None if self.dates is None else self.dates == "day-first"

    @property
    def sheets(self) -> list[Path]:
        return [Path(path) for name in _SHEETS for path in _paths(self, name)]


class _Remembered(Struct, frozen=True):
    format: int
    options: Choices  # with absolute paths
    folder: str  # where the results were then, to follow a course's folder that has been moved


def recall(
    out: Path, given: Mapping[str, Any], forgotten: Collection[str] = ()
) -> tuple[Choices, list[str]]:
    """What was given, and for the rest what is remembered; and notes that say so."""
    choices = Choices(**given)
    if not (out / FILE).is_file():
        return choices, []
    try:
        known = msgspec.json.decode(decode(contents(out / FILE)), type=_Remembered)
    except msgspec.DecodeError as error:
        raise UsageError(f"{out / FILE} is damaged ({error}); mend it or delete it") from error
    if known.format != FORMAT:
        raise UsageError(f"{out / FILE} is in format {known.format}; this grader reads {FORMAT}")
    recalled = {
        name: value
        for name, value in msgspec.structs.asdict(known.options).items()
        if value and name not in given and name not in forgotten
    }
    notes: list[str] = []
    for name in recalled:
        if paths := _paths(known.options, name):
            found = [_found(out, known, name, *each, notes) for each in enumerate(paths)]
            recalled[name] = found[0] if isinstance(recalled[name], str) else tuple(found)
    if shown := [_as_option(name, value) for name, value in recalled.items()]:
        notes.append(f"As in the last run: {', '.join(shown)}.")
    return replace(choices, **recalled), notes


def remember(store: Store, choices: Choices) -> None:
    """A copy of each sheet is kept too, for when the download folder has been cleared."""
    absolute: dict[str, Any] = {}
    for name in choices.__struct_fields__:
        if paths := [str(Path(path).expanduser().absolute()) for path in _paths(choices, name)]:
            absolute[name] = paths[0] if isinstance(getattr(choices, name), str) else tuple(paths)
        for number, path in enumerate(paths if name in _SHEETS else ()):
            store.write(_copy(store.root, name, number, path), contents(Path(path)))
    known = _Remembered(FORMAT, replace(choices, **absolute), str(store.root.absolute()))
    store.write(store.root / FILE, msgspec.json.format(msgspec.json.encode(known)) + b"\n")


def _paths(choices: Choices, name: str) -> tuple[str, ...]:
    value = getattr(choices, name)
    if name == "assignment":
        return (value,) if value and value not in bundled() else ()
    if not value or name not in ("download", "starter", "earlier", *_SHEETS):
        return ()
    return (value,) if isinstance(value, str) else value


def _found(
    out: Path, known: _Remembered, name: str, number: int, path: str, notes: list[str]
) -> str:
    moved = os.path.normpath(out.absolute() / os.path.relpath(path, known.folder))
    for place in (path,) if known.folder == str(out.absolute()) else (moved, path):
        if Path(place).exists():
            return place
    if name in _SHEETS and (copy := _copy(out, name, number, path)).is_file():
        notes.append(f"{path} is gone, so the copy from the last run is used.")
        return str(copy)
    advice = {"download": "give the class", "assignment": "give --assignment"}.get(name)
    advice = advice or f"give --{name} again, or --forget {name}"
    raise UsageError(f"{path}, which the last run used, is gone; {advice}")


def _copy(out: Path, name: str, number: int, path: str) -> Path:
    return out / ".grader" / "sheets" / f"{name}-{number + 1}" / Path(path).name


def _as_option(name: str, value: Any) -> str:
    if name == "hints":
        return ", ".join(f"--hint {key}={text}" for key, text in value.items())
    values = value if isinstance(value, tuple) else (value,)
    shown = (Path(each).name if str(each).startswith("/") else str(each) for each in values)
    return ", ".join(each if name == "download" else f"--{name} {each}" for each in shown)
