"""Java programs, whatever their classes, files and packages are called."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from grader.build import java_support as support
from grader.build.java_classes import ClassFile
from grader.build.java_errors import explain_build, read_crash
from grader.build.java_redirect import redirect
from grader.build.java_sources import SUFFIXES as SUFFIXES
from grader.build.java_sources import Source, needed_by, read_sources
from grader.build.java_sources import find_mains as find_mains
from grader.build.toolchain import BuildFailure, Executable
from grader.intake.submission import Submission
from grader.sandbox.sandbox import Sandbox

_MAIN_DESCRIPTORS = (b"([Ljava/lang/String;)V", b"()V")


def prepare(submission: Submission) -> list[Path]:
    return [*support.jdk_folders(), support.support()]


def build(
    main: str, submission: Submission, sandbox: Sandbox, debug: bool
) -> Executable | BuildFailure:
    sources = needed_by(main, read_sources(submission))
    given = {f"{index}/{source.javac_name}": source for index, source in enumerate(sources)}
    files = tuple(source.name for source in sources)
    folder = sandbox.folder({path: source.text.encode() for path, source in given.items()})
    javac = [*_jvm(sandbox, sandbox.limits.compile_memory_mb), support.JAVAC, *support.JAVAC_FLAGS]
    options = ["-Xmaxerrs", "5", "-d", "classes", *(["-g"] if debug else [])]
    done = sandbox.run_tool([*javac, *options, *given], folder, bound_memory=False)
    if done.status:
        return explain_build(done, dict(zip(given, files, strict=True)))

    paths = sorted((folder / "classes").rglob("*.class"))
    classes = {str(p.relative_to(folder / "classes")): ClassFile(p.read_bytes()) for p in paths}
    start = _main_class(sources[0], classes)
    if start is None:
        message = f"{main} has no `public static void main(String[] args)`, so it cannot be run."
        return BuildFailure("java", files, message, file=main)
    redirect(list(classes.values()))
    program = sandbox.folder({path: bytes(file) for path, file in classes.items()})
    argv = (
        *_jvm(sandbox, sandbox.limits.memory_mb),
        "-XX:MaxJavaStackTraceDepth=60",  # or a stack overflow's report would be a flood
        "--add-opens=java.base/java.io=ALL-UNNAMED",  # see World.java
        *("-cp", f"{sandbox.share(support.support() / support.CLASSES)}:{program}"),
        start,
    )
    crashes = partial(read_crash, {source.javac_name: source.name for source in sources})
    return Executable("java", files, argv, crashes, bound_memory=False, slowness=2)


def _jvm(sandbox: Sandbox, memory_mb: int) -> list[str]:
    """The heap gets half of the memory, since the limit is on the whole process."""
    archive = support.support() / support.ARCHIVE
    shared = [f"-XX:SharedArchiveFile={sandbox.share(archive)}"] if archive.exists() else []
    java = sandbox.share(support.java())
    return [str(java), *support.JVM_FLAGS, *shared, f"-Xmx{max(16, memory_mb // 2)}m"]


def _main_class(source: Source, classes: dict[str, ClassFile]) -> str | None:
    """Of the classes in this file that have a `main`, the public one comes first."""
    prefix = f"{source.package}." if source.package else ""
    starts = [
        path.removesuffix(".class").replace("/", ".")
        for path, file in classes.items()
        if any((b"main", descriptor) in file.methods for descriptor in _MAIN_DESCRIPTORS)
    ]
    for name in source.types or ("Main",):
        for start in starts:
            if f"{start}$".startswith(f"{prefix}{name}$"):
                return start
    return None
