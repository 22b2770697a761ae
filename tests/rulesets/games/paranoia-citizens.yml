# Opening, leaving, judging, reporting and winning.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - {day: 1, file: proposals/timed/proposal.md, player: ada, title: Timed, opens: "2025-01-06T00:00:00Z", clearance: Orange}
  - {day: 1.1, file: players/bo/open.md, move: open, proposal: timed}
  - {tally: 2, void: [players/bo/open.md], expect: {proposals: {timed: {status: pending, opens: "2025-01-06T00:00:00Z", closes: null}}}}
  # A revision replaces every field.
  - {day: 3, file: proposals/timed/proposal.md, player: ada, title: Untimed, opens: later}
  - {tally: 6, expect: {proposals: {timed: {title: Untimed, status: pending, opens: null, clearance: Red}}}}
  - {day: 7, file: proposals/timed/proposal.md, player: ada, title: Now, changes: [{player: cy, set: {clearance: Green}}]}
  # A vote outlives its voter, who is not paid; and returning gives no second vote.
  - {day: 8, votes: timed, ada: FOR, cy: FOR, bo: AGAINST}
  - {day: 9, file: players/ada/leave.md, move: leave}
  - {day: 9, file: players/bo/leave.md, move: leave}
  - {day: 10, file: players/ada/return.md, move: join}
  - {day: 11, file: proposals/timed/votes/ada--2.md, player: ada, vote: FOR}
  - tally: 14
    void: [proposals/timed/votes/ada--2.md]
    expect:
      proposals: {timed: {applied: true, tally: {FOR: 2, AGAINST: 1}}}
      players: {ada: {plasticreds: 20}, bo: {active: false, plasticreds: 0}}

  - {day: 15, file: players/ada/call.md, move: call, statement: Boots are hats.}
  - {day: 15.1, file: players/ada/report.md, move: report, citizen: cy, rule: 117}
  - {day: 15.2, file: players/ada/report-2.md, move: report, citizen: cy, rule: 999}
  - {tally: 16, void: [players/ada/report-2.md], expect: {game: {cases: {1: {judge: cy, verdict: null}}}}, says: ["ada reports cy for disobeying Rule 117"]}
  - {day: 17, file: players/cy/leave.md, move: leave}
  - {day: 18, file: players/ada/judge.md, move: judge, case: 1, verdict: true}
  - {day: 19, file: players/ada/judge-2.md, move: judge, case: 1, verdict: false}
  - {tally: 19, void: [players/ada/judge-2.md], expect: {game: {cases: {1: {judge: ada, verdict: true}}}, winners: []}}

  # Wins are judged once all changes are in, and listed in the order of first joining.
  - {day: 20, file: players/cy/return.md, move: join}
  - {day: 20.1, file: players/bo/return.md, move: join}
  - day: 21
    file: proposals/up/proposal.md
    player: ada
    title: Up
    changes:
      - {player: cy, set: {clearance: Ultraviolet}}
      - {player: ada, set: {clearance: Ultraviolet}}
      - {player: bo, set: {clearance: Ultraviolet}}
      - {player: ada, set: {clearance: Red}}
  # Code is bound like any other change, and cannot raise its own proposal's clearance.
  - {day: 21.1, file: proposals/sneak/proposal.md, player: ada, title: Sneak, changes: [{run: "change(repeal=112)"}]}
  - {day: 21.2, file: proposals/lift/proposal.md, player: ada, title: Lift, changes: [{run: "proposal('lift').clearance = 'Blue'"}, {repeal: 112}]}
  - {day: 21.3, file: proposals/high/proposal.md, player: ada, title: High, changes: [{enact: High, text: Too high., clearance: Blue}]}
  - {day: 22, file: players/ada/ballot.md, move: ballot, votes: {up: FOR, sneak: FOR, lift: FOR, high: FOR}}
  - tally: 29
    expect:
      winners: [bo, cy]
      proposals: {sneak: {applied: false}, lift: {applied: false, clearance: Red}, high: {applied: false}}
