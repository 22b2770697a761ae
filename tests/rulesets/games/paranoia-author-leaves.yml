# Rule 104: a proposal is voted on even if its author leaves before opening it.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - {day: 1, file: proposals/orphan/proposal.md, player: ada, title: Orphan, opens: later, changes: [{repeal: 208}]}
  - {day: 1.1, file: proposals/timed/proposal.md, player: ada, title: Timed, opens: "2025-01-06T00:00:00Z"}
  - {day: 1.2, file: proposals/other/proposal.md, player: bo, title: Other, opens: later}
  - {day: 2, file: players/ada/leave.md, move: leave}
  - {day: 3, votes: orphan, bo: FOR}
  - {tally: 3, waiting: [bo open other], expect: {proposals: {orphan: {status: open}, timed: {status: pending}, other: {status: pending}}}}
  # Nothing takes effect before its adoption.
  - {tally: 8.9, expect: {rules: {208: {amendment: 0}}}}
  - {tally: 9, expect: {proposals: {orphan: {applied: true}, timed: {status: open}}, rules: {208: null}, players: {ada: {plasticreds: 0}}}}
