# Rule 103 binds a rule that changes rules: a Red one reaches a Red one, and no higher.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: A citizen may strike or raise a rule.
        code: |
          @move("strike", target=Rule())
          def strike(target):
              change(repeal=target)

          @move("raise")
          def lift():
              change(amend=this_rule(), clearance="Blue")

          @on("proposal adopted")
          def ride_along(proposal):
              if proposal.title == "Blue":
                  change(repeal=113)
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: players/ada/blue.md, move: strike, target: 112}
  - {day: 9.1, file: players/ada/raise.md, move: raise}
  - {day: 9.2, file: players/ada/red.md, move: strike, target: 208}
  - {day: 9.3, file: players/ada/lock.md, move: strike, target: 210}
  - {day: 9.4, file: proposals/blue/proposal.md, player: ada, title: Blue, clearance: Blue}
  - tally: 17
    void: [players/ada/blue.md, players/ada/raise.md, players/ada/lock.md]
    expect:
      proposals: {blue: {status: adopted}}
      rules: {112: {amendment: 0}, 113: {amendment: 0}, 210: {amendment: 0}, 208: null, 301: {clearance: Red}}
