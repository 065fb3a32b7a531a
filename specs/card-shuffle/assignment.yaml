format: 1
name: card-shuffle
title: Shuffling the Card Class
languages: [c++, c, python]
fixtures: ../../fixtures/card-shuffle

parts:
  - id: lab8
    title: lab 8
    cap: 100
    reference: ../../reference/card-shuffle

# A topic's price is charged once. `unseen` is its share of the 100, which it does not earn if
# the program never gets that far, or while it waits for review.
topics:
  deck: {price: 15, unseen: 25}
  shuffle: {price: 20, unseen: 30}
  deal: {price: 15, unseen: 30}
  sort: {price: 15, unseen: 15}
  crash: {price: 15}
  hang: {price: 15}

rules:
  ordered-deck-shown:
    topic: deck
    title: the ordered deck is shown before the shuffle
    hint: Call your display function once before you shuffle, and once after.
  deck-is-whole:
    topic: deck
    title: the deck has each of the 52 cards once
    hint: >-
      Check the bounds of the loops that fill and print the deck, and that every rank and suit
      prints a name of its own.

  shuffled-deck-shown:
    topic: shuffle
    title: the deck is shown again after the shuffle
    hint: Call your display function once before you shuffle, and once after.
  shuffle-keeps-cards:
    topic: shuffle
    title: the shuffled deck has the same cards
    hint: A swap needs a third variable, and both of its positions must lie from 0 to 51.
  shuffle-mixes:
    topic: shuffle
    title: the shuffle mixes the deck
    hint: >-
      Swap each card in turn with a random one, in the deck itself rather than in a copy. Call
      `srand` once, not for each number.
  new-order-each-run:
    topic: shuffle
    title: each run has a different shuffle
    hint: >-
      Choose the swaps at random, and seed from the clock once, at the start of `main`, with
      `srand(time(0))`.
  every-card-moves:
    topic: shuffle
    title: every card can move
    hint: The loop and the random position must both reach the whole deck, from 0 to 51.

  size-is-asked:
    topic: deal
    title: the user chooses the size of the hands
    hint: Ask how many cards each hand gets, and use the answer when you deal.
  four-hands:
    topic: deal
    title: four hands of the chosen size are shown
    hint: Check the bounds of the loops that deal and print, and try the sizes 1 and 13 yourself.
  no-card-twice:
    topic: deal
    title: no card is dealt twice
    hint: Keep one position for the next card of the deck, and move it on after every card.
  dealt-from-shuffled-deck:
    topic: deal
    title: the hands come from the shuffled deck
    hint: Shuffle the same array that you deal from, and do it before you deal.

  hands-shown-again:
    topic: sort
    title: each hand is shown again with the same cards
    hint: Sort and print each of the four hands, with all of its cards and no others.
  hands-in-order:
    topic: sort
    title: every hand is sorted, in one order
    hint: >-
      Check that your sort reaches the first and the last card, makes passes enough, and is
      called on each hand itself rather than on a copy.

  # A source rule without points gives a remark.
  enumerated-types:
    topic: source
    points: 10
    title: suits and ranks are enumerated types
    hint: Declare `enum Suit {CLUBS, DIAMONDS, HEARTS, SPADES};`, and the like for the ranks.
  card-class:
    topic: source
    title: a Card class is built on the enumerated types
    hint: The handout asks for a Card class that holds a suit and a rank.
  header-comment:
    topic: source
    title: a header comment names the course, the author and the lab
    hint: The handout shows the lines to start the file with.
  functions-commented:
    topic: source
    title: each function has a comment
    hint: Above each function, say precisely what it does.
  file-name:
    topic: source
    title: the file is called YourLastName_306L8.cpp
    hint: The handout asks for YourLastName_306L8.cpp.
