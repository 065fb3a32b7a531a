"""What is compiled once per machine for C and C++: the stubs, and precompiled headers."""

from __future__ import annotations

import subprocess
from pathlib import Path

from grader import cache
from grader.build.toolchain import find_tool
from grader.errors import MachineError
from grader.world import STUBS

# Line numbers for crash reports, which change no generated code. With DWARF 5, some versions of
# addr2line give a header's line under the name of the student's file.
LINE_TABLES = ("-gdwarf-4", "-g1")

# A header is used only for a file that opens by including all that is in it, so it can neither
# hide a missing include nor bring in a name that clashes. The first that fits is taken.
_HEADER_SETS = (("bits/stdc++.h",), ("iostream", "random"), ("iostream",))
_NATIVE = STUBS / "native"


def stubs() -> Path:
    """The library that is preloaded into every C and C++ program."""
    gcc = find_tool("gcc", "g++")

    def make(folder: Path) -> None:
        files = [str(file) for file in sorted(_NATIVE.glob("*.c"))]
        flags = ["-shared", "-fPIC", "-O1", "-U_FORTIFY_SOURCE"]
        if error := _compile([gcc, *flags, *files, "-o", "world.so", "-ldl"], folder):
            raise MachineError(f"gcc cannot build the grader's stubs: {error}")

    texts = [file.read_text("utf-8") for file in sorted(_NATIVE.glob("*.[ch]"))]
    return cache.entry("stubs", [cache.identity(gcc), *texts], make) / "world.so"


def engines() -> Path:
    """An object that makes <random> observable; missing under another standard library."""
    gxx, source = find_tool("g++", "g++"), _NATIVE / "engines.cpp"

    def make(folder: Path) -> None:
        _compile([gxx, "-c", "-fPIC", "-O1", str(source), "-o", "engines.o"], folder)

    inputs = [cache.identity(gxx), source.read_text("utf-8")]
    return cache.entry("engines", inputs, make) / "engines.o"


def precompiled_header(included: set[str]) -> Path | None:
    """A header to force in, with its compiled form beside it where the compiler could make one."""
    headers = next((names for names in _HEADER_SETS if included.issuperset(names)), None)
    if headers is None:
        return None
    gxx = find_tool("g++", "g++")

    def make(folder: Path) -> None:
        (folder / "first.h").write_text("".join(f"#include <{name}>\n" for name in headers))
        _compile([gxx, *LINE_TABLES, "-x", "c++-header", "first.h", "-o", "first.h.gch"], folder)

    return cache.entry("header", [cache.identity(gxx), *LINE_TABLES, *headers], make) / "first.h"


def _compile(argv: list[str], folder: Path) -> str:
    """Compile the grader's own code; return the compiler's complaint if it fails."""
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
    return (done.stderr.strip() or "no message") if done.returncode else ""
