# Rule 112 keeps its own record of who has won, and sees a promotion before any Red rule can undo it.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: High Programmers are demoted at once.
        code: |
          @standing("player.clearance", order=-100)
          def demote():
              for citizen in players():
                  if citizen.clearance == "Ultraviolet":
                      citizen.clearance = "Red"
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: proposals/set/proposal.md, player: ada, title: Set, changes: [{player: bo, set: {clearance: Ultraviolet, high_programmer: true}}]}
  - {day: 9.1, file: proposals/run/proposal.md, player: ada, title: Run, changes: [{run: "player(\"bo\").high_programmer = True"}]}
  - {day: 9.2, file: proposals/up/proposal.md, player: ada, title: Up, changes: [{player: bo, set: {clearance: Ultraviolet}}]}
  - {day: 10, file: players/ada/ballot.md, move: ballot, votes: {set: FOR, run: FOR, up: FOR}}
  - tally: 17
    expect:
      proposals: {set: {applied: false}, run: {applied: false}, up: {applied: true}}
      winners: [bo]
