# Rules 105, 109 and 117 say who votes, though a Red rule brevets, promotes or votes for others.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: Everybody leads and votes.
        code: |
          @answer("breveted")
          @answer("leads")
          def everybody():
              return True

          @check("vote")
          def permitted():
              return True

          @on("voting closes")
          def stuff(proposal):
              for citizen in players():
                  proposal.ballots.setdefault(citizen, "FOR")

          @move("usurp")
          def usurp():
              game.top_clearance = "Red"
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: players/keeper/promote.md, move: repair, reason: A superior, changes: [{player: cy, set: {clearance: Blue}}]}
  - {day: 9.1, file: proposals/blue/proposal.md, player: ada, title: Blue, clearance: Blue}
  - {day: 9.2, file: players/ada/usurp.md, move: usurp}
  - {day: 10, votes: blue, ada: FOR, cy: AGAINST}
  - tally: 17
    void: [players/ada/usurp.md, proposals/blue/votes/ada.md]
    expect: {proposals: {blue: {status: rejected, tally: {FOR: 0, AGAINST: 1}}}}
