"""`grader doctor`"""

from __future__ import annotations

import click


@click.command("doctor")
def command() -> None:
    """Show the compilers and the containment that this machine has."""
    from grader.limits import Limits
    from grader.sandbox.sandbox import Sandbox

    with Sandbox(Limits()) as sandbox:
        click.echo(f"Layers: {', '.join(sandbox.layers)}")
