"""Making the titles, hints and transcripts follow changed settings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from grader.api import Assignment, Rule, SpecError, Transcript, parse_lines

from .deals import Plan, in_turn, plan_for, planned
from .model import DEALER, HIDDEN, PLAYER, TIE, Handout, Position, best_score, number_of
from .settings import Settings

_USUAL = Settings()
_SHUFFLES = {
    "each-position": "For each position in turn, swap its card with that at any random position.",
    "fisher-yates": "For each position in turn, swap its card with one of those not yet settled.",
    "any": "Make every order of the deck possible.",
}


def adapted(assignment: Assignment) -> Assignment:
    settings, rules, transcripts = assignment.settings, {}, {}
    phrases = dict(_phrases(settings))

    def reworded(text: str) -> str:
        for usual, new in phrases.items():
            text = text.replace(usual, new)
        return text

    for part, usual in assignment.rules.items():
        rules[part] = {
            name: structs.replace(rule, title=reworded(rule.title), hint=reworded(rule.hint))
            for name, rule in usual.items()
            if settings.pause_seconds or name not in ("dealer-pauses", "tie-pauses")
        }
        if settings.opening_question and part != "part1":
            title = f"the program starts by asking `{settings.opening_question.prompt}`"
            rules[part].setdefault("opening-question", Rule(topic="format", title=title))
        handout = Handout(min(7, number_of(part)), settings)
        transcripts[part] = tuple(_rewritten(t, handout) for t in assignment.transcripts[part])
    return replace(assignment, rules=rules, transcripts=transcripts)


def _phrases(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each phrase of assignment.yaml that states a setting, and what it becomes."""
    limit, pause, keys = settings.dealer_stands_on, settings.pause_seconds, settings.keys
    yield "below 17", f"below {limit}" + ", and on soft 17" * settings.dealer_hits_soft_17
    yield "stands on 17", f"stands on {limit}" + ", unless a soft 17" * settings.dealer_hits_soft_17
    yield "less than 17", f"less than {limit}"
    if settings.dealer_hits_soft_17:
        yield "An ace that counts 11 makes no difference.", "Also hit 17 with an ace as 11."
    if pause != _USUAL.pause_seconds:
        yield "two seconds", f"{pause:g} second{'s' * (pause != 1)}"
        yield "sleep(2)", f"usleep({pause * 1e6:.0f})" if pause % 1 else f"sleep({pause:g})"
    yield "`h` or `s`", f"`{keys.hit}` or `{keys.stand}`"
    yield "$5", f"${settings.bet}"
    yield "$2.50", f"${settings.bet / 2:.2f}"
    if settings.prompt != _USUAL.prompt:
        prompt = " ⏎ ".join(Handout(4, settings).prompt(PLAYER, 0))
        yield "There is one space after the question mark,", f"The prompt is `{prompt}`,"
    if settings.row != _USUAL.row:
        row = settings.row.format(player="10♣", dealer="7♦")
        yield (
            "The player's card ends in column 4 and the dealer's in column 13",
            f"A row is `{row}`",
        )
    if settings.opening_deal == "alternate":
        yield "the player gets two cards, then the dealer two", "the first four cards go in turn"
        yield "Player, Dealer, Dealer. Only after that do they take turns", "Dealer, Player, Dealer"
    if how := _SHUFFLES.get(settings.shuffle):
        yield "200 swaps of two random positions", "done as the handout says"
        yield "Repeat 200 times - choose two positions at random, and swap the cards there.", how
    yield "200 ", f"{settings.swaps} "
    if question := settings.opening_question:
        if any(map(str.isdigit, question.answer)):
            yield "each run has a different shuffle", "each seed gives a different shuffle"
            yield (
                "from the clock once, at the start of `main`, with `srand(time(0))`",
                "once, with the number typed",
            )
        yield "banners, questions", "banners, other questions"


def _rewritten(transcript: Transcript, handout: Handout) -> Transcript:
    """One that follows the usual handout gets its hands under the new. Others are left alone."""
    usual = Handout(handout.part, _USUAL)
    try:
        plan = planned(transcript, usual) if handout.part > 1 else ()
    except SpecError:
        return transcript
    if not plan or transcript.lines != parse_lines(transcript_of(plan, usual)):
        return transcript
    deals = [plan[0].dealt]
    if handout.part > 2:
        plan = plan_for(handout, [(d.player, d.dealer, usual.choices(d)) for d in plan])
        deals = [in_turn(deal.dealt, handout.settings) for deal in plan]
    given = {**transcript.given, "deal": " / ".join(map(" ".join, deals))}
    return replace(transcript, lines=parse_lines(transcript_of(plan, handout)), given=given)


def transcript_of(plan: Plan, handout: Handout) -> str:
    """What a correct program shows, in the notation of a transcript."""
    question = handout.settings.opening_question
    lines = [f"{_plain(question.prompt)}«type {question.answer}»"] if question else []
    if handout.part == 2:
        return "\n".join([*lines, *(f"{card:>3}" for card in plan[0].dealt), "«...»"])
    for deal in plan:
        lines += ["«clear»"] * (bool(lines) and handout.part > 3)
        lines += _deal(deal, handout)
    return "\n".join(lines)


def _deal(deal: Position, handout: Handout) -> Iterator[str]:
    part, pause = handout.part, handout.settings.pause_seconds
    now, cards = Position(deal.player[:2], deal.dealer[:2]), iter(deal.dealt[4:])

    def table(dealer: tuple[str, ...]) -> Iterator[str]:
        yield from map(_plain, handout.table(now.player, dealer))
        if part in (5, 6):
            yield _plain(handout.score_line(best_score(now.player), best_score(now.dealer)))

    for turn, move in enumerate(deal.moves):
        if part > 3:
            yield from table((HIDDEN, *now.dealer[1:]) if part == 7 else now.dealer)
            prompt, key = _plain("\n".join(handout.prompt(now.turn, turn))), handout.key(move)
            alone = part >= 6 and now.turn == DEALER
            yield prompt + (_plain(key) if alone else f"«type {key}»")
            yield from [f"«pause {pause:g}»"] * bool(alone and pause)
            yield "«clear»"
        elif now.turn == PLAYER:
            yield from (*table(now.dealer), "")
        now = now.after(move, next(cards) if move == "h" else "")
    yield from table(now.dealer)
    if part == 7:
        yield "«...»" if deal.result == TIE else _plain(handout.settings.messages[deal.result])


def _plain(text: str) -> str:
    return text.replace("«", "««")
