format: 2
transcripts:
  - name: doubles a number
    transcript: |
      Number: «21»
      42
  - name: asks again after a word
    hint: Read the number with `ask_number`.
    transcript: |
      Number: «many»
      Number: «-4»
      -8
