# Part 3. `deal` lists the cards in the order in which they leave the deck.
format: 1
transcripts:
  - name: the handout's example
    rule: table-layout
    given: {deal: 2♠ 6♦ A♦ A♣ J♥ 3♣ 8♣ 3♥ 4♥ 6♥}
    transcript: |
      Player   Dealer
        2♠       A♦
        6♦       A♣

      Player   Dealer
        2♠       A♦
        6♦       A♣
        J♥       3♣

      Player   Dealer
        2♠       A♦
        6♦       A♣
        J♥       3♣
        8♣       3♥

      Player   Dealer
        2♠       A♦
        6♦       A♣
        J♥       3♣
        8♣       3♥
        4♥       6♥

  - name: a ten in each column
    rule: table-layout
    given: {deal: 10♣ 5♥ 7♠ 10♦ 10♥ 2♣ K♦ 10♠ 9♣ Q♥}
    transcript: |
      Player   Dealer
       10♣       7♠
        5♥      10♦

      Player   Dealer
       10♣       7♠
        5♥      10♦
       10♥       2♣

      Player   Dealer
       10♣       7♠
        5♥      10♦
       10♥       2♣
        K♦      10♠

      Player   Dealer
       10♣       7♠
        5♥      10♦
       10♥       2♣
        K♦      10♠
        9♣       Q♥

  - name: tens side by side
    rule: table-layout
    given: {deal: 10♦ 10♠ 10♣ 10♥ 4♣ 5♦ 7♥ 8♠ J♣ A♥}
    transcript: |
      Player   Dealer
       10♦      10♣
       10♠      10♥

      Player   Dealer
       10♦      10♣
       10♠      10♥
        4♣       5♦

      Player   Dealer
       10♦      10♣
       10♠      10♥
        4♣       5♦
        7♥       8♠

      Player   Dealer
       10♦      10♣
       10♠      10♥
        4♣       5♦
        7♥       8♠
        J♣       A♥
