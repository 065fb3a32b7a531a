# A table of Python calls and their results.
format: 1
name: calls
languages: [python]
parts:
  - {id: main, cap: 10, reference: fuel.py, transcripts: [transcripts.yaml]}
