# The game waits on the Secretary of Truth to distribute, and on a player who is offered an office.
ruleset: macronomic
players: [ada, bo, cy, di]
steps:
  - {day: 1, file: proposals/first/proposal.md, player: di, title: First}
  - {day: 2, file: proposals/second/proposal.md, player: di, title: Second}
  - {day: 2.1, file: players/ada/1.md, move: offer, office: truth, to: cy}
  - {day: 2.2, file: players/ada/2.md, move: offer, office: truth, to: bo}
  - {tally: 3, waiting: [ada distribute first by 8, ada distribute second by 9, bo accept truth], says: [ada offers bo the office of Secretary of Truth]}

  # The duty goes with the office, and keeps its deadline.
  - {day: 4, file: players/bo/1.md, move: accept, office: truth}
  - {tally: 4, waiting: [bo distribute first by 8, bo distribute second by 9]}
  - {day: 5, file: players/bo/2.md, move: distribute, proposal: second}
  - {tally: 5, waiting: [bo distribute first by 8]}
  - {tally: 8, waiting: [], expect: {proposals: {first: {status: open}}}}

  # An offer lapses when its maker loses the office, and the chair takes an office that falls vacant.
  - {day: 9, file: players/bo/3.md, move: offer, office: truth, to: di}
  - {day: 9.1, file: players/keeper/1.md, move: repair, reason: Vacate, changes: [{run: "del game.secretaries['truth']"}]}
  - {day: 9.2, file: players/di/1.md, move: accept, office: truth}
  - {tally: 10, void: [players/di/1.md], waiting: [], expect: {game: {offers: {}, secretaries: {truth: ada}}}}

  # The close says why each loyalty moved.
  - {day: 11, votes: second, ada: FOR, bo: FOR, di: LOYAL}
  - {tally: 12, says: [voted LOYAL, wrote an adopted proposal, absent, raised to the Party's floor], expect: {players: {di: {loyalty: 3}}}}
