"""`grader doctor`"""

from __future__ import annotations

import click

_LANGUAGES = {"c": "C", "c++": "C++", "java": "Java", "python": "Python"}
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
def command() -> int:
    """Try each compiler on a good program, and show the containment that this machine has."""
    from grader import cache
    from grader.errors import ExitCode
    from grader.limits import Limits
    from grader.sandbox.sandbox import Sandbox
    from grader.text import inert

    click.echo("Languages")
    sound = [_try(title, language) for language, title in _LANGUAGES.items()]
    _try("memory checks", "c", memory=True)  # few assignments need them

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
    return ExitCode.DONE if all(sound) else ExitCode.GRADER_FAILED


def _try(title: str, language: str, memory: bool = False) -> bool:
    """False if the tools are installed and do not work."""
    from grader.build.programs import toolchain
    from grader.build.toolchain import NotInstalled
    from grader.build.trial import try_language
    from grader.errors import MachineError
    from grader.limits import Limits
    from grader.text import inert

    try:
        try_language(language, Limits(), memory=memory)
    except NotInstalled as error:
        _row("no", title, *str(error).split("; ", 1))
    except MachineError as error:
        _row("no", title, "it does not work", inert(" ".join(str(error).split()), 600))
        return False
    else:
        _row("yes", title, "AddressSanitizer" if memory else toolchain(language).version(language))
    return True


def _row(mark: str, name: str, text: str, remedy: str = "") -> None:
    import textwrap

    click.echo(f"  {mark:<4} {name:<16} {text}")
    for line in textwrap.wrap(remedy, 56):
        click.echo(f"{'':24}{line}")
