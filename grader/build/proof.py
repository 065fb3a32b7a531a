"""Before a student is blamed, a program that is known to be good must build and run here."""

from __future__ import annotations

import os
import posixpath
from dataclasses import replace
from io import FileIO

from grader import cache
from grader.build.toolchain import BuildFailure, Executable, Toolchain
from grader.build.work import Work
from grader.errors import MachineError, SpecError
from grader.limits import MB
from grader.sandbox.memory_file import memory_file
from grader.sandbox.sandbox import Command, Sandbox
from grader.sandbox.usage import wait_for_tool
from grader.spec.course import CourseBuild
from grader.world.world import SIZE, TERMINAL_FD, WORLD_FD, World, WorldFile

_LEAST_ROOM, _LEAST_FILES = 8 * MB, 100


def require_room(sandbox: Sandbox) -> None:
    disk = os.statvfs(sandbox.scratch)
    no_room = disk.f_blocks and disk.f_bavail * disk.f_frsize < _LEAST_ROOM
    if no_room or (disk.f_files and disk.f_favail < _LEAST_FILES):
        raise MachineError(
            f"the temporary folder {sandbox.scratch.parent} is full; make room, or set TMPDIR"
        )


def prove_once(tools: Toolchain, language: str, work: Work, sandbox: Sandbox) -> None:
    """Once for each cache, toolchain, containment and set of flags."""
    how = [tools.identity(language), *sandbox.layers, *work.course.flags, str(work.memory)]
    cache.entry("proof", [language, *how], lambda _: prove(tools, language, work, sandbox))


def prove(tools: Toolchain, language: str, work: Work, sandbox: Sandbox) -> None:
    """Raises unless it works, under the flags and the checks of memory that `work` has."""
    require_room(sandbox)
    name, text = tools.KNOWN_GOOD[language]
    # With any flag, a broken C compiler cannot hide behind the C++ one.
    plain = Work({name: text.encode()}, course=CourseBuild(flags=("-g",)), memory=work.memory)
    stems = (posixpath.basename(file).split(".")[0] for file in work.provided)
    provided = {f"-l{stem.removeprefix('lib')}" for stem in stems}
    flags = tuple(
        word for flag in work.course.flags for word in flag.split() if word not in provided
    )
    course = CourseBuild(flags=("-g", *flags), packages=work.course.packages)
    if not (trouble := _trouble(tools, name, replace(plain, course=course), sandbox)):
        return
    if flags and not _trouble(tools, name, plain, sandbox):
        raise SpecError(
            f"the assignment's `flags` do not work for {language} on this machine: {trouble}"
        )
    what = f"{language} with its memory checked" if work.memory else language
    raise MachineError(
        f"this machine cannot build and run {what}, even a program that is known to be good: "
        f"{trouble}"
    )


def _trouble(tools: Toolchain, name: str, work: Work, sandbox: Sandbox) -> str:
    build = tools.build(name, work, sandbox)
    if isinstance(build, BuildFailure):
        return (build.output.strip() or build.message)[:600]
    status, output = _run(build, sandbox)
    if status or output != "works\n":
        return f"it ended with status {status} and printed {output[:600]!r}"
    return ""


def _run(program: Executable, sandbox: Sandbox) -> tuple[int, str]:
    limits, folder = sandbox.limits, sandbox.folder({})
    # Whether a spec's own limits leave room for a program is not the machine's affair.
    seconds, memory = limits.compile_seconds, limits.compile_memory_mb
    bound = memory if program.bound_memory else None
    command = Command(program.argv, folder, seconds, 1, bound, program.env, program.in_launcher)
    world = WorldFile(World.derive(0, "proof"), memory_file("world", size=SIZE))
    try:
        with FileIO(memory_file("output")) as output, FileIO(os.devnull) as empty:
            files = {
                empty.fileno(): [0],
                output.fileno(): [1, 2, TERMINAL_FD],
                world.fd: [WORLD_FD],
            }
            child = sandbox.start(command, files)
            wait_for_tool(child, limits)
            status = child.stop().status
            return status, os.pread(output.fileno(), 4096, 0).decode(errors="replace")
    finally:
        world.close()
        sandbox.discard(folder)
