"""The first choice: new namespaces, in which nothing exists but the view and the scratch folder."""

from __future__ import annotations

from pathlib import Path

from grader.sandbox.view import View


def arguments(view: View, scratch: Path, launcher: Path) -> list[str]:
    # As process 1 the launcher takes no signal from within, and all die when it does. It ends with
    # the grader by itself: --die-with-parent would end it with the thread that started it.
    # Root's launcher keeps its capabilities, to switch user; each command gives them all up.
    words = ["--as-pid-1", "--new-session"]
    words += [f"--unshare-{name}" for name in ("pid", "net", "ipc", "uts", "cgroup-try")]
    words += ["--hostname", "grader", "--proc", "/proc", "--dev", "/dev"]
    mounts = {
        **{path: ["--tmpfs"] for path in view.hidden},
        **{path: ["--ro-bind", str(path)] for path in (*view.shown, launcher)},
        **{path: ["--symlink", str(path.resolve())] for path in view.links},
        scratch: ["--bind", str(scratch)],
    }
    made = set(mounts)
    for path in sorted(mounts):
        # Left to itself, bubblewrap may make these private, and so closed to the other user.
        for parent in reversed(path.parents):
            if parent not in made:
                made.add(parent)
                words += ["--dir", str(parent)]
        words += [*mounts[path], str(path)]
    for path in (*view.hidden, Path("/dev"), Path("/")):
        words += ["--remount-ro", str(path)]
    return [*words, "--chdir", "/", "--"]
