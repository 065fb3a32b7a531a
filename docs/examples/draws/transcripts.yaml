format: 2
transcripts:
  - name: a total of {total}
    draws: ["{first} of 6", "{second} of 6"]
    transcript: |
      You rolled {total}
    table:
      - {first: 0, second: 0, total: 2}
      - {first: 5, second: 2, total: 9}
