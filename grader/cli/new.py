"""`grader new`"""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import click


class Points(click.FloatRange):
    """click's ranges let `nan` through."""

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        number = float(super().convert(value, param, ctx))
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


@click.command("new")
@click.argument("name", type=click.Path(path_type=Path))
@click.argument("solution", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--points",
    type=Points(0.01, 1e6),
    default=100,
    metavar="N",
    help="The full score.  [default: 100]",
)
@click.option("--braces", is_flag=True, help="Mark input as {{this}}, for keyboards without « ».")
def command(name: Path, solution: tuple[Path, ...], points: float, braces: bool) -> None:
    """Lay out an assignment folder, with a copy of your SOLUTION's files."""
    from grader.authoring.layout import lay_out

    click.echo(lay_out(name, solution, points, "braces" if braces else "guillemets"))
