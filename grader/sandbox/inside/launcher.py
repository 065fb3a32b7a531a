"""The process that waits in the sandbox and starts each command there.

Making a sandbox costs more than playing a game, so it is made once and this launcher forks for
every run. The messages on its socket are:

    grader    the layers to try            launcher   those that do not work
    grader    a request, with open files   child      "started" (the kernel adds its process id)
    grader    "stop", at any time          launcher   "ended STATUS CPU LEFTOVERS"

The child confines itself; the launcher stays out of its reach and adopts its orphans. It answers
only when all of them are dead. It does the same when the socket closes, however the grader ended.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` and `socket` are slow to import
import _socket
import gc
import marshal
import os
import resource
from _frozen_importlib_external import SourceFileLoader
from fcntl import F_DUPFD_CLOEXEC, fcntl

from . import confine, server
from .family import children

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

FIRST_ALIAS = 200  # a command's own descriptors lie below

_scripts: dict[str, dict[str, Any]] = {}


def main() -> NoReturn:
    control = _socket.socket(fileno=fcntl(0, F_DUPFD_CLOEXEC, server.ASIDE))
    os.dup2(1, 0)
    os.environ.clear()
    os.umask(0o022)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, [])
    for number in range(1, 32):  # a command inherits nothing from how the grader was started
        if _signal.getsignal(number) not in (_signal.SIG_DFL, None):
            _signal.signal(number, _signal.SIG_DFL)
    confine.yield_memory_first()
    confine.prctl(confine.ADOPT_ORPHANS, 1)
    confine.prctl(confine.NO_NEW_PRIVILEGES, 1)
    confine.prctl(confine.DUMPABLE, 0)

    layers, aliases, needed = marshal.loads(control.recv(1 << 17))
    if inherited := layers.get("landlock"):  # under whatever number the grader had for it
        layers["landlock"] = fcntl(inherited, F_DUPFD_CLOEXEC, 3)
        os.close(inherited)
    confine.open_aliases(aliases)
    missing = confine.try_layers(layers, needed)
    if not confine.fix_addresses(True):
        missing["fixed addresses"] = "the system refuses `personality`"
    try:
        control.send(marshal.dumps(missing), _socket.MSG_NOSIGNAL)
        _serve(control, layers)
    finally:
        _sweep()
    os._exit(0)


def _serve(control: _socket.socket, layers: dict[str, Any]) -> None:
    woken = server.wake_on_children()
    while True:
        message, fds = server.receive(control)
        if not message:
            return
        if message == b"stop":  # the child had already ended
            continue
        request = marshal.loads(message)
        if request["in_launcher"]:
            _load_script(request["argv"][0])
        if (pid := os.fork()) == 0:
            _become(request, fds, control, layers)
        for fd in fds:
            os.close(fd)
        status, cpu = server.supervise(pid, control.fileno(), woken)
        control.send(b"ended %d %d %d" % (status, cpu, _sweep()), _socket.MSG_NOSIGNAL)


def _sweep() -> int:
    """Kill every process that is left, a generation at a time, and count them.

    None is reaped until all are dead. So no id can pass to a stranger meanwhile, and the dead fill
    the limit on processes, which stops a program that forks as fast as it is killed.
    """
    dead: set[int] = set()
    try:
        while True:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)  # raises if there is none
            living = set(children(os.getpid())) - dead
            for pid in living:
                os.kill(pid, _signal.SIGKILL)
            for pid in living:
                os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
            dead |= living
            while not living and os.waitpid(-1, os.WNOHANG)[0]:
                pass
    except ChildProcessError:
        return len(dead)


def _load_script(path: str) -> None:
    if path not in _scripts:
        _scripts[path] = {"__name__": "script", "__file__": path}
        exec(SourceFileLoader("script", path).get_code("script") or "", _scripts[path])
        gc.freeze()  # a collection in a fork would copy every page that it looked at


def _become(
    request: dict[str, Any], fds: list[int], control: _socket.socket, layers: dict[str, Any]
) -> NoReturn:
    try:
        control.send(b"started", _socket.MSG_NOSIGNAL)
        server.forget_children()
        os.setsid()
        confine.confine(layers)
        confine.prctl(confine.DIE_WITH_PARENT, _signal.SIGKILL)
        for code in request["filters"]:
            confine.load_filter(code)
        server.place(fds, request["targets"], close_below=FIRST_ALIAS)
        os.chdir(request["cwd"])
        for limit, value in request["rlimits"]:
            resource.setrlimit(limit, value)
        path, *arguments = request["argv"]
        if not request["in_launcher"]:
            os.execve(path, [request["name"], *arguments], request["env"])
    except OSError as error:
        control.send(f"failed {error}".encode(errors="replace"), _socket.MSG_NOSIGNAL)
    else:
        control.close()
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        os.environ.update(request["env"])
        script = _scripts[path]
        if server.CONTROL_FD in request["targets"]:
            script.get("warm", len)(arguments)
            server.serve()
        os._exit(script["main"](arguments))
    finally:
        os._exit(127)
