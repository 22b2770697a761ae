# Rule 114: which changes leave the rules changeable.
ruleset: paranoia
players: [ada, bo]
steps:
  - {day: 1, file: proposals/endless/proposal.md, player: ada, title: Endless, changes: [{repeal: 210}]}
  - {day: 1.1, file: proposals/idle/proposal.md, player: ada, title: Idle, changes: [{repeal: 205}]}
  - {day: 1.2, file: proposals/slow/proposal.md, player: ada, title: Slow, changes: [{amend: 210, settings: {voting_days: 29}}]}
  - {day: 1.3, file: proposals/both/proposal.md, player: ada, title: Both, clearance: Blue, changes: [{repeal: 114}, {repeal: 210}]}
  - {day: 1.5, file: proposals/trap/proposal.md, player: ada, title: Trap, changes: [{enact: Trap, text: A trap., code: "@on('voting closes')\ndef trap():\n    while True:\n        pass\n"}]}
  - {day: 1.6, file: proposals/month/proposal.md, player: ada, title: Month, changes: [{amend: 210, settings: {voting_days: 28}}]}
  - {day: 2, file: players/ada/ballot.md, move: ballot, votes: {endless: FOR, idle: FOR, slow: FOR, both: FOR, trap: FOR, month: FOR}}
  - tally: 9
    expect:
      proposals:
        endless: &failed {status: adopted, applied: false}
        idle: *failed
        slow: *failed
        both: *failed
        trap: *failed
        month: {applied: true}
      rules: {210: {amendment: 1}, 114: {amendment: 0}, 101: {title: Treason}, 301: null}

  # Trials leave no trace, and one joins if nobody is left.
  - {day: 10, file: proposals/last/proposal.md, player: bo, title: Last, changes: [{repeal: 208}]}
  - {day: 11, votes: last, bo: FOR}
  - {day: 12, file: players/ada/leave.md, move: leave}
  - {day: 12, file: players/bo/leave.md, move: leave}
  - {tally: 38, expect: {proposals: {last: {number: 307, applied: true}}, players: {bo: {plasticreds: 0}, newcomer-1: null}}}
