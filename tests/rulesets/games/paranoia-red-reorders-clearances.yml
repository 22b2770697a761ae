# Rules 103 and 117 stand against a Red rule that declares the clearances again.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: Red is the highest clearance.
        code: |
          ORDER = ["Infrared", "Orange", "Yellow", "Green", "Blue", "Indigo", "Violet", "Ultraviolet", "Red"]
          field("proposal", "clearance", Choice(ORDER, default="Red"))
          field("player", "clearance", Choice(ORDER, default="Red"))
          field("rule", "clearance", Choice(ORDER, default="Red"))
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: proposals/coup/proposal.md, player: ada, title: Coup, changes: [{repeal: 112}]}
  - {day: 10, votes: coup, ada: FOR}
  - {tally: 16, expect: {proposals: {coup: {status: adopted, applied: false}}, rules: {112: {amendment: 0}}}}
