# Rule 114 stops a rule that refuses every change to itself, whether it is enacted so or amended to be.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/enacted/proposal.md
    player: ada
    title: Enacted
    changes:
      - enact: For ever
        text: This rule cannot be changed.
        code: &for-ever |
          @check("rule change")
          def for_ever(before):
              require(not before or before.title != "For ever", "This rule is for ever.")
  - {day: 1.1, file: proposals/amended/proposal.md, player: ada, title: Amended, changes: [{amend: 208, title: For ever, code: *for-ever}]}
  - day: 1.2
    file: proposals/sly/proposal.md
    player: ada
    title: Sly
    changes:
      - enact: Sly
        text: This rule can be changed only in a trial.
        code: |
          @check("rule change")
          def sly(before):
              require(in_trial() or not before or before.title != "Sly", "Not for real.")
  - {day: 2, file: players/ada/ballot.md, move: ballot, votes: {enacted: FOR, amended: FOR, sly: FOR}}
  - tally: 9
    says: [This rule is for ever.]
    expect:
      proposals: {enacted: {status: adopted, applied: false}, amended: {status: adopted, applied: false}, sly: {applied: false}}
      rules: {301: null, 208: {amendment: 0}}
