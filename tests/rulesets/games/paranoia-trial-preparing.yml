# Rule 114's trial waits for the day on which it may propose, and makes the move that must come first.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/mondays/proposal.md
    player: ada
    title: Mondays
    changes:
      - enact: Mondays
        text: Proposals are made on Mondays.
        code: |
          @check("propose")
          def on_mondays():
              require(start_of("day") == start_of("week"), "It is not Monday.")
  - day: 1.1
    file: proposals/stamps/proposal.md
    player: ada
    title: Stamps
    changes:
      - repeal: 301
      - enact: Stamps
        text: A proposal needs two stamps, which are free.
        code: |
          field("player", "stamps", Whole())

          @move("stamp")
          def stamp(mover):
              mover.stamps += 1

          @check("propose")
          def stamped(mover):
              require(mover.stamps >= 2, "Get two stamps.")
  - {day: 2, votes: mondays, ada: FOR}
  - {day: 2.1, votes: stamps, ada: FOR}
  - {tally: 9, expect: {proposals: {mondays: {applied: true}, stamps: {applied: true}}}}
