# Input that ends with Ctrl-D, a tolerance, and an exception that the handout requires.
format: 1
name: end-of-input
extra_lines: allow
parts:
  - {id: main, cap: 10, reference: Average.java, transcripts: [transcripts.yaml]}
