# Tests kept as .in and .out files, as `grader import` lists them.
format: 1
name: piped
parts:
  - {id: main, cap: 10, reference: largest.c, transcripts: [transcripts.yaml]}
