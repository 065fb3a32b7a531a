format: 2
transcripts:
  - name: reverses a file
    args: [data/sound.raw, out.raw]
    files: [data/sound.raw]
    writes:
      out.raw: {file: expected/reversed.raw}
      log.txt: |
        «*»: 6 bytes
    transcript: |
      «green: Done»

  - name: no arguments
    exit: nonzero
    stderr: |
      Usage«*»
    transcript: ""
