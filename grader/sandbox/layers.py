"""Starting launchers, under every layer of containment that turns out to work here."""

from __future__ import annotations

import marshal
import os
import shutil
import socket
import stat
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.errors import MachineError
from grader.sandbox import bubblewrap
from grader.sandbox.child import Channel
from grader.sandbox.filters import filters
from grader.sandbox.inside import confine, launcher
from grader.sandbox.view import PYTHON, PYTHON_HOMES, View, view_of

if TYPE_CHECKING:
    from grader.sandbox.ruleset import Rules

LAYERS = ("bubblewrap", "landlock", "user", "seccomp", "limits")

_INSIDE = Path(launcher.__file__).resolve().parent
_START = (
    "import sys; sys.path[0] = sys.argv[1]; import inside.launcher as l; del sys.path[0]; l.main()"
)
_NO_START = "the launcher did not start: "
# Ids that no account has. The second range is for containers that have only 65,536.
_UNUSED_IDS = (range(1_900_000_000, 2_000_000_000), range(65_000, 65_534))


@dataclass(frozen=True)
class Launcher:
    channel: Channel
    pid: int


class Layers:
    """Nothing is assumed or remembered: the first launcher's start is the trial of each layer."""

    def __init__(self, scratch: Path) -> None:
        self.missing: dict[str, str] = {}  # with the reason
        self.aliases: dict[str, int] = {}
        self.idle: list[Launcher] = []
        self.program_filters: list[bytes] = []
        self.forks_share_filters = True
        self._scratch = scratch
        self._settled = False
        self._wrapper: list[str] = []
        self._settings: dict[str, Any] = {}  # by layer, as `confine` takes them
        self._needed: list[str] = []
        self._rules: Rules | None = None
        self._started: list[tuple[subprocess.Popen[bytes], Channel]] = []

    @property
    def active(self) -> tuple[str, ...]:
        found = {"limits", *self._settings, *(["bubblewrap"] if self._wrapper else [])}
        return tuple(name for name in LAYERS if name in found)

    @property
    def user(self) -> int | None:
        return self._settings.get("user")

    @property
    def all_idle(self) -> bool:
        return 0 < len(self.idle) == sum(process.poll() is None for process, _ in self._started)

    def set_up(self, readable: Sequence[Path], private: Sequence[Path]) -> None:
        view = view_of(readable, private)
        self._choose_user()
        try:
            self._settings["seccomp"], file_details, signals = filters()
        except OSError as error:
            self.missing["seccomp"] = str(error)
        self.idle.append(self._with_bubblewrap(view) or self._with_landlock(view))
        if "seccomp" in self._settings:
            if not self._wrapper or (os.geteuid() == 0 and not self.user):  # root owns /dev/null
                self.program_filters.append(file_details)
            if not self._wrapper and not self.user:
                self.program_filters.append(signals)
                self.forks_share_filters = False  # it names one process, and a fork is another

    def admit(self, fd: int) -> None:
        """Let a command open its terminal or pipe again, as /dev/stdin or /dev/stderr."""
        terminal = os.isatty(fd)
        if self.user and (terminal or stat.S_ISFIFO(os.fstat(fd).st_mode)):
            os.fchown(fd, self.user, self.user)
        elif self._rules and terminal:
            self._rules.allow_device(f"/proc/self/fd/{fd}")

    def launch(self) -> Launcher:
        channel = Channel()
        process = self._spawn(channel)
        assert process.stderr
        with process.stderr:
            try:
                channel.send(marshal.dumps((self._settings, self.aliases, self._needed)))
                answer, pid = channel.receive()
            except MachineError as error:
                complaint = process.stderr.read().decode(errors="replace").strip()
                reason = complaint.rpartition("\n")[2] or "it gave no reason"
                raise MachineError(f"{_NO_START}{reason}") from error
        missing = marshal.loads(answer)
        if self._settled and missing.keys() & self._settings.keys():
            raise MachineError(f"a layer of the sandbox has stopped working: {missing}")
        self.missing |= missing
        self._settings = {k: v for k, v in self._settings.items() if k not in missing}
        self._settled = True
        return Launcher(channel, pid)

    def close(self) -> None:
        """Return when every launcher has ended, and so all that they started."""
        for _, channel in self._started:
            with suppress(OSError):  # unlike closing, this wakes any thread that waits on it
                channel.ours.shutdown(socket.SHUT_RDWR)
        for process, channel in self._started:
            process.wait()
            channel.close()
        if rules := self._rules:
            self._rules = None
            rules.close()

    def _with_bubblewrap(self, view: View) -> Launcher | None:
        if not (tool := shutil.which("bwrap")):
            self.missing["bubblewrap"] = "`bwrap` is not installed"
            return None
        self._wrapper = [tool, *bubblewrap.arguments(view, self._scratch, _INSIDE)]
        self._needed = [str(folder) for folder in view.folders]
        try:
            return self.launch()
        except MachineError as error:
            self._wrapper = []
            self.missing["bubblewrap"] = str(error).removeprefix(_NO_START)
            return None

    def _with_landlock(self, view: View) -> Launcher:
        from grader.sandbox.ruleset import Rules

        try:
            self._rules = Rules(view, self._scratch)
            self._settings["landlock"] = self._rules.fd
        except OSError as error:
            self.missing["landlock"] = error.strerror or str(error)
        closed = filter(_needs_alias, view.folders if self.user else ())
        self.aliases = {str(path): fd for fd, path in enumerate(closed, launcher.FIRST_ALIAS)}
        folders = (*view.folders, self._scratch)
        self._needed = [confine.aliased(str(folder), self.aliases) for folder in folders]
        first = self.launch()
        if self.user and self._rules:  # other people's terminals are closed to that user anyway
            self._rules.allow_device("/dev/pts")
        return first

    def _spawn(self, channel: Channel) -> subprocess.Popen[bytes]:
        env = {
            "LC_ALL": "C.UTF-8",
            "TZ": "UTC",
            "MALLOC_ARENA_MAX": "1",
            "PYTHONHASHSEED": "0",  # Python programs run in its forks, and must repeat themselves
            "PYTHONHOME": ":".join(map(str, PYTHON_HOMES)),
            **{name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ},
        }
        before = confine.fix_addresses(True)
        try:
            process = subprocess.Popen(
                [*self._wrapper, PYTHON, "-s", "-S", "-B", "-c", _START, _INSIDE.parent],
                stdin=channel.theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd="/",
                env=env,
                pass_fds=[self._rules.fd] if self._rules else [],
                start_new_session=True,
            )
            self._started.append((process, channel))
        except OSError as error:
            raise MachineError(f"{_NO_START}{error}") from error
        finally:
            channel.theirs.close()
            confine.fix_addresses(before)
        return process

    def _choose_user(self) -> None:
        """Each submission gets its own, so that those graded side by side cannot meet."""
        self.missing["user"] = "only root can switch user"
        for ids in _UNUSED_IDS if os.geteuid() == 0 else ():
            user = ids[int.from_bytes(os.urandom(4), "little") % len(ids)]
            try:
                os.chown(self._scratch, -1, user)
            except OSError as error:
                self.missing["user"] = f"files cannot be given to another user: {error.strerror}"
            else:
                self._scratch.chmod(0o710)
                self._settings["user"] = user
                del self.missing["user"]
                return


def _needs_alias(folder: Path) -> bool:
    """An installation looks itself up by its true path, so no alias serves it."""
    reachable = all(parent.stat().st_mode & stat.S_IXOTH for parent in folder.parents)
    return not reachable and not all((folder / part).exists() for part in ("bin", "lib"))
