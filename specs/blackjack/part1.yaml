# Part 1. The handout leaves the order of the last two suits open.
format: 1
transcripts:
  - name: the handout's list
    rule: list-layout
    transcript: |2
       2♣
       3♣
       4♣
       5♣
       6♣
       7♣
       8♣
       9♣
      10♣
       J♣
       Q♣
       K♣
       A♣
       2♦
       3♦
       4♦
       5♦
       6♦
       7♦
       8♦
       9♦
      10♦
       J♦
       Q♦
       K♦
       A♦
      «...»
