"""A Lock N Roll whose every piece a test can replace, by appending definitions before `main()`."""

import random

BONUS = {"pair": 5, "straight": 10, "triple": 20, "nothing": 0}
RULES = """Roll three dice, lock the ones that you like and roll the others once more.
You score the sum of the dice, plus 5 for a pair, 10 for a straight or 20 for a triple."""


def kind(dice):
    if len(set(dice)) < 3:
        return "pair" if len(set(dice)) == 2 else "triple"
    return "straight" if max(dice) - min(dice) == 2 else "nothing"


def bonus(dice):
    return BONUS[kind(dice)]


def total(dice):
    return sum(dice) + bonus(dice)


def die():
    return random.randint(1, 6)


def throw():
    return [die(), die(), die()]


def rethrow(dice, locks):
    return [old if locked else die() for old, locked in zip(dice, locks, strict=True)]


def score(dice):
    return f"sum {sum(dice)}, bonus {bonus(dice)}, total {total(dice)}"


def show(dice):
    print("Dice:", *dice)
    print(score(dice))


def show_final(first, locks, final):
    show(final)


def ask_locks(dice):
    return [input(f"Die {n}: (l)ock or (r)oll? ") == "l" for n in (1, 2, 3)]


def welcome():
    print(RULES)
    input("Your name? ")


def ask_turns():
    return int(input("How many turns? "))


def play_turn(number, turns):
    print(f"\nTurn {number} of {turns}")
    first = throw()
    show(first)
    locks = ask_locks(first)
    final = rethrow(first, locks)
    show_final(first, locks, final)
    return first, final


def change(first, final):
    return f"improved by {total(final) - total(first)}"


def show_history(records):
    for number, (first, final) in enumerate(records, 1):
        print(f"{number}. {first} to {final}: {score(final)}, {change(first, final)}")


def again():
    return input("Play again? (Y/N) ") == "Y"


def play_game():
    turns = ask_turns()
    show_history([play_turn(number, turns) for number in range(1, turns + 1)])


def main():
    welcome()
    play_game()
    while again():
        play_game()
