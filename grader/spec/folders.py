"""Where an assignment lives: among the bundled ones, or in a folder of its own."""

from __future__ import annotations

from pathlib import Path

from grader.errors import UsageError
from grader.spec.document import suggest

SPEC_FILE = "assignment.yaml"

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled() -> dict[str, Path]:
    """The assignments that come with the grader: inside a wheel, or beside it in a checkout."""
    inside = _PACKAGE / "bundled" / "specs"
    specs = inside if inside.is_dir() else _PACKAGE.parent / "specs"
    return {file.parent.name: file.parent for file in sorted(specs.glob(f"*/{SPEC_FILE}"))}


def assignment_folder(name: str | Path, beside: Path = Path()) -> Path:
    known = bundled()
    if str(name) in known:  # a folder of the same name is reached as ./name
        return known[str(name)]
    path = beside / Path(name).expanduser()
    folder = path.parent if path.name == SPEC_FILE else path
    if (folder / SPEC_FILE).is_file():
        return folder
    if folder.is_dir():
        raise UsageError(f"{folder} holds no {SPEC_FILE}; `grader new` makes one")
    raise UsageError(f"no assignment or folder is called `{name}`; {suggest(str(name), known)}")
