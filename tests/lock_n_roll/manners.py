"""Changes to game.py that leave it correct."""

CORRECT = {
    "pips, keys in brackets, and a turn numbered on its second line": """
        def show(dice):
            rows = ["     ,  o  ,     ", "o    ,     ,    o", "o    ,  o  ,    o",
                    "o   o,     ,o   o", "o   o,  o  ,o   o", "o   o,o   o,o   o"]
            print("+-------+   " * 3)
            for row in range(3):
                print("   ".join(f"| {rows[d - 1].split(',')[row]} |" for d in dice))
            print("+-------+   " * 3)
            print(score(dice))
        def ask_locks(dice):
            return [not int(input(f"dice{n} (0=lock 1=roll):")) for n in (1, 2, 3)]
        def show_history(records):
            for n, (first, final) in enumerate(records, 1):
                print("       was", *first)
                print("Turn", n, "now", *final, score(final), change(first, final))
    """,
    "words, and a bonus only where there is one": """
        def show(dice):
            a, b, c = ("one two three four five six".split()[d - 1] for d in dice)
            print(f"You threw a {a}, a {b} and a {c}, which add up to {sum(dice)}.")
            if bonus(dice):
                print(f"A {kind(dice)}! That is {bonus(dice)} more, making {total(dice)}.")
        def change(first, final):
            gain = total(final) - total(first)
            return f"up {gain}" if gain > 0 else f"down {-gain}" if gain else "no change"
    """,
    "spanish, with pauses": """
        def welcome():
            print("Se tiran tres dados y puedes guardar los que quieras. Los demás se tiran otra")
            print("vez. Ganas la suma y un premio por pareja, trío o escalera.")
            input("Pulsa una tecla...")
            input("¿Cómo te llamas? ")
        def ask_turns():
            while not (text := input("¿Cuántas rondas? ")).isdigit():
                print("Eso no vale.")
            return int(text)
        def ask_locks(dice):
            return [input(f"¿Guardar el {d}? (s/n) ") == "s" for d in dice]
        def show_final(first, locks, final):
            show(final)
            input("Pulsa una tecla...")
        def again():
            return input("¿Otra partida? (s/n) ") == "s"
    """,
    "a menu, limits and clears": """
        def welcome():
            while (choice := input("1) Rules\\n2) Play\\n3) Quit\\nChoice: ")) != "2":
                print(RULES) if choice == "1" else exit()
            input("Player: ")
        def ask_turns():
            while not 2 <= (turns := int(input("Turns: "))) <= 5:
                print("From 2 to 5, please.")
            return turns
        def ask_locks(dice):
            input("Press Enter to Lock N Roll")
            return [input(f"Die {n}\\n1) Lock\\n2) Roll\\nChoice: ") == "1" for n in (1, 2, 3)]
        def show_final(first, locks, final):
            input("Press Enter to roll")
            print("\\033[H\\033[2J", end="")
            show(first)
            show(final)
    """,
    "dice picked by number": """
        def ask_locks(dice):
            picks = input("Which dice do you reroll (such as 1 3), or 0 for none? ").split()
            return [n not in picks for n in "123"]
        def show_final(first, locks, final):
            for n, (old, locked, new) in enumerate(zip(first, locks, final), 1):
                print(f"Die {n} stays {old}" if locked else f"Die {n}: {old} -> {new}")
            print(score(final))
    """,
    "locks toggled, and a history on request with its gains apart": """
        def ask_locks(dice):
            locks = [False] * 3
            while (pick := int(input(f"{locks} Toggle die 1-3, or 0 to roll: "))):
                locks[pick - 1] ^= True
            return locks
        def show_history(records):
            if input("Would you like to see your history? (Y/N) ") == "Y":
                for n, (first, final) in enumerate(records, 1):
                    print(n, *first, *final, sum(final), bonus(final) or "", total(final))
                print("Gains:", *(total(final) - total(first) for first, final in records))
    """,
    "a question before the locks, and one between turns": """
        def ask_locks(dice):
            if input("Do you want to change anything? (y/n) ") != "y":
                return [True] * 3
            return [input(f"Keep or toss the {d}? [k/t] ") == "k" for d in dice]
        plain_turn = play_turn
        def play_turn(number, turns):
            if number > 1 and input("Ready for the next turn? (y/n) ") != "y":
                exit()
            return plain_turn(number, turns)
    """,
    "drawn in advance, with a running total and a history in columns": """
        running = 0
        def play_turn(number, turns):
            global running
            first, spare = throw(), throw()
            print(f"Total {total(first)} = {sum(first)} + {bonus(first)} from", *first)
            keys = input("Lock or roll each die, as in L,R,L: ").split(",")
            final = [a if key == "L" else b for a, b, key in zip(first, spare, keys, strict=True)]
            running += total(final)
            print(f"Total {total(final)} = {sum(final)} + {bonus(final)} from", *final)
            print(f"So far {running}, on average {running / number:.1f}")
            return first, final
        def show_history(records):
            for row in zip(*((*a, *b, sum(b), bonus(b), total(b), total(b) - total(a))
                             for a, b in records)):
                print(*row, sep="\\t")
    """,
    "one draw for all three dice, and each 0 discarded": """
        def throw():
            n = random.randrange(216)
            return [n % 6 + 1, n // 6 % 6 + 1, n // 36 + 1]
        def die():
            while not (n := random.randrange(7)):
                pass
            return n
    """,
    "random chatter, and sorted as well as rolled": """
        def show(dice):
            print(random.choice(["Here they come!", "Rattle, rattle...", "Good luck, 007."]))
            print("Rolled", *dice, "- in order", *sorted(dice), "-", kind(dice))
            print(score(dice))
        def ask_locks(dice):
            dice.sort()
            return [input(f"Enter keeps die {n}, or type r: ") != "r" for n in (1, 2, 3)]
    """,
    "dashes before the numbers, and a bare word under numbered rules": """
        def welcome():
            print(RULES, "1. Roll the dice", "2. Lock some", sep="\\n")
            input("Player: ")
        def show(d):
            print("Dice", *(f"-{n}" for n in d), f"Sum -{sum(d)} Bonus -{bonus(d)} = {total(d)}")
        def change(first, final):
            return f"change--{total(final) - total(first)}"
    """,
    "a first roll ready at start-up, and its sum in the history": """
        ready, fresh = [throw()], throw
        def throw():
            return ready.pop() if ready else fresh()
        def score(dice):
            return f"dice total {sum(dice)}, bonus {bonus(dice)}, score {total(dice)}"
        def show_history(records):
            for n, (a, b) in enumerate(records, 1):
                print(n, "first", *a, "total", sum(a), "final", *b, score(b), change(a, b))
    """,
    "counted picks, a word to type, and large bonuses with a fanfare": """
        BONUS.update(pair=250, straight=500, triple=1250)
        RULES = "3 dice. Lock or reroll once. Score = sum + bonus (x2: 250, run: 500, x3: 1,250)"
        def show(dice):
            print("Dice:", *dice)
            if kind(dice) == "triple":
                print("*** 3 x", dice[0], "!!! 1 in 36 ***")
            print(f"sum {sum(dice)} bonus {bonus(dice):,} total {total(dice):,}")
        def ask_locks(dice):
            count = int(input("How many dice do you want to reroll (0-3)? "))
            picks = [input("Which die (1-3)? ") for _ in range(count)]
            return [n not in picks for n in "123"]
        plain_turn = play_turn
        def play_turn(number, turns):
            while input("Type GO to throw the dice: ") != "GO":
                pass
            return plain_turn(number, turns)
    """,
    "dice kept by their values": """
        def ask_locks(dice):
            values = input("Type the values to keep, such as 4 6, or none: ").split()
            return [str(d) in values and not values.remove(str(d)) for d in dice]
    """,
    "dice rolled by their values, and a seed": """
        def welcome():
            print(RULES)
            random.seed(int(input("Enter a seed: ")))
            input("Your name? ")
        def ask_locks(dice):
            while True:
                values = input("Which numbers go back in the cup? (Enter for none) ").split()
                locks = [not (str(d) in values and not values.remove(str(d))) for d in dice]
                if not values:
                    return locks
    """,
    "draws that are discarded, faces from a list, and questions turned round": """
        def die():
            random.random()
            return random.choice([6, 1, 5, 2, 4, 3])
        plain_turn = play_turn
        def play_turn(number, turns):
            if number > 1 and input("Give up? (y/n) ") == "y":
                exit()
            return plain_turn(number, turns)
        def again():
            input("Did you enjoy that? (y/n) ")
            return input("Play again? (Y/N) ") == "Y"
    """,
    "drawn in advance, with keys that say nothing, and finished for no": """
        def ask_locks(dice):
            return [input(f"Die {n} [a/b]: ") == "b" for n in (1, 2, 3)]
        def rethrow(dice, locks):
            return [old if locked else new for old, locked, new in zip(dice, locks, throw())]
        def again():
            return input("Had enough? (y/n) ") == "n"
    """,
}
