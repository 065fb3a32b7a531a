"""Meeting a program: getting past its opening questions, and finding its keys for a turn.

A program that follows the handout costs no extra game here.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from grader.api import (
    Answer,
    End,
    Finding,
    Game,
    Opening,
    Play,
    Program,
    Prompt,
    Step,
    World,
    cards_in,
    learn_opening,
    other_openings,
    read_prompt,
    review,
    try_answers,
)

from . import questions
from .model import Handout, number_of
from .notes import Played
from .parts import part_shown
from .reader import Reader, wording_of
from .trial import Trial
from .user import Dialogue, Exchange, always_hit, following
from .views import read_views
from .wording import score_lines

_HINTS = {"hit": "h", "stand": "s"} | {name: name for name in ("stay", "withdraw", "again", "quit")}
_STRATEGIES = (always_hit, following([""]), following(["hs"]), always_hit)
_MOST_QUESTIONS = 3  # between the deal and the first turn
_SOME_CARDS = 13
_MOST_FIRST_GAMES = 7

# `judge` builds on what `classify` has learned.
_met: WeakKeyDictionary[Program, tuple[Reader, Dialogue, list[Finding], bool, list[Played]]]
_met = WeakKeyDictionary()


def meet(program: Program) -> tuple[Trial, list[Played]]:
    """What is learned before the part is known, and the first games."""
    settings = program.settings
    if program not in _met:
        keys = {"h": settings.keys.hit, "s": settings.keys.stand}
        keys |= {_HINTS[name]: key for name, key in program.hints.items() if name in _HINTS}
        trial = Trial(program, Handout(0, settings), Reader(settings, keys), Dialogue(keys))
        games = _first_games(trial)
        _met[program] = trial.reader, trial.dialogue, trial.doubts, trial.lost, games
    reader, dialogue, doubts, lost, games = _met[program]
    dialogue = replace(dialogue, keys=dict(dialogue.keys))
    return Trial(program, Handout(0, settings), reader, dialogue, [*doubts], lost), games


def _first_games(trial: Trial) -> list[Played]:
    if question := trial.handout.settings.opening_question:
        answer = Answer("number", question.answer)
        trial.dialogue.opening = [Step(read_prompt([question.prompt]), answer)]
    first = _first_game(trial)
    if first.game.ending.how is End.STOPPED and not read_views(*first[:2], trial.reader)[1]:
        first = _learn_opening(trial)
    trial.dialogue.is_open = True
    games = [first if trial.lost else _learn_turn(trial, first)]
    trial.dialogue.knows_the_turn = True
    games += [] if trial.lost else seconds_apart(trial, start=1)
    # A program that dies in some games may show more of itself in others.
    while games[-1].game.ending.cut_short and len(games) < _MOST_FIRST_GAMES:
        if all(played.game.ending.cut_short for played in games):
            break
        games.append(trial.run(trial.program.world(("part", len(games))), following([""])))
    if meanings := score_lines(games, trial.reader):
        trial.reader = replace(trial.reader, meanings=trial.reader.meanings | meanings)
    if not trial.lost and _may_be_cards(first.game) and not part_shown(trial, games):
        message = "The grader could read no cards in what the program prints."
        trial.doubts.append(review("cards-are-distinct", message, first.game))
        trial.lost = True
    return games


def _may_be_cards(game: Game) -> bool:
    """Whether there is too much on the screen to say that none of it stands for cards."""
    words = {word for line in game.lines for word in line.split()}
    return len(words) >= (4 if game.randomness.draws else _SOME_CARDS) and not game.ending.cut_short


def seconds_apart(trial: Trial, start: int = 0) -> list[Played]:
    """Four games a second apart. Where the handout has the seed typed, each gets its own."""
    typed = bool(trial.handout.settings.opening_question)
    numbered = list(enumerate(_STRATEGIES))[start:]
    return [trial.run(_world(trial, n), strategy, seed=n * typed) for n, strategy in numbered]


def _world(trial: Trial, second: int) -> World:
    even = trial.program.world("seconds").clock // 2 * 2
    return replace(trial.program.world(("second", second)), clock=even + second)


def _first_game(trial: Trial) -> Played:
    return trial.run(_world(trial, 0), _STRATEGIES[0])


def _learn_opening(trial: Trial) -> Played:
    """Of the answers that lead to cards, take those that show the most of the program."""
    program, world, settings = trial.program, _world(trial, 0), trial.handout.settings

    def arrived(play: Play) -> bool:
        lines = [line for screen in play.screens for line in screen.lines]
        listed = sum(len(cards_in(line)) for line in lines) >= _SOME_CARDS
        return bool(trial.reader.tables(lines)) or (listed and not play.wait())

    def suggest(prompt: Prompt, before: Sequence[Step]) -> list[Answer]:
        told = [Answer("key", program.hints["start"])] if "start" in program.hints else []
        told += [step.answer for step in trial.dialogue.opening[len(before) :]]
        return told + questions.answers_to(prompt, before, settings.bet)

    def game_after(opening: Opening) -> Played:
        trial.dialogue.opening, trial.dialogue.is_open = opening.steps, True
        return _first_game(trial)

    def reach(opening: Opening) -> tuple[bool, int]:
        games = [game_after(opening), *seconds_apart(trial, start=1)]
        part = part_shown(trial, games)
        return games[0].game.randomness.draws > 4, number_of(part[-1]) if part else 0

    found = learn_opening(program, world, arrived, suggest=suggest)
    if not found.arrived:
        if sum(len(cards_in(line)) for line in found.game.lines) >= _SOME_CARDS:
            return game_after(found)  # a list, and then a question that leads nowhere
        trial.lost = True
        if not found.always_cut_short:
            asked = found.steps[0].prompt.line.strip() if found.steps else ""
            question = f"`{asked}`" if asked else "the program's first wait for input"
            message = f"The grader found no answer to {question} after which it could read cards."
            trial.doubts.append(review("cards-are-distinct", message, found.game))
        exchanges = (Exchange("other", "other", step.prompt, -1, 0) for step in found.steps)
        return Played(found.game, tuple(exchanges))
    others = other_openings(program, world, arrived, found, suggest=suggest)
    openings = [found, *(other for other in others if other.arrived)]
    return game_after(max(openings, key=reach) if len(openings) > 1 else found)


def _learn_turn(trial: Trial, played: Played) -> Played:
    """The turn is the first question at which some key brings the player a card."""
    dialogue, doubtful = trial.dialogue, None
    for _ in range(_MOST_QUESTIONS):
        asked = [(n, e) for n, e in enumerate(played.exchanges) if e.kind == "move" and e.deal == 0]
        if not asked:
            break
        number, question = asked[0][0], asked[0][1].question
        if not question.line or trial.reader.is_the_prompt(question.line):
            return played
        is_a_turn = questions.offers_a_turn(question) or trial.reader.turn(question.line)
        if is_a_turn and {dialogue.keys[move] for move in "hs"} <= set(question.keys):
            return played
        if keys := _turn_keys(trial, played, number):
            meanings = {wording_of(question.line): "asks"} if len(question.line.split()) > 2 else {}
            dialogue.keys |= keys
            trial.reader = replace(trial.reader, keys=dialogue.keys, meanings=meanings)
            return _first_game(trial)
        doubtful = doubtful or (question, played)
        if is_a_turn:
            break
        dialogue.offers.add((question.name, question.options))
        played = _first_game(trial)
    if doubtful and not played.game.ending.cut_short:
        views = read_views(*played[:2], trial.reader)[1]
        if len(views) < 4 or views[0].player == views[-1].player:  # or else it only paces part 3
            message = f"The grader found no keys to hit and stand at `{doubtful[0].line.strip()}`."
            trial.doubts.append(review("hit-or-stand", message, doubtful[1].game))
            trial.lost = True
    return played


def _turn_keys(trial: Trial, played: Played, number: int) -> dict[str, str] | None:
    question, keys = played.exchanges[number].question, trial.dialogue.keys

    def reach(play: Play) -> None:
        for text in played.game.typed[:number]:
            if play.wait():
                play.type(text)

    tries = questions.turn_keys(question, keys["h"], keys["s"])
    found: dict[str, str] = {}
    for effect in try_answers(trial.program, played.game.setup.world, reach, tries):
        tables = trial.reader.tables(effect.shown)
        if tables and len(tables[0].player) > 2:
            found.setdefault("h", effect.answer)
        elif tables and not effect.game.ending.cut_short:
            found.setdefault("s", effect.answer)
        if len(found) == 2:
            return found
    return None
