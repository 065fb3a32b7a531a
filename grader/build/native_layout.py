"""The folder in which C and C++ are compiled, arranged so that each `#include` finds its file."""

from __future__ import annotations

import posixpath

from grader.build.native_sources import headers, includes, resolve, sources
from grader.build.work import Work
from grader.text import decode

PROGRAM = "program"
# Holds a header for each provided one, which leads to it. Searching the provided files' own
# folder for <names> would let a student's string.h or time.h hide the system's.
_COURSE = ".course"


def lay_out(work: Work) -> dict[str, bytes]:
    code = [*sources(work.files), *headers(work.files)]
    files = {**work.files, **{name: _as_utf8(work.files[name]) for name in code}}
    users = [(name, work.files[name]) for name in code]
    for user, data in [*users, ("", work.driver.source)] if work.driver else users:
        for wanted, quoted in includes(data):
            if not (meant := resolve(work, user, wanted, quoted)):
                continue
            path = posixpath.join(posixpath.dirname(user) if quoted else _COURSE, wanted)
            path = posixpath.normpath(path)
            if not path.startswith(("/", "..")) and _is_free(path, files):
                relative = posixpath.relpath(f"/{meant}", posixpath.dirname(f"/{path}"))
                files[path] = f'#include "{relative}"\n'.encode()
    return {name: data for name, data in files.items() if name != PROGRAM}


def search_flags(work: Work) -> list[str]:
    folders = sorted({posixpath.dirname(name) for name in headers(work.files)})
    quoted = [word for folder in folders for word in ("-iquote", f"./{folder}")]
    return [*quoted, f"-I{_COURSE}"] if work.provided else quoted


def _is_free(path: str, files: dict[str, bytes]) -> bool:
    clash = (f"{name}/".startswith(f"{path}/") or path.startswith(f"{name}/") for name in files)
    return len(path.encode()) < 250 and "\0" not in path and not any(clash)


def _as_utf8(data: bytes) -> bytes:
    """So that it prints what its author saw. A file may have been edited in two encodings."""
    pieces = [data] if b"\0" in data else data.splitlines(keepends=True)
    return data if data.isascii() and len(pieces) > 1 else "".join(map(decode, pieces)).encode()
