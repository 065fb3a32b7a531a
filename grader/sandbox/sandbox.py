"""One submission's scratch folder, and the launchers that run commands in it."""

from __future__ import annotations

import marshal
import os
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import FileIO
from pathlib import Path

from grader.errors import MachineError
from grader.limits import KB, MB, Limits
from grader.sandbox import forkserver, keeping
from grader.sandbox.child import Child, Exit, Files, targets_of
from grader.sandbox.child import Command as Command
from grader.sandbox.inside.confine import aliased
from grader.sandbox.layers import Launcher, Layers
from grader.sandbox.memory_file import memory_file, pipe_of
from grader.sandbox.scratch import Scratch, fits_search_path
from grader.sandbox.usage import memory_kills, most_tasks, rlimits, wait_for_tool

_PROBE = Path(__file__).resolve().with_name("inside") / "probe.py"
_ENV = {
    "PATH": "/usr/local/bin:/usr/bin:/bin",
    "LC_ALL": "C.UTF-8",
    "TZ": "UTC",
    "TERM": "xterm",
    "TERMINFO_DIRS": "/etc/terminfo:/lib/terminfo:/usr/share/terminfo",  # conda's curses asks
    "HOME": ".",
    "TMPDIR": ".",
    "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the limit on memory
}


@dataclass(frozen=True)
class Completed:
    status: int
    output: str
    timed_out: bool


class Sandbox:
    """Use as a context manager. Several threads may run commands at once."""

    def __init__(
        self, limits: Limits, readable: Sequence[Path] = (), private: Sequence[Path] = ()
    ) -> None:
        """`readable` are the folders, beyond the system's, that commands will need to read.

        `private` folders stay closed even if they lie within those.
        """
        self.limits = limits
        self._lock = threading.RLock()
        self._closed = self._handed_on = False
        self._server: forkserver.ForkServer | None = None
        self._kind = (tuple(readable), tuple(private))
        self._memory_kills = memory_kills()
        if kept := keeping.take(self._kind):
            self._scratch, self._layers = kept
            self._scratch.start_again(limits.disk_mb * MB)
        else:
            self._scratch = Scratch(limits.disk_mb * MB)
            self._layers = Layers(self._scratch.path)
            try:
                self._layers.set_up(readable, private)
            except BaseException:
                self._close(keep=False)
                raise
        self.scratch = self._scratch.path
        self.layers, self.missing = self._layers.active, self._layers.missing
        self._scratch.owner = self._layers.user
        self._tasks = most_tasks(limits, own_user=bool(self._layers.user))

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, error: object = None, *_: object) -> None:
        try:
            self._close(keep=not error and self.closed_off)
        except KeyboardInterrupt:
            self.__exit__(KeyboardInterrupt)
            raise

    @property
    def closed_off(self) -> bool:
        """Whether both files and the network are out of a command's reach."""
        return "bubblewrap" in self.layers or {"landlock", "seccomp"} <= set(self.layers)

    def share(self, path: Path) -> Path:
        """Where commands find a path that lies in one of the `readable` folders."""
        shared = aliased(str(path.resolve()), self._layers.aliases)
        if path.suffix == ".so" and not fits_search_path(shared):
            return self.folder({path.name: path.read_bytes()}) / path.name
        return Path(shared)

    def folder(self, files: Mapping[str, bytes]) -> Path:
        """A new folder that holds these files, and that commands may write in."""
        with self._lock:
            self._require_open()
            return self._scratch.folder(files)

    def read(self, folder: Path, name: str) -> bytes | None:
        """A plain file that a command has left in one of these folders; None if there is none."""
        return self._scratch.read(folder, name)

    def discard(self, folder: Path) -> None:
        self._scratch.discard(folder)

    def overfull(self) -> bool:
        return self._scratch.overfull()

    def check_machine(self, failed: bool, killed: bool) -> None:
        """Raise MachineError if what a command has just met may have been the machine's doing."""
        self._scratch.require_room(self.limits.file_mb * MB if failed else 64 * KB)
        if killed and memory_kills() > self._memory_kills:
            raise MachineError("the machine ran out of memory, and killed a program to free some")

    def start(self, command: Command, files: Files) -> Child:
        """Start a command; `files` maps our descriptors to the numbers that it gets them as."""
        for fd in files:
            self._layers.admit(fd)
        if command.repeated and self._layers.forks_share_filters:
            with self._lock:
                if child := self._fork(command, files):
                    return child
        return self._execute(command, files)

    def run_tool(
        self,
        argv: Sequence[str],
        cwd: Path,
        env: Mapping[str, str] | None = None,
        bound_memory: bool = True,
        in_launcher: bool = False,
        stdin: bytes = b"",
        trusted: bool = True,
    ) -> Completed:
        """Run a compiler or the like to its end, under the limits for compiling.

        `stdin` comes through a pipe, and so can be read only once.
        """
        if not argv[0].startswith(("/usr/", "/bin/", "/proc/")):  # the link may be out of sight
            argv = [os.path.realpath(argv[0]), *argv[1:]]
        seconds = self.limits.compile_seconds
        memory = self.limits.compile_memory_mb if bound_memory else None
        file_mb = 16 * self.limits.file_mb
        command = Command(
            argv, cwd, seconds, file_mb, memory, env or {}, in_launcher, trusted=trusted
        )
        with FileIO(memory_file("output")) as output, pipe_of(stdin) as given:
            child = self.start(command, {given.fileno(): [0], output.fileno(): [1, 2]})
            in_time = wait_for_tool(child, self.limits)
            ended = child.stop()
            text = os.pread(output.fileno(), 64 * KB, 0).decode(errors="replace")
        if in_time and ended.status:
            self.check_machine(failed=True, killed=True)  # what was killed may be its child
        return Completed(ended.status, text, not in_time or ended.cpu_seconds >= seconds)

    def _fork(self, command: Command, files: Files) -> Child | None:
        server = self._server
        same = server and (server.command.argv, server.command.env) == (command.argv, command.env)
        if server and (server.busy or (same and server.broken)):
            return None
        if not server or not same or server.spent:
            if server:
                server.close()
            server = self._server = forkserver.ForkServer(command, self._execute)
        return server.start(command.cwd, files)

    def _execute(self, command: Command, files: Files) -> Child:
        request = {
            "argv": list(command.argv),
            "name": command.name or command.argv[0],
            "cwd": str(command.cwd),
            "env": {**_ENV, **command.env},
            "in_launcher": command.in_launcher,
            "filters": [] if command.trusted else self._layers.program_filters,
            "rlimits": rlimits(command, self._tasks),
            "targets": targets_of(files),
        }
        launcher = self._free_launcher()

        def stop() -> Exit:
            ended = launcher.channel.stop()
            self._layers.idle.append(launcher)
            return ended

        launcher.channel.send(marshal.dumps(request), files)
        return Child(launcher.channel.started(), (launcher.pid,), launcher.channel, stop)

    def _free_launcher(self) -> Launcher:
        with self._lock:
            self._require_open()
            return self._layers.idle.pop() if self._layers.idle else self._layers.launch()

    def _require_open(self) -> None:
        if self._closed:
            raise MachineError("the sandbox is closed")

    def _close(self, keep: bool) -> None:
        with self._lock:
            if self._handed_on:
                return None
            self._closed = True
            if keep and keeping.wanted() and self._cleared():
                self._handed_on = True
                return keeping.put(self._kind, self._scratch, self._layers)
            self._layers.close()
            if self._server:
                self._server.hang_up()
            return self._scratch.remove()

    def _cleared(self) -> bool:
        """Whether nothing of this submission is left, running or written."""
        with suppress(MachineError):
            if self._server and not self._server.busy:
                self._server.close()
            return self._layers.all_idle and self._scratch.empty()
        return False


def require_closed_off(sandbox: Sandbox, guarded: Sequence[Path] = ()) -> None:
    """`guarded` names all that matters on a machine that is thrown away afterwards.

    There another user without sockets will do, once it has failed to reach each of these.
    """
    if sandbox.closed_off:
        return
    exposed = {"landlock": "read your files", "seccomp": "use the network"}
    risks = [risk for name, risk in exposed.items() if name not in sandbox.layers]
    if guarded and {"user", "seccomp"} <= set(sandbox.layers):
        argv = [str(_PROBE), *(str(path.resolve()) for path in guarded)]
        done = sandbox.run_tool(argv, sandbox.folder({}), in_launcher=True, trusted=False)
        if not done.status and not (risks := done.output.splitlines()):
            return
    raise MachineError(
        f"on this machine student code could {' and '.join(risks[:2])}, so it was not run.\n"
        "`grader doctor` says how to mend that. To run it all the same, give "
        "--allow-uncontained (with make: ALLOW_UNCONTAINED=1)."
    )
