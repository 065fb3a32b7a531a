# Part 2. `deal` lists the cards that the shuffle leaves on top of the deck.
format: 1
transcripts:
  - name: the list follows the shuffle
    rule: list-layout
    given: {deal: 10♠ A♥ 2♣ K♦ 10♦ 7♥}
    transcript: |2
      10♠
       A♥
       2♣
       K♦
      10♦
       7♥
      «...»
