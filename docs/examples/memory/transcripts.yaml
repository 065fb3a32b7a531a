format: 2
transcripts:
  - name: reverses the numbers
    points: 7
    transcript: |
      How many? «3»
      Numbers: «1 2 3»
      3 2 1
  - name: uses its memory rightly
    memory: checked
    points: 3
    transcript: |
      How many? «4»
      Numbers: «5 6 7 8»
      «*»
