"""Proposing an `explore:` block from the runs that have been recorded.

It keeps within what those runs show, since only the instructor knows what the handout promises.
It is written as a comment, so nothing is graded by it until it has been read.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from pathlib import Path

from grader.explore.steps import answers_in, steps_of, turns_of
from grader.judge.game import Game
from grader.judge.program import Program
from grader.judge.transcript_play import play_transcript
from grader.run.recording import END_OF_INPUT
from grader.spec.assignment import load_assignment
from grader.spec.explore_answers import parse_template
from grader.text import decode
from grader.toolkit.cards import cards_in
from grader.toolkit.numbers import shape_of

_HEADING = "# To judge any game by your solution, remove each `# ` from `explore:` on. `grader"
_ADVICE = "# record` fills it in within what you typed; widen it to all that your handout allows."
_PROPOSAL = re.compile(rf"^{re.escape(_HEADING)}\r?\n(?:#.*\n?)*", re.MULTILINE)
_NUMBER = re.compile(r"(?<![\w.])(-?(?:0|[1-9]\d*)(?:\.\d+)?)(?![\w.])")


def first_proposal() -> str:
    """For a new assignment.yaml, before any run."""
    return _commented(["explore:", "  answers: {}"])


def propose(folder: Path, part: str, program: Program) -> list[str]:
    """Bring the proposal in assignment.yaml up to date, and return what to tell the instructor."""
    assignment = load_assignment(folder)
    plain = [t for t in assignment.transcripts[part] if not (t.args or t.files or t.driver)]
    if assignment.spec.explore or not plain:
        return []
    block = _block([play_transcript(program, t, program.world(t.name, t.draws)) for t in plain])
    file = folder / "assignment.yaml"
    text = decode(file.read_bytes())
    if _PROPOSAL.search(text):
        file.write_text(_PROPOSAL.sub(lambda _: _commented(block), text, count=1), "utf-8")
        where = f"It stands as a comment in {file}"
    else:
        where = f"Add it to {file}"
    return ["", f"This would judge any game by your solution. {where}:", "", *block]


def _commented(block: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in (_HEADING, _ADVICE, *(f"# {each}" for each in block)))


def _block(games: Sequence[Game]) -> list[str]:
    lines = ["explore:", *_luck(games)]
    if any(game.setup.stdin is not None for game in games):
        return [
            *lines,
            "  piped: make_input.py  # yours to write: given a seed, it prints one input",
        ]
    prompts: dict[str, list[str]] = defaultdict(list)
    typed: dict[str, list[str]] = defaultdict(list)
    for steps in map(steps_of, games):
        for turn, answer in zip(turns_of(steps), answers_in(steps), strict=False):
            prompt = turn[-1].text.strip() if turn else ""
            if answer != END_OF_INPUT:
                prompts[shape_of(prompt)].append(prompt)
                typed[shape_of(prompt)].append(answer)
    answers: dict[str, list[str]] = defaultdict(list)
    for shape, alike in prompts.items():
        answers[_key(alike)] += typed[shape]
    lines.append("  answers:" if answers else "  answers: {}")
    return lines + [
        f"    {_quoted(key)}: {_quoted([*_templates(a)])}" for key, a in answers.items()
    ]


def _luck(games: Sequence[Game]) -> list[str]:
    lucky = [game for game in games if game.randomness.draws]
    if any(len(set(cards_in("\n".join(game.lines)))) > 1 for game in lucky):
        return ["  luck: cards"]
    unnamed = [game for game in lucky if None in game.drawn]
    ranges = {n for game in unnamed for _, n in game.setup.world.draws}
    if len(ranges) == 1:
        return [f"  luck: {ranges.pop()}"]
    return ["  luck: ?  # how many outcomes each random number has"] * bool(unnamed)


def _key(prompts: Sequence[str]) -> str:
    """What all these prompts share. A number in one may be another in the next game."""
    shared = prompts[0]
    for prompt in prompts[1:]:
        at, _, size = SequenceMatcher(None, shared, prompt, autojunk=False).find_longest_match()
        shared = shared[at : at + size]
    is_steady = len(prompts) > 1 and shared == prompts[0]
    return shared if is_steady else max(map(str.strip, re.split(r"\d+", shared)), key=len)


def _templates(answers: Sequence[str]) -> Iterator[str]:
    """Answers that differ only in their numbers become one, with the ranges that those span."""
    alike: dict[tuple[str, ...], list[list[str]]] = defaultdict(list)
    for answer in answers:
        pieces = _NUMBER.split(answer)
        alike[tuple(pieces[::2])].append(pieces[1::2])
    for texts, rows in alike.items():
        spans = [_span(column) for column in zip(*rows, strict=True)]
        yield "".join(_literal(text) + span for text, span in zip(texts, [*spans, ""], strict=True))


def _span(numbers: Sequence[str]) -> str:
    low, high = min(map(Decimal, numbers)), max(map(Decimal, numbers))
    places = max(len(number.partition(".")[2]) for number in numbers)
    return numbers[0] if low == high else f"{{{low:.{places}f}..{high:.{places}f}}}"


def _literal(text: str) -> str:
    try:
        plain = not parse_template(text).holes
    except ValueError:
        plain = False
    return text if plain else text.replace("{", "{/[{]/}")


def _quoted(value: str | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False)  # JSON's quoting is YAML's too
