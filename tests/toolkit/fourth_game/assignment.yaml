# Higher or Lower, an open-worded game that exists only to test the toolkit.
#
# Shuffle a deck and show its first card. Five times: ask whether the next card is higher or lower,
# show that card, and show the score. A right guess earns a point. Aces are high, and a card of the
# same rank earns nothing. The words, the keys and the way of writing cards are the student's.
format: 1
name: higher-or-lower
title: Higher or Lower
parts:
  - {id: game, cap: 100}
topics:
  shuffle: {price: 20, unseen: 20}
  rounds: {price: 20, unseen: 40}
  score: {price: 20, unseen: 40}
rules:
  new-cards-each-run: {topic: shuffle, title: each run has other cards}
  no-card-twice: {topic: shuffle, title: no card comes twice in a game}
  five-rounds: {topic: rounds, title: a game has five guesses}
  right-guess-scores: {topic: score, title: "a right guess, and no other, earns a point"}
