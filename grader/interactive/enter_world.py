"""gdb's exec-wrapper: set the world back to its start, then become the program.

    enter_world.py WORLD_FD TERMINAL_FD WORLD START INPUT [NAME=VALUE ...] -- PROGRAM [ARGUMENT ...]

INPUT is `-` for the keyboard. It runs as a script under `python -I -S`, at every `run`.
"""

import os
import signal
import sys
from pathlib import Path


def main(world_fd: str, terminal_fd: str, world: str, start: str, piped: str, *rest: str) -> None:
    settings, argv = rest[: rest.index("--")], rest[rest.index("--") + 1 :]
    fd = os.open(world, os.O_RDWR)
    os.write(fd, Path(start).read_bytes())
    os.dup2(fd, int(world_fd))
    os.dup2(1, int(terminal_fd))
    if piped != "-":
        os.dup2(os.open(piped, os.O_RDONLY), 0)
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them
        signal.signal(number, signal.SIG_DFL)
    os.execve(argv[0], argv, os.environ | dict(setting.split("=", 1) for setting in settings))


if __name__ == "__main__":
    main(*sys.argv[1:])
