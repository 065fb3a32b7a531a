"""What a process gives up before it becomes a command, and trials of whether that works here."""

from __future__ import annotations

import _socket
import ctypes
import os
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

OWN_PID = 0x7E1F5E1F  # stands in a filter for the id of the process that loads it

DIE_WITH_PARENT, DUMPABLE, SECCOMP, ADOPT_ORPHANS, NO_NEW_PRIVILEGES = 1, 4, 22, 36, 38
_SECURE_BITS = 28
_LANDLOCK_RESTRICT_SELF = 446
_NO_RANDOM_ADDRESSES = 0x40000
_CAPABILITIES_VERSION = 0x20080522
_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _capset = _libc.prctl, _libc.capset
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


def _check(result: int) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def system_call(number: int, *arguments: object) -> int:
    result: int = _libc.syscall(number, *arguments)
    _check(result)
    return result


def prctl(option: int, value: int, address: int = 0) -> None:
    _check(_prctl(option, value, address, 0, 0))


def fix_addresses(fixed: bool) -> bool:
    """Turn address randomisation off for what this thread starts. Returns the old setting."""
    before: int = _libc.personality(0xFFFFFFFF)
    _libc.personality(before | _NO_RANDOM_ADDRESSES if fixed else before & ~_NO_RANDOM_ADDRESSES)
    return before >= 0 and bool(before & _NO_RANDOM_ADDRESSES)


def yield_memory_first() -> None:
    """If the machine runs out, let it kill what runs in the sandbox, and not the grader."""
    try:
        fd = os.open("/proc/self/oom_score_adj", os.O_WRONLY)
        os.write(fd, b"1000")
        os.close(fd)
    except OSError:
        return


def load_filter(code: bytes) -> None:
    code = code.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
    body = ctypes.create_string_buffer(code)
    head = ctypes.create_string_buffer(struct.pack("HP", len(code) // 8, ctypes.addressof(body)))
    prctl(SECCOMP, 2, ctypes.addressof(head))


def _switch_user(user: int) -> None:
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)


def _restrict_files(ruleset: int) -> None:
    system_call(_LANDLOCK_RESTRICT_SELF, ruleset, 0)


def confine(layers: dict[str, Any]) -> None:
    if "user" in layers:
        _switch_user(layers["user"])
    elif os.geteuid() == 0:  # or else `exec` treats root specially, and randomises its addresses
        _prctl(_SECURE_BITS, 1, 0, 0, 0)
    _check(_capset(struct.pack("Ii", _CAPABILITIES_VERSION, 0), bytes(24)))  # keep none
    if "landlock" in layers:
        _restrict_files(layers["landlock"])
    prctl(DUMPABLE, 1)  # so that the grader can see what it waits for


def try_layers(layers: dict[str, Any], needed: list[str]) -> dict[str, str]:
    """Take out each layer that does not work, and say why. The filter stays on this process."""

    def user() -> None:
        _switch_user(layers["user"])
        for folder in needed:
            os.chdir(folder)

    def landlock() -> None:
        _restrict_files(layers["landlock"])
        _must_fail(lambda: os.scandir("/"))

    def seccomp() -> None:
        load_filter(layers["seccomp"])
        _must_fail(lambda: _socket.socket(_socket.AF_UNIX))

    trials = {
        "user": lambda: _in_fork(user),
        "landlock": lambda: _in_fork(landlock),
        "seccomp": seccomp,
    }
    missing = {}
    for name in [name for name in trials if name in layers]:
        try:
            trials[name]()
        except OSError as error:
            missing[name] = str(error)
            del layers[name]
    return missing


def _must_fail(action: Callable[[], object]) -> None:
    try:
        action()
    except PermissionError:
        return
    raise OSError("it has no effect")


def _in_fork(trial: Callable[[], None]) -> None:
    hear, tell = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            trial()
            os._exit(0)
        except OSError as error:
            os.write(tell, str(error).encode(errors="replace"))
        finally:
            os._exit(1)
    os.close(tell)
    try:
        reason = os.read(hear, 1024).decode(errors="replace")
        os.kill(pid, 0)  # what the launcher may not signal, it could not stop
    finally:
        os.close(hear)
        status = os.waitpid(pid, 0)[1]
    if status:
        raise OSError(reason or "the trial was killed")


def aliased(path: str, aliases: dict[str, int]) -> str:
    """The way to a path through an open folder, which passes by any private folder above it."""
    for folder, fd in aliases.items():
        if f"{path}/".startswith(f"{folder}/"):
            return f"/proc/self/fd/{fd}{path[len(folder) :]}"
    return path


def open_aliases(aliases: dict[str, int]) -> None:
    for folder, fd in aliases.items():
        opened = os.open(folder, os.O_PATH)
        os.dup2(opened, fd)
        os.close(opened)
    for paths in (sys.path, *(getattr(each, "__path__", []) for each in sys.modules.values())):
        paths[:] = [aliased(path, aliases) for path in paths]
