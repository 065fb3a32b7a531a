from itertools import product

import pytest

from grader.toolkit.dice import learn_dice


def without_zero(below):
    while not (die := below(7)):
        pass
    return die


def digits(below):
    n = below(216)
    return [n // 36 + 1, n // 6 % 6 + 1, n % 6 + 1]


WAYS = {
    "a draw for each die": (3, lambda below: [below(6) + 1 for _ in range(3)]),
    "from a list of values": (3, lambda below: [[4, 1, 6, 2, 5, 3][below(6)] for _ in range(3)]),
    "after a greeting": (4, lambda below: [below(6) + 1 for _ in range(4)][1:]),
    "tumbling, sorted": (15, lambda below: sorted([below(6) + 1 for _ in range(15)][4::5])),
    "backwards, counting down": (3, lambda below: [6 - below(6) for _ in range(3)][::-1]),
    "discarding each 0": (3, lambda below: [without_zero(below) for _ in range(3)]),
    "one draw for all": (1, digits),
}


def thrower(way):
    def throw(draws):
        values = iter([k for k, _ in draws] + [1, 2, 3] * 9)
        return way(lambda bound: next(values) % bound)

    return throw


@pytest.mark.parametrize("name", WAYS)
def test_every_roll_can_be_chosen(name):
    length, way = WAYS[name]
    throw = thrower(way)
    steering = learn_dice(throw, 3, length)
    for dice in product(range(1, 7), repeat=3):
        assert sorted(throw(steering.draws(dice))) == sorted(dice)


def test_a_die_that_lacks_a_face_is_not_said_to_be_steered():
    assert learn_dice(thrower(lambda below: [below(5) + 1 for _ in range(3)]), 3) is None
