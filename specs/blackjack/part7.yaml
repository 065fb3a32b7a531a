# Part 7. `deal` lists the cards in the order in which they leave the deck.
# A `/` starts the deal after a tie, whose report is in the student's own words.
format: 1
transcripts:
  - name: the player busts
    rule: right-result
    given: {deal: 10♥ 6♥ 9♣ 10♣ K♥}
    transcript: |
      Player   Dealer
       10♥       **
        6♥      10♣
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
       10♥       9♣
        6♥      10♣
        K♥
      Player busts, dealer wins

  - name: the dealer busts
    rule: right-result
    given: {deal: Q♥ 3♥ 10♦ 6♣ 10♥}
    transcript: |
      Player   Dealer
        Q♥       **
        3♥       6♣
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        Q♥       **
        3♥       6♣
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        Q♥      10♦
        3♥       6♣
                10♥
      Dealer busts, player wins

  - name: the player wins
    rule: right-result
    given: {deal: 10♠ 9♣ 10♣ 8♥}
    transcript: |
      Player   Dealer
       10♠       **
        9♣       8♥
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
       10♠       **
        9♣       8♥
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
       10♠      10♣
        9♣       8♥
      Player wins

  - name: the dealer wins
    rule: right-result
    given: {deal: 5♥ 4♥ K♣ 9♦ 8♥}
    transcript: |
      Player   Dealer
        5♥       **
        4♥       9♦
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        5♥       **
        4♥       9♦
        8♥
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        5♥       **
        4♥       9♦
        8♥
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        5♥       K♣
        4♥       9♦
        8♥
      Dealer wins

  - name: the player wins on soft 21
    rule: right-result
    given: {deal: A♥ K♠ 10♠ 5♣ 5♦}
    transcript: |
      Player   Dealer
        A♥       **
        K♠       5♣
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♥       **
        K♠       5♣
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        A♥       **
        K♠       5♣
                 5♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♥       **
        K♠       5♣
                 5♦
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        A♥      10♠
        K♠       5♣
                 5♦
      Player wins

  - name: the dealer stands on soft 17
    rule: dealer-stands-on-17
    given: {deal: K♣ 8♠ 6♦ A♣}
    transcript: |
      Player   Dealer
        K♣       **
        8♠       A♣
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♣       **
        8♠       A♣
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        K♣       6♦
        8♠       A♣
      Player wins

  - name: a long hand each
    rule: table-layout
    given: {deal: 2♥ 2♠ 3♣ 2♣ 3♠ A♦ 3♦ 3♥ 4♠ 4♣}
    transcript: |
      Player   Dealer
        2♥       **
        2♠       2♣
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        2♥       **
        2♠       2♣
        3♠
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        2♥       **
        2♠       2♣
        3♠       A♦
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        2♥       **
        2♠       2♣
        3♠       A♦
        3♦
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        2♥       **
        2♠       2♣
        3♠       A♦
        3♦       3♥
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        2♥       **
        2♠       2♣
        3♠       A♦
        3♦       3♥
        4♠
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        2♥       **
        2♠       2♣
        3♠       A♦
        3♦       3♥
        4♠
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        2♥       **
        2♠       2♣
        3♠       A♦
        3♦       3♥
        4♠
        4♣
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        2♥       **
        2♠       2♣
        3♠       A♦
        3♦       3♥
        4♠
        4♣
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        2♥       3♣
        2♠       2♣
        3♠       A♦
        3♦       3♥
        4♠
        4♣
      Dealer wins

  - name: a tie, then a new game
    rule: tie-starts-new-game
    given: {deal: 10♣ 8♣ 9♥ 9♠ / K♦ Q♠ J♥ 7♥}
    transcript: |
      Player   Dealer
       10♣       **
        8♣       9♠
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
       10♣       **
        8♣       9♠
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
       10♣       9♥
        8♣       9♠
      «...»
      «clear»
      Player   Dealer
        K♦       **
        Q♠       7♥
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♦       **
        Q♠       7♥
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        K♦       J♥
        Q♠       7♥
      Player wins

  - name: a tie at 21 against 21
    rule: tie-starts-new-game
    given: {deal: 5♠ 6♠ A♥ Q♣ K♥ / 9♦ 7♥ 10♦ 6♥ 2♦}
    transcript: |
      Player   Dealer
        5♠       **
        6♠       Q♣
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        5♠       A♥
        6♠       Q♣
        K♥
      «...»
      «clear»
      Player   Dealer
        9♦       **
        7♥       6♥
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        9♦       **
        7♥       6♥
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        9♦       **
        7♥       6♥
                 2♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        9♦       **
        7♥       6♥
                 2♦
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        9♦      10♦
        7♥       6♥
                 2♦
      Dealer wins

  - name: two ties in a row
    rule: tie-starts-new-game
    given: {deal: K♠ 7♠ 9♣ 8♠ / Q♣ 5♣ 10♥ 6♠ 4♦ 3♦ / J♣ 2♣ A♠ 8♣ K♣}
    transcript: |
      Player   Dealer
        K♠       **
        7♠       8♠
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♠       **
        7♠       8♠
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        K♠       9♣
        7♠       8♠
      «...»
      «clear»
      Player   Dealer
        Q♣       **
        5♣       6♠
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        Q♣       **
        5♣       6♠
        4♦
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        Q♣       **
        5♣       6♠
        4♦       3♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        Q♣       **
        5♣       6♠
        4♦       3♦
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        Q♣      10♥
        5♣       6♠
        4♦       3♦
      «...»
      «clear»
      Player   Dealer
        J♣       **
        2♣       8♣
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        J♣       A♠
        2♣       8♣
        K♣
      Player busts, dealer wins
