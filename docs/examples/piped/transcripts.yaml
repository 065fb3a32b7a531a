format: 2
transcripts:
  - name: positive numbers
    stdin: {file: tests/1.in}
    stderr: «...»
    transcript: {file: tests/1.out}

  - name: negative numbers
    hidden: true
    stdin: {file: tests/2.in}
    stderr: «...»
    transcript: {file: tests/2.out}
