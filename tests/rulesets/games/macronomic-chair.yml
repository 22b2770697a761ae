# Rule 0: an equal does not unseat, a superior does, and other offices stay where they are.
ruleset: macronomic
players: [ada, bo, cy, di]
steps:
  - {day: 1, file: players/keeper/1.md, move: repair, reason: Level, changes: [{player: ada, set: {loyalty: 12}}, {player: bo, set: {loyalty: 12}}]}
  - {tally: 1, expect: {game: {secretaries: {central_committee: ada}}}}
  # An outsider may be the most loyal of all: step 3 then has one member to pick.
  - {day: 2, file: players/keeper/2.md, move: repair, reason: Rise, changes: [{player: di, set: {loyalty: 24}}, {player: bo, set: {loyalty: 13}}]}
  - {tally: 2, expect: {game: {secretaries: {central_committee: bo, truth: ada, love: ada}}}}

  # A challenge needs twice the loyalty exactly, a member to unseat, and an outsider to make it.
  - {day: 3, file: players/di/1.md, move: challenge, member: bo}
  - {day: 3.1, file: players/di/2.md, move: challenge, member: di}
  - {day: 3.2, file: players/bo/1.md, move: challenge, member: cy}
  - {day: 3.3, file: players/di/3.md, move: challenge, member: "@Ada"}
  - tally: 4
    void: [players/di/1.md, players/di/2.md, players/bo/1.md]
    expect:
      players: {di: {party: true}, ada: {party: false, loyalty: 12}}
      game: {secretaries: {central_committee: di, truth: ada}}

  # A newer offer replaces the older, and an offer is used once.
  - {day: 5, file: players/ada/1.md, move: offer, office: love, to: bo}
  - {day: 5.1, file: players/ada/2.md, move: offer, office: Love, to: cy}
  - {day: 5.2, file: players/ada/3.md, move: offer, office: truth, to: ada}
  - {day: 5.3, file: players/bo/2.md, move: accept, office: love}
  - {day: 5.4, file: players/cy/1.md, move: accept, office: love}
  - {day: 5.5, file: players/cy/2.md, move: accept, office: love}
  - {day: 5.6, file: players/ada/4.md, move: offer, office: love, to: bo}
  - tally: 6
    void: [players/ada/3.md, players/bo/2.md, players/cy/2.md, players/ada/4.md]
    expect: {game: {secretaries: {love: cy}}}

  # Two members pass the chair together, so the engine draws between them.
  - {day: 7, file: players/keeper/3.md, move: repair, reason: Tie, changes: [{player: bo, set: {loyalty: 30}}, {player: cy, set: {loyalty: 30}}]}
  - {tally: 7, says: ["Draw 1, among bo and cy, gives"]}
