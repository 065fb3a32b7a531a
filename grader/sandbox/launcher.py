"""The process that waits inside the sandbox and starts each command there.

Making a sandbox costs more than playing a game, so it is made once and this launcher forks for
every run. It reads one request from its socket, with the open files that the command is to have.
The child announces itself (the kernel attaches its process id, as the grader sees it) and execs.
When the child ends, or the grader says stop, the launcher kills and reaps all that the child
left, and only then answers with the exit status. It ends when the socket closes.

It runs as a script under `python -I -S`, and imports as little as it can.
"""

from __future__ import annotations

import marshal
import os
import resource
import select
import signal
import socket
import sys
import termios
from fcntl import F_DUPFD_CLOEXEC, fcntl, ioctl

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_scripts: dict[str, dict[str, Any]] = {}


def serve(control: socket.socket) -> None:
    while True:
        message, fds, _, _ = socket.recv_fds(control, 1 << 18, 8)
        if not message:
            return
        if message == b"stop":  # the child had already ended
            continue
        request = marshal.loads(message)
        if request["in_launcher"]:
            load_script(request["argv"][0])
        pid = os.fork()
        if pid == 0:
            become(request, fds, control)
        for fd in fds:
            os.close(fd)
        control.send(supervise(pid, control))


def load_script(path: str) -> None:
    if path not in _scripts:
        _scripts[path] = {"__name__": "script", "__file__": path}
        with open(path, "rb") as source:
            exec(compile(source.read(), path, "exec"), _scripts[path])


def become(request: dict[str, Any], fds: list[int], control: socket.socket) -> NoReturn:
    try:
        os.setsid()
        for fd, targets in zip(fds, request["targets"]):
            aside = fcntl(fd, F_DUPFD_CLOEXEC, 240)
            os.close(fd)
            for target in targets:
                os.dup2(aside, target)
            os.close(aside)
        if os.isatty(0):
            ioctl(0, termios.TIOCSCTTY, 0)
        os.chdir(request["cwd"])
        for limit, value in request["rlimits"]:
            resource.setrlimit(limit, (value, value + (limit == resource.RLIMIT_CPU)))
        for number in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(number, signal.SIG_DFL)
        control.send(b"started")
        if request["in_launcher"]:
            control.close()
            os.environ.update(request["env"])
            os._exit(_scripts[request["argv"][0]]["main"](request["argv"][1:]))
        os.execve(request["argv"][0], request["argv"], request["env"])
    except OSError as error:
        control.send(f"failed {error}".encode(errors="replace"))
    finally:
        os._exit(127)


def supervise(pid: int, control: socket.socket) -> bytes:
    ended = os.pidfd_open(pid)
    select.select([ended, control.fileno()], [], [])
    os.close(ended)
    os.kill(pid, signal.SIGKILL)
    try:
        os.killpg(pid, signal.SIGKILL)
    except ProcessLookupError:
        pass
    _, status, usage = os.wait4(pid, 0)
    cpu = usage.ru_utime + usage.ru_stime
    return f"ended {os.waitstatus_to_exitcode(status)} {cpu} {usage.ru_maxrss}".encode()


if __name__ == "__main__":
    channel = socket.socket(fileno=int(sys.argv[1]))
    channel.set_inheritable(False)
    serve(channel)
