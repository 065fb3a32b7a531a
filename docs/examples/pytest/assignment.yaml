# Your pytest files, with a check for each test. Students do not get the second.
format: 1
name: pytest
languages: [python]
parts:
  - {id: main, cap: 10, reference: words.py, transcripts: [transcripts.yaml]}
