"""The system calls that a command may not make. libseccomp compiles them, once per machine."""

from __future__ import annotations

import errno
import fcntl
import os
import socket
import termios
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader import cache
from grader.sandbox.inside.confine import OWN_PID

# A call, and the tests (argument, comparison, values) that must all hold for it to be refused.
_Rule = tuple[str, list[tuple[int, str, tuple[int, ...]]]]

_NETWORK = "socket connect bind"
_OTHER_PROCESSES = "ptrace process_vm_readv process_vm_writev setpriority ioprio_set"
_OUTLIVE_A_RUN = (
    "shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl "
    "mq_open mq_unlink add_key request_key keyctl"
)
_KERNEL = "unshare setns mount bpf perf_event_open userfaultfd syslog fanotify_init"
_ONLY_ON_ITSELF = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
_SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"
_FILE_DETAILS = (
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat "
    "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr inotify_add_watch"
)
# Calls since Linux 5.1 have these numbers on every architecture. Libraries manage without them,
# and several (io_uring, clone3, openat2) would get round the rules for the older ones.
_NEWER = set(range(424, 512)) - {436, 446}  # the launcher uses close_range and Landlock
_NEW_USER_NAMESPACE, _F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP = 0x10000000, 15, 0x8901, 0x8902


class Filters(NamedTuple):
    always: bytes
    file_details: bytes  # for a program that can name the machine's files: Landlock omits these
    signals: bytes  # for a program that runs as the grader's user, in sight of its processes


def filters() -> Filters:
    """Raises OSError where libseccomp is missing."""
    inputs = [os.uname().machine, str(OWN_PID), Path(__file__).read_text("utf-8")]
    folder = cache.entry("filters", inputs, _compile)
    return Filters(*((folder / name).read_bytes() for name in Filters._fields))


def _has(argument: int, value: int, mask: int = 0xFFFFFFFF) -> tuple[int, str, tuple[int, ...]]:
    return argument, "MASKED_EQ", (mask, value)


def _always() -> Iterator[_Rule]:
    for call in f"{_NETWORK} {_OTHER_PROCESSES} {_OUTLIVE_A_RUN} {_KERNEL} truncate".split():
        yield call, []
    for call in _ONLY_ON_ITSELF.split():
        yield call, [(0, "NE", (0,))]
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # these can send to any address
        yield "socketpair", [_has(1, kind, 0xF)]
    yield "fallocate", [(1, "NE", (0,))]  # its other modes pass the limit on a file's size
    yield "clone", [_has(0, _NEW_USER_NAMESPACE, _NEW_USER_NAMESPACE)]
    for request in (termios.TIOCSTI, termios.TIOCSETD, termios.TCXONC):  # would jam the grader
        yield "ioctl", [_has(1, request)]
    for call, flags in (("open", 1), ("openat", 2)):  # Landlock before Linux 6.2 lets this empty
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            yield call, [_has(flags, os.O_TRUNC | mode, os.O_TRUNC | os.O_ACCMODE)]


def _signals() -> Iterator[_Rule]:
    for call in _SIGNALS.split():
        yield call, [(0, "NE", (OWN_PID,))]
    for command in (fcntl.F_SETOWN, _F_SETOWN_EX):  # these have the kernel send the signal
        yield "fcntl", [_has(1, command)]
    for request in (_FIOSETOWN, _SIOCSPGRP):
        yield "ioctl", [_has(1, request)]


def _file_details() -> Iterator[_Rule]:
    for call in _FILE_DETAILS.split():
        yield call, []


def _compile(folder: Path) -> None:
    try:
        import pyseccomp as seccomp  # type: ignore[import-untyped, unused-ignore]
    except (ImportError, RuntimeError) as error:
        raise OSError(f"libseccomp cannot be loaded: {error}") from error

    for name, rules in zip(Filters._fields, (_always, _file_details, _signals), strict=True):
        program = seccomp.SyscallFilter(seccomp.ALLOW)
        for call, tests in rules():
            compared = (seccomp.Arg(at, getattr(seccomp, how), *by) for at, how, by in tests)
            program.add_rule(seccomp.ERRNO(errno.EPERM), call, *compared)
        for number in _NEWER if rules is _always else ():
            program.add_rule(seccomp.ERRNO(errno.ENOSYS), number)
        with (folder / name).open("wb") as file:
            program.export_bpf(file)
