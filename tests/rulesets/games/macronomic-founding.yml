# Rules 0, 1, 4 and 5 in a game's first days.
ruleset: macronomic
steps:
  - {day: 1, file: players/ada/join.md, move: join, name: Ada, nickname: Zed}
  - {day: 1.1, file: players/bo/join.md, move: join, name: Bo}
  - {tally: 2, expect: {players: {ada: {party: true}, bo: {party: true, nickname: Bo}}, game: {secretaries: {central_committee: ada}}}}

  # With the chair vacant and the members level, the first nickname takes it.
  - {day: 3, file: players/keeper/1.md, move: repair, reason: Vacate, changes: [{run: "del game.secretaries['central_committee']"}]}
  - {tally: 3, expect: {game: {secretaries: {central_committee: bo, truth: ada}}}}

  - {day: 4, file: proposals/idea/proposal.md, player: bo, title: Idea}
  - {day: 5, votes: idea, ada: PRESENT, bo: NONE}
  - {tally: 5, void: [proposals/idea/votes/ada.md], expect: {proposals: {idea: {votes: {ada: null, bo: NONE}}}}}

  # An empty seat goes to the most loyal outsider.
  - {day: 6, file: players/cy/join.md, move: join, name: Cy}
  - {day: 6.1, file: players/di/join.md, move: join, name: Di}
  - {day: 6.2, file: players/ed/join.md, move: join, name: Ed}
  - {day: 7, file: players/keeper/2.md, move: repair, reason: Grow, changes: [{player: ed, set: {loyalty: 1}}, {amend: 1, settings: {party_size: 4}}]}
  - {tally: 7, expect: {players: {di: {party: false}, ed: {party: true}}}}
