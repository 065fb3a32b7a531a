format: 2
name: counter
title: A class that counts
languages: [c++]
build:
  required: [Counter.h]
parts:
  - {id: main, cap: 10, transcripts: [transcripts.yaml], reference: solution}
