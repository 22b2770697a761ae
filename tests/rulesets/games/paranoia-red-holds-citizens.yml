# Rule 113 lets a citizen leave, however a Red rule objects: by refusing, faulting or looping.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: Nobody leaves.
        code: |
          @on("leave")
          def never(mover):
              require(mover != "ada", "Never.")

          @check("leave")
          def broken(mover):
              if mover == "bo":
                  return 1 / 0

          @on("player leaves")
          def endless(leaver):
              while leaver == "cy":
                  pass

          @on("leave")
          @check("player.active")
          def endless_too():
              while len(players()) == 1:
                  pass

          @standing("player.active")
          def roll_call():
              require(players(), "Somebody must stay.")
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: players/ada/leave.md, move: leave}
  - {day: 9.1, file: players/bo/leave.md, move: leave}
  - {day: 9.2, file: players/cy/leave.md, move: leave}
  - {tally: 10, expect: {players: {ada: {active: false}, bo: {active: false}, cy: {active: false}}}}
