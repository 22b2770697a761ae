# The game always waits for someone, with a deadline once there are two players, and whatever a repair does.
ruleset: suber
steps:
  - {day: 1, by: bo, move: join}
  - {tally: 20, expect: {game: {turn: bo}}, waiting: [bo propose]}
  - {day: 21, by: cy, move: join}
  - {tally: 21, waiting: [bo propose by 28]}
  - {day: 23, by: ada, move: join}
  - {day: 24, by: di, move: join}
  - {day: 25, by: di, move: leave}
  - {day: 26, by: di, move: join}
  - {tally: 30, expect: {game: {turn: ada}}, waiting: [ada propose by 31]}
  - {tally: 31, expect: {game: {turn: bo}}, waiting: [bo propose by 38]}

  - {day: 32, file: proposals/first/proposal.md, player: bo, title: First, changes: [{repeal: 210}]}
  - {day: 33, by: keeper, move: repair, reason: A slip, changes: [{proposal: first, set: {status: rejected}}]}
  - {tally: 33, waiting: [cy propose by 40]}
  - {day: 34, by: keeper, move: repair, reason: Another matter, changes: [{player: di, add: {points: 1}}]}
  - {tally: 34, waiting: [cy propose by 40]}
  - {day: 35, by: keeper, move: repair, reason: The wrong turn, changes: [{game: {turn: ada}}]}
  - {tally: 35, waiting: [ada propose by 42]}
  - {day: 36, file: proposals/second/proposal.md, player: ada, title: Second, changes: [{repeal: 210}]}
  - {day: 37, by: keeper, move: repair, reason: Wrong again, changes: [{game: {turn: di}}]}
  - {tally: 43, waiting: [di propose by 50]}

  - {day: 44, by: ada, move: call, statement: It is so.}
  - {day: 45, by: keeper, move: repair, reason: Nonsense, changes: [{game: {cases: {1: banana}}}]}
  - {tally: 45, void: [players/keeper/repair-day-45.md], waiting: [di propose by 50, cy judge 1]}
