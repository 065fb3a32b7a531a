"""The machine's C and C++ compilers. What each is, and what it accepts, is found out once."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from grader import cache
from grader.build.toolchain import not_installed
from grader.errors import MachineError

_NAMES = {"c": ("gcc", "cc", "clang"), "c++": ("g++", "c++", "clang++")}
# These stand in for a compiler, and need a home folder or a network, which a sandbox has not.
_WRAPPERS = ("ccache", "sccache", "distcc", "icecc")
_SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
_TRIAL = {"c": "int main(void) { return 0; }", "c++": "int main() { delete new int; }"}
# Mistakes of older C that GCC 12 only warns of, and that clang 16 refuses.
_CLANG_ERRORS = (
    "implicit-function-declaration implicit-int int-conversion return-type "
    "incompatible-function-pointer-types incompatible-pointer-types"
)


class Compiler(msgspec.Struct, frozen=True):
    argv: tuple[str, ...]
    identity: str
    version: str
    clang: bool
    homes: tuple[str, ...]  # what it reads, outside the system's folders
    link_flags: tuple[str, ...]
    lenient: tuple[str, ...]  # flags that make it take what its earlier versions took
    newest: str  # the `-std` flag of the latest standard that it knows

    @property
    def env(self) -> dict[str, str]:
        folders = [f"{home}/bin" for home in self.homes]
        return {"PATH": ":".join([*folders, _SYSTEM_PATH]), "CCACHE_DISABLE": "1"}

    def tool(self, name: str) -> str | None:
        """A tool such as `ar` or `gcov`: the one that came with it, or else the system's."""
        prefixed = re.sub(r"(?:g\+\+|c\+\+|gcc|cc)(?=[-\d.]*$)", name, self.argv[0])
        beside = shutil.which(prefixed) if prefixed != self.argv[0] else None
        return beside or shutil.which(name, path=self.env["PATH"])

    def run(self, folder: Path, *arguments: str, source: str = "") -> str:
        """Compile the grader's or the course's own code; return the complaint if that fails."""
        done = _run([*self.argv, *arguments], folder, self.env, source)
        return (done.stderr.strip() or "no message") if done.returncode else ""


def compiler(language: str) -> Compiler:
    where = (language, os.environ.get("PATH"), cache.root())
    found = _find(*where)
    with suppress(OSError):
        if cache.identity(found.argv[0]) == found.identity:
            return found
    _find.cache_clear()  # it was upgraded or removed while we ran
    return _find(*where)


@lru_cache
def _find(language: str, *where: object) -> Compiler:
    path = next(_candidates(language), None)
    if path is None:
        raise not_installed(_NAMES[language][0], "g++")
    gold = shutil.which("ld.gold", path=_SYSTEM_PATH)
    inputs = [language, *map(cache.identity, filter(None, (path, gold, __file__)))]

    def make(folder: Path) -> None:
        found = _examine(path, language, folder)
        (folder / "compiler.json").write_bytes(msgspec.json.encode(found))

    data = (cache.entry("compiler", inputs, make) / "compiler.json").read_bytes()
    return msgspec.json.decode(data, type=Compiler)


def installed(language: str) -> bool:
    return any(_candidates(language))


def _candidates(language: str) -> Iterator[str]:
    for name in _NAMES[language]:
        for folder in os.get_exec_path():
            if os.access(path := f"{folder or '.'}/{name}", os.X_OK):
                real = Path(path).resolve()
                if real.is_file() and real.name not in _WRAPPERS:
                    yield str(real)


def _examine(path: str, language: str, folder: Path) -> Compiler:
    env = {"PATH": os.environ.get("PATH", _SYSTEM_PATH), "CCACHE_DISABLE": "1"}

    def ask(*arguments: str) -> str:
        return _run([path, *arguments], folder, env).stdout.strip()

    version = ask("--version").partition("\n")[0]
    clang = "clang" in version
    # By its real name, clang would not know that it was called as `g++`.
    argv = (path, "--driver-mode=g++") if clang and language == "c++" else (path,)

    def attempt(*flags: str, output: str = "-fsyntax-only") -> subprocess.CompletedProcess[str]:
        arguments = [*argv, "-Werror", "-x", language, "-", output, *flags]
        return _run(arguments, folder, env, _TRIAL[language])

    def accepts(*flags: str) -> bool:
        return not attempt(*flags).returncode

    if (plain := attempt(output="-otrial")).returncode:
        said = plain.stderr.strip()[-400:] or "it gives no message"
        raise MachineError(f"{path} cannot build a program that is known to be good: {said}")
    own = ask("-print-resource-dir" if clang else "-print-libgcc-file-name")
    home = Path(re.sub(r"/lib\w*/(?:gcc|clang)/.*", "", os.path.normpath(own)) or "/usr").resolve()
    system = home.is_relative_to("/usr") and home != Path("/usr/local")
    link_flags = [] if system else [f"-Wl,-rpath,{home}/{name}" for name in ("lib64", "lib")]
    # gold links in half the time, but a compiler from elsewhere expects its own linker.
    if system and not attempt("-fuse-ld=gold", output="-otrial").returncode:
        link_flags.append("-fuse-ld=gold")
    if not clang and accepts("-fno-use-linker-plugin"):
        link_flags.append("-fno-use-linker-plugin")  # it is slow to load, and is only for -flto
    (folder / "trial").unlink(missing_ok=True)

    lenient = []
    if language == "c":
        errors = [f"-Wno-error={name}" for name in _CLANG_ERRORS.split()]
        lenient = ["-fcommon", *filter(accepts, errors if clang else ["-fpermissive"])]
    standards = ("2x", "17") if language == "c" else ("++2b", "++2a", "++17")
    newest = next(filter(accepts, (f"-std=gnu{name}" for name in standards)), "-w")
    homes = () if home == Path("/usr") else (str(home),)
    return Compiler(
        argv, cache.identity(path), version, clang, homes, (*link_flags,), (*lenient,), newest
    )


def _run(
    argv: list[str], folder: Path, env: dict[str, str], source: str = ""
) -> subprocess.CompletedProcess[str]:
    env = {**env, "LC_ALL": "C", "TMPDIR": str(folder)}
    try:
        return subprocess.run(
            argv, cwd=folder, env=env, input=source, capture_output=True, errors="replace"
        )
    except OSError as error:
        raise MachineError(f"{argv[0]} cannot be started: {error.strerror}") from error
