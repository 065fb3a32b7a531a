"""A program's terminal, and what stands in for it where input is piped or errors are kept apart."""

from __future__ import annotations

import os
import select
import termios
from contextlib import ExitStack, suppress
from fcntl import ioctl
from struct import pack

from pexpect import TIMEOUT
from pexpect.fdpexpect import fdspawn

from grader.limits import KB, Limits
from grader.sandbox.memory_file import memory_file
from grader.world.world import TERMINAL_FD

ROWS, COLUMNS = 50, 200

_OUTPUT_PER_INPUT = 16  # each byte of piped input allows so many more of output


class Streams:
    """The grader's ends. `opened` closes them."""

    def __init__(
        self, opened: ExitStack, limits: Limits, stdin: bytes | None, stderr_apart: bool
    ) -> None:
        self.output, self.errors = bytearray(), bytearray()  # read, and not yet recorded
        more = _OUTPUT_PER_INPUT * len(stdin or b"")
        self._most_unrecorded = limits.output_kb * KB + more
        self._left_in_all = limits.total_output_kb * KB + more

        def kept(fd: int) -> int:
            opened.callback(os.close, fd)
            return fd

        master, slave = map(kept, os.openpty())
        os.set_blocking(master, False)
        ioctl(master, termios.TIOCSWINSZ, pack("4H", ROWS, COLUMNS, 0, 0))
        self._terminal: fdspawn[bytes] = fdspawn(master)
        # The program's side once more, with flags that the program cannot change.
        flags = os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY
        self.peer = kept(os.open(f"/proc/self/fd/{slave}", flags))
        self.readable = [master]
        self.given = {slave: [0, 1, 2, TERMINAL_FD]}  # the program's ends, with their numbers
        if stdin is not None:
            # A file, as with `<`: it holds any amount, and every read gets the same piece of it.
            self.given[slave].remove(0)
            self.given[kept(memory_file("input", stdin))] = [0]
        if stderr_apart:
            ours, theirs = map(kept, os.pipe())
            os.set_blocking(ours, False)
            self.readable.append(ours)
            self.given[slave].remove(2)
            self.given[theirs] = [2]

    @property
    def modes(self) -> int:
        return int(termios.tcgetattr(self._terminal.child_fd)[3])

    def send(self, keys: bytes) -> None:
        with suppress(BlockingIOError):  # the terminal is full of what the program never read
            self._terminal.send(keys)

    def has_output(self) -> bool:
        return bool(select.select(self.readable, [], [], 0)[0])

    def drain(self) -> bool:
        """Read all that has been printed. False if that is a flood."""
        room = min(self._most_unrecorded - len(self.output) - len(self.errors), self._left_in_all)
        for number, kept in enumerate((self.output, self.errors)[: len(self.readable)]):
            with suppress(TIMEOUT, BlockingIOError):
                while room >= 0:
                    size = min(room + 1, 4 * KB)
                    if number:
                        data = os.read(self.readable[number], size)
                    else:
                        data = self._terminal.read_nonblocking(size, 0)
                    kept += data
                    self._left_in_all -= len(data)
                    room -= len(data)
        return room >= 0
