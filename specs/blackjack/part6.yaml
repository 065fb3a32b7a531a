# Part 6. `deal` lists the cards in the order in which they leave the deck.
format: 1
transcripts:
  - name: the handout's game in which the player busts
    rule: ends-on-bust
    given: {deal: 3♣ 4♥ 3♦ 4♦ 8♥ 9♦ 8♣}
    transcript: |
      Player   Dealer
        3♣       3♦
        4♥       4♦
      Player: 7, Dealer: 7
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        3♣       3♦
        4♥       4♦
        8♥
      Player: 15, Dealer: 7
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        3♣       3♦
        4♥       4♦
        8♥       9♦
      Player: 15, Dealer: 16
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        3♣       3♦
        4♥       4♦
        8♥       9♦
        8♣
      Player: 23, Dealer: 16

  - name: the handout's game in which both stand
    rule: ends-on-two-stands
    given: {deal: Q♣ Q♠ 10♠ 10♣}
    transcript: |
      Player   Dealer
        Q♣      10♠
        Q♠      10♣
      Player: 20, Dealer: 20
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        Q♣      10♠
        Q♠      10♣
      Player: 20, Dealer: 20
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        Q♣      10♠
        Q♠      10♣
      Player: 20, Dealer: 20

  - name: the handout's game in which both reach 21
    rule: ends-on-21-all
    given: {deal: K♥ A♥ 4♠ 5♣ 3♦ 2♥ 7♥}
    transcript: |
      Player   Dealer
        K♥       4♠
        A♥       5♣
      Player: 21, Dealer: 9
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♥       4♠
        A♥       5♣
      Player: 21, Dealer: 9
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        K♥       4♠
        A♥       5♣
                 3♦
      Player: 21, Dealer: 12
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♥       4♠
        A♥       5♣
                 3♦
      Player: 21, Dealer: 12
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        K♥       4♠
        A♥       5♣
                 3♦
                 2♥
      Player: 21, Dealer: 14
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♥       4♠
        A♥       5♣
                 3♦
                 2♥
      Player: 21, Dealer: 14
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        K♥       4♠
        A♥       5♣
                 3♦
                 2♥
                 7♥
      Player: 21, Dealer: 21

  - name: the dealer hits on 16 and busts
    rule: dealer-hits-below-17
    given: {deal: 10♣ 9♥ 10♥ 6♠ 10♠}
    transcript: |
      Player   Dealer
       10♣      10♥
        9♥       6♠
      Player: 19, Dealer: 16
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
       10♣      10♥
        9♥       6♠
      Player: 19, Dealer: 16
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
       10♣      10♥
        9♥       6♠
                10♠
      Player: 19, Dealer: 26

  - name: the dealer stands on 17
    rule: dealer-stands-on-17
    given: {deal: 9♠ 8♣ 10♣ 7♣}
    transcript: |
      Player   Dealer
        9♠      10♣
        8♣       7♣
      Player: 17, Dealer: 17
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        9♠      10♣
        8♣       7♣
      Player: 17, Dealer: 17
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        9♠      10♣
        8♣       7♣
      Player: 17, Dealer: 17

  - name: the dealer stands on soft 17
    rule: dealer-stands-on-17
    given: {deal: 10♦ 9♣ A♣ 6♦}
    transcript: |
      Player   Dealer
       10♦       A♣
        9♣       6♦
      Player: 19, Dealer: 17
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
       10♦       A♣
        9♣       6♦
      Player: 19, Dealer: 17
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
       10♦       A♣
        9♣       6♦
      Player: 19, Dealer: 17

  - name: the dealer stands, then the player
    rule: ends-on-two-stands
    given: {deal: 5♣ 4♥ K♥ 9♣ 10♥}
    transcript: |
      Player   Dealer
        5♣       K♥
        4♥       9♣
      Player: 9, Dealer: 19
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        5♣       K♥
        4♥       9♣
       10♥
      Player: 19, Dealer: 19
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        5♣       K♥
        4♥       9♣
       10♥
      Player: 19, Dealer: 19
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        5♣       K♥
        4♥       9♣
       10♥
      Player: 19, Dealer: 19

  - name: a stand is forgotten after a hit
    rule: plays-until-the-end
    given: {deal: 5♦ 4♠ 9♦ 2♥ 8♣ 3♣}
    transcript: |
      Player   Dealer
        5♦       9♦
        4♠       2♥
      Player: 9, Dealer: 11
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        5♦       9♦
        4♠       2♥
      Player: 9, Dealer: 11
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        5♦       9♦
        4♠       2♥
                 8♣
      Player: 9, Dealer: 19
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        5♦       9♦
        4♠       2♥
        3♣       8♣
      Player: 12, Dealer: 19
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        5♦       9♦
        4♠       2♥
        3♣       8♣
      Player: 12, Dealer: 19
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        5♦       9♦
        4♠       2♥
        3♣       8♣
      Player: 12, Dealer: 19

  - name: the player reaches 21 against 21
    rule: ends-on-21-all
    given: {deal: 5♥ 6♣ A♦ Q♥ K♥}
    transcript: |
      Player   Dealer
        5♥       A♦
        6♣       Q♥
      Player: 11, Dealer: 21
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        5♥       A♦
        6♣       Q♥
        K♥
      Player: 21, Dealer: 21

  - name: the dealer holds one to four aces
    rule: best-score
    given: {deal: K♠ Q♣ A♥ 3♥ A♠ A♣ A♦}
    transcript: |
      Player   Dealer
        K♠       A♥
        Q♣       3♥
      Player: 20, Dealer: 14
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♠       A♥
        Q♣       3♥
      Player: 20, Dealer: 14
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        K♠       A♥
        Q♣       3♥
                 A♠
      Player: 20, Dealer: 15
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♠       A♥
        Q♣       3♥
                 A♠
      Player: 20, Dealer: 15
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        K♠       A♥
        Q♣       3♥
                 A♠
                 A♣
      Player: 20, Dealer: 16
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♠       A♥
        Q♣       3♥
                 A♠
                 A♣
      Player: 20, Dealer: 16
      Dealer: (h)it or (s)tand? h
      «pause 2»
      «clear»
      Player   Dealer
        K♠       A♥
        Q♣       3♥
                 A♠
                 A♣
                 A♦
      Player: 20, Dealer: 17
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♠       A♥
        Q♣       3♥
                 A♠
                 A♣
                 A♦
      Player: 20, Dealer: 17
      Dealer: (h)it or (s)tand? s
      «pause 2»
      «clear»
      Player   Dealer
        K♠       A♥
        Q♣       3♥
                 A♠
                 A♣
                 A♦
      Player: 20, Dealer: 17
