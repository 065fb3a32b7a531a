"""Compiling some Java files, and making a program of their classes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from grader.build import flags
from grader.build import java_support as support
from grader.build.java_classes import ClassFile
from grader.build.java_errors import explain_build, read_crash
from grader.build.java_redirect import redirect
from grader.build.java_sources import Source
from grader.build.messages import warnings_in
from grader.build.toolchain import Build, BuildFailure, Executable
from grader.build.work import Work
from grader.sandbox.sandbox import Completed, Sandbox

_MAIN_DESCRIPTORS = (b"([Ljava/lang/String;)V", b"()V")
_PREVIEW = "--enable-preview"
_FOR_THE_RUN = ("-ea", "-enableassertions", _PREVIEW)


class Job:
    def __init__(self, sources: Sequence[Source], work: Work, sandbox: Sandbox) -> None:
        self._work, self._sandbox = work, sandbox
        self._given = {f"{index}/{each.javac_name}": each for index, each in enumerate(sources)}
        self.files = work.students([each.name for each in sources] or ["Main.java"])
        libraries = {
            f"lib/{n}": d for n, d in work.provided.items() if n.endswith((".jar", ".class"))
        }
        texts = {path: source.text.encode() for path, source in self._given.items()}
        self._folder = sandbox.folder({**texts, **libraries})
        paths = [self._folder / name for name in libraries]
        roots = [path if path.suffix == ".jar" else path.parent for path in paths]
        self._class_path = [
            *map(str, dict.fromkeys([*roots, self._folder / "lib"] if roots else []))
        ]
        self._stubs = str(sandbox.share(support.support() / support.CLASSES))
        # Whether a warning is the student's is decided from the messages.
        self._flags = [
            f for f in flags.for_java((*work.course.flags, *work.flags)) if f != "-Werror"
        ]

    def compile(self, driver: bytes | None = None) -> Completed:
        done = self._javac(driver)
        if done.status and "use --enable-preview" in done.output and _PREVIEW not in self._flags:
            released = any(
                flag.startswith(("--release", "-source", "--source")) for flag in self._flags
            )
            self._flags += [_PREVIEW] if released else [_PREVIEW, "-source", support.release()]
            done = self._javac(driver)
        output = done.output
        for path, source in self._given.items():
            name = source.name.replace("\\", r"\\")
            output = re.sub(rf"^{re.escape(path)}:", f"{name}:", output, flags=re.MULTILINE)
        return replace(done, output=output)

    def failure(self, done: Completed) -> BuildFailure:
        return explain_build(done, self.files, self._work)

    def executable(self, main: Source, done: Completed, token: bytes | None = None) -> Build:
        """With a `token`, `main` is a driver."""
        root = self._folder / "classes"
        paths = [str(path.relative_to(root)) for path in sorted(root.rglob("*.class"))]
        classes = {path: ClassFile((root / path).read_bytes()) for path in paths}
        start = _main_class(main, classes)
        if start is None:
            message = (
                f"{main.name} has no `public static void main(String[] args)`, so it cannot be run."
            )
            return BuildFailure("java", self.files, message, file=self.files[0])
        prefix = f"{main.java.package}.".lstrip(".").replace(".", "/")
        own = {f"{prefix}{name}".encode() for name in main.java.types} if token else set()
        redirect(list(classes.values()), drivers=own)
        program = self._sandbox.folder({path: bytes(file) for path, file in classes.items()})
        name = start.name.decode().replace("/", ".")
        launch = ["world.Launch", name] if token or not start.has_classic_main else [name]
        argv = (
            *self._jvm(self._sandbox.limits.memory_mb),
            "-XX:MaxJavaStackTraceDepth=60",  # or a stack overflow's report would be a flood
            "--add-opens=java.base/java.io=ALL-UNNAMED",  # see World.java
            "-Djava.awt.headless=true",
            *(flag for flag in self._flags if flag in _FOR_THE_RUN),
            *(("-ea", f"-Dgrader.token={token.decode()}") if token else ()),
            *("-cp", ":".join([self._stubs, str(program), *self._class_path])),
            *launch,
        )
        names = {each.javac_name: each.name for each in self._given.values() if not each.provided}
        warnings = warnings_in(done.output, self.files) if self._work.shows_warnings else ()
        crashes = partial(read_crash, names)
        return Executable(
            "java", self.files, argv, crashes, bound_memory=False, slowness=2, warnings=warnings
        )

    def _javac(self, driver: bytes | None) -> Completed:
        tool = ["-cp", self._stubs, "world.Compile"] if driver else [support.JAVAC]
        class_path = [*self._class_path, self._stubs] if driver else self._class_path
        argv = [
            *self._jvm(self._sandbox.limits.compile_memory_mb),
            *tool,
            *support.JAVAC_FLAGS,
            *(() if self._work.shows_warnings else ("-nowarn",)),
            *(flag for flag in self._flags if flag == _PREVIEW or flag not in _FOR_THE_RUN),
            *(("-g",) if self._work.debug else ()),
            *(("-cp", ":".join(class_path)) if class_path else ()),
            *("-Xmaxerrs", "50" if driver else "5", "-d", "classes"),
            *self._given,
        ]
        return self._sandbox.run_tool(argv, self._folder, bound_memory=False, stdin=driver or b"")

    def _jvm(self, memory_mb: int) -> list[str]:
        """The heap gets half of the memory, since the limit is on the whole process."""
        archive, share = support.support() / support.ARCHIVE, self._sandbox.share
        shared = [f"-XX:SharedArchiveFile={share(archive)}"] if archive.exists() else []
        heap = f"-Xmx{max(16, memory_mb // 2)}m"
        return [str(share(support.java())), *support.JVM_FLAGS, *shared, heap]


def _main_class(source: Source, classes: dict[str, ClassFile]) -> ClassFile | None:
    """Of the classes in this file that have a `main`, the public one comes first."""
    prefix = f"{source.java.package}.".lstrip(".").replace(".", "/")
    starts = [
        file
        for file in classes.values()
        if any((b"main", descriptor) in file.methods for descriptor in _MAIN_DESCRIPTORS)
    ]
    for name in source.java.types or (source.javac_name.removesuffix(".java"),):
        for start in sorted(starts, key=lambda file: len(file.name)):
            if f"{start.name.decode(errors='replace')}$".startswith(f"{prefix}{name}$"):
                return start
    return None
