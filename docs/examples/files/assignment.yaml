# Arguments, a binary input, files written, standard error, a failing status and colour.
format: 1
name: files
parts:
  - {id: main, cap: 10, reference: reverse.py, transcripts: [transcripts.yaml]}
