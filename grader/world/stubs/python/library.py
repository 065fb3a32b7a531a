"""Stubs for modules that few programs import. Each function is named for its module."""

from __future__ import annotations

import mmap
import os

from . import clock, console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def threading(module: Any) -> None:
    """A new thread runs first, and time-outs go by the world's clock."""
    from contextlib import suppress

    real_start, real_wait = module.Thread.start, module.Condition.wait

    def start(thread: Any) -> None:
        lock = clock.held_lock()
        clock.turns.set(0, lock.release)
        real_start(thread)
        lock.acquire()

    def wait(condition: Any, timeout: float | None = None) -> Any:
        if timeout is None or timeout <= 0 or not condition._is_owned():
            return real_wait(condition, timeout)
        lock = clock.held_lock()

        def ring() -> None:
            with suppress(RuntimeError):  # it has just been notified
                lock.release()

        condition._waiters.append(lock)
        alarm = clock.turns.set(timeout, ring)
        saved = condition._release_save()
        lock.acquire()
        condition._acquire_restore(saved)
        with suppress(ValueError):
            condition._waiters.remove(lock)
        return clock.turns.cancel(alarm)

    module.Thread.start, module.Condition.wait = start, wait


def selectors(module: Any) -> None:
    """Where asyncio sleeps."""
    real_select = module.DefaultSelector.select

    def select(selector: Any, timeout: float | None = None) -> Any:
        keys = selector.get_map().values()
        if any(key.events & module.EVENT_WRITE for key in keys):
            return real_select(selector, timeout)
        fds = [key.fd for key in keys]
        return console.wait(lambda seconds: real_select(selector, seconds), fds, timeout)

    module.DefaultSelector.select = select


def subprocess(module: Any) -> None:
    real_start = module.Popen.__init__

    def start(process: Any, args: Any, *more: Any, **named: Any) -> None:
        words = [args] if isinstance(args, str) else args
        simple = isinstance(words, list | tuple) and all(isinstance(word, str) for word in words)
        if simple and not more and named.get("stdout") is None:
            command = " ".join(words).removeprefix("cmd /c ")
            if (rest := console.pretend(command)) != command.strip(" &@"):
                args, named["shell"] = rest or ":", True
        real_start(process, args, *more, **named)

    module.Popen.__init__ = start


def multiprocessing(module: Any) -> None:
    """The sandbox has neither sockets nor /dev/shm, and forks can do without both."""
    import _multiprocessing  # type: ignore[import-not-found]
    import ctypes
    from contextlib import suppress
    from multiprocessing import context, heap, popen_fork

    real_lock: Any = _multiprocessing.SemLock
    real_signal = vars(popen_fork.Popen)["_send_signal"]
    libc, shared = ctypes.CDLL(None), []

    class Lock:
        SEM_VALUE_MAX = real_lock.SEM_VALUE_MAX

        def __new__(cls, kind: int, value: int, most: int, *_: object) -> Any:
            shared.append(mmap.mmap(-1, mmap.PAGESIZE))
            address = ctypes.addressof(ctypes.c_char.from_buffer(shared[-1]))
            libc.sem_init(ctypes.c_void_p(address), 1, value)
            return real_lock._rebuild(address, kind, most, None)

    def send_signal(process: Any, number: int) -> None:
        with suppress(PermissionError):  # a pool's workers also end when it closes their queue
            real_signal(process, number)

    vars(_multiprocessing)["SemLock"] = Lock
    setattr(popen_fork.Popen, "_send_signal", send_signal)  # noqa: B010
    setattr(heap.Arena, "_dir_candidates", [])  # noqa: B010
    contexts = vars(context)["_concrete_contexts"]
    contexts.update(dict.fromkeys(contexts, contexts["fork"]))
    vars(context)["_default_context"]._default_context = contexts["fork"]
    vars(os)["process_cpu_count"] = os.cpu_count
