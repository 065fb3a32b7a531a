"""What a recorded game came to, as the keys of a transcript."""

from __future__ import annotations

import re
from dataclasses import replace

from grader.authoring.keeping import Keeper
from grader.authoring.notation import escaped
from grader.judge.game import Game
from grader.judge.program import Program
from grader.judge.results import error_text
from grader.judge.wording import literals
from grader.run.recording import END_OF_INPUT, End
from grader.spec.transcript_data import as_text
from grader.spec.transcript_model import Kept, Markers

_MORE_ANSWERS = 25
_LONGEST_PASTED = 2000  # characters
_FILE_NAME = re.compile(r"(?:\w[\w-]*/)*\w[\w-]*\.\w{1,5}")


def with_end_of_input(program: Program, game: Game) -> Game | None:
    """The game with Ctrl-D pressed where it was stopped, if the program then ends well."""
    ended = program.repeat(game.setup, (*game.typed, END_OF_INPUT), probe=True)
    return ended if ended.ending.how is End.EXITED else None


def reads_to_the_end(program: Program, game: Game) -> bool:
    """One that ends by itself after some more answers was only cut off before them."""
    more = (game.typed[-1:] or ("1",)) * _MORE_ANSWERS
    return program.repeat(game.setup, game.typed + more, probe=True).ending.how is End.STOPPED


def files_written(program: Program, game: Game) -> dict[str, bytes]:
    """Those that were asked for, and new ones that the program or its input names."""
    texts = (*literals(program.sources, program.language), *game.setup.args, *game.typed)
    asked = game.setup.collect
    named = sorted(name for name in texts if _FILE_NAME.fullmatch(name))
    before = program.files_for(game.setup)
    setup = replace(game.setup, files=before, collect=(*asked, *named))
    left = program.repeat(setup, game.typed, probe=True).written if named else game.written
    return {
        name: data
        for name, data in left.items()
        if name in asked or (name in named and data != before.get(name))
    }


def results_of(
    game: Game, written: dict[str, bytes], markers: Markers, keeper: Keeper
) -> dict[str, object]:
    keys: dict[str, object] = {}
    if game.ending.crash:
        keys["raises"] = game.ending.crash.exception
    elif game.ending.status:
        keys["exit"] = game.ending.status
    if game.setup.stderr_apart:
        keys["stderr"] = escaped(_tidy(error_text(game)), markers)
    if written:
        keys["writes"] = {n: _expected(n, data, markers, keeper) for n, data in written.items()}
    return keys


def _expected(name: str, data: bytes, markers: Markers, keeper: Keeper) -> str | Kept:
    text = as_text(data)
    if text is None or len(text) > _LONGEST_PASTED:
        return keeper.store(data, f"expected/{name}")
    return escaped(_tidy(text), markers)


def _tidy(text: str) -> str:
    """As it is compared, which also lets YAML show it in a block."""
    return "".join(f"{line.rstrip().expandtabs()}\n" for line in text.rstrip().splitlines())
