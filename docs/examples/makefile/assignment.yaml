format: 2
name: greet
title: Two files and a Makefile
languages: [c]
build:
  make: greet
parts:
  - {id: main, cap: 10, transcripts: [transcripts.yaml], reference: solution}
