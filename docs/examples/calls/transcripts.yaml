format: 2
transcripts:
  - name: fuel
    calls: |
      percent("3/4") -> 75
      percent("1/3") -> 33.3 ± 0.1
      percent("5/4") raises ValueError
      tank = Tank()
      tank.fill(5); tank.fill(2)
      tank.litres -> 7
