# Rule 114 lets through a rule under which a proposal needs a seconder.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: No proposal is adopted without a seconder.
        code: |
          field("proposal", "seconded", Flag())

          @move("second", proposal=Proposal())
          def second(mover, proposal):
              require(mover != proposal.author, "Another citizen must second it.")
              proposal.seconded = True

          @check("rule change")
          def needs_a_seconder(proposal):
              require(proposal.seconded, "Nobody seconded it.")
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: proposals/alone/proposal.md, player: bo, title: Alone, changes: [{repeal: 206}]}
  - {day: 9.1, file: proposals/backed/proposal.md, player: bo, title: Backed, changes: [{repeal: 208}]}
  - {day: 9.2, file: players/cy/second.md, move: second, proposal: backed}
  - {day: 10, file: players/bo/ballot.md, move: ballot, votes: {alone: FOR, backed: FOR}}
  - {tally: 17, expect: {rules: {206: {amendment: 0}, 208: null}}}
