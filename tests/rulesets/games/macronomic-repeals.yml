# A repeal removes a rule's code and nothing else.
ruleset: macronomic
players: [ada, bo, cy, di]
steps:
  - {day: 1, file: proposals/no-floor/proposal.md, player: ada, title: No floor, changes: [{repeal: 2}, {repeal: 1}]}
  - {day: 2, votes: no-floor, ada: FOR}
  - {tally: 15, expect: {rules: {1: null, 2: null}, players: {ada: {loyalty: 11, party: true}, bo: {loyalty: 9}, di: {loyalty: -1}}}}
  - {day: 16, file: players/di/coup.md, move: challenge, member: bo}
  - {day: 16, file: players/ed/join.md, move: join, name: Ed}
  - {tally: 16, void: [players/di/coup.md], expect: {players: {ed: {loyalty: 0, party: false}}}}

  - {day: 17, file: proposals/end/proposal.md, player: ada, title: The end, changes: [{repeal: 3}]}
  - {day: 18, votes: end, ada: FOR}
  - {day: 19, file: proposals/open-then/proposal.md, player: bo, title: Open by then}
  - {day: 20, votes: open-then, ada: FOR, bo: FOR}
  - {day: 30, file: proposals/pending-then/proposal.md, player: bo, title: Pending by then}
  - {day: 32, file: proposals/too-late/proposal.md, player: bo, title: Too late}
  # Step 4 still ran. The deadlines that were set still come, but no rule adopts, and none sets a close.
  - tally: 100
    void: [proposals/too-late/proposal.md]
    expect:
      players: {bo: {loyalty: 8}, ed: {loyalty: -1}}
      proposals: {end: {applied: true}, open-then: {status: rejected}, pending-then: {status: open, closes: null}}
