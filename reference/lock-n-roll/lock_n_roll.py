"""Lock N Roll: roll three dice, lock the ones you like, and roll the others once more."""

import json
import random
from pathlib import Path

Dice = list[int]
Turn = tuple[Dice, Dice]  # the first roll and the final roll

# A course that fixes its own bonuses hands them over in this file.
SETTINGS = Path("settings.json")
BONUSES = json.loads(SETTINGS.read_text())["bonuses"] if SETTINGS.exists() else {}
PAIR_BONUS: int = BONUSES.get("pair") or 2
TRIPLE_BONUS: int = BONUSES.get("triple") or 30
STRAIGHT_BONUS: int = BONUSES.get("straight") or 10

RULES = f"""\
Welcome to Lock N Roll!
Each turn you roll three dice. Lock the ones you like, and roll the others once more.
You score the sum of the dice, plus a bonus:
  {PAIR_BONUS:2} for a pair
  {TRIPLE_BONUS:2} for a triple
  {STRAIGHT_BONUS:2} for a straight (three numbers in a row)
"""
DICE_HEADING = "1 2 3"
SCORE_HEADING = "Sum Pair Trip Strait Points"


def roll_die() -> int:
    return random.randint(1, 6)


def pair_bonus(dice: Dice) -> int:
    """A triple is not a pair: it has only one value, where a pair has two."""
    return PAIR_BONUS if len(set(dice)) == 2 else 0


def triple_bonus(dice: Dice) -> int:
    return TRIPLE_BONUS if len(set(dice)) == 1 else 0


def straight_bonus(dice: Dice) -> int:
    low, middle, high = sorted(dice)
    return STRAIGHT_BONUS if middle == low + 1 and high == middle + 1 else 0


def points(dice: Dice) -> int:
    return sum(dice) + pair_bonus(dice) + triple_bonus(dice) + straight_bonus(dice)


def faces(dice: Dice) -> str:
    return " ".join(str(die) for die in dice)


def score_columns(dice: Dice) -> str:
    bonuses = f"{pair_bonus(dice):4} {triple_bonus(dice):4} {straight_bonus(dice):6}"
    return f"{sum(dice):3} {bonuses} {points(dice):6}"


def show_roll(label: str, dice: Dice) -> None:
    print(f"        {DICE_HEADING}  {SCORE_HEADING}")
    print(f"{label}  {faces(dice)}  {score_columns(dice)}")


def ask_either(question: str, yes: str, no: str) -> bool:
    """Ask until one of the two keys is typed, and say whether it was the first."""
    while True:
        answer = input(question).strip().lower()
        if answer in (yes, no):
            return answer == yes


def ask_turns() -> int:
    while True:
        answer = input("How many turns? ").strip()
        if answer.isdecimal() and int(answer) > 0:
            return int(answer)


def play_turn() -> Turn:
    first = [roll_die() for _ in range(3)]
    show_roll("Roll-1", first)
    print("Lock N Roll!")
    final = []
    for number, die in enumerate(first, start=1):
        locked = ask_either(f"Die {number} shows {die}: (l)ock or (r)oll? ", "l", "r")
        final.append(die if locked else roll_die())
    show_roll("Roll-2", final)
    return first, final


def show_history(name: str, turns: list[Turn]) -> None:
    print(f"\nHistory for {name}")
    print(f"Turn  First  Final  {SCORE_HEADING} Improved")
    for number, (first, final) in enumerate(turns, start=1):
        improvement = points(final) - points(first)
        print(f"{number:4}  {faces(first)}  {faces(final)}  {score_columns(final)} {improvement:8}")


def play_game(name: str) -> None:
    turns = []
    for number in range(1, ask_turns() + 1):
        print(f"\nTurn {number}")
        turns.append(play_turn())
    show_history(name, turns)


def main() -> None:
    print(RULES)
    name = input("What is your name? ")
    play_game(name)
    while ask_either("\nPlay again? (Y/N) ", "y", "n"):
        play_game(name)


if __name__ == "__main__":
    main()
