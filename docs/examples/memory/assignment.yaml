format: 2
name: reverse
title: Reversing numbers, in memory of the right size
languages: [c, c++]
parts:
  - {id: main, cap: 10, transcripts: [transcripts.yaml], reference: solution.c}
