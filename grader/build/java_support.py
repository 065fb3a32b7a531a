"""What is made once per machine for Java: the stubs, and an archive of ready-parsed classes."""

from __future__ import annotations

import functools
import shutil
import subprocess
from pathlib import Path

from grader import cache
from grader.build.toolchain import find_tool
from grader.build.toolchain import support as cached
from grader.errors import MachineError
from grader.world import STUBS

ARCHIVE, CLASSES = "classes.jsa", "stubs"

# A short run is over before a second compiler or a parallel collector pays for its threads.
JVM_FLAGS = (
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-Xshare:auto",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
)
# Joining strings the old way means the same, and spares each run some 30 ms of linking.
JAVAC_FLAGS = ("-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline")
JAVAC = "com.sun.tools.javac.Main"

_JAVA = STUBS / "java"


def java() -> Path:
    """The `java` that belongs to the `javac` on the PATH."""
    return Path(find_tool("javac", "default-jdk-headless")).resolve().with_name("java")


def release() -> str:
    """The JDK's version, such as `21`."""
    return (support() / "release").read_text()


def jdk_folders() -> list[Path]:
    """The JDK, and the folder in which Debian and its kin keep the JDK's settings."""
    home = java().parent.parent
    folders = [home, (home / "lib" / "jvm.cfg").resolve().parent]
    if (home.parent.parent / "conda-meta").is_dir():  # its libraries lie beside it
        folders.append(home.parent)
    return list(dict.fromkeys(folders))


def support() -> Path:
    """The folder that holds `CLASSES`, and `ARCHIVE` where this JVM can make one."""
    inputs = [cache.identity(str(java())), *JVM_FLAGS, *JAVAC_FLAGS, *_texts()]
    return cached("java", inputs, _make)


@functools.cache
def _texts() -> list[str]:
    return [file.read_text("utf-8") for file in sorted(_JAVA.rglob("*.java"))]


def _make(folder: Path) -> None:
    stubs = [str(file) for file in sorted((_JAVA / "world").glob("*.java"))]
    rehearsal = [*JAVAC_FLAGS, "-nowarn", "-d", ".", str(_JAVA / "Rehearsal.java")]
    work = folder / "work"
    work.mkdir()
    if error := _run(work, JAVAC, *rehearsal, *stubs):
        raise MachineError(f"the grader's Java stubs need JDK 11 or later; javac said: {error}")
    (folder / CLASSES).mkdir()
    version = int.from_bytes((work / "Rehearsal.class").read_bytes()[6:8], "big") - 44
    (folder / "release").write_text(str(version))
    (work / "world").rename(folder / CLASSES / "world")
    # The archive holds the JDK's classes alone, so it suits any class path.
    _run(work, "-Xshare:off", "-XX:DumpLoadedClassList=list", "Rehearsal", *rehearsal)
    (work / "Rehearsal.class").unlink()
    archive = f"-XX:SharedArchiveFile={folder / ARCHIVE}"
    if _run(work, "-Xshare:dump", "-XX:SharedClassListFile=list", archive):
        (folder / ARCHIVE).unlink(missing_ok=True)
    shutil.rmtree(work)


def _run(folder: Path, *arguments: str) -> str:
    """Run the grader's own Java; return its complaint if it fails."""
    argv = [str(java()), *JVM_FLAGS, "-Xmx512m", *arguments]
    done = subprocess.run(
        argv, cwd=folder, env={"LC_ALL": "C.UTF-8"}, input="", capture_output=True, text=True
    )
    return ((done.stderr + done.stdout).strip() or "no message") if done.returncode else ""
