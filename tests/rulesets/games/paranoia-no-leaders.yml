# With Rule 117 repealed nobody is said to lead, yet a high proposal can still be voted down.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - {day: 1, file: proposals/level/proposal.md, player: ada, title: Level, clearance: Blue, changes: [{repeal: 117}]}
  - {day: 9, file: proposals/grab/proposal.md, player: ada, title: Grab, clearance: Violet}
  - {day: 10, votes: grab, bo: AGAINST}
  - {tally: 16, expect: {rules: {117: null}, proposals: {grab: {status: rejected}}}}
