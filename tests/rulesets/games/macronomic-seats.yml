# Rules 1, 2, 4 and 6 as the Party grows and shrinks.
ruleset: macronomic
players: [ada, bo, cy, di, ed, flo]
steps:
  - {day: 1, file: proposals/idea/proposal.md, player: flo, title: Idea}
  - {day: 1.1, votes: idea, di: LOYAL, ed: LOYAL, flo: loyal}
  - {day: 1.2, file: players/ada/1.md, move: internomic, id: X1, title: A pact}
  - {day: 1.3, file: players/ada/2.md, move: internomic, id: X1, title: The same pact}
  - {day: 1.3, file: players/bo/1.md, move: internomic, id: X2, title: Not my office}
  - {day: 1.4, file: players/ada/3.md, move: opinion, id: X1, vote: AGAINST}
  - {day: 1.4, file: players/bo/2.md, move: opinion, id: X1, vote: AGAINST}
  - {day: 1.4, file: players/cy/1.md, move: opinion, id: X9, vote: FOR}
  - {tally: 1.5, void: [players/ada/2.md, players/bo/1.md, players/cy/1.md], expect: {game: {internomic: {X1: {vote: AGAINST}}}}}

  # Of equals, the first to join takes the seat. Two of four is no majority.
  - {day: 2, file: players/keeper/1.md, move: repair, reason: Grow, changes: [{amend: 1, settings: {party_size: 4}}]}
  - tally: 2
    expect:
      players: {di: {party: true, loyalty: 10}, ed: {party: false}}
      proposals: {idea: {votes: {di: NONE, ed: LOYAL, flo: LOYAL}}}
      game: {internomic: {X1: {vote: null}}}

  # Of equals, the last to join leaves. The vote stays NONE, and the loyalty stays.
  - {day: 3, file: players/keeper/2.md, move: repair, reason: Shrink, changes: [{amend: 1, settings: {party_size: 2}}]}
  - tally: 3
    expect:
      players: {bo: {party: true}, cy: {party: false}, di: {party: false, loyalty: 10}}
      proposals: {idea: {votes: {di: NONE}}}
      game: {internomic: {X1: {vote: AGAINST}}}

  # A higher floor lifts everyone at once, and whoever joins later.
  - {day: 4, file: players/keeper/3.md, move: repair, reason: Lift, changes: [{amend: 2, settings: {floor: 3}}]}
  - {day: 5, file: players/gus/join.md, move: join, name: Gus}
  - {day: 5.1, file: players/gus/again.md, move: join, name: Gustav}
  - {day: 5.2, file: players/hal/join.md, move: join}
  - {tally: 6, void: [players/gus/again.md, players/hal/join.md], expect: {players: {ed: {loyalty: 3}, gus: {loyalty: 3, nickname: Gus}}}}

  # LOYAL earns 1, follows the absent Party to NONE, and loses 1; the author loses 1 more, down to the floor.
  - tally: 15
    expect:
      proposals: {idea: {status: rejected, applied: null, tally: {FOR: 0, AGAINST: 0}, votes: {ed: LOYAL, gus: null}}}
      players: {ed: {loyalty: 3}, flo: {loyalty: 3}, cy: {loyalty: 9}, ada: {loyalty: 10}}
