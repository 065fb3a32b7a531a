# A table under one transcript, prompts in the student's words, and asking again.
format: 1
name: table
prompts: any
parts:
  - {id: main, cap: 10, reference: pyramid.py, transcripts: [transcripts.yaml]}
