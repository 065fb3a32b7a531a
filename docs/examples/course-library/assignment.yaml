format: 2
name: course-library
title: Doubling, with the course's library
languages: [c, python]
provided: [course.h, course.c, course.py]
build:
  flags: [-std=c11, -Wall, -Wextra]
  warnings: 2
parts:
  - {id: main, cap: 10, transcripts: [transcripts.yaml], reference: solution.c}
