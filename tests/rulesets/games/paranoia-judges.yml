# Rules 212 and 213: only a leading citizen judges, and the judge says whether a statement is a paradox.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - {day: 1, file: players/keeper/1.md, move: repair, reason: One leader, changes: [{player: bo, set: {clearance: Orange}}]}
  - {day: 2, file: players/ada/1.md, move: call, statement: Boots are black., paradox: true}
  - {tally: 2, waiting: [bo judge 1], expect: {game: {cases: {1: {judge: bo}}}}}

  - {day: 3, file: players/keeper/2.md, move: repair, reason: Another, changes: [{player: cy, set: {clearance: Green}}]}
  - {day: 4, file: players/bo/1.md, move: judge, case: 1, verdict: true}
  - {tally: 4, void: [players/bo/1.md], waiting: [cy judge 1], says: [bo no longer leads], expect: {game: {cases: {1: {judge: cy}}}}}

  # True, and no paradox.
  - {day: 5, file: players/cy/1.md, move: judge, case: 1, verdict: true, paradox: false}
  - {tally: 5, waiting: [], says: [cy judges case 1 true], expect: {game: {cases: {1: {verdict: true, paradox: false}}}, winners: []}}

  # A false paradox wins nothing, nor does a caller who has left. One that the caller did not mark can still win.
  - {day: 6, file: players/ada/2.md, move: call, statement: Nobody knows the score., paradox: true}
  - {day: 6.1, file: players/bo/2.md, move: call, statement: Nobody knows the time., paradox: true}
  - {day: 6.2, file: players/ada/3.md, move: call, statement: Nobody can tell who has the boots.}
  - {day: 6.3, file: players/bo/3.md, move: leave}
  - {day: 7, file: players/cy/2.md, move: judge, case: 2, verdict: false}
  - {day: 7.1, file: players/cy/3.md, move: judge, case: 3, verdict: true}
  - {day: 7.2, file: players/cy/4.md, move: judge, case: 4, verdict: true, paradox: true}
  - {tally: 8, expect: {game: {cases: {2: {won: null}, 3: {won: null}, 4: {won: true}}}, winners: [ada]}}

  # Among several leading citizens the judge is drawn.
  - {day: 9, file: players/keeper/3.md, move: repair, reason: Equals, changes: [{player: ada, set: {clearance: Green}}]}
  - {day: 9.1, file: players/ada/4.md, move: call, statement: Two can lead.}
  - {tally: 10, says: ["among ada and cy, gives"]}
