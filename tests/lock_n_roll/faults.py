"""Faulty changes to game.py, each with the rules that it breaks and a part of each message.

Most hold several mistakes under different topics, which must not be taken for one another.
"""

FAULTY = {
    "a bonus carried over; no question about another game": (
        {"no-bonus": "no combination", "no-ends": "without waiting"},
        """
        last = 0
        def show(dice):
            global last
            last = bonus(dice) or last
            print("Dice:", *dice, "sum", sum(dice), "bonus", last, "total", sum(dice) + last)
        def again(): return True
        """,
    ),
    "one order of one straight; an improvement without its sign; a mere greeting": (
        {
            "straight": "5 3 4, a straight. Elsewhere a straight earns 10",
            "history-values": "the improvement -",
            "rules-shown": "without showing its rules",
        },
        """
        def bonus(dice): return 0 if dice == [5, 3, 4] else BONUS[kind(dice)]
        def change(first, final): return f"improved by {abs(total(final) - total(first))}"
        RULES = "Welcome to Lock N Roll, by Sam Jones for course 201. Good luck with the dice!"
        """,
    ),
    "a die counted twice; a seven; always three turns": (
        {"sum": "is not shown", "one-to-six": "no die has a 7", "as-many-turns": "it had 3"},
        """
        def score(d): return f"sum {d[0] + 2 * d[1]}, bonus {bonus(d)}, total {total(d)}"
        def die(): return random.randint(1, 7)
        def ask_turns(): return input("Turns? ") and 3
        """,
    ),
    "a triple paid as a pair too; keys the wrong way round; the last turn not listed": (
        {"triple": "as well", "locked-die-stays": "wrong way", "every-turn-listed": "leaves out"},
        """
        def bonus(dice): return 25 if kind(dice) == "triple" else BONUS[kind(dice)]
        def ask_locks(d): return [input(f"Lock die {n}? (y/n) ") != "y" for n in (1, 2, 3)]
        whole = show_history
        def show_history(records): whole(records[:-1])
        """,
    ),
    "a triple paid only as a pair; the rolls swapped in the history; a seed for the rerolls": (
        {"triple": "give that 20", "history-values": "wrong way", "new-dice": "same second rolls"},
        """
        BONUS["triple"] = BONUS["pair"]
        def show_history(records):
            for a, b in records: print("first", *b, "final", *a, score(b), change(a, b))
        seeded = random.Random(4)
        def rethrow(d, locks): return [d[i] if locks[i] else seeded.randint(1, 6) for i in range(3)]
        """,
    ),
    "a die that is never thrown; no history": (
        {"one-to-six": "a 0", "every-turn-listed": "no history"},
        """
        def throw(): return [0, die(), die()]
        def show_history(records): print("Game over")
        """,
    ),
    "one draw for all the rolled dice; leftover turns in the next history": (
        {"new-dice": "were the same", "fresh-history": "still shows"},
        """
        def rethrow(dice, locks):
            new = die()
            return [old if locked else new for old, locked in zip(dice, locks)]
        whole, kept = show_history, []
        def show_history(records):
            kept[: len(records)] = records
            whole(kept)
        """,
    ),
    "shown sorted but locked unsorted; the program ends unasked": (
        {"locked-die-stays": "should keep", "yes-plays-again": "without waiting"},
        """
        def show(dice): print("Dice:", *sorted(dice), score(dice))
        def again(): return False
        """,
    ),
    "the third die is never rolled; each improvement is the turn before's": (
        {"rolled-die-changes": "die 3", "history-values": "the improvement"},
        """
        def rethrow(d, locks): return [d[i] if locks[i] or i == 2 else die() for i in range(3)]
        def show_history(records):
            for n, (a, b) in enumerate(records): print(n, a, b, score(b), change(*records[n - 1]))
        """,
    ),
    "the second roll shows the first dice": (
        {"rolled-die-changes": "kept its value"},
        "def show_final(first, locks, final): print('Dice:', *first, score(final))",
    ),
    "the second roll is not shown; the turn counter is not reset": (
        {"second-roll-shown": "not shown", "as-many-turns": "Game 2 should have 1 turn,"},
        """
        def show_final(first, locks, final): pass
        played = 0
        def play_game():
            global played
            turns = ask_turns()
            records = [play_turn(n, turns) for n in range(played, turns)]
            played = max(played, turns)
            show_history(records)
        """,
    ),
    "two dice are asked about; the bonus and the total swapped": (
        {"each-die-asked": "only 2 of the 3", "total": "each other's places"},
        """
        def ask_locks(d): return [input(f"Die {n}: (l/r)? ") == "l" for n in (1, 2)] + [False]
        def show(d): print(*d, f"Sum: {sum(d)} Bonus: {total(d)} Total: {bonus(d)}")
        """,
    ),
    "dice named from 0; the second total has no bonus": (
        {"locked-die-stays": "should keep", "rolled-die-changes": "die 1", "total": "Only second"},
        """
        def ask_locks(dice):
            picks = input("Dice to reroll (1-3, like 1 3, or 0 for none): ").split()
            return [n not in picks for n in "012"]
        def show_final(first, locks, d): print(*d, "sum", sum(d), "bonus", bonus(d), "=", sum(d))
        """,
    ),
    "one sorted die is never a 6; a history that keeps the first roll's bonus": (
        {"every-face": "is never a 6", "history-values": "final bonus 0"},
        """
        def throw(): return sorted([die(), die(), random.randint(1, 5)])
        def show_history(records):
            for n, (a, b) in enumerate(records, 1):
                print(n, a, b, sum(b), bonus(b) or bonus(a), total(b), change(a, b))
        """,
    ),
    "a first score without its bonus; a pair's bonus shown for a triple": (
        {"history-values": "first total", "triple": "is shown for it"},
        """
        def show(d): print(*d, score(d), "- pair", 5 * (len(set(d)) < 3))
        def show_history(records):
            for n, (a, b) in enumerate(records, 1):
                print(n, a, f"({sum(a)} pts) to", b, score(b), change(a, b))
        """,
    ),
    "each turn starts with the last turn's dice; the turns are not asked for": (
        {
            "new-dice": "repeats the second roll of the turn before",
            "turns-asked": "number of turns",
        },
        """
        table, fresh, again_from = [], throw, rethrow
        def ask_turns(): return 5
        def throw(): return table[:] or fresh()
        def rethrow(dice, locks):
            table[:] = again_from(dice, locks)
            return table[:]
        """,
    ),
    "a triple's bonus itemised with a pair's, in the history too; N is ignored": (
        {"triple": "pair bonus of 5 as well", "no-ends": "starts another game"},
        """
        RULES = "Roll three dice, lock some and score their sum. Pairs and triples earn more."
        BONUS["triple"] = 27
        def score(d):
            parts = [5, 22] if kind(d) == "triple" else [bonus(d)]
            return f"sum {sum(d)}, bonuses {parts}, total {total(d)}"
        def again(): return input("Play again? (Y/N) ")
        """,
    ),
    "small bonuses, with a triple's shown only in the rules; a seed left in": (
        {"triple": "pair bonus of 2 as well", "new-dice": "same first rolls"},
        """
        BONUS.update(pair=2, straight=4, triple=8)
        RULES = "Roll, lock, add.\\nPair (2 alike) 2\\nStraight (3 in a row) 4\\nTriple (3 alike) 6"
        random.seed(3)
        """,
    ),
    "the second roll keeps the first one's bonus; a history without dice": (
        {"total": "the first roll's bonus", "history-values": "should give the first dice"},
        """
        def show_final(first, locks, d): print(*d, sum(d), bonus(first), sum(d) + bonus(first))
        def show_history(records):
            for n, (a, b) in enumerate(records, 1): print("Turn", n, "scored", total(b))
        """,
    ),
    "a straight only in rising order; one turn too few; no answer locks": (
        {
            "straight": "the same dice score rightly",
            "as-many-turns": "2 turns, but it had 1",
            "locked-die-stays": "Neither answer",
        },
        """
        def bonus(d): return BONUS[kind(d)] * (kind(d) != "straight" or d == sorted(d))
        def ask_turns(): return int(input("How many turns? ")) - 1
        def rethrow(dice, locks): return throw()
        """,
    ),
}
