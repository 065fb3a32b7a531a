# A slip of wording costs 1, once. A bug costs the checks that show it.
format: 1
name: wording
topics:
  format: {price: 1}
parts:
  - {id: main, cap: 10, reference: menu.cpp, transcripts: [transcripts.yaml]}
