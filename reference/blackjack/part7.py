"""Part 7: a hidden card, no scores, a winner, and a new game after a tie."""

from enum import Enum

from handout import RESULTS
from part2 import ask_for_seed
from part3 import Table
from part4 import show
from part5 import BLACKJACK, best_score
from part6 import pause, take_turns


class Result(Enum):
    """How a game can end, with the words for it."""

    PLAYER_BUSTS = RESULTS["player_busts"]
    DEALER_BUSTS = RESULTS["dealer_busts"]
    PLAYER_WINS = RESULTS["player_wins"]
    DEALER_WINS = RESULTS["dealer_wins"]
    TIE = "A tie: dealing again"


def show_hidden(table: Table) -> None:
    """The table, with the dealer's first card face down."""
    show(table, hide_first=True)


def result_of(table: Table) -> Result:
    """The result of a game that is over."""
    player, dealer = best_score(table.player), best_score(table.dealer)
    if player > BLACKJACK:
        return Result.PLAYER_BUSTS
    if dealer > BLACKJACK:
        return Result.DEALER_BUSTS
    if player == dealer:
        return Result.TIE
    return Result.PLAYER_WINS if player > dealer else Result.DEALER_WINS


def play_game(table: Table) -> Result:
    """Play this deal to its end, turn the dealer's card over, and announce the result."""
    take_turns(table, show_hidden)
    show(table)
    result = result_of(table)
    print(result.value)
    if result is Result.TIE:
        pause()
    return result


if __name__ == "__main__":
    ask_for_seed()
    while play_game(Table()) is Result.TIE:
        pass
