# Part 4. `deal` lists the cards in the order in which they leave the deck.
format: 1
transcripts:
  - name: the handout's example
    rule: hit-or-stand
    given: {deal: A♠ 2♣ J♠ Q♠ 7♦ 4♦ 10♥}
    transcript: |
      Player   Dealer
        A♠       J♠
        2♣       Q♠
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♠       J♠
        2♣       Q♠
        7♦
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♠       J♠
        2♣       Q♠
        7♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♠       J♠
        2♣       Q♠
        7♦
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♠       J♠
        2♣       Q♠
        7♦       4♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        A♠       J♠
        2♣       Q♠
        7♦       4♦
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        A♠       J♠
        2♣       Q♠
        7♦       4♦
                10♥

  - name: the player's hand is the longer
    rule: hit-or-stand
    given: {deal: 10♣ 4♣ 9♣ 10♦ 10♥ 6♣ 10♠}
    transcript: |
      Player   Dealer
       10♣       9♣
        4♣      10♦
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
       10♣       9♣
        4♣      10♦
       10♥
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
       10♣       9♣
        4♣      10♦
       10♥
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
       10♣       9♣
        4♣      10♦
       10♥
        6♣
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
       10♣       9♣
        4♣      10♦
       10♥
        6♣
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
       10♣       9♣
        4♣      10♦
       10♥
        6♣
       10♠
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
       10♣       9♣
        4♣      10♦
       10♥
        6♣
       10♠

  - name: the dealer's hand is the longer
    rule: hit-or-stand
    given: {deal: 3♣ 10♦ 10♣ 5♣ 10♥ 10♠ 8♣}
    transcript: |
      Player   Dealer
        3♣      10♣
       10♦       5♣
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        3♣      10♣
       10♦       5♣
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        3♣      10♣
       10♦       5♣
                10♥
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        3♣      10♣
       10♦       5♣
                10♥
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        3♣      10♣
       10♦       5♣
                10♥
                10♠
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        3♣      10♣
       10♦       5♣
                10♥
                10♠
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        3♣      10♣
       10♦       5♣
                10♥
                10♠
                 8♣

  - name: both stand every time
    rule: three-rounds
    given: {deal: K♣ 7♣ Q♣ 8♦}
    transcript: |
      Player   Dealer
        K♣       Q♣
        7♣       8♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♣       Q♣
        7♣       8♦
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♣       Q♣
        7♣       8♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♣       Q♣
        7♣       8♦
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♣       Q♣
        7♣       8♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♣       Q♣
        7♣       8♦
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        K♣       Q♣
        7♣       8♦

  - name: play goes on after a bust
    rule: three-rounds
    given: {deal: K♦ Q♣ 9♦ 8♥ J♣ 7♣ 5♣ 6♣ 2♣ J♦}
    transcript: |
      Player   Dealer
        K♦       9♦
        Q♣       8♥
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        K♦       9♦
        Q♣       8♥
        J♣
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        K♦       9♦
        Q♣       8♥
        J♣       7♣
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        K♦       9♦
        Q♣       8♥
        J♣       7♣
        5♣
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        K♦       9♦
        Q♣       8♥
        J♣       7♣
        5♣       6♣
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        K♦       9♦
        Q♣       8♥
        J♣       7♣
        5♣       6♣
        2♣
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        K♦       9♦
        Q♣       8♥
        J♣       7♣
        5♣       6♣
        2♣       J♦

  - name: a player who stood is asked again
    rule: take-turns
    given: {deal: 2♦ 3♦ 5♦ 6♦ 4♦ 7♦}
    transcript: |
      Player   Dealer
        2♦       5♦
        3♦       6♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        2♦       5♦
        3♦       6♦
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        2♦       5♦
        3♦       6♦
      Player: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        2♦       5♦
        3♦       6♦
        4♦
      Dealer: (h)it or (s)tand? «h»
      «clear»
      Player   Dealer
        2♦       5♦
        3♦       6♦
        4♦       7♦
      Player: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        2♦       5♦
        3♦       6♦
        4♦       7♦
      Dealer: (h)it or (s)tand? «s»
      «clear»
      Player   Dealer
        2♦       5♦
        3♦       6♦
        4♦       7♦
