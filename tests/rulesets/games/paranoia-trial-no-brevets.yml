# Rule 114 lets a Blue proposal repeal Rule 109: a Red one can promote a citizen, who can then change any rule.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - {day: 1, file: proposals/no-brevets/proposal.md, player: ada, title: No brevets, clearance: Blue, changes: [{repeal: 109}]}
  - {day: 2, votes: no-brevets, ada: FOR}
  - {tally: 8, expect: {proposals: {no-brevets: {applied: true}}, rules: {109: null}}}
  - {day: 9, file: proposals/blue/proposal.md, player: ada, title: Blue, clearance: Blue}
  - {day: 10, votes: blue, ada: FOR}
  - {tally: 16, void: [proposals/blue/votes/ada.md], expect: {proposals: {blue: {status: rejected}}}}
