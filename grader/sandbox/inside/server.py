"""The fork server of a Python program. It speaks as world/stubs/native/forkserver.c does."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import os
import termios
from fcntl import F_DUPFD_CLOEXEC, fcntl, ioctl
from select import select  # the real one, whatever the stubs put in its place

from . import confine

RUNS_FD, CONTROL_FD = 196, 197
MOST_FILES = 16
ASIDE = 232  # above every number that a request names


def serve() -> None:
    """Returns only in a fork, which has its game's files and folder."""
    confine.prctl(confine.ADOPT_ORPHANS, 1)
    woken = wake_on_children()
    runs = _socket.socket(fileno=RUNS_FD)
    gc.freeze()  # a collection in a fork would copy every page that it looked at
    while pid := os.fork():
        status, cpu = supervise(pid, CONTROL_FD, woken)
        try:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            leftovers = 1
        except ChildProcessError:
            leftovers = 0
        os.write(CONTROL_FD, b"ended %d %d %d" % (status, cpu, leftovers))
        # Every run gets one "stop". Leftovers pass to the launcher, which kills them.
        if not os.read(CONTROL_FD, 64) or leftovers:
            os._exit(0)
    for fd in (forget_children(), woken, CONTROL_FD):
        os.close(fd)
    os.setsid()
    runs.send(b"started")
    request, fds = receive(runs)
    runs.close()
    if not request:
        os._exit(127)
    os.chdir(request[4 * MOST_FILES : -1])
    place(fds, list(memoryview(request)[: 4 * len(fds)].cast("i")))


def receive(channel: _socket.socket) -> tuple[bytes, list[int]]:
    message, attached, _, _ = channel.recvmsg(1 << 16, _socket.CMSG_SPACE(4 * MOST_FILES))
    return message, [fd for _, _, data in attached for fd in memoryview(data).cast("i")]


def place(fds: list[int], targets: list[int], close_below: int = 0) -> None:
    """Give the received files their numbers, and take the terminal among them as ours."""
    aside = [fcntl(fd, F_DUPFD_CLOEXEC, ASIDE) for fd in fds]
    for fd in fds:
        os.close(fd)
    if close_below:
        os.closerange(3, close_below)
    for fd, target in zip(aside, targets, strict=True):
        os.dup2(fd, target)
        os.close(fd)
    if os.isatty(1):
        ioctl(1, termios.TIOCSCTTY, 0)


def wake_on_children() -> int:
    """A descriptor that becomes readable when a child ends."""
    woken, wake = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    _signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    _signal.signal(_signal.SIGCHLD, lambda *_: None)
    return woken


def forget_children() -> int:
    """Undo that in a fork. Returns the descriptor's other end."""
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    return int(_signal.set_wakeup_fd(-1))


def supervise(pid: int, control: int, woken: int) -> tuple[int, int]:
    """Wait for the child, or kill it at a word from the grader. Its status and microseconds."""
    while not os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        if control in select([control, woken], [], [])[0]:
            os.kill(pid, _signal.SIGKILL)
            break
        os.read(woken, 4096)
    _, status, usage = os.wait4(pid, 0)
    return status, round(1e6 * (usage.ru_utime + usage.ru_stime))
