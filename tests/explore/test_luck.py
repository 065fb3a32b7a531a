"""A correct program passes however it draws, and a faulty one is caught however it draws."""

CRAPS = """
    import random

    def roll():
        return random.randint(1, 6) + random.randint(1, 6)

    point = roll()
    print("The point is", point)
    for turn in range(5):
        input("Press Enter. ")
        total = roll()
        print("You rolled", total)
        if total in (point, 7):
            break
    print("You win!" if total == point else "You lose.")
"""
ONE_DRAW = (
    "random.randint(1, 6) + random.randint(1, 6)",
    "random.choice([a + b + 2 for a in range(6) for b in range(6)])",
)


def test_dice_of_which_only_the_sum_shows(exercise):
    craps = exercise(CRAPS, 'explore: {answers: {Press: [""]}}')
    assert craps.losses(*ONE_DRAW) == {}
    assert craps.losses(*ONE_DRAW, "(point, 7)", "(point, 7, 11)") == {"play": 15}
    assert craps.losses("(1, 6)\n", "(1, 7)\n") == {"play": 15}


ROCK = """
    import random

    MOVES = ["rock", "paper", "scissors"]
    for turn in range(3):
        mine = MOVES.index(input("Your move? "))
        theirs = MOVES.index(random.choice(MOVES))
        print("I play", MOVES[theirs])
        print(["A draw.", "You win.", "I win."][(mine - theirs) % 3])
"""


def test_a_list_in_another_order_and_an_outcome_that_never_comes(exercise):
    rock = exercise(ROCK, "explore: {answers: {move: [rock, paper, scissors]}}")
    assert rock.losses("choice(MOVES)", "choice(MOVES[::-1])") == {}
    (check,) = rock.grade("choice(MOVES)", "choice(MOVES[:2])").having("failed")
    assert check.topic == "luck"
    assert "`I play scissors`" in check.message and "less than once in 10,000,000" in check.message
    (check,) = rock.grade("for turn", "random.seed(1)\nfor turn").having("failed")
    assert check.topic == "luck" and "the very same game" in check.message


CODE = """
    import random

    code = "".join(str(random.randrange(10)) for _ in range(4))
    for turn in range(3):
        guess = input("Guess: ")
        print("In place:", sum(a == b for a, b in zip(code, guess)))
    print("The code was", code)
"""
WHOLE = ('"".join(str(random.randrange(10)) for _ in range(4))', 'f"{random.randrange(10000):04}"')


def test_a_secret_that_shows_only_at_the_end(exercise):
    code = exercise(CODE, "explore: {answers: {Guess: ['{/[0-9]{4}/}']}}")
    assert code.losses(*WHOLE) == {}
    assert code.losses(*WHOLE, "zip(code, guess)", "zip(code, guess[:3])") == {"play": 15}


NIM = """
    import random

    left = 11
    while left:
        left -= min(left, int(input("Take how many? ")))
        if not left:
            print("You took the last.")
        else:
            taken = random.randint(1, min(3, left))
            left -= taken
            print("I take", taken, "and leave", left)
"""


def test_a_range_that_varies(exercise):
    nim = exercise(NIM, "explore: {answers: {Take: ['{1..3}']}}")
    retrying = "next(n for n in iter(lambda: random.randint(1, 3), 0) if n <= left)"
    assert nim.losses("random.randint(1, min(3, left))", retrying) == {}
    assert nim.losses("min(3, left))", "3)") == {"play": 15}


TRACK = """
    import random

    for turn in range(3):
        input("Go? ")
        print(" " * random.randrange(4) + "*")
"""


def test_a_piece_in_another_place_is_other_luck_and_no_slip(exercise):
    track = exercise(TRACK, "explore: {answers: {Go: [y]}}")
    assert (
        track.losses("random.randrange(4)", "(random.randrange(7) * random.randrange(5) % 4)") == {}
    )
    assert track.losses("randrange(4)", "randrange(5)") == {"wording": 5}


HOLE = """
    import os, random, time

    deck = [rank + suit for suit in "♣♦♥♠" for rank in "2 3 4 5 6 7 8 9 10 J Q K A".split()]
    random.shuffle(deck)
    deal = deck.pop
    hole, hand = deal(), [deal(), deal(), deal()]
    while len(hand) < 6 and input(" ".join(hand) + " More? ") == "y":
        os.system("clear")
        print("The dealer", "smiles." if hole[0] in "JQKA" else "frowns.")
        hand.append(deal())
    time.sleep(1)
    print("The dealer had", hole)
"""
AS_DEALT = ("random.shuffle(deck)", "", "deck.pop", "lambda: deck.pop(random.randrange(len(deck)))")
BY_KEYS = ("random.shuffle(deck)", "deck.sort(key=lambda card: random.random())")


def test_decks_with_a_hidden_card_and_their_clears_and_pauses(exercise):
    hole = exercise(HOLE, "explore: {luck: cards, answers: {More: [y, n]}}")
    assert hole.losses(*AS_DEALT) == hole.losses(*BY_KEYS) == {}
    assert hole.losses(*BY_KEYS, '"JQKA"', '"JQK"') == {"play": 15}
    assert hole.losses("deck.pop", "lambda: random.choice(deck)", *AS_DEALT[:2]) == {"luck": 10}
    assert hole.losses('os.system("clear")', "") == {"clears-and-pauses": 5}
    assert hole.losses("sleep(1)", "sleep(3)") == {"clears-and-pauses": 5}


LOCK = """
    import random

    def pick():
        code = ""
        while len(code) < 3:
            digit = str(random.randint(1, 4))
            code += digit * (digit not in code)
        return code

    for lock in range(3):
        code = pick()
        print("Lock", lock + 1)
        for turn in range(3):
            guess = input("Your guess? ")
            print("In place:", sum(a == b for a, b in zip(guess, code)))
            if guess == code:
                break
        print("It opens." if guess == code else "It stays shut.")
        print("The code was", code)
"""
SAMPLED = ("code = pick()", 'code = "".join(random.sample("1234", 3))')


def test_a_secret_of_several_draws_in_each_round(exercise):
    lock = exercise(LOCK, 'explore: {answers: {guess: ["{/[1-4]{3}/}"]}}')
    assert lock.losses(*SAMPLED) == {}
    assert lock.losses(*SAMPLED, "zip(guess, code)", "zip(guess, code[:2])") == {"play": 15}
    assert lock.losses(*SAMPLED, '." if guess == code', '." if guess == code and turn < 2') == {
        "play": 15
    }


COIN = """
    import random

    def pick():
        return random.randrange(24) // 4 + 1

    for puzzle in range(3):
        fake = pick()
        print("Puzzle", puzzle + 1)
        weighed = int(input("Weigh how many? "))
        print("They tilt." if fake <= weighed else "They balance.")
        print("The fake was", fake)
"""


def test_a_secret_that_is_drawn_only_once_a_run(exercise):
    coin = exercise(COIN, 'explore: {answers: {Weigh: ["{1..6}"]}}')
    other_way = ("random.randrange(24) // 4 + 1", "random.sample(range(1, 7), 6)[-1]")
    assert coin.losses(*other_way) == {}
    once = coin.grade("fake = pick()", "fake = fake if puzzle else pick()")
    (failure,) = (check for check in once.checks if check.status == "failed")
    assert failure.id == "luck"
    assert "never showed two different lines such as `The fake was" in failure.message


SQUARES = """
    import random

    free = list(range(1, 7))
    for turn in range(4):
        input("Ready? ")
        print("I take", free.pop(random.randrange(24) % len(free)))
        print("--+--")
    print("Left:", sum(free))
"""


def test_many_draws_that_mean_the_same_leave_nothing_open(exercise):
    squares = exercise(SQUARES, 'explore: {answers: {Ready: [""]}}')
    shuffled = ("free.pop(random.randrange(24) % len(free))", "random.shuffle(free) or free.pop()")
    assert squares.losses(*shuffled) == {}
    assert squares.losses(*shuffled, "sum(free)", "sum(free) + 40 * (1 in free)") == {"play": 15}
    assert squares.losses('print("Left', 'print("--+--")\nprint("Left') == {"wording": 5}


DIG = """
    import random

    places = list(range(1, 21))
    gold, trap = places.pop(random.randrange(20)), places.pop(random.randrange(19))
    for turn in range(3):
        dug = int(input("Dig where? "))
        if dug in (gold, trap):
            print("Gold!" if dug == gold else "A trap!")
            break
        print("Steps away:", abs(dug - gold))
    print("The gold was at", gold)
    print("The trap was at", trap)
"""


def test_two_secrets_that_clues_only_narrow_down(exercise):
    dig = exercise(DIG, 'explore: {answers: {Dig: ["{1..20}"]}}')
    drawn = "places.pop(random.randrange(20)), places.pop(random.randrange(19))"
    shuffled = (drawn, "random.shuffle(places) or places[::19]")
    assert dig.losses(*shuffled) == {}
    assert dig.losses(*shuffled, "abs(dug - gold)", "dug - gold") == {"play": 15}


STEPS = """
    steps = int(input("How far? "))
    print("That is", steps, "step" + "s" * (steps != 1), "away")
"""


def test_a_plural_that_the_reference_puts_together_is_wording(exercise):
    walk = exercise(STEPS, 'explore: {answers: {far: ["{0..5}"]}}')
    assert walk.losses(" * (steps != 1)", "") == {"wording": 5}


HAND = """
    import random

    RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
    deck = [rank + suit for suit in "♣♦♥♠" for rank in RANKS]
    random.shuffle(deck)
    hand = sorted(deck[:5], key=lambda card: (RANKS.index(card[:-1]), card[-1]))
    print("Your hand:", *hand)
    input("Ready? ")
    print("Different ranks:", len({card[:-1] for card in hand}))
"""


def test_a_hand_that_is_shown_sorted(exercise):
    hand = exercise(HAND, 'explore: {luck: cards, answers: {Ready: [""]}}')
    assert hand.losses("deck[:5]", "random.sample(deck, 5)") == {}
    fault = ("len({card[:-1] for card in hand})", "max(4, len({card[:-1] for card in hand}))")
    assert hand.losses("deck[:5]", "deck[-5:]", *fault) == {"play": 15}


REELS = """
    import random

    FRUIT = ["Cherry", "Lemon", "Plum", "Melon"]
    reels = [random.choice(FRUIT) for _ in range(3)]
    for turn in range(3):
        print("[", " | ".join(reels), "]")
        held = int(input("Hold which? "))
        reels = [reel if at == held else random.choice(FRUIT) for at, reel in enumerate(reels)]
"""


def test_a_line_of_named_outcomes_is_one_subject(exercise):
    reels = exercise(REELS, 'explore: {answers: {Hold: ["{0..2}"]}}')
    assert reels.losses("at == held", "at == held + 1") == {"play": 15}


RACE = """
    import random

    def stride():
        return random.randint(1, 9)

    place = 0
    while place < 20:
        if input("Run? ") == "n":
            raise SystemExit
        place += stride()
        print("You are at", place)
    print("You are home.")
"""
UNSTEERABLE = ("random.randint(1, 9)", "random.Random(random.random()).randint(1, 9)")


def test_a_program_that_cannot_be_steered_plays_on_for_the_rare_games(exercise):
    race = exercise(RACE, "explore: {answers: {Run: [y, y, n]}}")
    assert race.losses(*UNSTEERABLE) == {}
    faulty = (*UNSTEERABLE, "place < 20", "place < 20 or place == 26")
    missed_at_first = (11, 13, 18)  # under these seeds, none of the usual games lands on 26
    assert [race.grade(*faulty, seed=seed).score for seed in missed_at_first] == [85] * 3
