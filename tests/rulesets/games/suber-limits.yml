# Rules 114 and 209 bound the number of mutable rules.
ruleset: suber
players: [ada]
steps:
  - day: 1
    file: players/keeper/fill.md
    move: repair
    reason: Twenty-five mutable rules
    changes: [{run: "for n in range(12):\n    change(enact=f'Custom {n}', text='A custom.')"}]
  - {day: 2, file: proposals/more/proposal.md, player: ada, title: More, changes: [{enact: More, text: One too many.}]}
  - {day: 2, votes: more, ada: FOR}
  - {day: 3, file: proposals/loosen/proposal.md, player: ada, title: Loosen, changes: [{amend: 116, mutable: true}]}
  - {day: 3, votes: loosen, ada: FOR}
  - tally: 3
    expect:
      proposals: {more: {status: adopted, applied: false}, loosen: {status: adopted, applied: false}}
      rules: {214: {title: Custom 0}, 301: null, 116: {mutable: false}}

  - day: 4
    file: players/keeper/fix.md
    move: repair
    reason: One mutable rule
    changes: [{run: "for each in rules():\n    if each.mutable and each != 210:\n        change(amend=each, mutable=False)"}]
  - {day: 5, file: proposals/repeal/proposal.md, player: ada, title: Repeal, changes: [{repeal: 210}]}
  - {day: 5, votes: repeal, ada: FOR}
  - {day: 6, file: proposals/fix/proposal.md, player: ada, title: Fix, changes: [{amend: 210, mutable: false}]}
  - {day: 6, votes: fix, ada: FOR}
  - {tally: 6, expect: {proposals: {repeal: {applied: false}, fix: {applied: false}}, rules: {210: {mutable: true}}}}
