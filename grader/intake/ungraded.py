"""Files that look like a student's work and are not graded. Each is named, with the reason."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping

from grader.intake.names import DOCUMENTS, MAKEFILES, SOURCES
from grader.text import decode

_OTHER_LANGUAGES = (".cs", ".js", ".ts", ".go", ".rs", ".rb", ".kt", ".swift", ".php", ".pas")
# How a line of each language begins, and the suffix that its files need.
_CODE = (
    (re.compile(r"^[ \t]*#[ \t]*include[ \t]*<\w+>|^using namespace ", re.MULTILINE), ".cpp"),
    (re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]|^int +main *\(', re.MULTILINE), ".c"),
    (re.compile(r"^import java|\bstatic +void +main *\(", re.MULTILINE), ".java"),
    (re.compile(r"^#!.*python|^def \w+\(|^[ \t]*(?:print\(|\w+ *= *[\w(]*input\()", re.M), ".py"),
)


def reasons(files: Mapping[str, bytes]) -> Iterator[str]:
    only = not any(name.lower().endswith(SOURCES) for name in files)
    for name, data in files.items():
        if reason := why_not_graded(name, data, only):
            yield f"{name} was not graded: {reason}."


def why_not_graded(name: str, data: bytes, only: bool) -> str:
    """Empty for source, data and notes. `only` means that the submission has no source file."""
    base = posixpath.basename(name)
    stem, suffix = posixpath.splitext(base)
    if suffix.lower() in SOURCES or base in MAKEFILES:
        return ""
    if kind := DOCUMENTS.get(suffix.lower()):
        return f"it is {kind}, and code must be in a plain source file"
    if stem.lower().endswith(SOURCES) and (suffix.lower() == ".txt" or only):
        return f"its name ends in {suffix}; rename it to {stem}"
    if suffix.lower() in _OTHER_LANGUAGES:
        return "it is not in C, C++, Java or Python"
    if not suffix or only:
        text = decode(data[:8192])
        wanted = next((ending for pattern, ending in _CODE if pattern.search(text)), "")
        ends = f"ends in {suffix}" if suffix else "has no suffix"
        if wanted and not stem.lower().startswith("readme"):
            return f"its name {ends}; if it is your program, rename it to {stem}{wanted}"
        if only:
            return f"its name {ends}, so it is not taken for a source file"
    return ""
