# Ballots, carrying out a prose proposal, and values kept by hand.
ruleset: macronomic
players: [ada, bo, cy, di]
steps:
  - {day: 1, file: proposals/hats/proposal.md, player: di, title: Hats, body: Let there be hats.}
  - {day: 1.1, file: proposals/capes/proposal.md, player: di, title: Capes}
  # Each vote of a ballot is judged alone.
  - {day: 2, file: players/ada/ballot.md, move: ballot, votes: {HATS: for, 2: AGAINST, boots: FOR}}
  - {day: 2, file: players/bo/ballot.md, move: ballot, votes: {hats: MAYBE}}
  - {day: 2, file: proposals/1/votes/cy.md, player: cy, vote: FOR}
  - {day: 3, file: players/keeper/early.md, move: carry-out, proposal: hats, changes: [{repeal: 6}]}
  - tally: 3
    void: [players/ada/ballot.md, players/bo/ballot.md, players/keeper/early.md]
    expect: {proposals: {hats: {votes: {ada: FOR, bo: null, cy: FOR}}, capes: {votes: {ada: AGAINST}}}}

  - {day: 16, file: players/keeper/1.md, move: carry-out, proposal: capes, changes: [{repeal: 6}]}
  - {day: 16.1, file: players/keeper/2.md, move: carry-out, proposal: hats, changes: [{repeal: 99}]}
  - {day: 16.2, file: players/keeper/3.md, move: carry-out, proposal: hats, changes: [{enact: Hats, text: Players own hats., keeps: {hats: {value: 1, min: 0}}}]}
  - {day: 16.3, file: players/keeper/4.md, move: carry-out, proposal: hats, changes: [{repeal: 6}]}
  - {day: 17, file: players/bo/hat.md, move: record, field: hats, of: di, value: 3, reason: She knitted two.}
  - {day: 17, file: players/cy/hat.md, move: record, field: hats, value: -1, reason: Lost.}
  - tally: 17
    void: [players/keeper/1.md, players/keeper/2.md, players/keeper/4.md, players/cy/hat.md]
    says: ["bo records hats by hand: She knitted two."]
    expect: {rules: {6: {amendment: 0}, 7: {title: Hats}}, players: {di: {hats: 3}, cy: {hats: 1}, keeper: null}}
