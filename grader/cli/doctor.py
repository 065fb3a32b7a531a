"""`grader doctor`"""

from __future__ import annotations

import click

_COMPILERS = {"C and C++": ("g++", "g++"), "Java": ("javac", "default-jdk-headless")}
_LAYERS = {  # what each gives, and how to get it
    "bubblewrap": (
        "hides your files, other processes and the network",
        "apt install bubblewrap. It needs user namespaces, which Docker and Ubuntu 24.04 "
        "withhold by default.",
    ),
    "landlock": (
        "closes off your files",
        "It needs Linux 5.13 or later, with `landlock` among the kernel's security modules.",
    ),
    "user": (
        "runs each submission as a user of its own",
        "It needs root, and compilers and a TMPDIR that other users can reach.",
    ),
    "seccomp": (
        "refuses sockets, and calls that reach other processes",
        "apt install libseccomp2",
    ),
    "limits": ("bounds time, memory, processes, output and files", ""),
    "fixed addresses": (
        "makes a program that reads uninitialised memory repeat itself",
        "In Docker, use a seccomp profile that allows `personality`.",
    ),
}


@click.command("doctor")
def command() -> None:
    """Show the compilers and the containment that this machine has."""
    import platform
    import shutil

    from grader import cache
    from grader.limits import Limits
    from grader.sandbox.sandbox import Sandbox
    from grader.text import inert

    click.echo("Languages")
    for language, (tool, package) in _COMPILERS.items():
        if path := shutil.which(tool):
            _row("yes", language, f"{_version(path)} ({path})")
        else:
            _row("no", language, f"`{tool}` is not installed", f"apt install {package}")
    _row("yes", "Python", platform.python_version())

    with Sandbox(Limits()) as sandbox:
        click.echo("\nContainment")
        for layer, (gives, remedy) in _LAYERS.items():
            if layer in sandbox.missing:
                _row("no", layer, inert(sandbox.missing[layer], 200), remedy)
            elif layer == "landlock" and layer not in sandbox.layers:
                _row("-", layer, "not needed beside bubblewrap")
            else:
                _row("yes", layer, gives)
        click.echo(f"\nCache: {cache.root()}")
        if sandbox.closed_off:
            click.echo("Student code is contained: files and the network are closed to it.")
        else:
            click.echo(
                "Student code is NOT contained. That needs bubblewrap, or landlock and seccomp.\n"
                "`grade` and `batch` refuse to run without --allow-uncontained "
                "(with make: ALLOW_UNCONTAINED=1)."
            )


def _row(mark: str, name: str, text: str, remedy: str = "") -> None:
    import textwrap

    click.echo(f"  {mark:<4} {name:<16} {text}")
    for line in textwrap.wrap(remedy, 56):
        click.echo(f"{'':24}{line}")


def _version(tool: str) -> str:
    import subprocess

    done = subprocess.run([tool, "--version"], capture_output=True, text=True, check=False)
    return (done.stdout or done.stderr).partition("\n")[0] or "it gives no version"
