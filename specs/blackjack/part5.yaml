# Part 5. `deal` lists the cards in the order in which they leave the deck.
format: 1
transcripts:
  - name: the handout's example
    rule: best-score
    given: {deal: 9♣ 8♣ 6♦ 10♣ 3♦ A♣ 7♠}
    transcript: |
      Player   Dealer
        9♣       6♦
        8♣      10♣
      Player: 17, Dealer: 16
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        9♣       6♦
        8♣      10♣
      Player: 17, Dealer: 16
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        9♣       6♦
        8♣      10♣
                 3♦
      Player: 17, Dealer: 19
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        9♣       6♦
        8♣      10♣
        A♣       3♦
      Player: 18, Dealer: 19
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        9♣       6♦
        8♣      10♣
        A♣       3♦
      Player: 18, Dealer: 19
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        9♣       6♦
        8♣      10♣
        A♣       3♦
        7♠
      Player: 25, Dealer: 19
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        9♣       6♦
        8♣      10♣
        A♣       3♦
        7♠
      Player: 25, Dealer: 19

  - name: faces count ten
    rule: best-score
    given: {deal: J♥ Q♥ K♣ 10♣ 2♣ 3♣}
    transcript: |
      Player   Dealer
        J♥       K♣
        Q♥      10♣
      Player: 20, Dealer: 20
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        J♥       K♣
        Q♥      10♣
        2♣
      Player: 22, Dealer: 20
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        J♥       K♣
        Q♥      10♣
        2♣       3♣
      Player: 22, Dealer: 23
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        J♥       K♣
        Q♥      10♣
        2♣       3♣
      Player: 22, Dealer: 23
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        J♥       K♣
        Q♥      10♣
        2♣       3♣
      Player: 22, Dealer: 23
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        J♥       K♣
        Q♥      10♣
        2♣       3♣
      Player: 22, Dealer: 23
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        J♥       K♣
        Q♥      10♣
        2♣       3♣
      Player: 22, Dealer: 23

  - name: one ace as 11, then as 1
    rule: best-score
    given: {deal: A♣ 5♥ 6♣ A♦ 9♣ 8♥}
    transcript: |
      Player   Dealer
        A♣       6♣
        5♥       A♦
      Player: 16, Dealer: 17
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♣       6♣
        5♥       A♦
        9♣
      Player: 15, Dealer: 17
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♣       6♣
        5♥       A♦
        9♣       8♥
      Player: 15, Dealer: 15
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♣       6♣
        5♥       A♦
        9♣       8♥
      Player: 15, Dealer: 15
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♣       6♣
        5♥       A♦
        9♣       8♥
      Player: 15, Dealer: 15
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♣       6♣
        5♥       A♦
        9♣       8♥
      Player: 15, Dealer: 15
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♣       6♣
        5♥       A♦
        9♣       8♥
      Player: 15, Dealer: 15

  - name: one to four aces
    rule: best-score
    given: {deal: A♦ 5♠ 9♣ 10♦ A♥ A♠ A♣}
    transcript: |
      Player   Dealer
        A♦       9♣
        5♠      10♦
      Player: 16, Dealer: 19
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♦       9♣
        5♠      10♦
        A♥
      Player: 17, Dealer: 19
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♦       9♣
        5♠      10♦
        A♥
      Player: 17, Dealer: 19
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♦       9♣
        5♠      10♦
        A♥
        A♠
      Player: 18, Dealer: 19
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♦       9♣
        5♠      10♦
        A♥
        A♠
      Player: 18, Dealer: 19
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♦       9♣
        5♠      10♦
        A♥
        A♠
        A♣
      Player: 19, Dealer: 19
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♦       9♣
        5♠      10♦
        A♥
        A♠
        A♣
      Player: 19, Dealer: 19

  - name: soft 17 and soft 21
    rule: best-score
    given: {deal: A♦ 6♥ A♣ 6♦ 4♣ 4♦}
    transcript: |
      Player   Dealer
        A♦       A♣
        6♥       6♦
      Player: 17, Dealer: 17
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♦       A♣
        6♥       6♦
        4♣
      Player: 21, Dealer: 17
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♦       A♣
        6♥       6♦
        4♣       4♦
      Player: 21, Dealer: 21
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♦       A♣
        6♥       6♦
        4♣       4♦
      Player: 21, Dealer: 21
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♦       A♣
        6♥       6♦
        4♣       4♦
      Player: 21, Dealer: 21
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♦       A♣
        6♥       6♦
        4♣       4♦
      Player: 21, Dealer: 21
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♦       A♣
        6♥       6♦
        4♣       4♦
      Player: 21, Dealer: 21

  - name: a player on 21 is asked again
    rule: take-turns
    given: {deal: A♥ K♣ 9♦ 2♣ 5♣ 10♥}
    transcript: |
      Player   Dealer
        A♥       9♦
        K♣       2♣
      Player: 21, Dealer: 11
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♥       9♦
        K♣       2♣
        5♣
      Player: 16, Dealer: 11
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♥       9♦
        K♣       2♣
        5♣      10♥
      Player: 16, Dealer: 21
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♥       9♦
        K♣       2♣
        5♣      10♥
      Player: 16, Dealer: 21
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♥       9♦
        K♣       2♣
        5♣      10♥
      Player: 16, Dealer: 21
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♥       9♦
        K♣       2♣
        5♣      10♥
      Player: 16, Dealer: 21
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♥       9♦
        K♣       2♣
        5♣      10♥
      Player: 16, Dealer: 21
