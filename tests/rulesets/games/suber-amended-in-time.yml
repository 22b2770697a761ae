# Rule 203 does not rewrite itself once amended. A renumbered rule keeps its place in the close.
ruleset: suber
players: [ada, bo]
steps:
  - {day: 1, file: proposals/keep/proposal.md, player: ada, title: Keep, changes: [{amend: 203, title: Unanimity}]}
  - {day: 1, votes: keep, ada: FOR, bo: FOR}
  - {day: 2, file: proposals/score/proposal.md, player: bo, title: Score, changes: [{amend: 202, title: Scoring}]}
  - {day: 2, votes: score, ada: FOR, bo: FOR}
  - {day: 3, file: proposals/nothing/proposal.md, player: ada, title: Nothing, changes: [{amend: 302, settings: {offset: 0}}]}
  - {day: 3, votes: nothing, ada: FOR, bo: FOR}
  - tally: 10
    expect:
      game: {circuits: 2, turn: ada}
      rules: {203: null, 301: {amendment: 1, settings: {needed: all}}, 302: null, 303: {title: Scoring, amendment: 2}}
      players: {ada: {points: 22}, bo: {points: 11}}
