format: 1
name: lock-n-roll
title: Lock N Roll
languages: [java, python]
fixtures: ../../fixtures/lock-n-roll
late: {base: 3}

# The handout leaves the bonus values to the student. A spec that extends this one can require some:
# settings: {bonuses: {pair: 2, triple: 30, straight: 10}}

parts:
  - id: game
    title: the game
    cap: 100
    reference: ../../reference/lock-n-roll/lock_n_roll.py

# A topic's price is charged once, however many of its rules fail.
topics:
  setup: {price: 8, unseen: 8}
  dice: {price: 12, unseen: 12}
  score: {price: 15, unseen: 15}
  lock: {price: 15, unseen: 15}
  turns: {price: 10, unseen: 10, explains: [crash]}
  history: {price: 12, unseen: 12}
  replay: {price: 8, unseen: 8}
  crash: {price: 15}
  hang: {price: 15}

rules:
  rules-shown:
    topic: setup
    title: the rules are shown
    hint: Print how the game is played and scored before the first roll.
  name-asked:
    topic: setup
    title: the player's name is asked for
    hint: Ask for the name, and wait for the answer, before the first roll.
  turns-asked:
    topic: setup
    title: the number of turns is asked for
    hint: Ask how many turns to play, and wait for the answer, before the first roll.
  one-to-six:
    topic: dice
    title: each die shows 1 to 6
    hint: "`nextInt(6)` gives 0 to 5, so a die is `nextInt(6) + 1`."
  every-face:
    topic: dice
    title: every face comes up
    hint: "`nextInt` never returns its upper bound: a die is `nextInt(6) + 1` or `nextInt(1, 7)`."
  new-dice:
    topic: dice
    title: the dice differ from throw to throw and from run to run
    hint: Make one `new Random()`, with no seed, and draw a new number from it for each die.
  first-roll-shown:
    topic: score
    title: the first roll is shown
    hint: Print the three dice with their sum, bonus and total before asking which to lock.
  second-roll-shown:
    topic: score
    title: the second roll is shown
    hint: After the Lock N Roll, print the three dice with their sum, bonus and total, as for the first roll.
  sum:
    topic: score
    title: both rolls show the sum of the dice
    hint: Add all three dice of that roll, starting from 0 each time.
  total:
    topic: score
    title: both rolls show the bonus, and a total of sum plus bonus
    hint: Work out the bonus and the total afresh for each roll, from that roll's own dice.
  pair:
    topic: score
    title: a pair earns its bonus
    hint: The two equal dice may be any two of the three, and a pair is never a straight as well.
  triple:
    topic: score
    title: a triple earns its bonus, and no pair bonus
    hint: Test for a triple first, and for a pair only if it is not one.
  straight:
    topic: score
    title: a straight earns its bonus
    hint: Sort the dice first. The straights are 1 2 3, 2 3 4, 3 4 5 and 4 5 6, in any order.
  no-bonus:
    topic: score
    title: a roll earns no bonus but its own
    hint: Set the bonus back to 0 for each roll, and check the conditions for each combination.
  each-die-asked:
    topic: lock
    title: the player decides about each die
    hint: >-
      Ask about the dice at indexes 0, 1 and 2. After `nextInt()`, the next `nextLine()` returns the
      rest of that line without waiting, so call it once more.
  locked-die-stays:
    topic: lock
    title: a locked die keeps its value
    hint: Each answer decides its own die, in the order shown. Compare strings with `equals`, not `==`.
  rolled-die-changes:
    topic: lock
    title: a rolled die is rolled
    hint: Give each die that is not locked a new random value, and show the new dice.
  as-many-turns:
    topic: turns
    title: a game has as many turns as were asked for
    hint: Count from 0 while `turn < turns`, or from 1 while `turn <= turns`, afresh in each game.
  every-turn-listed:
    topic: history
    title: the history lists every turn
    hint: Store a record for each turn, and print them from index 0 to the last.
  history-values:
    topic: history
    title: the history gives each turn's dice, sum, bonus, total and improvement
    hint: Build each turn's record after its second roll, from the values of that same turn.
  yes-plays-again:
    topic: replay
    title: Y starts a new game
    hint: >-
      Compare the answer with `equalsIgnoreCase`. After `nextInt()` or `next()`, the next
      `nextLine()` returns the rest of that line without waiting.
  no-ends:
    topic: replay
    title: N ends the program
    hint: Go round again only if the answer is Y. Compare it with `equalsIgnoreCase`, not `==`.
  fresh-history:
    topic: replay
    title: a new game has a new history
    hint: Make the history's array, and reset its count, inside the play-again loop.

  # Those without `points` are remarks.
  uses-random:
    topic: source
    points: 5
    title: the dice come from the class Random
    hint: The handout asks for `java.util.Random`, not `Math.random()`.
  has-methods:
    topic: source
    points: 10
    title: the work is divided into methods
    hint: Write methods to sort the dice, find a pair, a triple and a straight, and print the history.
  five-methods:
    topic: source
    title: there are as many methods as the handout lists
    hint: The handout asks for one each to sort, find a pair, a triple and a straight, and print the history.
  dice-in-arrays:
    topic: source
    title: the dice are kept in arrays
    hint: The handout asks for arrays such as `int[] roll1 = new int[3];`.
  history-in-strings:
    topic: source
    title: the turns are kept in a String array
    hint: The handout asks for one, with a record for each turn.
  uses-printf:
    topic: source
    title: results are printed with printf
    hint: The handout asks for it, to line up the results.
  uses-do-while:
    topic: source
    title: a do-while loop repeats the game
    hint: The handout asks for one round the whole game.
  class-name:
    topic: source
    title: the main class is called YourName_Project1
    hint: The handout asks for `YourName_Project1.java`.
