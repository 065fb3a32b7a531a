"""Finding an assignment by its name or its folder."""

from __future__ import annotations

from pathlib import Path

from grader.errors import UsageError
from grader.spec.assignment import Assignment, load_assignment
from grader.spec.document import Document, suggest
from grader.spec.model import AssignmentFile

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled() -> dict[str, Path]:
    """The assignments that come with the grader: inside a wheel, or beside it in a checkout."""
    inside = _PACKAGE / "bundled" / "specs"
    specs = inside if inside.is_dir() else _PACKAGE.parent / "specs"
    return {file.parent.name: file.parent for file in sorted(specs.glob("*/assignment.yaml"))}


def find_assignment(name: str | Path | None = None) -> Assignment:
    """Load a bundled assignment or a folder; with no name, the default one."""
    return load_assignment(_folder(name))


def _folder(name: str | Path | None) -> Path:
    known = bundled()
    if name is None:
        for folder in known.values():
            if len(known) == 1 or _is_default(folder):
                return folder
        raise UsageError(f"name the assignment with --assignment; {suggest('', known)}")
    if str(name) in known:  # a folder of the same name is reached as ./name
        return known[str(name)]
    path = Path(name).expanduser()
    folder = path.parent if path.name == "assignment.yaml" else path
    if (folder / "assignment.yaml").is_file():
        return folder
    if folder.is_dir():
        raise UsageError(f"{folder} holds no assignment.yaml; `grader new` makes one")
    raise UsageError(f"no assignment or folder is called `{name}`; {suggest(str(name), known)}")


def _is_default(folder: Path) -> bool:
    return Document.read(folder / "assignment.yaml").convert(AssignmentFile).default
