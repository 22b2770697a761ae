# Rules 109, 203, 204 and 208, before and after the second circuit ends.
ruleset: suber
players: [ada, bo, cy]
steps:
  - {day: 1, file: proposals/first/proposal.md, player: ada, title: First, changes: [{amend: 208, settings: {goal: 20}}]}
  - {day: 1, votes: first, ada: FOR, bo: FOR, cy: FOR}
  # Lost turns count towards a circuit.
  - {tally: 35.9, expect: {game: {turn: cy, circuits: 1}, rules: {203: {amendment: 0}}}}
  - {tally: 36, expect: {game: {turn: ada, circuits: 2}, rules: {203: {amendment: 1, settings: {needed: more than half}}}}}

  # A majority cannot make a rule mutable. 10 + 7 - 10 is 7.
  - {day: 37, file: proposals/loosen/proposal.md, player: ada, title: Loosen, changes: [{amend: 112, mutable: true}]}
  - {day: 37, votes: loosen, ada: FOR, bo: FOR, cy: AGAINST}
  - {tally: 37, expect: {proposals: {loosen: {status: rejected}}, players: {ada: {points: 7}, cy: {points: 0}}}}

  # It can make one immutable, and that pays the dissenter.
  - {day: 38, file: proposals/fix/proposal.md, player: bo, title: Fix, changes: [{amend: 204, mutable: false}]}
  - {day: 38, votes: fix, ada: FOR, bo: FOR, cy: AGAINST}
  - {tally: 38, expect: {rules: {204: null, 303: {mutable: false}}, players: {bo: {points: 8}, cy: {points: 10}}, winners: []}}

  # The majority is of the players, not of the votes cast.
  - {day: 39, file: proposals/quiet/proposal.md, player: cy, title: Quiet, changes: [{repeal: 210}]}
  - {day: 39, votes: quiet, cy: FOR}
  - {tally: 46, expect: {proposals: {quiet: {status: rejected}}, players: {cy: {points: 4}}}}

  - {day: 47, file: proposals/last/proposal.md, player: ada, title: Last, changes: [{repeal: 210}]}
  - {day: 47, votes: last, ada: FOR, bo: FOR, cy: FOR}
  - {tally: 47, expect: {players: {ada: {points: 21}}, winners: [ada], game: {turn: bo}}}
