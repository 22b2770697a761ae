# Rules 212 and 213: the Judge, overruling, and a win for the player who cannot finish a turn.
ruleset: suber
players: [ada]
steps:
  - {day: 0.1, by: keeper, move: repair, reason: A long first turn, changes: [{amend: 201, settings: {turn_days: 30}}]}
  - {day: 0.5, by: bo, move: join}
  - {day: 0.5, by: cy, move: join}
  - {day: 0.5, by: di, move: join}
  - {day: 1, file: players/bo/1.md, move: call, statement: Ada cannot move., paradox: true}
  - {day: 1.1, file: players/cy/1.md, move: judge, case: 1, verdict: true}
  - {day: 1.2, file: players/cy/2.md, move: overrule, case: 1}
  - {tally: 2, void: [players/cy/1.md, players/cy/2.md], waiting: [ada propose by 30.5, di judge 1], expect: {game: {cases: {1: {judge: di}}}}}

  # It takes every other player to overrule. The case then passes back one more.
  - {day: 3, file: players/di/1.md, move: judge, case: 1, verdict: true}
  - {day: 3.1, file: players/ada/1.md, move: overrule, case: 1}
  - {day: 3.2, file: players/bo/2.md, move: overrule, case: 1}
  - {day: 3.3, file: players/bo/3.md, move: overrule, case: 1}
  - {day: 3.4, file: players/di/2.md, move: overrule, case: 1}
  - {tally: 4, void: [players/bo/3.md, players/di/2.md], expect: {game: {cases: {1: {judge: di, verdict: true}}}, winners: []}}
  - {day: 5, file: players/cy/3.md, move: overrule, case: 1}
  - {tally: 5, waiting: [ada propose by 30.5, cy judge 1], expect: {game: {cases: {1: {judge: cy, verdict: null}}}}}

  # A Judge who forfeits is replaced. With no next turn, the verdict stands after seven days.
  - {day: 6, file: players/cy/4.md, move: leave}
  - {day: 7, file: players/bo/4.md, move: judge, case: 1, verdict: true}
  - {tally: 13.9, expect: {game: {cases: {1: {judge: bo, stands: false}}}, winners: []}}
  - {tally: 14, expect: {game: {cases: {1: {stands: true, won: true}}}, winners: [ada]}}

  # The next turn ends the time for overruling, and the player on turn is never the Judge.
  - {day: 15, file: proposals/idea/proposal.md, player: ada, title: Idea, changes: [{repeal: 210}]}
  - {day: 15.1, file: players/di/3.md, move: call, statement: The idea is sound., paradox: true}
  - {day: 15.2, file: players/di/4.md, move: judge, case: 2, verdict: false}
  - {day: 15.3, file: players/ada/2.md, move: overrule, case: 2}
  - {day: 15.4, file: players/bo/5.md, move: overrule, case: 2}
  - {day: 15.5, file: players/bo/6.md, move: judge, case: 2, verdict: false}
  - {day: 15.6, file: players/ada/3.md, move: overrule, case: 2}
  - {day: 15.7, file: players/di/5.md, move: overrule, case: 2}
  - {day: 15.8, file: players/di/6.md, move: judge, case: 2, verdict: true, paradox: false}
  - {day: 16, votes: idea, ada: FOR, bo: FOR, di: FOR}
  - {day: 17, file: players/ada/4.md, move: overrule, case: 2}
  - {tally: 17, void: [players/ada/4.md], expect: {game: {turn: bo, cases: {2: {judge: di, stands: true, won: null}}}, winners: [ada]}}
