format: 1
name: blackjack
title: Blackjack
default: true
languages: [c++, c, python]
fixtures: ../../fixtures/blackjack
late: {base: 3}

parts:
  - id: part1
    title: part 1
    cap: 15
    transcripts: [part1.yaml]
    reference: ../../reference/blackjack/part1.py
    shown_by: cards-are-distinct
  - id: part2
    title: part 2
    cap: 30
    transcripts: [part2.yaml]
    reference: ../../reference/blackjack/part2.py
    shown_by: new-deck-each-run
  - id: part3
    title: part 3
    cap: 50
    transcripts: [part3.yaml]
    reference: ../../reference/blackjack/part3.py
    shown_by: two-cards-each
  - id: part4
    title: part 4
    cap: 70
    transcripts: [part4.yaml]
    reference: ../../reference/blackjack/part4.py
    shown_by: hit-or-stand
  - id: part5
    title: part 5
    cap: 85
    transcripts: [part5.yaml]
    reference: ../../reference/blackjack/part5.py
    shown_by: best-score
  - id: part6
    title: part 6
    cap: 95
    transcripts: [part6.yaml]
    reference: ../../reference/blackjack/part6.py
    shown_by: dealer-plays-alone
  - id: part7
    title: part 7
    cap: 100
    transcripts: [part7.yaml]
    reference: ../../reference/blackjack/part7.py
    shown_by: right-result
  - id: extra
    title: extra credit
    cap: 110
    requires: part7
    transcripts: [part7.yaml]
    reference: ../../reference/blackjack/extra.py
    shown_by: play-again

# A topic's price is charged once, however many of its rules fail.
topics:
  deck: {price: 10, explains: [score, dealer, ending, result, tie, crash]}
  turns: {price: 8, explains: [crash, hang]}
  shuffle: {price: 5}
  deal: {price: 5, explains: [deck, crash]}
  score: {price: 5, explains: [dealer, ending]}
  dealer: {price: 5, explains: [crash, hang]}
  crash: {price: 5}
  hang: {price: 5}
  ending: {price: 4, explains: [crash, hang]}
  replay: {price: 4, explains: [clear, bet, crash, hang]}
  format: {price: 3}
  clear: {price: 3}
  pause: {price: 3}
  result: {price: 3}
  bet: {price: 3, unseen: 3}
  withdraw: {price: 3, unseen: 3}
  hidden: {price: 2}
  tie: {price: 2, explains: [crash, hang]}

rules:
  plays-for-real:
    topic: deal
    parts: part3..
    title: the game is really played
    hint: The cards must come from your own shuffled deck, and the game must follow what is typed.
  cards-are-distinct:
    topic: deck
    title: the deck has each of the 52 cards once
    hint: >-
      Check the bounds of the loops that fill the deck, that a swap keeps both cards, and that
      dealing moves on to the next card.
  deck-in-order:
    topic: deck
    parts: part1
    title: the cards are listed suit by suit, from 2 to A
    hint: Clubs come first, then diamonds. Make the suit your outer loop and the face your inner one.
  cards-in-an-array:
    topic: source
    parts: part1
    points: 5
    title: the cards are kept in an array
    hint: Fill an array with the 52 cards first, and print from it.
  list-layout:
    topic: format
    parts: part1..part2
    title: one card a line, right-justified in three columns
    hint: Only a 10 needs no space in front. `setw` counts a suit symbol as three characters.

  new-deck-each-run:
    topic: shuffle
    parts: part2..
    title: each run has a different shuffle
    hint: Seed from the clock once, at the start of `main`, with `srand(time(0))`; then shuffle.
  two-hundred-swaps:
    topic: shuffle
    parts: part2..
    title: the shuffle is 200 swaps of two random positions
    hint: Repeat 200 times - choose two positions at random, and swap the cards there.
  every-position-moves:
    topic: shuffle
    parts: part2..
    title: every position in the deck can be chosen
    hint: Positions run from 0 to 51, which is `rand() % 52`.

  two-cards-each:
    topic: deal
    parts: part3..
    title: the game opens with two cards each
  deal-order:
    topic: deal
    parts: part3..
    title: the player gets two cards, then the dealer two
    hint: Deal Player, Player, Dealer, Dealer. Only after that do they take turns.
  hands-keep-their-cards:
    topic: deal
    parts: part3..
    title: a hand keeps the cards that it has
    hint: Put a new card in the hand's first free place, and leave the others alone.
  four-tables:
    topic: deal
    parts: part3
    title: three more rounds of one card each
    hint: Show the opening deal, then deal and show exactly three times.
  table-layout:
    topic: format
    parts: part3..
    title: the table's columns are exact
    hint: >-
      The player's card ends in column 4 and the dealer's in column 13, also for a 10 and beside
      an empty place.
  nothing-extra:
    topic: format
    parts: part3..part7
    title: nothing is printed that the handout does not show
    hint: Take out banners, questions and debugging lines, and match the handout's blank lines.

  take-turns:
    topic: turns
    parts: part4..
    title: the player goes first, then they take turns
    hint: Both get every turn while the game lasts, also after standing, and also on 21.
  waits-for-the-answer:
    topic: turns
    parts: part4..
    title: each turn reads one answer
    hint: >-
      `scanf("%c")` and `cin.get()` also read the Enter that follows an answer.
      `scanf(" %c")` and `cin >> answer` skip it.
  hit-or-stand:
    topic: turns
    parts: part4..
    title: a hit adds one card to that hand, and a stand none
    hint: Check which hand gets the card, that it has room, and that the longer hand is shown whole.
  table-before-each-prompt:
    topic: turns
    parts: part4..
    title: the table is shown before each prompt
  three-rounds:
    topic: turns
    parts: part4..part5
    title: three rounds, then a last table
    hint: Both hands get three turns, even after a bust. Show the table once more after the loop.
  prompt-wording:
    topic: format
    parts: part4..
    title: the prompts are as in the handout
    hint: There is one space after the question mark, and the answer goes on the same line.
  clears-the-screen:
    topic: clear
    parts: part4..
    title: the screen is cleared before each table
    hint: Call `system("clear")` just before you print the table.
  ends-by-itself:
    topic: hang
    parts: part3..
    title: the program waits for no input that is not due
    hint: Take out any `cin.get()` or the like that only holds the window open.

  best-score:
    topic: score
    parts: part5..
    title: each hand has its best score
    hint: >-
      Count J, Q and K as 10 and every ace as 1. Then, if there is any ace and 10 more would not
      pass 21, add 10, once.
  score-line:
    topic: format
    parts: part5..part6
    title: the score line is as in the handout

  dealer-plays-alone:
    topic: dealer
    parts: part6..
    title: the dealer chooses alone, and the choice is printed
    hint: Print the dealer's prompt and then `h` or `s`, as if it had been typed.
  dealer-hits-below-17:
    topic: dealer
    parts: part6..
    title: the dealer hits below 17
    hint: Only the dealer's own best score matters, whatever the player holds.
  dealer-stands-on-17:
    topic: dealer
    parts: part6..
    title: the dealer stands on 17
    hint: Hit only while the best score is less than 17. An ace that counts 11 makes no difference.
  dealer-pauses:
    topic: pause
    parts: part6..
    title: the dealer's choice stays on screen for two seconds
    hint: Print the choice, end with `endl` so that it reaches the screen, then call `sleep(2)`.
  ends-on-bust:
    topic: ending
    parts: part6..
    title: a bust ends the game
    hint: Test for the end after every single turn, the player's as well as the dealer's.
  ends-on-21-all:
    topic: ending
    parts: part6..
    title: 21 against 21 ends the game
    hint: Test for the end after every single turn, the player's as well as the dealer's.
  ends-on-two-stands:
    topic: ending
    parts: part6..
    title: two stands in a row end the game
    hint: They may come in either order, so the dealer's stand must be remembered into the next round.
  plays-until-the-end:
    topic: ending
    parts: part6..
    title: nothing else ends the game
    hint: >-
      Only a bust, 21 against 21, or two stands in a row end it. A hit by either hand starts the
      count of stands again.
  last-table:
    topic: ending
    parts: part6..
    title: the game closes with a last table
    hint: Show the table once more after the loop, and deal no more.

  first-card-hidden:
    topic: hidden
    parts: part7..
    title: the dealer's first card is ** during play
    hint: Hide it on every table but the last, in every game.
  first-card-revealed:
    topic: hidden
    parts: part7..
    title: the last table shows the dealer's first card
  no-scores:
    topic: hidden
    parts: part7..
    title: no scores are shown
    hint: Take out the score line of parts 5 and 6.
  right-result:
    topic: result
    parts: part7..
    title: the right result follows the last table
    hint: Test for a bust (more than 21) first, then compare the best scores; print one message.
  result-wording:
    topic: format
    parts: part7..
    title: the result is worded as in the handout
  tie-is-reported:
    topic: tie
    parts: part7..
    title: a tie is reported
    hint: Equal best scores are a tie. Say so in a line of your own, and name no winner.
  tie-pauses:
    topic: tie
    parts: part7..
    title: the report of a tie stays on screen for two seconds
    hint: Print the report with `endl`, then call `sleep(2)`.
  tie-starts-new-game:
    topic: tie
    parts: part7..
    title: each tie, and only a tie, starts a new game with new hands
    hint: Loop for as long as the game was a tie, and reset both hands and every flag inside the loop.

  play-again:
    topic: replay
    parts: extra
    title: after each game the player can play again or quit
    hint: Ask after every game, show which keys to type, and use the answer.
  long-sitting:
    topic: replay
    parts: extra
    title: game after game can be played
    hint: Put the cards back and shuffle before the deck runs out.
  money-reported:
    topic: bet
    parts: extra
    title: winnings or losses are reported after each game
  bet-settled:
    topic: bet
    parts: extra
    title: a loss costs $5, and a win gains
    hint: Follow the money through each of the four results, and through a tie.
  withdrawal-offered:
    topic: withdraw
    parts: extra
    title: withdrawing is offered after the first four cards, and only then
  withdrawal-works:
    topic: withdraw
    parts: extra
    title: withdrawing leaves the game, not the table
    hint: After a withdrawal, report the money and ask whether to play again.
  withdrawal-costs-half:
    topic: withdraw
    parts: extra
    title: withdrawing costs $2.50
    hint: Whole numbers round a half down. Keep money in a `double`, or in cents.

# For `grader mark`. The handout's last section asks for these. All are deductions, so a score
# that nobody has marked stays as the games left it.
rubric:
  items:
    one-big-main:
      group: Design
      title: One monolithic `main`
      points: -10
      hint: Give each job, such as shuffling, scoring a hand or printing the table, a function.
      proposed_by: [long-main]
    mixed-jobs:
      group: Design
      title: A function does several jobs
      points: -3
      hint: A function should do the one thing that its name says.
    repeated-code:
      group: Design
      title: The same code is written more than once
      points: -3
      hint: Write it once, as a function, and pass what differs as a parameter.
    global-state:
      group: Design
      title: Global variables stand in for parameters
      points: -3
      hint: Pass a function what it needs, and return what it works out.
    indentation:
      group: Style
      title: Indentation does not follow the blocks
      points: -3
      hint: Line up a block's statements, one step to the right of the line that opens it.
      proposed_by: [ragged-indentation]
    spacing:
      group: Style
      title: Spacing within lines is cramped or uneven
      points: -2
      hint: Space your operators and commas the same way throughout.
    organisation:
      group: Style
      title: The code is not set out in logical chunks
      points: -2
      hint: Keep related lines together, with a blank line between one step and the next.
    comments:
      group: Style
      title: Comments are missing or say little
      points: -2
      hint: Say what the program does, and what each function does.
      proposed_by: [few-comments]
    names:
      group: Style
      title: Names do not say what things are
      points: -2
      hint: A reader should know from its name what a variable holds.
