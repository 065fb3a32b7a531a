"""Extra credit: game after game for a bet each, with the choice of withdrawing at the start."""

from handout import BET
from part2 import ask_for_seed
from part3 import Table
from part7 import Result, play_game, show_hidden


def agrees(question: str) -> bool:
    """Ask for yes or no."""
    return input(f"{question} (y/n) ").strip().lower().startswith("y")


def play_for_money() -> float:
    """Settle one bet, which rides through ties. Returns what the player gained or lost."""
    result = Result.TIE
    while result is Result.TIE:
        table = Table()
        show_hidden(table)
        if agrees("Withdraw, for half of your bet?"):
            return -BET / 2
        result = play_game(table)
    return BET if result in (Result.PLAYER_WINS, Result.DEALER_BUSTS) else -BET


def in_words(money: float) -> str:
    """Such as: lost $2.50."""
    return f"{'lost' if money < 0 else 'won'} ${abs(money):.2f}"


def main() -> None:
    """Play until the player has had enough."""
    total = 0.0
    playing = True
    while playing:
        change = play_for_money()
        total += change
        print(f"You {in_words(change)}.")
        print(f"In all you have {in_words(total)}.")
        playing = agrees("Play again?")


if __name__ == "__main__":
    ask_for_seed()
    main()
