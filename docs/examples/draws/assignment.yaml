# Chosen random numbers, each with its range.
format: 1
name: draws
parts:
  - {id: main, cap: 10, reference: dice.py, transcripts: [transcripts.yaml]}
