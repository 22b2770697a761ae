# Rules 103, 105, 108, 202 and 207: what a turn may hold, and who votes.
ruleset: suber
players: [cy]
steps:
  # A lone player's turn has no deadline.
  - {tally: 30, waiting: [cy propose], expect: {game: {turn: cy}, players: {cy: {points: 0}}, rules: {116: {mutable: false}, 201: {mutable: true}}}}
  - {day: 30.5, file: players/bo/join.md, move: join}
  - {day: 31, file: players/ada/join.md, move: join}
  - {day: 32.0, file: proposals/prose/proposal.md, player: ada, title: Prose}
  - {day: 32.1, file: proposals/gift/proposal.md, player: ada, title: Gift, changes: [{player: ada, add: {points: 200}}]}
  - {day: 32.2, file: proposals/run/proposal.md, player: ada, title: Run, changes: [{run: "change(repeal=206)"}]}
  - {day: 32.3, file: proposals/amend/proposal.md, player: ada, title: Amend, changes: [{amend: 112, text: Anything wins.}]}
  - {day: 32.4, file: proposals/repeal/proposal.md, player: ada, title: Repeal, changes: [{repeal: 112}]}
  - {day: 32.5, file: proposals/both/proposal.md, player: ada, title: Both, changes: [{amend: 206, mutable: false, text: No fine.}]}
  - {day: 32.6, file: proposals/idle/proposal.md, player: ada, title: Idle, changes: [{amend: 206, mutable: true}]}
  - {day: 32.7, file: proposals/firm/proposal.md, player: ada, title: Firm, changes: [{enact: Firm, text: For good., mutable: false}]}
  - {day: 32.8, file: proposals/missing/proposal.md, player: ada, title: Missing, changes: [{repeal: 299}]}
  - {day: 33, file: proposals/fine/proposal.md, player: ada, title: Fine, changes: [{amend: 206, settings: {penalty: 4}}]}
  - {day: 33.1, file: proposals/second/proposal.md, player: ada, title: Second, changes: [{repeal: 204}]}
  - {day: 33.2, votes: fine, ada: FOR, bo: FOR}
  - {day: 33.3, file: proposals/fine/votes/bo--again.md, player: bo, vote: AGAINST}
  - tally: 34
    void:
      [proposals/prose/proposal.md, proposals/gift/proposal.md, proposals/run/proposal.md, proposals/amend/proposal.md,
       proposals/repeal/proposal.md, proposals/both/proposal.md, proposals/idle/proposal.md, proposals/firm/proposal.md,
       proposals/missing/proposal.md, proposals/second/proposal.md, proposals/fine/votes/bo--again.md]
    waiting: []
    expect: {proposals: {fine: {number: 301, status: open}}, game: {turn: ada}}

  # A proposal is not revised. The last voter forfeits, which closes the vote.
  - {day: 35, file: proposals/fine/proposal.md, player: ada, title: Finer, changes: [{repeal: 206}]}
  - {day: 36, file: players/cy/leave.md, move: leave}
  - tally: 36
    void: [proposals/fine/proposal.md]
    waiting: [bo propose by 43]
    expect: {rules: {206: null, 301: {amendment: 1, settings: {penalty: 4}}}, players: {ada: {points: 10}}, game: {turn: bo}}

  # 11 × 1 / 2 = 5.5 rounds up, and so does 13 × 1 / 2 = 6.5. The renumbered rule still fines.
  - {day: 37, file: proposals/b/proposal.md, player: bo, title: B, changes: [{repeal: 204}]}
  - {day: 37.1, votes: b, bo: FOR, ada: AGAINST}
  - {day: 38, file: proposals/c/proposal.md, player: ada, title: C, changes: [{amend: 201, settings: {turn_days: 2}}]}
  - {day: 38.1, votes: c, bo: FOR, ada: FOR}
  - {day: 39, file: proposals/d/proposal.md, player: bo, title: D, changes: [{repeal: 204}]}
  - {tally: 45, expect: {game: {turn: bo}, rules: {201: null, 303: {title: Turns}}}}
  - {day: 45.5, votes: d, bo: FOR}
  - tally: 46
    waiting: [ada propose by 48]
    expect: {proposals: {d: {status: rejected}}, players: {ada: {points: 22}, bo: {points: 5}}}

  # A player who forfeits in turn passes it on, and an empty game waits for a player.
  - {day: 47, file: players/ada/leave.md, move: leave}
  - {tally: 47, expect: {game: {turn: bo}}}
  - {day: 48, file: players/bo/leave.md, move: leave}
  - {tally: 60, waiting: [], expect: {game: {turn: null}}}
  - {day: 61, file: players/bo/return.md, move: join}
  - {tally: 61, waiting: [bo propose by 63], expect: {game: {turn: bo}, players: {bo: {points: 0}}}}
