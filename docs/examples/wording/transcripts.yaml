format: 2
transcripts:
  - name: "{what}"
    transcript: |
      1. Add
      2. Compare
      Choice: «{choice}»
      Two numbers: «{numbers}»
      {result}
    table:
      - {what: adds, choice: 1, numbers: 2 3, result: "Sum: 5"}
      - {what: a larger number, choice: 2, numbers: 4 3, result: The first is larger}
      - {what: a smaller number, choice: 2, numbers: 3 4, result: The first is not larger}
      - {what: equal numbers, choice: 2, numbers: 3 3, result: The first is not larger}
