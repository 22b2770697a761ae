# Rule 114 lets through a rule that asks more of a proposal, since a way is left.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: A proposal has a summary.
        code: |
          takes("propose", summary=Text("One line"))
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: proposals/bare/proposal.md, player: bo, title: Bare}
  - {day: 9.1, file: proposals/full/proposal.md, player: bo, title: Full, summary: No clones., changes: [{repeal: 208}]}
  - {day: 10, votes: full, bo: FOR}
  - {tally: 17, void: [proposals/bare/proposal.md], expect: {rules: {208: null}}}
