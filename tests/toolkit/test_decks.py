"""Stacking real programs, one for each way of shuffling."""

import pytest

from grader.grading import built
from grader.intake.submission import read_submission
from grader.judge.program import Program
from grader.spec.catalogue import find_assignment
from grader.toolkit.decks import Shown, learn_stack, usual_decks

# The first answer chooses the shuffle, so that one build serves them all.
SOURCE = r"""
#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <random>
#include <vector>
using namespace std;
vector<int> d;
int r(int n) { return rand() % n; }
void mix(int way) {
  vector<int> rest = d; bool used[52] = {}; mt19937 engine(random_device{}());
  switch (way) { CASES }
}
int main() {
  int way, shown, back, odd; cin >> way >> shown >> back >> odd; srand(time(0));
  for (int game = 0; game < 2; game++) {
    d.clear();
    for (int i = 0; i < 52; i++) d.push_back(odd ? i * 7 % 52 : i);
    mix(way);
    if (back) reverse(d.begin(), d.end());
    swap(d[1], d[shown == 4 ? 2 : 1]);
    for (int i = 0; i < 52; i++) cout << d[i] << " ";
    cout << endl; cin >> odd;
  }
}
"""
EACH = "for (int i = 0; i < 52; i++)"
SWAP = "{ int a = r(52), b = r(52); swap(d[a], d[b]); }"
FREE = "int k; do k = r(52); while (used[k]); used[k] = 1;"
SHUFFLES = {
    "200 pairs": f"for (int n = 0; n < 200; n++) {SWAP}",
    "after a warm-up": f"r(2); r(2); r(2); for (int n = 0; n < 100; n++) {SWAP}",
    "distinct pairs": "for (int n = 0; n < 200; n++) "
    "{ int a = r(52), b; do b = r(52); while (a == b); swap(d[a], d[b]); }",
    "each with any": f"{EACH} swap(d[i], d[r(52)]);",
    "each with any, thrice": f"for (int n = 0; n < 3; n++) {EACH} swap(d[i], d[r(52)]);",
    "Fisher-Yates down": "for (int i = 51; i > 0; i--) swap(d[i], d[r(i + 1)]);",
    "Fisher-Yates up": f"{EACH} swap(d[i], d[i + r(52 - i)]);",
    "random_shuffle": "random_shuffle(d.begin(), d.end());",
    "shuffle": "shuffle(d.begin(), d.end(), engine);",
    "remaining card": f"{EACH} {{ auto k = rest.begin() + r(52 - i); d[i] = *k; rest.erase(k); }}",
    "free card": f"{EACH} {{ {FREE} d[i] = rest[k]; }}",
    "free place": f"{EACH} {{ {FREE} d[k] = rest[i]; }}",
    "high bits": f"{EACH} swap(d[i], d[(rand() >> 7) % 52]);",
}
NAMES = usual_decks()[0]
WANTED = ["A♠", "A♥", "2♣", "10♦", "K♠", "7♥", "3♣"]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    cases = " ".join(f"case {n}: {code} break;" for n, code in enumerate(SHUFFLES.values()))
    file = tmp_path_factory.mktemp("decks") / "main.cpp"
    file.write_text(SOURCE.replace("CASES", cases))
    assignment = find_assignment("blackjack")
    submission = read_submission(file, assignment.spec.limits)
    with built(submission, assignment) as (sandbox, builds):
        yield Program(next(builds), sandbox, submission, assignment, 0, {})


def experiment(program, name, shown=4, back=0, odd=0):
    """The stack, the runs that it took, and a function that deals two games under some draws."""
    opening = f"{list(SHUFFLES).index(name)} {shown} {back} {odd}"
    runs = []

    def decks(draws, label=0, games=1):
        game = program.play(program.world(label, draws), [opening, str(odd)][:games])
        rows = [line.split() for line in game.lines]
        return [[NAMES[int(n)] for n in row] for row in rows if len(row) == 52], game

    def show(draws):
        runs.append(draws)
        (deck,), game = decks(draws)
        return Shown(deck[:shown], game.randomness.draws)

    counts = [decks((), label)[1].randomness.draws for label in range(3)]
    return learn_stack(show, counts, usual_decks()), runs, lambda d: decks(d, games=2)[0]


@pytest.mark.parametrize("name", list(SHUFFLES)[:-1])
@pytest.mark.parametrize(("shown", "back", "odd"), [(4, 0, 0), (4, 1, 1), (52, 0, 1), (52, 1, 0)])
def test_a_shuffle_deals_what_is_wanted(program, name, shown, back, odd):
    stack, _, deal = experiment(program, name, shown, back, odd)
    games = [WANTED, WANTED[::-1]]
    assert [deck[:7] for deck in deal(stack.draws_for_games(games, "new deck"))] == games


def test_a_usual_deck_takes_two_runs(program):
    stack, runs, _ = experiment(program, "200 pairs")
    assert (len(runs), stack.places, stack.shuffle.swaps) == (2, (0, 2, 1, 3), 200)


def test_what_cannot_be_steered_is_not_claimed(program):
    assert experiment(program, "high bits")[0] is None
