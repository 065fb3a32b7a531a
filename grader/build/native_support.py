"""What is compiled once per machine for C and C++: the stubs, headers, and the course's code."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from grader.build.compiler import Compiler, compiler
from grader.build.toolchain import RUNTIME, support
from grader.errors import MachineError, SpecError
from grader.world import STUBS

# Line numbers for crash reports, which change no generated code. With DWARF 5, some versions of
# addr2line give a header's line under the name of the student's file.
LINE_TABLES = ("-gdwarf-4", "-g1")

# A header is used only for a file that opens by including all that is in it, so it can neither
# hide a missing include nor bring in a name that clashes. Each name here doubles their number.
_SLOW_HEADERS = ("iostream", "iomanip", "random")
_EVERYTHING = "bits/stdc++.h"
_NATIVE = STUBS / "native"


def stubs() -> Path:
    """The library that is preloaded into every C and C++ program."""
    files = sorted(_NATIVE.glob("*.[ch]"))
    sources = [str(file) for file in files if file.suffix == ".c"]
    flags = ["-std=gnu17", "-shared", "-U_FORTIFY_SOURCE", *sources, "-ldl"]
    return _own(compiler("c"), "world.so", files, flags)


def engines(cxx: Compiler) -> Path:
    """An object that makes <random> observable; empty under another standard library."""
    source = _NATIVE / "engines.cpp"
    text = f'#include <random>\n#ifdef __GLIBCXX__\n#include "{source.name}"\n#endif\n'
    return _own(cxx, "engines.o", [source], [f"-I{_NATIVE}", "-c", "-x", "c++", "-"], text)


def runtime(name: str) -> Path:
    """One of the grader's objects that are linked into a driver or a memory run."""
    source = RUNTIME / f"{name}.c"
    return _own(compiler("c"), f"{name}.o", [source], ["-std=gnu17", "-c", str(source)])


def precompiled_header(
    cxx: Compiler, included: set[str], flags: Sequence[str]
) -> tuple[str, Path] | None:
    """The flag and the file that force in a compiled header, if the compiler could make one."""
    if included.isdisjoint((_EVERYTHING, "iostream")):
        return None
    headers = (
        [_EVERYTHING] if _EVERYTHING in included else [n for n in _SLOW_HEADERS if n in included]
    )
    text = "".join(f"#include <{name}>\n" for name in headers)

    def make(folder: Path) -> None:
        (folder / "first.h").write_text(text)
        # clang would remember the path of a file, and this folder is about to be renamed.
        source = "-" if cxx.clang else "first.h"
        if cxx.run(folder, *flags, "-x", "c++-header", source, "-o", "first.h.gch", source=text):
            (folder / "first.h.gch").unlink(missing_ok=True)

    folder = support("header", [cxx.identity, *flags, *headers], make)
    if not (folder / "first.h.gch").exists():
        return None
    return (
        ("-include-pch", folder / "first.h.gch") if cxx.clang else ("-include", folder / "first.h")
    )


def course_library(
    files: Mapping[str, bytes],
    sources: Sequence[str],
    language: str,
    flags: Mapping[str, list[str]],
) -> Path:
    """A folder with objects of the provided `sources`, which need nothing but the provided `files`.

    A C++ program may declare a C file's functions either way, so it gets that file in both forms.
    """
    tools = {name: compiler(name) for name in dict.fromkeys([language, "c"])}

    def make(folder: Path) -> None:
        work = folder / "work"
        for name, data in files.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(data)
        search = [f"-I{path}" for path in sorted({(work / name).parent for name in files})]
        for index, name in enumerate(sources):
            errors = [
                tool.run(
                    work, *flags[kind], "-w", *search, "-c", "-x", kind, f"./{name}", "-o", out
                )
                for kind, tool in tools.items()
                if (kind == "c++" or name.endswith(".c")) and (out := f"{index}-{kind}.o")
            ]
            if errors and all(errors):
                machine = "No space left" in errors[-1] or "Killed signal" in errors[-1]
                kind = MachineError if machine else SpecError
                raise kind(f"the provided {name} does not compile:\n{errors[-1][:1500]}")
        for made in work.glob("*-c*.o"):
            made.rename(folder / made.name)
        shutil.rmtree(work)

    digests = [f"{name}:{hashlib.sha256(data).hexdigest()}" for name, data in files.items()]
    words = [word for name, tool in tools.items() for word in (name, tool.identity, *flags[name])]
    return support("course", [*words, *sources, *digests], make)


def _own(
    tool: Compiler, name: str, files: Sequence[Path], flags: Sequence[str], source: str = ""
) -> Path:
    def make(folder: Path) -> None:
        if error := tool.run(folder, "-fPIC", "-O1", "-o", name, *flags, source=source):
            raise MachineError(f"{tool.argv[0]} cannot build the grader's {name}: {error}")

    texts = map(_text, files)
    return support(name.partition(".")[0], [tool.identity, *texts], make) / name


@cache
def _text(file: Path) -> str:
    return file.read_text("utf-8")
