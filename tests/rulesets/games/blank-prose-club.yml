# A game with no rule code of its own.
ruleset: blank
steps:
  - {day: 0.1, file: players/ada/join.md, move: join}
  - {day: 0.1, file: players/bo/join.md, move: join}
  - {day: 0.1, file: players/cy/join.md, move: join}
  - day: 1
    file: proposals/woods/proposal.md
    player: ada
    title: Woods
    changes:
      - enact: Woods
        text: Players cut wood, make things of it, and trade.
        keeps:
          wood: 5
          bag: {type: table}
          pot: {value: 0, owner: game}
      - amend: 1
        settings: {quorum: 2, numbering: proposal}
  - {day: 2, file: proposals/woods/votes/ada.md, player: ada, vote: FOR}
  - {tally: 9, expect: {players: {ada: {wood: 5}, bo: {wood: 5}}, game: {pot: 0}}}

  # Act 1 changes three values at once. Act 2 is a trade, which waits for the other side. Act 3 is undone.
  - day: 10
    file: players/ada/axe.md
    move: act
    body: I make an axe, and pay the toll.
    changes: [{player: ada, add: {wood: -3, bag: {Axe: 1}}}, {game: null, add: {pot: 1}}]
  - day: 10.1
    file: players/ada/trade.md
    move: act
    body: I buy two wood from Bo.
    changes: [{player: ada, add: {wood: 2}}, {player: bo, add: {wood: -2}}]
  - {day: 10.2, file: players/cy/cut.md, move: act, body: I cut wood., add: {wood: 4}}
  - {day: 10.3, file: players/cy/meddle.md, move: agree, act: 2}
  - tally: 11
    void: [players/cy/meddle.md]
    expect: {players: {ada: {wood: 2, bag: {Axe: 1}}, bo: {wood: 5}, cy: {wood: 9}}, game: {pot: 1}}
  - {day: 12, file: players/bo/yes.md, move: agree, act: 2}
  - {day: 12.1, file: players/cy/oops.md, move: undo, act: 3}
  - {day: 12.2, file: players/cy/dice.md, move: act, body: I roll three dice of one side., add: {wood: 3d1+2}}
  - {tally: 13, expect: {players: {ada: {wood: 4}, bo: {wood: 3}, cy: {wood: 10}}}}

  # An abstention makes the quorum, and the new rule takes its proposal's number. A retracted vote does not.
  - {day: 14, file: proposals/tea/proposal.md, player: bo, title: Tea, changes: [{enact: Tea, text: Drink tea.}]}
  - {day: 14.1, file: proposals/cake/proposal.md, player: bo, title: Cake, changes: [{enact: Cake, text: Eat cake.}]}
  - {day: 14.2, file: proposals/jam/proposal.md, player: cy, title: Jam, changes: [{enact: Jam, text: Make jam.}]}
  - {day: 14.3, file: proposals/buns/proposal.md, player: cy, title: Buns, changes: [{enact: Buns, text: Bake buns.}]}
  - {day: 15, file: proposals/buns/votes/ada.md, player: ada, vote: FOR}
  - {day: 15, file: proposals/buns/votes/bo.md, player: bo, vote: ABSTAIN}
  - {day: 15, file: proposals/cake/votes/ada.md, player: ada, vote: FOR}
  - {day: 15, file: proposals/cake/votes/bo.md, player: bo, vote: FOR}
  - {day: 15, file: proposals/jam/votes/ada.md, player: ada, vote: FOR}
  - {day: 15, file: proposals/jam/votes/cy.md, player: cy, vote: FOR}
  - {day: 16, file: players/ada/retract.md, move: retract, proposal: cake}
  - {day: 16, file: players/cy/withdraw.md, move: withdraw, proposal: jam}
  - tally: 22
    expect:
      proposals: {buns: {number: 5, status: adopted}, cake: {status: rejected}, jam: {status: rejected}}
      rules: {5: {title: Buns}, 3: null, 4: null}

  # A leaver comes back to what they had, and a proposal can name a winner.
  - {day: 23, file: players/bo/leave.md, move: leave}
  - {tally: 24, expect: {players: {bo: {active: false}}}}
  - {day: 25, file: players/bo/back.md, move: join}
  - {day: 26, file: proposals/crown/proposal.md, player: cy, title: Crown, changes: [{win: bo}]}
  - {day: 27, file: proposals/crown/votes/bo.md, player: bo, vote: FOR}
  - {day: 27, file: proposals/crown/votes/cy.md, player: cy, vote: FOR}
  - {tally: 34, expect: {players: {bo: {active: true, wood: 3}}, winners: [bo]}}
