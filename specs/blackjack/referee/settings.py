"""What another year's handout may change. The defaults are this year's."""

from __future__ import annotations

from string import Formatter
from typing import Annotated, Literal

from msgspec import Meta

from grader.api import Section, words_in

Key = Annotated[str, Meta(pattern=r"^\S+$")]
Text = Annotated[str, Meta(pattern=r"\S")]
Line = Annotated[str, Meta(pattern=r"^.*\S.*$")]


class Keys(Section, frozen=True, kw_only=True):
    """What the user types, and what is printed as the dealer's choice."""

    hit: Key = "h"
    stand: Key = "s"


class Results(Section, frozen=True, kw_only=True):
    """The four messages of part 7."""

    player_busts: Line = "Player busts, dealer wins"
    dealer_busts: Line = "Dealer busts, player wins"
    player_wins: Line = "Player wins"
    dealer_wins: Line = "Dealer wins"


class Question(Section, frozen=True, kw_only=True):
    """A question that is asked once, before the first shuffle."""

    prompt: Annotated[Line, Meta(description="Such as `Seed: `.")]
    answer: Annotated[Line, Meta(description="What is typed. A number in it is the seed.")]


class Settings(Section, frozen=True, kw_only=True):
    """The handout's wording and rules."""

    prompt: Annotated[
        Text, Meta(description="`{who}` is Player or Dealer, and `{round}` counts from 1.")
    ] = "{who}: (h)it or (s)tand? "
    keys: Keys = Keys()
    header: Annotated[Text, Meta(description="What stands above the cards.")] = "Player   Dealer"
    row: Annotated[
        Line, Meta(description="A row of the table. `{player:>4}` is right-justified in 4 columns.")
    ] = "{player:>4}{dealer:>9}"
    score_line: Annotated[Line, Meta(description="Under each table of parts 5 and 6.")] = (
        "Player: {player}, Dealer: {dealer}"
    )
    results: Results = Results()
    opening_deal: Annotated[
        Literal["pairs", "alternate"],
        Meta(description="Two cards to the player and two to the dealer, or one each in turn."),
    ] = "pairs"
    dealer_stands_on: Annotated[int, Meta(ge=14, le=20, description="It hits below this.")] = 17
    dealer_hits_soft_17: Annotated[bool, Meta(description="It hits 17 with an ace as 11.")] = False
    shuffle: Annotated[
        Literal["pairs", "each-position", "fisher-yates", "any"],
        Meta(description="Swaps of two random positions; of each with any; Fisher–Yates; or any."),
    ] = "pairs"
    swaps: Annotated[int, Meta(ge=100, le=1000, description="For the shuffle `pairs`.")] = 200
    pause_seconds: Annotated[
        float, Meta(ge=0, le=10, description="After the dealer's choice and a tie; 0 for none.")
    ] = 2
    bet: Annotated[int, Meta(ge=1, le=1000, description="Dollars a game, in the extra credit.")] = 5
    opening_question: Question | None = None

    def __post_init__(self) -> None:
        _check_fields("prompt", self.prompt, (), who="Player", round=1)
        _check_fields("row", self.row, ("player", "dealer"), player="2♣", dealer="3♣")
        _check_fields("score_line", self.score_line, ("player", "dealer"), player=4, dealer=5)
        if not self.header.splitlines()[0].strip():
            raise ValueError("`header` cannot start with a blank line")
        if self.keys.hit.lower() == self.keys.stand.lower():
            raise ValueError("`keys` must differ for `hit` and `stand`")
        if len({tuple(words_in(text.lower())) for text in self.messages.values()} - {()}) < 4:
            raise ValueError("the four `results` must differ in their words")

    @property
    def messages(self) -> dict[str, str]:
        return {name: getattr(self.results, name).rstrip() for name in Results.__struct_fields__}


def _check_fields(name: str, template: str, needed: tuple[str, ...], **sample: object) -> None:
    known = " and ".join(f"{{{field}}}" for field in sample)
    try:
        fields = [field for _, field, _, _ in Formatter().parse(template) if field is not None]
        if not set(fields) <= set(sample) or any(fields.count(each) != 1 for each in needed):
            holds = f"must hold {known} once" if needed else f"may hold {known}"
            raise ValueError(f"it {holds}, and no other field")
        template.format(**sample)
    except (ValueError, LookupError) as error:
        raise ValueError(f"`{name}` cannot be filled in: {error}") from None
