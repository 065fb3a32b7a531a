"""All that exploring a reference finds. It holds games and no code, so a kit may carry it."""

from __future__ import annotations

from msgspec import Struct

from grader.explore.steps import Steps, answers_in
from grader.world.world import Draw

VERSION = 1

# The reference's draws; or, with cards, each shuffled deck from its top, as (card, 52).
Luck = tuple[Draw, ...]


class Run(Struct, frozen=True, array_like=True):
    """A game as the reference plays it."""

    steps: Steps
    luck: Luck = ()
    piped: str | None = None

    @property
    def answers(self) -> tuple[str, ...]:
        return answers_in(self.steps)


class Kind(Struct, frozen=True, array_like=True):
    """A kind of line that the reference prints."""

    example: str
    steady: tuple[str, ...]  # the values that every such line has, which are so much wording
    texts: int  # how many different ones were seen
    always: bool  # in every game


class Cards(Struct, frozen=True):
    """How the reference deals."""

    deck: tuple[str, ...]  # before the shuffle
    opening: tuple[str, ...]  # answers after which the same places are always on show
    slots: tuple[int, ...]  # those places, counted from the top of the deck
    counts: tuple[int, ...]  # draws by then, in a few runs
    reshuffles: str = ""  # what a second shuffle starts from: `new deck` or `same deck`


class Sight(Struct, frozen=True, array_like=True):
    """Something that luck often puts on the reference's screen."""

    kind: str
    place: int  # among the line's values; -1 for the line itself, or for a card anywhere
    value: str
    example: str
    games: int  # of `Exploration.blind`


class Clue(Struct, frozen=True, array_like=True):
    """How a kind of line gives away the draws made just before it."""

    examples: dict[str, Luck]  # by the line's first value
    offsets: tuple[tuple[int, int] | None, ...]  # for each draw: which number, less what
    steady: bool  # whether their ranges are always the same
    after: dict[str, Luck] = {}  # where their number varies: examples by what led to the line


class Reveal(Struct, frozen=True, array_like=True):
    """A number that always shows the same draw of the game, however long ago that was made."""

    draw: int
    place: int
    offset: int
    outcomes: int


class Telling(Struct, frozen=True, array_like=True):
    """A kind of line that tells a secret."""

    places: tuple[int, ...]  # by which of its values
    draws: tuple[int, ...]  # and which of the secret's draws


class Secret(Struct, frozen=True, array_like=True):
    """Draws that are made together just before a kind of line, and that later lines tell."""

    opens_round: bool  # that line never comes without such draws
    exact: bool  # such a line leaves only one way open
    length: int  # the fewest that it takes; more are drawn where one repeats another
    lines: dict[str, Telling]  # by kind
    draws: dict[str, Luck]  # for each such line that was seen


class Throw(Struct, frozen=True, array_like=True):
    """Numbers on a line that show draws, and all that they can be."""

    line: str  # a kind; with a number in front, only the game's line of that kind with that number
    places: tuple[int, ...]
    examples: dict[str, str]  # a line for each outcome
    outcomes: int


class Gap(Struct, frozen=True):
    """Something in the reference that no game shows."""

    file: str
    line: int
    message: str


class Account(Struct, frozen=True):
    """What `verify` reports. It quotes the source, so a kit goes without."""

    runs: int = 0
    branches: int = 0
    unreached: tuple[Gap, ...] = ()
    mutants: int = 0
    untold: tuple[Gap, ...] = ()
    notes: tuple[str, ...] = ()


class Exploration(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    games: tuple[Run, ...] = ()  # the most telling first
    telling: int = 0  # how many of them were chosen; the rest are random, and only make up a number
    spare: tuple[Run, ...] = ()  # short piped inputs, among which to look for a smaller failure
    words: tuple[str, ...] = ()
    kinds: dict[str, Kind] = {}
    lucky: bool = False  # whether the reference draws random numbers
    cards: Cards | None = None
    clues: dict[str, Clue] = {}
    reveals: dict[str, tuple[Reveal, ...]] = {}  # by `numbered` line
    secrets: dict[str, Secret] = {}  # by the kind of line that follows their draws
    throws: tuple[Throw, ...] = ()
    outcomes: tuple[Run, ...] = ()  # where one draw decides all: a game for each that can be told
    blind: int = 0  # games with random answers and luck, in which the sights were counted
    sights: tuple[Sight, ...] = ()
    repeats: tuple[int, int] = (0, 0)  # runs unlike the commonest, of so many answered alike
    first_input: str | None = None  # what those runs had piped in
    searchable: bool = True  # whether the search's short cuts never failed the reference itself
    account: Account = Account()
